//! Lists solutions that differ in sought variables, in memory that does not grow with their number.
//!
//! A solution is pinned down by a few guesses about sought variables. The rest of the space is
//! then covered by keeping some of those guesses and reversing the next, deepest first. The guesses
//! are assumptions, so what is learnt in one part holds in all.

use super::{End, Learner};
use crate::budget::{Budget, Spent};
use crate::model::{Assignment, Var};
use crate::propagation::Code;
use crate::search::Visitor;

/// How a listing ended.
pub(super) enum Listing {
    Done,
    /// It ran out of patience, having visited this solution or none.
    Tired(Option<Assignment>),
}

impl Learner {
    /// Visits every solution, unless `patience` conflicts pass before the second. The first is
    /// ruled out for good. Without `is_first`, that one has been visited already.
    pub(super) fn list(
        &mut self,
        mut is_first: bool,
        mut patience: u64,
        budget: &Budget,
        visit: &mut Visitor<'_>,
    ) -> Result<Listing, Spent> {
        let (mut path, mut reversed) = (Vec::<Code>::new(), Vec::<bool>::new());
        let mut solution = Assignment::default();
        loop {
            match self.search(&path, patience, budget)? {
                End::Tired => {
                    return Ok(Listing::Tired((!solution.0.is_empty()).then_some(solution)));
                }
                End::Impossible => return Ok(Listing::Done),
                End::Refuted(at) => path.truncate(at + 1),
                End::Found => {
                    self.read_solution(&mut solution);
                    budget.spend(solution.0.len() as u64 / 4)?;
                    if visit(&solution).is_break() {
                        return Ok(Listing::Done);
                    }
                    self.pin_down(&solution, &mut path, budget)?;
                    // One clause leaves the search free, which proves uniqueness sooner.
                    if std::mem::take(&mut is_first) {
                        self.backtrack(0);
                        self.network.require(&mut path.drain(..).map(|code| !code).collect());
                        continue;
                    }
                    patience = u64::MAX;
                }
            }
            reversed.resize(path.len(), false);
            let Some(depth) = reversed.iter().rposition(|&done| !done) else {
                return Ok(Listing::Done);
            };
            path.truncate(depth + 1);
            reversed.truncate(depth + 1);
            (path[depth], reversed[depth]) = (!path[depth], true);
            self.backtrack(depth);
        }
    }

    /// Extends `path` with guesses about sought variables until they imply the solution.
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
