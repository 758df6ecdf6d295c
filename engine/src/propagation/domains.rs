//! What each variable can still be, now or at the time of an earlier pruning.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::trail::{Cause, Code, Trail};
use super::{Conflict, Reason};
use crate::model::{Assignment, Lit, Test, Var};

const NOW: u32 = u32::MAX;
/// The widest range from which [`Domains::keep_only`] removes single values.
const WIDEST_SIEVE: u32 = 256;

/// A variable's values. Both bounds are among them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub(super) low: i32,
    pub(super) high: i32,
    /// A bit for each value from the first, if the range has at most 64.
    pub(super) mask: u64,
}

/// Which atoms a variable has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Atoms {
    /// One, for the greater of its two values.
    Pair(Code),
    /// One for each value from this one on, and none for bounds.
    Listed(Code),
    /// One for each value, and one for each upper bound but the last.
    Ordered(Code, Code),
    /// Those that have been needed so far, in this entry of `Domains::sparse`.
    Sparse(u32),
}

/// The atoms of a wide variable, by value.
#[derive(Clone, Debug, Default)]
pub(super) struct Sparse {
    pub(super) is: BTreeMap<i32, Code>,
    pub(super) at_most: BTreeMap<i32, Code>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Domain {
    pub(super) span: Span,
    pub(super) first: i32,
    pub(super) last: i32,
    pub(super) atoms: Atoms,
    /// Its newest entry in `Domains::saved`.
    pub(super) saved: u32,
    /// The kinds of change that some propagator watches, and those not yet reported.
    pub(super) watched: u8,
    pub(super) changes: u8,
}

impl Domain {
    #[inline]
    pub(super) fn is_narrow(&self) -> bool {
        self.last.abs_diff(self.first) < 64
    }
}

/// A variable's values before a change.
#[derive(Clone, Copy, Debug)]
pub(super) struct Saved {
    pub(super) var: Var,
    pub(super) span: Span,
    pub(super) time: u32,
    pub(super) previous: u32,
}

/// A reason as a propagator gave it, or as atoms, with any note, once it has been asked for.
#[derive(Clone, Debug)]
pub(super) enum Stored {
    Lits(Range<u32>),
    Lazy(u32),
    Codes(Vec<Code>, Option<u32>),
}

/// A propagator's pruning.
#[derive(Clone, Debug)]
pub(super) struct Inference {
    pub(super) propagator: u32,
    pub(super) lit: Lit,
    pub(super) time: u32,
    pub(super) reason: Stored,
    /// Whether `lit` was false already.
    pub(super) failed: bool,
    /// The length of `Domains::reasons` before it.
    pub(super) reasons: u32,
}

/// What becomes of the running propagator's prunings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Prune,
    /// Its guard is open, so only a failure counts.
    Test,
    Stopped,
    Failed,
}

/// What each variable can still be.
#[derive(Clone, Debug)]
pub struct Domains {
    pub(crate) trail: Trail,
    pub(super) vars: Vec<Domain>,
    pub(super) sparse: Vec<Sparse>,
    pub(super) saved: Vec<Saved>,
    /// The variables with changes to report.
    pub(super) changed: Vec<Var>,
    pub(super) inferences: Vec<Inference>,
    pub(super) reasons: Vec<Lit>,
    /// The variables of each propagator.
    pub(super) scopes: Arc<Vec<Vec<Var>>>,
    pub(super) running: u32,
    pub(super) mode: Mode,
    pub(super) work: u64,
    /// Changes from this time on are hidden.
    horizon: u32,
    values: Assignment,
}

impl Domains {
    pub(super) fn with_capacity(vars: usize, atoms: usize) -> Self {
        Self {
            trail: Trail::with_capacity(atoms),
            vars: Vec::with_capacity(vars),
            sparse: Vec::new(),
            saved: Vec::with_capacity(atoms),
            changed: Vec::new(),
            inferences: Vec::new(),
            reasons: Vec::new(),
            scopes: Arc::default(),
            running: 0,
            mode: Mode::Prune,
            work: 0,
            horizon: NOW,
            values: Assignment::default(),
        }
    }

    /// About how much memory the atoms take, with what the search keeps for each.
    #[inline]
    pub(super) fn bytes(&self) -> usize {
        320 * self.trail.atom_count() + size_of::<Lit>() * self.reasons.capacity()
    }

    /// Runs `job` on the domains as they were at `time`.
    pub(super) fn at<T>(&mut self, time: u32, job: impl FnOnce(&Self) -> T) -> T {
        self.horizon = time;
        let result = job(self);
        self.horizon = NOW;
        result
    }

    #[inline(always)]
    fn span(&self, var: Var) -> Span {
        let domain = &self.vars[var.index()];
        if self.horizon == NOW { domain.span } else { self.span_at(domain, self.horizon) }
    }

