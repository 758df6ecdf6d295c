//! Pencil genres beside `puzzlekit`, which models each by hand for CP-SAT.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::table::{self, median, ratio, time};
use crate::{Bench, data, repository};

const PEER: &str = "puzzlekit==0.3.4";
/// The puzzles of a genre that a run takes by default.
const SAMPLE: usize = 9;

/// Installs the peer, and gives its Python.
fn install() -> Result<PathBuf> {
    let home = repository().join("bench/target/puzzlekit");
    let python = home.join("bin/python");
    if !python.exists() {
        let made = Command::new("python3").args(["-m", "venv"]).arg(&home).status()?;
        ensure!(made.success(), "python3 cannot make a virtual environment");
    }
    let installed =
        Command::new(&python).args(["-m", "pip", "install", "--quiet", PEER]).output()?;
    ensure!(installed.status.success(), "{}", String::from_utf8_lossy(&installed.stderr));
    Ok(python)
}

/// For each token, where it first stands. Pieces are alike whatever their labels.
fn pattern(solution: &Value) -> Vec<Option<usize>> {
    let rows = solution.as_array().into_iter().flatten();
    let tokens: Vec<&Value> = rows.flat_map(|row| row.as_array().into_iter().flatten()).collect();
    tokens.iter().map(|token| tokens.iter().position(|other| other == token)).collect()
}

/// Our time for a puzzle that the peer solved, if we give a verdict too.
fn ours(bench: &Bench, genre: &str, puzzle: &data::Puzzle, theirs: &Value) -> Result<Option<f64>> {
    let once = bench.ask("solve", genre, &puzzle.text)?;
    if !once.is_verdict() {
        return Ok(None);
    }
    ensure!(
        once.status() == "multiple" || pattern(&once.json["solution"]) == pattern(theirs),
        "{genre} {}: the peer's solution is not ours",
        puzzle.id
    );
    bench.repeated(genre, &puzzle.text, once.run.cpu).map(Some)
}

pub fn run(bench: &Bench) -> Result<()> {
    let mut peer = Command::new(install()?)
        .arg(repository().join("bench/peers/solve_with_puzzlekit.py"))
        .arg(bench.options.timeout.to_string())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut questions = peer.stdin.take().context("the peer has no input")?;
    let mut answers = BufReader::new(peer.stdout.take().context("the peer has no output")?).lines();

    table::header(&["genre", "both solve", "`puzzlekit`", "Cluework", "ratio"]);
    let mut ratios = Vec::new();
    for genre in &bench.genres()? {
        let (puzzles, mut times) = (bench.sample(genre, SAMPLE)?, Vec::new());
        // The two take turns, so that a change in the machine's speed touches both.
        for puzzle in &puzzles {
            writeln!(questions, "{}", json!({"genre": genre, "puzzle": puzzle.text}))?;
            let answer: Value = serde_json::from_str(&answers.next().context("the peer failed")??)?;
            if let (Some(theirs), false) = (answer["cpu"].as_f64(), answer["solution"].is_null()) {
                let ours = ours(bench, genre, puzzle, &answer["solution"])?;
                times.extend(ours.map(|ours| [theirs, ours]));
            }
        }
        if !times.is_empty() {
            let [theirs, ours] = [0, 1].map(|side| median(times.iter().map(|pair| pair[side])));
            let count = format!("{} of {}", times.len(), puzzles.len());
            table::row(&[genre.clone(), count, time(theirs), time(ours), ratio(ours, theirs)]);
            ratios.push(ours / theirs);
        }
    }
    drop(questions);
    ensure!(peer.wait()?.success(), "the peer failed");
    let (middle, worst) = (median(ratios.iter().copied()), table::most(ratios));
    println!("\nThe median ratio is {}, and the worst {}.", ratio(middle, 1.0), ratio(worst, 1.0));
    Ok(())
}

#[test]
fn pieces_are_compared_up_to_their_labels() {
    let [a, b, c] = [["1", "1", "2"], ["7", "7", "3"], ["1", "2", "2"]].map(|row| json!([row]));
    assert_eq!(pattern(&a), pattern(&b));
    assert_ne!(pattern(&a), pattern(&c));
}
