//! Lists the solutions that differ in sought variables, in memory that does not grow with their
//! number.
//!
//! A few decisions about sought variables, the *path*, pin a solution down. The rest of the space
//! is then covered by keeping some of those decisions and reversing the next, deepest first. The
//! decisions are passed as assumptions, so what is learnt in one part holds in all.

use super::{Learner, SearchEnd};
use crate::budget::{Budget, Spent};
use crate::kernel::{Code, Visitor};
use crate::model::{Assignment, Var};

/// How a listing ended.
pub(super) enum ListingEnd {
    /// Every solution was visited, or the visitor stopped.
    Done,
    /// The conflict limit was passed, after visiting this solution or none.
    ConflictLimit(Option<Assignment>),
}

impl Learner {
    /// Visits every solution, unless the conflict limit is passed before the second. The first
    /// solution is ruled out for good by a clause. Without `is_first`, that one has been visited
    /// already.
    pub(super) fn list(
        &mut self,
        mut is_first: bool,
        mut conflict_limit: u64,
        budget: &Budget,
        visit: &mut Visitor<'_>,
    ) -> Result<ListingEnd, Spent> {
        let mut path = Vec::<Code>::new();
        let mut reversed = Vec::<bool>::new();
        let mut solution = Assignment::default();
        loop {
            match self.search(&path, conflict_limit, budget)? {
                SearchEnd::ConflictLimit => {
                    return Ok(ListingEnd::ConflictLimit(
                        (!solution.0.is_empty()).then_some(solution),
                    ));
                }
                SearchEnd::Impossible => return Ok(ListingEnd::Done),
                SearchEnd::Refuted(at) => path.truncate(at + 1),
                SearchEnd::Found => {
                    self.read_solution(&mut solution);
                    budget.spend(solution.0.len() as u64 / 4)?;
                    if visit(&solution).is_break() {
                        return Ok(ListingEnd::Done);
                    }
                    self.pin_down(&solution, &mut path, budget)?;

                    // A blocking clause leaves the search free to restart, which proves uniqueness
                    // sooner.
                    if std::mem::take(&mut is_first) {
                        if let Some(dive) = &mut self.dive {
                            dive.solution.clone_from(&solution);
                        }
                        self.backtrack(0);
                        self.network.require(&mut path.drain(..).map(|code| !code).collect());
                        continue;
                    }
                    conflict_limit = u64::MAX;
                    self.end_dive();
                }
            }

            // Reverse the deepest decision that has not been reversed yet.
            reversed.resize(path.len(), false);
            let Some(depth) = reversed.iter().rposition(|&done| !done) else {
                return Ok(ListingEnd::Done);
            };

            path.truncate(depth + 1);
            reversed.truncate(depth + 1);
            path[depth] = !path[depth];
            reversed[depth] = true;
            self.backtrack(depth);
        }
    }

    /// Extends `path` with decisions about sought variables until they imply the solution.
    fn pin_down(
        &mut self,
        solution: &Assignment,
        path: &mut Vec<Code>,
        budget: &Budget,
    ) -> Result<(), Spent> {
        let trail = &self.network.domains.trail;
        let guesses = trail.starts[path.len()..].iter().map(|&start| trail.codes[start as usize]);
        path.extend(guesses.take_while(|&guess| self.sought[trail.meaning(guess).var.index()]));
        self.backtrack(path.len());
        for var in (0..self.sought.len() as u32).map(Var) {
            if self.sought[var.index()] && self.network.domains.value(var).is_none() {
                // The value of a variable is always one atom.
                let guess = self.network.conjuncts(var.is(solution.value(var)))[0];
                self.decide(guess);
                path.push(guess);
                let consistent = self.network.propagate(budget)?;
                debug_assert!(consistent, "a propagator has rejected part of a solution");
            }
        }

        Ok(())
    }
}
