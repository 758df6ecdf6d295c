//! Atoms, the yes-or-no facts that clauses are made of, and the order in which they were settled.

use std::ops::Not;

use crate::model::{Lit, Origin};

/// An atom or its negation. An atom stands for `x == v` or `x <= v`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Code(pub(crate) u32);

impl Code {
    pub(crate) const TRUE: Self = Self(0);
    pub(crate) const FALSE: Self = Self(1);

    #[inline]
    pub(crate) fn new(atom: usize, holds: bool) -> Self {
        Self((atom as u32) << 1 | u32::from(!holds))
    }

    #[inline]
    pub(crate) fn atom(self) -> usize {
        (self.0 >> 1) as usize
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(crate) fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }
}

impl Not for Code {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Stands where a part's origin would, for what the board states outright.
pub(crate) const GIVEN: Origin = Origin(u32::MAX - 1);
/// Stands where a part's origin would, for what follows from the model as a whole.
pub(crate) const DERIVED: Origin = Origin(u32::MAX - 2);

/// What settled an atom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Decision,
    /// A part of the model, with the help of one fact or of [`Code::TRUE`].
    Implied(Code, Origin),
    /// Two other facts about its variable.
    Domain(Code, Code),
    /// Its variable has lost every other value.
    LastValue,
    /// The clause stored at this offset.
    Clause(u32),
    /// This counter, which has reached its limit.
    Counter(u32),
    /// This record of a propagator's pruning.
    Inference(u32),
}

/// When and why an atom was settled.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub(crate) time: u32,
    pub(crate) level: u32,
    pub(crate) cause: Cause,
}

/// The atoms, their truth, and those that are settled in order.
#[derive(Clone, Debug)]
pub(crate) struct Trail {
    truth: Vec<Option<bool>>,
    entries: Vec<Entry>,
    meanings: Vec<Lit>,
    pub(crate) codes: Vec<Code>,
    /// The time at which each decision level starts.
    pub(crate) starts: Vec<u32>,
}

impl Trail {
    pub(super) fn with_capacity(atoms: usize) -> Self {
        let mut trail = Self {
            truth: Vec::with_capacity(2 * atoms),
            entries: Vec::with_capacity(atoms),
            meanings: Vec::with_capacity(atoms),
            codes: Vec::with_capacity(atoms),
            starts: Vec::new(),
        };
        let truth = trail.add_atom(Lit::TRUE);
        trail.push(truth, Cause::Domain(truth, truth));
        trail
    }

    #[inline]
    pub(super) fn add_atom(&mut self, meaning: Lit) -> Code {
        self.truth.extend([None, None]);
        self.entries.push(Entry { time: 0, level: 0, cause: Cause::Decision });
        self.meanings.push(meaning);
        Code::new(self.meanings.len() - 1, true)
    }

    #[inline]
    pub(crate) fn atom_count(&self) -> usize {
        self.meanings.len()
    }

    #[inline]
    pub(crate) fn level(&self) -> usize {
        self.starts.len()
    }

    #[inline]
    pub(crate) fn truth(&self, code: Code) -> Option<bool> {
        self.truth[code.index()]
    }

    #[inline]
    pub(crate) fn is_true(&self, code: Code) -> bool {
        self.truth(code) == Some(true)
    }

    #[inline]
    pub(crate) fn is_false(&self, code: Code) -> bool {
        self.truth(code) == Some(false)
    }

    #[inline]
    pub(crate) fn is_open(&self, code: Code) -> bool {
        self.truth(code).is_none()
    }

    /// Whether it came to hold before `time`.
    #[inline]
    pub(crate) fn was_true(&self, code: Code, time: u32) -> bool {
        self.is_true(code) && self.entry(code).time < time
    }

    /// Meaningful only while the atom is settled.
    #[inline]
    pub(crate) fn entry(&self, code: Code) -> &Entry {
        &self.entries[code.atom()]
    }

    /// What the atom says, whatever the sign of `code`.
    #[inline]
    pub(crate) fn meaning(&self, code: Code) -> Lit {
        self.meanings[code.atom()]
    }

    /// What `code` says.
    pub(crate) fn lit(&self, code: Code) -> Lit {
        if code.is_positive() { self.meaning(code) } else { !self.meaning(code) }
    }

    #[inline]
    pub(super) fn push(&mut self, code: Code, cause: Cause) {
        debug_assert!(self.is_open(code));
        self.truth[code.index()] = Some(true);
        self.truth[(!code).index()] = Some(false);
        let (time, level) = (self.codes.len() as u32, self.starts.len() as u32);
        self.entries[code.atom()] = Entry { time, level, cause };
        self.codes.push(code);
    }

    /// Changes the record of a clause that has moved.
    pub(super) fn set_cause(&mut self, code: Code, cause: Cause) {
        self.entries[code.atom()].cause = cause;
    }

    pub(super) fn backtrack(&mut self, level: usize) {
        for code in self.codes.drain(self.starts[level] as usize..) {
            self.truth[code.index()] = None;
            self.truth[(!code).index()] = None;
        }
        self.starts.truncate(level);
    }
}
