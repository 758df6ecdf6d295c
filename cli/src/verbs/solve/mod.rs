//! `engine solve`: finds, counts and lists a puzzle's solutions.

mod answer;
pub(crate) mod clash;
mod report;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use cluework_dsl::board::{BriefPuzzles, SolutionLines};
use cluework_dsl::{Error, Puzzle};
use cluework_engine::model::Lit;
use cluework_engine::search::Solver;

pub(super) use self::answer::worded;
pub(crate) use self::report::differences;
use self::report::{Findings, Verdict};
use crate::args::Input;
use crate::output::counted;
use crate::session::{Context, Job, Manner, Session, misuse};
use crate::status::Status;

/// Solve puzzles, and prove whether each has just one solution
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  engine solve meowdoku
  engine solve sudoku puzzles.txt --brief
  engine solve connect-four --moves 44453
  engine solve sokoban level.xsb --minimize pushes,moves
  engine solve sudoku draft.txt --limit all --count
  engine solve slitherlink puzzle.txt --answer mine.txt")]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    /// Stop after this many solutions; 2 proves uniqueness, and `all` lists every one
    #[arg(long, value_name = "N|all", default_value = "2", value_parser = limit)]
    limit: u64,
    /// Write one short line a puzzle
    #[arg(long)]
    brief: bool,
    /// Write every solution up to the limit, as it is found
    #[arg(long)]
    list: bool,
    /// Count the solutions up to the limit, and list none
    #[arg(long, conflicts_with = "list")]
    count: bool,
    /// Obey the entries and pencil marks in the input, and not only its clues
    #[arg(long)]
    marks: bool,
    /// With --json, search for the clues to blame when there is no solution
    #[arg(long)]
    why: bool,
    /// Judge the answer in this file, and name the rules that it breaks
    #[arg(long, value_name = "FILE", conflicts_with_all = ["limit", "list", "count", "marks"])]
    answer: Option<PathBuf>,
    /// Use no vector instructions; the output is the same
    #[arg(long, hide_short_help = true)]
    portable: bool,
    #[command(flatten)]
    game: crate::game::solve::Args,
}

const ALL: u64 = u64::MAX;

fn limit(text: &str) -> Result<u64, &'static str> {
    let number = if text == "all" { Some(ALL) } else { text.parse().ok() };
    number.filter(|&limit| limit > 0).ok_or("write a number from 1, or all")
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Status, Error> {
    let mut session = Session::open(&args.input.rules, context)?;
    if session.rules.is_game() {
        if args.brief || args.list || args.count || args.marks || args.why || args.answer.is_some()
        {
            return Err(misuse(
                "--brief, --list, --count, --marks, --why and --answer are not for games",
            ));
        }
        return crate::game::solve::run(session, &args.input, &args.game);
    } else if args.game.is_used() {
        return Err(misuse("--moves, --first, --value, --minimize and --tradeoffs are for games"));
    }
    if args.brief {
        if context.options.json {
            return Err(misuse("choose one of --brief and --json"));
        }
        session.manner = Manner::Lines;
    }
    if let Some(path) = &args.answer {
        return answer::run(&session, &args.input, path);
    }
    let solver = || if args.portable { Solver::portable() } else { Solver::default() };
    let tally: [AtomicU64; Verdict::ALL.len()] = Default::default();
    // The example has settings of its own.
    let is_brief = args.brief && !args.input.files.is_empty();
    let blank = is_brief.then(|| session.format.empty_board().ok()).flatten();
    let status = session.each_with(
        &args.input,
        || {
            let brief = is_brief.then(|| BriefPuzzles::new(&session.format, blank.as_ref()));
            (solver(), brief, SolutionLines::default())
        },
        |(solver, brief, lines), job| {
            let read =
                brief.as_mut().and_then(|brief| brief.read(job.record, job.grounder, &job.budget));
            let verdict = match read {
                Some((puzzle, clues)) => solve(args, solver, lines, job, puzzle, clues)?,
                None => {
                    let board = job.board()?;
                    let puzzle = job.grounder.ground(&board, &job.budget)?;
                    let marks = if args.marks { puzzle.marks()? } else { Vec::new() };
                    solve(args, solver, lines, job, &puzzle, &marks)?
                }
            };
            if job.manner == Manner::People {
                tally[verdict as usize].fetch_add(1, Ordering::Relaxed);
            }
            Ok(Status::of(verdict != Verdict::None))
        },
    )?;
    let tally = tally.map(AtomicU64::into_inner);
    if let total @ 2.. = tally.iter().sum::<u64>() {
        let parts = Verdict::ALL.iter().zip(tally).filter(|(_, count)| *count > 0);
        let parts: Vec<_> =
            parts.map(|(verdict, count)| format!("{count} {}", verdict.word())).collect();
        context.output().note(format_args!(
            "\n{} answered: {}.",
            counted(total, "puzzle"),
            parts.join(", ")
        ));
    }
    Ok(status)
}

fn solve(
    args: &Args,
    solver: &mut Solver,
    lines: &mut SolutionLines,
    job: &mut Job,
    puzzle: &Puzzle<'_>,
    assumptions: &[Lit],
) -> Result<Verdict, Error> {
    let wants_more = args.limit == ALL || (args.limit > 2 && job.manner == Manner::People);
    let is_listed = args.list || (wants_more && !args.count);
    let mut findings = Findings {
        board: puzzle.board,
        limit: args.limit,
        is_listed,
        count: 0,
        first: Vec::new(),
        line: String::new(),
    };

    let (budget, mut listing) = (job.budget.clone(), Ok(()));
    let search = solver.solve(&puzzle.model, assumptions, &budget, &mut |values| {
        findings.count += 1;
        if job.manner == Manner::Lines {
            if is_listed || findings.count == 1 {
                let line = lines.line(job.format, puzzle, values).map_err(Error::Rules);
                listing = line.and_then(|line| findings.take_line(job, line));
            }
        } else if is_listed || findings.count <= 2 {
            let solved = puzzle.solved(values);
            listing = if is_listed { findings.list(job, &solved) } else { Ok(()) };
            findings.first.extend((findings.count <= 2).then_some(solved));
        }
        if listing.is_ok() && findings.count < args.limit {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    puzzle.check_hooks()?;
    if let Err(error) = listing.and(search.map_err(Error::Spent)) {
        findings.report_unfinished(job)?;
        return Err(error);
    }
    let clash = match (findings.count, job.manner) {
        (1.., _) | (_, Manner::Lines) => None,
        (0, Manner::Json) if !args.why => clash::plain(puzzle, assumptions),
        (0, _) => clash::find(puzzle, assumptions, &budget),
    };
    findings.report(job, clash.as_ref())?;
    if job.is_alone && findings.verdict() == Verdict::Unique && args.input.pick.is_none() {
        report::point_to_explain(job, &args.input);
    }
    Ok(findings.verdict())
}
