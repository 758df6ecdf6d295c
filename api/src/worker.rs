//! What one thread keeps from board to board.

use std::sync::Arc;

use cluework_dsl::board::{BriefPuzzles, SolutionLines};
use cluework_dsl::game::GameGrounder;
use cluework_dsl::generate::Reviewer;
use cluework_dsl::{Error, Grounder, Puzzle};
use cluework_engine::budget::Budget;
use cluework_engine::search::Solver;

use crate::failure::refusal;
use crate::input::Input;
use crate::rule_file::{Kind, RuleFile};
use crate::search::{Verdict, first_two};

/// Works on the boards of one rule file. Keep one for each thread of a batch: what depends only
/// on a board's size is then worked out once. No answer depends on what it did before.
pub struct Worker<'r> {
    pub(crate) file: &'r RuleFile,
    pub(crate) grounder: Grounder<'r>,
    pub(crate) solver: Solver,
    pub(crate) game_grounder: GameGrounder<'r>,
    pub(crate) reviewer: Option<Reviewer<'r>>,
    pub(crate) brief_puzzles: Option<BriefPuzzles<'r>>,
    pub(crate) solution_lines: SolutionLines,
}

impl RuleFile {
    /// A worker for the boards that this rule file reads.
    pub fn worker(&self) -> Worker<'_> {
        Worker {
            file: self,
            grounder: Grounder::new(&self.rules),
            solver: Solver::default(),
            game_grounder: GameGrounder::new(&self.rules),
            reviewer: None,
            brief_puzzles: None,
            solution_lines: SolutionLines::default(),
        }
    }
}

impl<'r> Worker<'r> {
    /// Makes it search with no vector instructions. The answers are the same.
    #[must_use]
    pub fn portable(self) -> Self {
        Self { solver: Solver::portable(), ..self }
    }

    /// Refuses a board that other rules have read, or whose rules are of another kind.
    pub(crate) fn admit(&self, input: &Input<'_>, kinds: &[Kind]) -> Result<(), Error> {
        if !Arc::ptr_eq(&self.file.rules, &input.file.rules) {
            return Err(refusal("this board was read by another rule file than the worker's"));
        }
        self.file.require(kinds)
    }

    /// Grounds a puzzle, and refuses one with unread parts unless it has exactly one solution.
    ///
    /// An *unread part* is something in the board's file that may hold a rule, such as a drawn line
    /// in an f-puzzles link. Without that rule, `multiple` or `none` could be the wrong verdict.
    pub(crate) fn ground<'a>(
        &mut self,
        input: &'a Input<'_>,
        budget: &Budget,
    ) -> Result<Puzzle<'a>, Error>
    where
        'r: 'a,
    {
        let puzzle = self.ground_unproved(input, budget)?;
        self.prove_if_unread(input, &puzzle, budget)?;
        Ok(puzzle)
    }

    /// Grounds a puzzle without the search that [`Worker::ground`] may make. A caller that gives a
    /// verdict must pass it to [`Input::refuse_doubtful`].
    pub(crate) fn ground_unproved<'a>(
        &mut self,
        input: &'a Input<'_>,
        budget: &Budget,
    ) -> Result<Puzzle<'a>, Error>
    where
        'r: 'a,
    {
        self.admit(input, &[Kind::Puzzle])?;
        self.grounder.ground(&input.board, budget)
    }

    /// Refuses a board with unread parts, unless it has exactly one solution.
    pub(crate) fn prove_if_unread(
        &mut self,
        input: &Input<'_>,
        puzzle: &Puzzle<'_>,
        budget: &Budget,
    ) -> Result<(), Error> {
        if input.unread.is_empty() {
            return Ok(());
        }
        let (verdict, _) = first_two(&mut self.solver, puzzle, budget)?;
        input.refuse_doubtful(verdict)
    }
}

impl Input<'_> {
    /// Refuses a verdict on the clues that an unread part of the board could overturn.
    pub(crate) fn refuse_doubtful(&self, verdict: Verdict) -> Result<(), Error> {
        if verdict == Verdict::Unique || self.unread.is_empty() {
            return Ok(());
        }
        Err(self.unread_refusal())
    }
}

#[cfg(test)]
mod tests {
    use cluework_dsl::board::{Board, Content};

    use super::*;
    use crate::built_in;

    #[test]
    fn no_built_in_puzzle_grounds_otherwise_after_other_boards() {
        let files = built_in::names().filter_map(|name| RuleFile::built_in(name).ok());
        let mut compared = 0;
        for file in files.filter(|file| file.kind() == Kind::Puzzle) {
            let (file, records) = file.example().unwrap();
            let example = file.read_record(&records[0], &Default::default()).unwrap().board;
            let mut turned = example.clone();
            for layer in &mut turned.layers {
                if let Content::Places(values) = layer {
                    values.reverse();
                }
            }

            let model = |grounder: &mut Grounder<'_>, board: &Board| {
                let puzzle = grounder.ground(board, &Budget::default());
                puzzle.map(|puzzle| format!("{:?}", puzzle.model))
            };
            let mut batch = Grounder::new(&file.rules);
            for board in [&turned, &example, &turned] {
                let alone = model(&mut Grounder::new(&file.rules), board);
                assert!(model(&mut batch, board) == alone, "{}", file.name());
                compared += usize::from(alone.is_ok());
            }
        }
        assert!(compared > 400, "only {compared} boards were grounded");
    }
}
