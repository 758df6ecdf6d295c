//! Solves a model's [`Linkage`] by itself, which is far quicker than learning clauses about it.
//!
//! Any solution can be made [taut](lines) by rerouting one path at a time. So if no path of any
//! taut solution has another route, the taut solutions are all that there are. Otherwise there are
//! several, and the learning core is told where to look for them.

mod ends;
mod lattice;
mod lines;
mod reroute;
mod sweep;
#[cfg(test)]
mod tests;

use self::lattice::{Lattice, MAX_SIDE};
use self::sweep::{Halt, Sweep};
use crate::budget::{Budget, Spent};
use crate::model::{Linkage, Lit};

/// The work after which a sweep's side is chosen with care. One side can take a hundred times as
/// long as another.
const FIRST_TRY: u64 = 100_000;
/// The samples of a rough estimate, which can be twenty times too low.
const ROUGH_SAMPLES: f64 = 24.0;
/// The samples of a close estimate.
const CLOSE_SAMPLES: f64 = 200.0;
/// The rough estimate from which close ones repay their work.
const LONG_SWEEP: f64 = 8e6;
/// The most work of estimating one side.
const ESTIMATE_WORK: u64 = 3_000_000;
/// The work between two charges to the budget.
const WORK_PER_CHARGE: u64 = 4096;
/// The solutions after which a linkage is too loose to be worth listing.
const MAX_SOLUTIONS: usize = 64;

/// What a search of a linkage has come to.
pub(super) enum Finding {
    /// Every solution of the model makes these hold.
    Implied(Vec<Lit>),
    /// Two solutions of the linkage, each as the truth of every edge. The model may refuse them.
    Leads([Vec<Lit>; 2]),
    /// Nothing so far.
    Paused,
    /// There is nothing more to say.
    Finished,
}

/// A search of one linkage that can pause.
pub(super) struct Linker<'m> {
    linkage: &'m Linkage,
    sweep: Sweep,
    has_chosen_side: bool,
    solutions: Vec<Vec<bool>>,
    /// Whether no solution so far could be rerouted.
    are_all_rigid: bool,
}

impl<'m> Linker<'m> {
    /// The search, unless the linkage is too large or some edge is not a step on the lattice.
    pub fn new(linkage: &'m Linkage) -> Option<Self> {
        let mut edges: Vec<_> =
            linkage.edges.iter().map(|&([a, b], _)| [a.min(b), a.max(b)]).collect();
        edges.sort_unstable();
        let fits = linkage.size.iter().all(|side| (1..=MAX_SIDE).contains(side))
            && edges.iter().all(|[a, b]| a[0].abs_diff(b[0]) + a[1].abs_diff(b[1]) == 1)
            && edges.windows(2).all(|two| two[0] != two[1]);
        fits.then(|| Self {
            linkage,
            sweep: sweep(linkage, 0),
            has_chosen_side: false,
            solutions: Vec::new(),
            are_all_rigid: true,
        })
    }

    /// Searches on, for about so much work.
    pub fn advance(&mut self, work: u64, budget: &Budget) -> Result<Finding, Spent> {
        let deadline = budget.used().saturating_add(work);
        while budget.used() < deadline {
            if self.solutions.len() == MAX_SOLUTIONS {
                return Ok(Finding::Finished);
            }
            if !self.has_chosen_side && self.sweep.work() > FIRST_TRY {
                self.choose_side(budget)?;
            }

            let before = self.sweep.work();
            let halt = self.sweep.advance(before + WORK_PER_CHARGE);
            budget.spend(self.sweep.work() - before)?;
            match halt {
                Halt::Paused => {}
                Halt::Finished if self.are_all_rigid => return Ok(Finding::Implied(self.common())),
                Halt::Finished => return Ok(Finding::Finished),
                Halt::Found(solution) => {
                    let other = reroute::one_path(self.linkage, &solution);
                    let leads = other.map(|other| [self.lits(&solution), self.lits(&other)]);
                    self.solutions.push(solution);
                    if let Some(leads) = leads {
                        self.are_all_rigid = false;
                        return Ok(Finding::Leads(leads));
                    }
                }
            }
        }
        Ok(Finding::Paused)
    }

    /// Starts again from the side whose sweep is likely to be shortest.
    fn choose_side(&mut self, budget: &Budget) -> Result<(), Spent> {
        let mut best = self.best_side(ROUGH_SAMPLES, budget)?;
        if (LONG_SWEEP..f64::INFINITY).contains(&best.0) {
            let close = self.best_side(CLOSE_SAMPLES, budget)?;
            if close.0.is_finite() {
                best = close;
            }
        }
        self.has_chosen_side = true;
        if best.1 != 0 {
            self.sweep = sweep(self.linkage, best.1);
            self.solutions.clear();
        }
        Ok(())
    }

    /// The least estimate of a sweep's work, and the turns of its side.
    fn best_side(&self, samples: f64, budget: &Budget) -> Result<(f64, usize), Spent> {
        let mut best = (f64::INFINITY, 0);
        for turns in 0..4 {
            let mut sample = sweep(self.linkage, turns);
            let estimate = sample.estimate(samples, ESTIMATE_WORK);
            budget.spend(sample.work())?;
            if estimate < best.0 {
                best = (estimate, turns);
            }
        }
        Ok(best)
    }

    fn lits(&self, solution: &[bool]) -> Vec<Lit> {
        let edges = self.linkage.edges.iter().zip(solution);
        edges.map(|(&(_, lit), &is_drawn)| if is_drawn { lit } else { !lit }).collect()
    }

    /// The edges on which all solutions agree.
    fn common(&self) -> Vec<Lit> {
        let Some((first, others)) = self.solutions.split_first() else { return vec![Lit::FALSE] };
        let is_common = |edge: usize| others.iter().all(|other| other[edge] == first[edge]);
        let lits = self.lits(first).into_iter().enumerate();
        lits.filter(|&(edge, _)| is_common(edge)).map(|(_, lit)| lit).collect()
    }
}

fn sweep(linkage: &Linkage, turns: usize) -> Sweep {
    let edges = linkage.edges.iter().map(|edge| edge.0);
    Sweep::new(Lattice::new(linkage.size, edges, &linkage.pairs, turns))
}
