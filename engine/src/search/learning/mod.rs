//! The learning core, which takes any model.
//!
//! This is lazy clause generation (Ohrimenko, Stuckey and Codish, 2009): decide, propagate, and at
//! each conflict learn a clause from the reasons that led there. [`Learner`] has that loop, and
//! [`solve`] runs it in attempts of growing effort.

mod analysis;
mod attempts;
mod counts;
mod diving;
mod listing;
mod probing;
mod schedule;
mod sums;
#[cfg(test)]
mod tests;
mod vsids;

use std::sync::Arc;

use rand::{RngExt, SeedableRng};

use self::analysis::Analysis;
pub(crate) use self::attempts::solve;
use self::diving::Dive;
use self::probing::Probing;
use self::schedule::Schedule;
use self::vsids::Vsids;
use crate::budget::{Budget, Spent};
use crate::kernel::{Cause, Code};
use crate::model::{Assignment, Lit, Model, Overlay, Var};
use crate::propagation::Network;
use crate::random::Rng;
use crate::sort;

/// The outcome of a search under assumptions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    /// A solution.
    Found(Assignment),
    /// An unsatisfiable core: some of the assumptions, in their order, that cannot hold together.
    /// It need not be minimal.
    Refuted(Vec<Lit>),
}

/// How a search over atoms ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum SearchEnd {
    /// Every variable has a value.
    Found,
    /// The assumption at this position is false, given those before it.
    Refuted(usize),
    /// The model has no solution, whatever is assumed.
    Impossible,
    /// The search has passed its conflict limit.
    ConflictLimit,
}

/// A search of one model that keeps what it learns from one question to the next.
#[derive(Clone)]
pub(crate) struct Learner {
    network: Network,
    vsids: Vsids,
    analysis: Analysis,
    schedule: Schedule,
    probing: Probing,
    dive: Option<Dive>,
    /// For each variable of the model, whether it is part of the solution.
    sought: Arc<[bool]>,
    /// The variables that get their atoms on demand, sought ones first. They may still be open when
    /// every atom is assigned.
    sparse: Arc<[Var]>,
    /// Where in `sparse` an open variable was last seen.
    next_sparse: usize,
    /// The source of random splits of sparse variables, once the search is randomised.
    rng: Option<Rng>,
}

impl Learner {
    /// A search of the model as it stands, givens included.
    pub(crate) fn new(model: &Model, budget: &Budget) -> Result<Self, Spent> {
        Self::of(&Overlay::new(model, &[]), budget)
    }

    /// A search of a model with changes on top.
    fn of(model: &Overlay<'_>, budget: &Budget) -> Result<Self, Spent> {
        let network = Network::simplified(model, budget)?;
        let mut sparse: Vec<Var> = (0..model.var_count() as u32).map(Var).collect();
        sparse.retain(|&var| network.domains.is_sparse(var));
        sort::by_key(&mut sparse, |&var| !model.variable(var).is_sought());
        let sought: Arc<[bool]> = model.variables().map(|v| v.is_sought()).collect();
        Ok(Self {
            vsids: Vsids::new(&network.domains, &sought, model),
            network,
            analysis: Analysis::default(),
            schedule: Schedule::default(),
            probing: Probing::default(),
            dive: None,
            sought,
            sparse: sparse.into(),
            next_sparse: 0,
            rng: None,
        })
    }

    /// Lets propagators put off costly reasoning, which suits a search that makes many guesses.
    fn deferring(mut self) -> Self {
        self.network.domains.may_defer = true;
        self
    }

