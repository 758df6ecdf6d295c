//! Published links of every genre, beside the stated times of cspuz_core.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::batches::crate_time;
use crate::table::{self, median, most, ratio, time};
use crate::{Bench, data};

/// The `sudoku` crate's time on `hardest_11plus` where the peer's times were measured.
const PEER_CRATE_TIME: f64 = 98e-6;
/// A link that the peer proves in this many seconds is a cliff if we take more than [`CLIFF`].
const QUICK: f64 = 0.5;
const CLIFF: f64 = 3.0;

struct Link {
    id: String,
    link: String,
    /// The peer's stated seconds.
    stated: f64,
}

/// One `engine solve auto`, which is given one link at a time.
struct Solving {
    process: Child,
    links: ChildStdin,
    answers: Lines<BufReader<ChildStdout>>,
}

impl Solving {
    fn start(bench: &Bench) -> Result<Self> {
        let mut command = Command::new(&bench.engine);
        command.args(["solve", "auto", "-", "--json", "--threads", "1", "--timeout"]);
        command.arg(bench.options.timeout.to_string());
        let mut process =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let links = process.stdin.take().context("the engine has no input")?;
        let answers = process.stdout.take().context("the engine has no output")?;
        Ok(Self { process, links, answers: BufReader::new(answers).lines() })
    }

    /// The status of a link, and the CPU time that it took.
    fn solve(&mut self, link: &str) -> Result<(String, f64)> {
        let before = self.cpu()?;
        self.links.write_all(format!("{}\n", json!({ "puzzle": link })).as_bytes())?;
        let answer = self.answers.next().context("the engine has stopped")??;
        let seconds = self.cpu()? - before;
        let answer: Value = serde_json::from_str(&answer)?;
        Ok((answer["status"].as_str().unwrap_or_default().to_owned(), seconds))
    }

    /// The CPU time of the process so far.
    fn cpu(&self) -> Result<f64> {
        let mut clock = 0;
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: each call writes only through its one reference.
        let is_read = unsafe {
            libc::clock_getcpuclockid(self.process.id() as libc::pid_t, &mut clock) == 0
                && libc::clock_gettime(clock, &mut time) == 0
        };
        ensure!(is_read, "the engine's CPU time cannot be read");
        Ok(time.tv_sec as f64 + time.tv_nsec as f64 / 1e9)
    }

    fn finish(mut self) -> Result<()> {
        drop(self.links);
        self.process.wait()?;
        Ok(())
    }
}

/// The published links that the peer has proved, by genre.
fn proved_links(bench: &Bench) -> Result<BTreeMap<String, Vec<Link>>> {
    let mut genres: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for line in data::read(&bench.data.join("links/links.jsonl"))?.lines() {
        let record: Value = serde_json::from_str(line)?;
        let text =
            |key: &str| record[key].as_str().map(str::to_owned).context("a field is missing");
        if let Some(milliseconds) = record["peer_ms"].as_f64() {
            let link = Link { id: text("id")?, link: text("link")?, stated: milliseconds / 1e3 };
            genres.entry(text("genre")?).or_default().push(link);
        }
    }
    let chosen = &bench.options.genres;
    genres.retain(|genre, _| chosen.is_empty() || chosen.contains(genre));
    Ok(genres)
}

/// Keeps this thread, and the processes that it starts, on the core that it is on.
fn stay_on_one_core() -> Result<()> {
    // SAFETY: a set of all zeros is valid, and each call reads or writes only that set.
    let is_set = unsafe {
        let mut cores: libc::cpu_set_t = std::mem::zeroed();
        libc::CPU_SET(usize::try_from(libc::sched_getcpu())?, &mut cores);
        libc::sched_setaffinity(0, size_of_val(&cores), &cores) == 0
    };
    ensure!(is_set, "the bench cannot be kept on one core");
    Ok(())
}

/// Our fastest time for each link, genre by genre. Each run is one process, as the peer's was.
fn times(bench: &Bench, genres: &BTreeMap<String, Vec<Link>>) -> Result<Vec<Vec<f64>>> {
    // The engine sleeps between links, and would often wake on a core with cold caches.
    stay_on_one_core()?;
    let mut times: Vec<_> = genres.values().map(|links| vec![f64::INFINITY; links.len()]).collect();
    for _ in 0..bench.options.runs {
        let mut solving = Solving::start(bench)?;
        for ((genre, links), times) in genres.iter().zip(&mut times) {
            // A link with no board loads the genre's rule file, which is start-up.
            solving.solve(&format!("https://puzz.link/p?{genre}/0/0/"))?;
            for (Link { id, link, .. }, fastest) in links.iter().zip(times) {
                let (status, seconds) = solving.solve(link)?;
                ensure!(status == "unique" || status == "timeout", "{id}: {status}, not unique");
                *fastest = fastest.min(seconds);
            }
        }
        solving.finish()?;
    }
    Ok(times)
}

pub fn run(bench: &Bench) -> Result<()> {
    let scale = crate_time(bench, "hardest_11plus")? / PEER_CRATE_TIME;
    table::header(&["genre", "links", "cspuz_core, scaled", "Cluework", "ratio", "our slowest"]);

    let mut ratios = Vec::new();
    let mut cliffs = Vec::new();
    let genres = proved_links(bench)?;
    // A thread of its own, so that later sections have every core again.
    let times = std::thread::scope(|scope| scope.spawn(|| times(bench, &genres)).join());
    let times = times.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
    for ((genre, links), ours) in genres.into_iter().zip(times) {
        let theirs = scale * median(links.iter().map(|link| link.stated));
        let middle = median(ours.iter().copied());
        let slowest = time(most(ours.iter().copied()));
        let count = links.len().to_string();
        table::row(&[genre, count, time(theirs), time(middle), ratio(middle, theirs), slowest]);
        ratios.push(middle / theirs);
        let is_cliff = |(link, ours): &(Link, f64)| link.stated <= QUICK && *ours > CLIFF;
        cliffs.extend(links.into_iter().zip(ours).filter(is_cliff).map(|(link, _)| link.id));
    }

    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    let slower = ratios.iter().filter(|&&ratio| ratio > 1.0).count();
    println!("\nThe geometric mean of {} genres is {}.", ratios.len(), ratio(mean, 1.0));
    println!("We are slower in {slower}. The peer's times are scaled by {scale:.2}.");
    println!("Links that take the peer at most {QUICK} s, and us over {CLIFF} s: {cliffs:?}");
    Ok(())
}
