//! Clause learning over lazily explained propagators, for any model.
//!
//! This is lazy clause generation (Ohrimenko, Stuckey and Codish, 2009): guess, propagate, and at
//! each dead end learn a clause from the reasons that led there.

mod analysis;
mod listing;
mod order;
mod probing;
mod schedule;
mod sums;
#[cfg(test)]
mod tests;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use self::analysis::Analysis;
use self::listing::Listing;
use self::order::Order;
use self::probing::Probing;
use self::schedule::Schedule;
use self::sums::{Effort, Sums};
use super::Visitor;
use crate::budget::{Budget, Spent};
use crate::model::{Assignment, Lit, Model, Overlay, Var};
use crate::propagation::{Cause, Code, Network};

/// The conflicts after which a search starts again with more that is derived from the model: once
/// with helpers for its sums, and once with all that can be found.
const PATIENCE: [u64; 2] = [30, 300];
/// The most work spent on looking for equations that contradict each other.
const BALANCE_WORK: u64 = 1_000_000;

/// Visits each solution in which `assumptions` hold, once.
pub(crate) fn solve(
    model: &Model,
    assumptions: &[Lit],
    budget: &Budget,
    visit: &mut Visitor<'_>,
) -> Result<(), Spent> {
    solve_in_stages(model, assumptions, PATIENCE, budget, visit)
}

/// Most models are easy, so each costlier analysis waits until a search has lost patience.
fn solve_in_stages(
    model: &Model,
    assumptions: &[Lit],
    patience: [u64; 2],
    budget: &Budget,
    visit: &mut Visitor<'_>,
) -> Result<(), Spent> {
    let mut own = Assignment::default();
    let mut visit = |solution: &Assignment| {
        own.0.clear();
        own.0.extend(&solution.0[..model.var_count()]);
        visit(&own)
    };
    let sums = sums::has_sums(model).then(|| Sums::new(model));
    let restated = |effort| match &sums {
        Some(sums) => sums::restate(model, assumptions, sums, effort, budget),
        None => Ok(Overlay::new(model, assumptions)),
    };
    let mut overlay = restated(Effort::Light)?;
    let (mut learner, mut visited) = (Learner::of(&overlay, budget)?, None);
    for (effort, patience) in [Effort::Helped, Effort::Thorough].into_iter().zip(patience) {
        if effort == Effort::Helped && sums.is_none() {
            continue;
        }
        let Listing::Tired(first) =
            learner.list(visited.is_none(), patience, budget, &mut visit)?
        else {
            return Ok(());
        };
        visited = visited.or(first);
        learner.backtrack(0);
        let check = || sums::is_unbalanced(model, learner.network.domains(), budget);
        if effort == Effort::Thorough
            && visited.is_none()
            && budget.within(BALANCE_WORK, check)? == Some(true)
        {
            return Ok(());
        }
        let richer = restated(effort)?;
        if richer.added() > overlay.added() {
            (learner, overlay) = (Learner::of(&richer, budget)?, richer);
            if let Some(visited) = &visited {
                let sought = model.variables().filter(|(_, variable)| variable.is_sought());
                let others = sought.map(|(var, _)| var.is_not(visited.value(var)));
                learner.require(&others.collect::<Vec<_>>());
            }
        }
    }
    learner.list(visited.is_none(), u64::MAX, budget, &mut visit).map(drop)
}

/// The outcome of a search under assumptions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    /// A solution.
    Found(Assignment),
    /// Some of the assumptions, in their order, that cannot hold together. It need not be minimal.
    Refuted(Vec<Lit>),
}

/// How a search over atoms ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum End {
    Found,
    /// The assumption at this position is false, given those before it.
    Refuted(usize),
    Impossible,
    /// The search has had the conflicts that it was allowed.
    Tired,
}

/// A search of one model that keeps what it learns from one question to the next.
#[derive(Clone)]
pub(crate) struct Learner {
    network: Network,
    order: Order,
    analysis: Analysis,
    schedule: Schedule,
    probing: Probing,
    /// For each variable of the model, whether it is part of the solution.
    sought: std::sync::Arc<[bool]>,
    /// The variables that may still be open when every atom is settled, sought ones first.
    wide: std::sync::Arc<[Var]>,
    /// Where in `wide` an open variable was last seen.
    next_wide: usize,
    chance: Option<ChaCha8Rng>,
}

impl Learner {
    /// A search of the model as it stands, givens included.
    pub(crate) fn new(model: &Model, budget: &Budget) -> Result<Self, Spent> {
        Self::of(&Overlay::new(model, &[]), budget)
    }

    fn of(model: &Overlay<'_>, budget: &Budget) -> Result<Self, Spent> {
        let network = Network::simplified(model, budget)?;
        let mut wide: Vec<Var> = (0..model.var_count() as u32).map(Var).collect();
        wide.retain(|&var| network.domains.is_sparse(var));
        wide.sort_by_key(|&var| !model.variable(var).is_sought());
        let sought: std::sync::Arc<[bool]> = model.variables().map(|v| v.is_sought()).collect();
        Ok(Self {
            order: Order::new(&network.domains, &sought),
            network,
            analysis: Analysis::default(),
            schedule: Schedule::default(),
            probing: Probing::default(),
            sought,
            wide: wide.into(),
            next_wide: 0,
            chance: None,
        })
    }