    /// Finds a solution in which `assumptions` hold, or some of them that rule one out.
    pub(crate) fn solve(&mut self, assumptions: &[Lit], budget: &Budget) -> Result<Answer, Spent> {
        self.backtrack(0);
        budget.spend(assumptions.len() as u64)?;

        // An assumption may take several atoms. `owners` has the assumption of each.
        let mut codes = Vec::new();
        let mut owners = Vec::new();
        for (owner, &lit) in assumptions.iter().enumerate() {
            codes.extend(self.network.conjuncts(lit));
            owners.resize(codes.len(), owner);
        }

        Ok(match self.search(&codes, u64::MAX, budget)? {
            SearchEnd::Found => {
                let mut solution = Assignment::default();
                self.read_solution(&mut solution);
                Answer::Found(solution)
            }
            SearchEnd::ConflictLimit => return Err(Spent::Work),
            SearchEnd::Impossible => Answer::Refuted(Vec::new()),
            SearchEnd::Refuted(at) => {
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

    /// Makes the next search start near these literals, as many as can hold together.
    fn lean_towards(&mut self, lits: &[Lit], budget: &Budget) -> Result<(), Spent> {
        self.backtrack(0);
        for &lit in lits {
            let level = self.network.level();
            if self.network.domains.truth(lit).is_none() && !self.network.push(lit, budget)? {
                self.backtrack(level);
            }
        }
        // Undoing a value saves it as the phase.
        self.backtrack(0);
        Ok(())
    }

    /// Makes the next search start from decisions that depend on `seed` alone.
    pub(crate) fn randomise(&mut self, seed: u64) {
        self.backtrack(0);
        let mut rng = Rng::seed_from_u64(seed);
        self.vsids.shuffle(&self.network.domains, &self.sought, &mut rng);
        self.rng = Some(rng);
    }

    fn read_solution(&self, solution: &mut Assignment) {
        solution.0.clear();
        let vars = (0..self.sought.len() as u32).map(Var);
        solution.0.extend(vars.map(|var| self.network.domains.low(var)));
    }

    fn backtrack(&mut self, level: usize) {
        if level < self.network.level() {
            self.vsids.release(&self.network.domains, level);
            self.network.pop_to(level);
        }
    }

    fn decide(&mut self, code: Code) {
        self.network.open_level();
        self.network.domains.assign(code, Cause::Decision);
    }

    /// The CDCL loop, from the present state. Assumption `i` has level `i + 1`, and any such level
    /// that is open must hold it already.
    fn search(
        &mut self,
        assumptions: &[Code],
        conflict_limit: u64,
        budget: &Budget,
    ) -> Result<SearchEnd, Spent> {
        let mut counted = budget.used();
        loop {
            if !self.network.propagate(budget)? {
                if let Some(dive) = &mut self.dive {
                    dive.note_conflict(&self.network.domains);
                }
                if !self.learn(budget) {
                    return Ok(SearchEnd::Impossible);
                }
                if self.schedule.conflicts() > conflict_limit {
                    return Ok(SearchEnd::ConflictLimit);
                }
                self.probing.searched += budget.used() - counted;
                if self.dive.is_none()
                    && self.probing.is_due(self.network.domains.trail.atom_count())
                {
                    // Probing lives on strong propagation.
                    let may_defer = std::mem::take(&mut self.network.domains.may_defer);
                    let probed = self.probe(budget);
                    self.network.domains.may_defer = may_defer;
                    probed?;
                }
                counted = budget.used();
                continue;
            }

            // There is no conflict, so restart if that is due, and then assume or decide.
            let depth = self.network.level().saturating_sub(assumptions.len());
            if self.dive.is_none() && self.schedule.restart_is_due(depth) {
                self.backtrack(assumptions.len());
            }

            let level = self.network.level();
            if let Some(&assumed) = assumptions.get(level) {
                match self.network.domains.trail.truth(assumed) {
                    Some(false) => return Ok(SearchEnd::Refuted(level)),
                    Some(true) => self.network.open_level(),
                    None => self.decide(assumed),
                }
            } else if let Some(decision) = self.next_decision() {
                self.decide(decision);
            } else {
                return Ok(SearchEnd::Found);
            }
        }
    }

    /// Learns a clause from the conflict and backjumps. Returns false if the conflict rests on no
    /// decision.
    fn learn(&mut self, budget: &Budget) -> bool {
        if self.network.level() == 0 {
            return false;
        }
        let Some(learnt) = self.analysis.analyse(&mut self.network, &mut self.vsids) else {
            self.backtrack(0);
            self.network.require(&mut Vec::new());
            return false;
        };

        self.schedule.count_conflict(learnt.glue, self.network.level());
        self.backtrack(learnt.level);
        self.network.learn(self.analysis.clause(), learnt.glue);
        if self.schedule.reduction_is_due(self.network.is_short_of_memory(budget)) {
            self.network.reduce_clauses(budget);
        }
        true
    }

    /// The next decision, or `None` if every variable has its value.
    fn next_decision(&mut self) -> Option<Code> {
        if self.dive.is_some() {
            return self.next_in_dive();
        }
        self.vsids.pick(&self.network.domains).or_else(|| self.split_sparse())
    }

    fn open_sparse(&mut self) -> Option<Var> {
        let domains = &self.network.domains;
        let mut positions = (self.next_sparse..self.sparse.len()).chain(0..self.next_sparse);
        self.next_sparse = positions.find(|&at| domains.value(self.sparse[at]).is_none())?;
        Some(self.sparse[self.next_sparse])
    }

    /// Splits the range of an open sparse variable in half, which makes a new atom.
    fn split_sparse(&mut self) -> Option<Code> {
        let var = self.open_sparse()?;
        let (low, high) = self.network.domains.bounds(var);
        let lower = var.at_most(low.midpoint(high).min(high - 1));
        let upper = self.rng.as_mut().is_some_and(|rng| rng.random());
        self.network.conjuncts(if upper { !lower } else { lower }).pop()
    }
}
