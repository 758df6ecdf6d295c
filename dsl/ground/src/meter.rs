//! Counts what grounding does and makes, against the limits and the caller's budget.

use cluework_engine::budget::{Budget, Spent};
use cluework_language::{Error, Limit, Limits};

use super::term::Term;

/// Roughly what one statement of a model, or one formula, takes in memory.
const BYTES_PER_STATEMENT: u64 = 40;

/// Counts the work of grounding and the size of the model, and refuses either past its limit.
pub struct Meter<'a> {
    limits: &'a Limits,
    /// A copy: only its deadline and memory limit apply, since the caller counts search work.
    budget: Budget,
    steps: Limit,
    size: u64,
    /// The greatest size that both the limits and the memory allow.
    room: u64,
}

impl<'a> Meter<'a> {
    pub(super) fn new(limits: &'a Limits, budget: &Budget) -> Self {
        let own =
            Budget::default().with_memory(budget.memory()).with_work(limits.get(Limit::Grounding));
        let budget = budget.stop().into_iter().fold(own, Budget::with_stop);
        Self::counting(Limit::Grounding, limits, budget)
    }

    /// For work that has no deadline, and so must be short.
    pub(super) fn aside(limits: &'a Limits) -> Self {
        let budget = Budget::default().with_work(limits.get(Limit::Aside));
        Self::counting(Limit::Aside, limits, budget)
    }

    fn counting(steps: Limit, limits: &'a Limits, budget: Budget) -> Self {
        // Each stage may add a variable for each statement and each formula.
        let room = (budget.memory() as u64 / BYTES_PER_STATEMENT).min(Term::MAX_VARS / 4);
        Self { limits, budget, steps, size: 0, room: room.min(limits.get(Limit::Model)) }
    }

    /// The budget that grounding spends, for work done outside the evaluator.
    pub(crate) fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Counts steps of work.
    #[inline]
    pub fn spend(&self, steps: u64) -> Result<(), Error> {
        self.budget.spend(steps).map_err(|spent| self.error(spent))
    }

    #[cold]
    pub(super) fn error(&self, spent: Spent) -> Error {
        match spent {
            Spent::Work => Error::Rules(self.limits.refusal(self.steps)),
            spent => spent.into(),
        }
    }

    /// Counts statements added to the model.
    #[inline]
    pub fn grow(&mut self, statements: usize) -> Result<(), Error> {
        self.size += statements as u64;
        self.holds(0)?;
        self.spend(statements as u64)
    }

    /// Checks the size of the model together with that of the formulas kept beside it.
    #[inline]
    pub fn holds(&self, formulas: usize) -> Result<(), Error> {
        let size = self.size + formulas as u64;
        if size <= self.room {
            return Ok(());
        }
        self.limits.allow(Limit::Model, size).map_err(Error::Rules)?;
        Err(Spent::Memory.into())
    }

    /// Allows a list of this many items to be made, those of the lists in it included.
    pub(super) fn list(&self, items: usize) -> Result<(), Error> {
        self.allow_list(items)?;
        self.spend(items as u64)
    }

    #[inline]
    pub(crate) fn allow_list(&self, items: usize) -> Result<(), Error> {
        self.limits.allow(Limit::List, items as u64).map_err(Error::Rules)
    }
}