    /// Finds a solution in which `assumptions` hold, or some of them that rule one out.
    pub(crate) fn solve(&mut self, assumptions: &[Lit], budget: &Budget) -> Result<Answer, Spent> {
        self.backtrack(0);
        budget.spend(assumptions.len() as u64)?;
        let (mut codes, mut owners) = (Vec::new(), Vec::new());
        for (owner, &lit) in assumptions.iter().enumerate() {
            codes.extend(self.network.conjuncts(lit));
            owners.resize(codes.len(), owner);
        }
        Ok(match self.search(&codes, u64::MAX, budget)? {
            End::Found => {
                let mut solution = Assignment::default();
                self.read_solution(&mut solution);
                Answer::Found(solution)
            }
            End::Tired => return Err(Spent::Work),
            End::Impossible => Answer::Refuted(Vec::new()),
            End::Refuted(at) => {
                let levels = self.analysis.decisions_behind(!codes[at], &mut self.network);
                let positions = levels.into_iter().rev().map(|level| level - 1).chain([at]);
                let mut core: Vec<usize> = positions.map(|at| owners[at]).collect();
                core.dedup();
                Answer::Refuted(core.into_iter().map(|owner| assumptions[owner]).collect())
            }
        })
    }

    /// Requires from now on that one of `lits` holds.
    pub(crate) fn require(&mut self, lits: &[Lit]) {
        self.backtrack(0);
        let against = lits.iter().flat_map(|&lit| self.network.conjuncts(!lit));
        let codes = &mut against.map(|code| !code).collect();
        self.network.require(codes);
    }

    /// Makes the next search start from guesses that depend on `seed` alone.
    pub(crate) fn randomise(&mut self, seed: u64) {
        self.backtrack(0);
        let mut chance = ChaCha8Rng::seed_from_u64(seed);
        self.order.shuffle(&self.network.domains, &self.sought, &mut chance);
        self.chance = Some(chance);
    }

    fn read_solution(&self, solution: &mut Assignment) {
        solution.0.clear();
        let vars = (0..self.sought.len() as u32).map(Var);
        solution.0.extend(vars.map(|var| self.network.domains.low(var)));
    }

    fn backtrack(&mut self, level: usize) {
        if level < self.network.level() {
            self.order.release(&self.network.domains, level);
            self.network.pop_to(level);
        }
    }

    fn decide(&mut self, code: Code) {
        self.network.open_level();
        self.network.domains.assign(code, Cause::Decision);
    }

    /// Searches on from the present state. Assumption `i` has level `i + 1`, and any such level
    /// that is open must hold it already.
    fn search(
        &mut self,
        assumptions: &[Code],
        patience: u64,
        budget: &Budget,
    ) -> Result<End, Spent> {
        let mut counted = budget.used();
        loop {
            if !self.network.propagate(budget)? {
                if !self.learn(budget) {
                    return Ok(End::Impossible);
                }
                if self.schedule.conflicts() > patience {
                    return Ok(End::Tired);
                }
                self.probing.searched += budget.used() - counted;
                if self.probing.is_due(self.network.domains.trail.atom_count()) {
                    self.probe(budget)?;
                }
                counted = budget.used();
                continue;
            }
            if self.schedule.restart_is_due(self.network.level().saturating_sub(assumptions.len()))
            {
                self.backtrack(assumptions.len());
            }
            let level = self.network.level();
            if let Some(&assumed) = assumptions.get(level) {
                match self.network.domains.trail.truth(assumed) {
                    Some(false) => return Ok(End::Refuted(level)),
                    Some(true) => self.network.open_level(),
                    None => self.decide(assumed),
                }
            } else if let Some(guess) = self.guess() {
                self.decide(guess);
            } else {
                return Ok(End::Found);
            }
        }
    }

    /// Learns from a clash and jumps back, unless nothing was guessed.
    fn learn(&mut self, budget: &Budget) -> bool {
        if self.network.level() == 0 {
            return false;
        }
        let Some(lesson) = self.analysis.analyse(&mut self.network, &mut self.order) else {
            self.backtrack(0);
            self.network.require(&mut Vec::new());
            return false;
        };
        self.backtrack(lesson.level);
        self.network.learn(self.analysis.clause(), lesson.glue);
        self.schedule.count_conflict(lesson.glue);
        if self.schedule.sweep_is_due(self.network.is_crowded(budget)) {
            self.network.forget(budget);
        }
        true
    }

    fn guess(&mut self) -> Option<Code> {
        self.order.pick(&self.network.domains).or_else(|| self.split_wide())
    }

    /// Halves a wide variable, which makes a new atom.
    fn split_wide(&mut self) -> Option<Code> {
        let domains = &self.network.domains;
        let mut places = (self.next_wide..self.wide.len()).chain(0..self.next_wide);
        self.next_wide = places.find(|&at| domains.value(self.wide[at]).is_none())?;
        let var = self.wide[self.next_wide];
        let (low, high) = domains.bounds(var);
        let lower = var.at_most(low.midpoint(high).min(high - 1));
        let upper = self.chance.as_mut().is_some_and(|chance| chance.random());
        self.network.conjuncts(if upper { !lower } else { lower }).pop()
    }
}