    #[inline(never)]
    fn span_at(&self, domain: &Domain, time: u32) -> Span {
        let (mut span, mut at) = (domain.span, domain.saved);
        while let Some(saved) = self.saved.get(at as usize).filter(|s| s.time >= time) {
            (span, at) = (saved.span, saved.previous);
        }
        span
    }

    #[inline(always)]
    fn span_contains(&self, var: Var, span: Span, value: i32) -> bool {
        let domain = &self.vars[var.index()];
        let is_within = (span.low <= value) & (value <= span.high);
        if domain.is_narrow() {
            is_within & (span.mask.wrapping_shr(value.wrapping_sub(domain.first) as u32) & 1 == 1)
        } else {
            is_within && self.is_no_hole(var, value)
        }
    }

    /// For a value between the bounds of a wide variable.
    #[inline(never)]
    fn is_no_hole(&self, var: Var, value: i32) -> bool {
        self.value_code(var, value).is_none_or(|is| !self.trail.was_true(!is, self.horizon))
    }

    /// A variable's least value.
    #[inline]
    pub fn low(&self, var: Var) -> i32 {
        self.span(var).low
    }

    /// A variable's greatest value.
    #[inline]
    pub fn high(&self, var: Var) -> i32 {
        self.span(var).high
    }

    /// A variable's least and greatest values.
    #[inline]
    pub fn bounds(&self, var: Var) -> (i32, i32) {
        let span = self.span(var);
        (span.low, span.high)
    }

    /// A variable's least and greatest values as the model declares them.
    #[inline]
    pub fn range(&self, var: Var) -> (i32, i32) {
        let domain = &self.vars[var.index()];
        (domain.first, domain.last)
    }

    /// A variable's least and greatest values before any guess.
    pub fn settled_bounds(&self, var: Var) -> (i32, i32) {
        let time = self.trail.starts.first().map_or(NOW, |&start| start).min(self.horizon);
        let span = self.span_at(&self.vars[var.index()], time);
        (span.low, span.high)
    }

    /// A variable's value, if only one is left.
    #[inline]
    pub fn value(&self, var: Var) -> Option<i32> {
        let span = self.span(var);
        (span.low == span.high).then_some(span.low)
    }

    /// Whether a variable can still take a value.
    #[inline]
    pub fn contains(&self, var: Var, value: i32) -> bool {
        self.span_contains(var, self.span(var), value)
    }

