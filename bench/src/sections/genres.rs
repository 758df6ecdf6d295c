//! Published puzzles, each solved or explained in a process of its own.

use anyhow::Result;

use crate::Bench;
use crate::data::{self, VARIANTS};
use crate::process::Answer;
use crate::table::{self, median, most, ratio, share, time};

/// Explaining is slow on the largest boards, so a run takes this many of a genre by default.
const EXPLAINED: usize = 10;
/// The stated seconds of Interactive Sudoku Solver on the variant sudokus.
const VARIANTS_BASELINE: [(&str, f64); 3] = [("median", 0.018), ("slowest", 1.5), ("in all", 7.1)];

const MEMORY_COLUMN: usize = 4;

/// What is kept of one puzzle's process.
pub struct Outcome {
    pub name: String,
    pub cpu: f64,
    pub memory: f64,
    pub status: String,
    pub is_verdict: bool,
}

impl Outcome {
    pub fn new(name: String, answer: &Answer) -> Self {
        let (status, is_verdict) = (answer.status().to_owned(), answer.is_verdict());
        Self { name, cpu: answer.run.cpu, memory: answer.run.memory, status, is_verdict }
    }
}

/// The titles of [`summary`], after the title of its first column.
pub fn titles<'a>(first: &'a str, more: &[&'a str]) -> Vec<&'a str> {
    [&[first, "puzzles", "median", "slowest", "peak memory", "no verdict"], more].concat()
}

pub fn summary(name: &str, outcomes: &[Outcome]) -> Vec<String> {
    vec![
        name.to_owned(),
        outcomes.len().to_string(),
        time(median(outcomes.iter().map(|outcome| outcome.cpu))),
        time(most(outcomes.iter().map(|outcome| outcome.cpu))),
        table::memory(most(outcomes.iter().map(|outcome| outcome.memory))),
        outcomes.iter().filter(|outcome| !outcome.is_verdict).count().to_string(),
    ]
}

/// Names the puzzles that got no verdict.
pub fn list_failures(outcomes: &[Outcome]) {
    let failures = outcomes.iter().filter(|outcome| !outcome.is_verdict);
    let names: Vec<_> =
        failures.map(|outcome| format!("{} ({})", outcome.name, outcome.status)).collect();
    if !names.is_empty() {
        println!("\nNo verdict: {}.", names.join(", "));
    }
}

fn solve_genre(bench: &Bench, genre: &str) -> Result<Vec<Outcome>> {
    let solve = |puzzle: data::Puzzle| {
        let mut outcome = Outcome::new(
            format!("{genre} {}", puzzle.id),
            &bench.ask("solve", genre, &puzzle.text)?,
        );
        // Every published puzzle has a solution.
        outcome.is_verdict &= outcome.status != "none";
        Ok(outcome)
    };
    bench.sample(genre, usize::MAX)?.into_iter().map(solve).collect()
}

pub fn solve(bench: &Bench) -> Result<()> {
    table::header(&titles("genre", &[]));
    let mut all = Vec::new();
    for genre in bench.genres()? {
        let outcomes = solve_genre(bench, &genre)?;
        table::row(&summary(&genre, &outcomes));
        all.extend(outcomes);
    }
    table::row(&summary("all", &all));
    list_failures(&all);
    Ok(())
}

pub fn variants(bench: &Bench) -> Result<()> {
    let outcomes = solve_genre(bench, VARIANTS)?;
    let mut repeated = Vec::new();
    for (puzzle, outcome) in bench.sample(VARIANTS, usize::MAX)?.iter().zip(&outcomes) {
        // The scale is a fastest run too.
        let mut fastest = outcome.cpu;
        for _ in (0..bench.options.runs).filter(|_| outcome.is_verdict) {
            fastest = fastest.min(bench.repeated(VARIANTS, &puzzle.text, outcome.cpu)?);
        }
        repeated.push(fastest);
    }
    let times = || repeated.iter().copied();
    let ours = [median(times()), most(times()), times().sum()];
    let scale = super::batches::baseline_scale(bench)?;
    let title = format!("{} puzzles", outcomes.len());
    table::header(&[&title, "Interactive Sudoku Solver, scaled", "Cluework", "ratio"]);
    for ((name, theirs), ours) in VARIANTS_BASELINE.into_iter().zip(ours) {
        let theirs = theirs * scale;
        table::row(&[name.to_owned(), time(theirs), time(ours), ratio(ours, theirs)]);
    }
    let memory = most(outcomes.iter().map(|outcome| outcome.memory));
    let alone = time(median(outcomes.iter().map(|outcome| outcome.cpu)));
    println!(
        "\nWith start-up, the median is {alone}. The peak memory is {}.",
        table::memory(memory)
    );
    list_failures(&outcomes);
    Ok(())
}

pub fn explain(bench: &Bench) -> Result<()> {
    // Reading long traces swells this process, and with it the peak memory of each child.
    let without_memory = |mut cells: Vec<String>| {
        cells.remove(MEMORY_COLUMN);
        cells
    };
    let mut columns = titles("genre", &["median up to 10×10", "case splits"]);
    columns.remove(MEMORY_COLUMN);
    table::header(&columns);
    let (mut all, mut all_small, mut shares) = (Vec::new(), Vec::new(), Vec::new());
    for genre in bench.genres()? {
        let (mut outcomes, mut small, mut steps, mut splits) = (Vec::new(), Vec::new(), 0, 0);
        for puzzle in bench.sample(&genre, EXPLAINED)? {
            let answer = bench.ask("explain", &genre, &puzzle.text)?;
            for step in answer.json["steps"].as_array().into_iter().flatten() {
                steps += 1;
                splits += u32::from(step["branches"].as_array().is_some_and(|all| !all.is_empty()));
            }
            let (rows, columns) = data::size(&puzzle.text);
            small.extend((rows * columns <= 100).then_some(answer.run.cpu));
            outcomes.push(Outcome::new(format!("{genre} {}", puzzle.id), &answer));
        }
        let split_share = f64::from(splits) / f64::from(steps);
        let more = vec![time(median(small.iter().copied())), share(split_share)];
        table::row(&[without_memory(summary(&genre, &outcomes)), more].concat());
        all.extend(outcomes);
        all_small.extend(small);
        shares.push(split_share);
    }
    let more =
        vec![time(median(all_small)), format!("{} in the median genre", share(median(shares)))];
    table::row(&[without_memory(summary("all", &all)), more].concat());
    list_failures(&all);
    Ok(())
}