    /// A variable's values, rising. It takes a step for each number between the bounds.
    pub fn values(&self, var: Var) -> impl Iterator<Item = i32> + '_ {
        let span = self.span(var);
        (span.low..=span.high).filter(move |&value| self.span_contains(var, span, value))
    }

    /// A bit for each value of a narrow variable, from the first of its range.
    #[inline]
    pub(crate) fn bits(&self, var: Var) -> u64 {
        self.span(var).mask
    }

    /// A bit for each value of a variable whose range lies within 0 to 63.
    #[inline]
    pub(crate) fn mask(&self, var: Var) -> u64 {
        self.span(var).mask << self.vars[var.index()].first
    }

    /// Whether a variable's range is so small that going through its values is cheap.
    #[inline]
    pub fn is_narrow(&self, var: Var) -> bool {
        self.vars[var.index()].is_narrow()
    }

    /// Whether a statement holds, or `None` while it is open.
    #[inline(always)]
    pub fn truth(&self, lit: Lit) -> Option<bool> {
        let (span, value) = (self.span(lit.var), lit.value);
        let (surely, surely_not) = match lit.test {
            Test::AtMost => (span.high <= value, span.low > value),
            Test::AtLeast => (span.low >= value, span.high < value),
            Test::Is | Test::IsNot => {
                let absent = !self.span_contains(lit.var, span, value);
                let only = !absent & (span.low == span.high);
                if lit.test == Test::Is { (only, absent) } else { (absent, only) }
            }
        };
        (surely | surely_not).then_some(surely)
    }

    /// Whether a statement is known to hold.
    #[inline]
    pub fn is_true(&self, lit: Lit) -> bool {
        self.truth(lit) == Some(true)
    }

    /// Whether a statement is known not to hold.
    #[inline]
    pub fn is_false(&self, lit: Lit) -> bool {
        self.truth(lit) == Some(false)
    }

    /// A clock that advances with each change and goes back when changes are undone.
    #[inline]
    pub fn time(&self) -> usize {
        self.trail.codes.len().min(self.horizon as usize)
    }

    /// The time just after a true statement came to hold. Older statements make better reasons.
    pub fn since(&self, lit: Lit) -> usize {
        let mut time = 0;
        self.witnesses(lit, |code| time = time.max(self.trail.entry(code).time as usize + 1));
        time
    }

    /// Whether a statement holds before any guess, so that it costs a reason nothing.
    pub fn is_settled(&self, lit: Lit) -> bool {
        self.is_true(lit)
            && self.trail.starts.first().is_none_or(|&start| self.since(lit) <= start as usize)
    }

    /// Makes a statement hold, or fails if it cannot. One that holds already costs nothing.
    #[inline]
    pub fn set(&mut self, lit: Lit, reason: Reason<'_>) -> Result<(), Conflict> {
        match self.truth(lit) {
            Some(true) => Ok(()),
            truth => self.infer(lit, reason, truth.is_some()),
        }
    }

    /// Removes the values of a variable that are not in a rising list. Of a wide variable it may
    /// only move the bounds, so `reason` must serve for any statement that all of `values` obey.
    pub fn keep_only(
        &mut self,
        var: Var,
        values: &[i32],
        reason: Reason<'_>,
    ) -> Result<(), Conflict> {
        let (Some(&low), Some(&high)) = (values.first(), values.last()) else {
            return self.fail(reason);
        };
        if self.is_narrow(var) {
            let first = self.range(var).0;
            let bit = |&value: &i32| 1_u64.unbounded_shl(value.wrapping_sub(first) as u32);
            return self.keep_bits(
                var,
                values.iter().map(bit).fold(0, |all, bit| all | bit),
                reason,
            );
        }
        if self.is_sparse(var) {
            self.set(var.at_least(low), reason)?;
            self.set(var.at_most(high), reason)?;
            if high.abs_diff(low) > WIDEST_SIEVE {
                return Ok(());
            }
        }
        let mut kept = values.iter().peekable();
        for value in self.low(var)..=self.high(var) {
            while kept.next_if(|&&kept| kept < value).is_some() {}
            if kept.peek() != Some(&&value) {
                self.set(var.is_not(value), reason)?;
            }
        }
        Ok(())
    }

    /// Removes the values of a narrow variable that are not among some [`Domains::bits`].
    #[inline]
    pub(crate) fn keep_bits(
        &mut self,
        var: Var,
        kept: u64,
        reason: Reason<'_>,
    ) -> Result<(), Conflict> {
        let (first, mut doomed) = (self.range(var).0, self.bits(var) & !kept);
        while doomed != 0 {
            self.set(var.is_not(first + doomed.trailing_zeros() as i32), reason)?;
            doomed &= doomed - 1;
        }
        Ok(())
    }

    /// Reports that the constraint cannot hold.
    pub fn fail(&mut self, reason: Reason<'_>) -> Result<(), Conflict> {
        self.infer(Lit::FALSE, reason, true)
    }

    fn infer(&mut self, lit: Lit, reason: Reason<'_>, failed: bool) -> Result<(), Conflict> {
        if self.mode == Mode::Test && !failed {
            self.mode = Mode::Stopped;
        }
        if matches!(self.mode, Mode::Stopped | Mode::Failed) {
            return Err(Conflict(()));
        }
        let reasons = self.reasons.len() as u32;
        let reason = match reason {
            Reason::Lazy(note) => Stored::Lazy(note),
            Reason::Lits(lits) => {
                self.reasons.extend_from_slice(lits);
                Stored::Lits(reasons..self.reasons.len() as u32)
            }
        };
        let cause = Cause::Inference(self.inferences.len() as u32);
        let time = self.trail.codes.len() as u32;
        self.inferences.push(Inference {
            propagator: self.running,
            lit,
            time,
            reason,
            failed,
            reasons,
        });
        if failed {
            self.mode = Mode::Failed;
            return Err(Conflict(()));
        }
        self.each_conjunct(lit, |domains, code| {
            if domains.trail.is_open(code) {
                domains.assign(code, cause);
            }
        });
        Ok(())
    }

    /// Counts the steps of a run against the budget, a step being one node or value looked at.
    #[inline]
    pub fn spend(&mut self, steps: usize) {
        self.work += steps as u64;
    }

    /// Adds to `reason` statements that say exactly which values a variable has.
    pub fn describe(&self, var: Var, reason: &mut Vec<Lit>) {
        let (low, high) = self.bounds(var);
        if low == high {
            return reason.push(var.is(low));
        }
        reason.extend([var.at_least(low), var.at_most(high)]);
        let holes = |value: &i32| !self.contains(var, *value);
        if let Atoms::Sparse(at) = self.vars[var.index()].atoms {
            let named = self.sparse[at as usize].is.range(low..high).map(|(&value, _)| value);
            reason.extend(named.filter(holes).map(|value| var.is_not(value)));
        } else {
            reason.extend((low..high).filter(holes).map(|value| var.is_not(value)));
        }
    }

    /// Describes every variable of the constraint that is running or explaining.
    pub fn describe_scope(&self, reason: &mut Vec<Lit>) {
        for &var in &self.scopes[self.running as usize] {
            self.describe(var, reason);
        }
    }

    /// An assignment in which each of `vars` has its least value. The others have any.
    pub fn assignment(&mut self, vars: &[Var]) -> &Assignment {
        self.values.0.resize(self.vars.len(), 1);
        for &var in vars {
            self.values.0[var.index()] = self.low(var);
        }
        &self.values
    }
}
