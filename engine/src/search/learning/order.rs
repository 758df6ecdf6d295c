//! What to guess next: the atom most active in recent conflicts, as it last stood.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::model::Test;
use crate::propagation::{Code, Domains};

const ABSENT: u32 = u32::MAX;
/// Flags clash in one corner after another, while digits are bound up with the whole board.
const DECAY: f64 = 0.95;
const DECAY_AMONG_DIGITS: f64 = 0.985;
const RESCALE_AT: f64 = 1e100;
/// Below any bump, so that it only orders atoms that have met no conflict.
const HEAD_START: f64 = 1e-9;
/// How many values a sought variable has if its atoms are eager.
const FEW_VALUES: std::ops::RangeInclusive<u32> = 3..=16;

/// A heap of atoms by activity. It holds every open atom, and perhaps settled ones.
#[derive(Clone, Debug)]
pub(super) struct Order {
    heap: Vec<u32>,
    positions: Vec<u32>,
    activity: Vec<f64>,
    phases: Vec<bool>,
    /// The atoms that are always guessed to hold: one digit of a few says far more than its absence.
    is_eager: Vec<bool>,
    bump: f64,
    decay: f64,
}

impl Order {
    pub(super) fn new(domains: &Domains, sought: &[bool]) -> Self {
        let count = domains.trail.atom_count();
        let mut order = Self {
            heap: Vec::with_capacity(count),
            positions: vec![ABSENT; count],
            activity: vec![0.0; count],
            phases: vec![false; count],
            is_eager: vec![false; count],
            bump: 1.0,
            decay: DECAY,
        };
        // What is settled before any guess stays so.
        for atom in (0..count).filter(|&atom| domains.trail.is_open(Code::new(atom, true))) {
            let lit = domains.trail.meaning(Code::new(atom, true));
            let (first, last) = domains.range(lit.var);
            order.phases[atom] = last.abs_diff(first) > 1;
            if lit.test == Test::Is && sought.get(lit.var.index()) == Some(&true) {
                order.activity[atom] = HEAD_START * (count - atom) as f64 / count as f64;
                order.is_eager[atom] = FEW_VALUES.contains(&(last.abs_diff(first) + 1));
            }
            order.positions[atom] = order.heap.len() as u32;
            order.heap.push(atom as u32);
        }
        if order.is_eager.contains(&true) {
            order.decay = DECAY_AMONG_DIGITS;
        }
        order.rebuild();
        order
    }

    /// Takes in the atoms made since the last call.
    #[inline]
    pub(super) fn grow(&mut self, domains: &Domains) {
        for atom in self.positions.len()..domains.trail.atom_count() {
            self.positions.push(ABSENT);
            self.activity.push(0.0);
            self.is_eager.push(false);
            // A flag is tried as no, and a number at a value or in its lower part.
            let (first, last) = domains.range(domains.trail.meaning(Code::new(atom, true)).var);
            self.phases.push(last.abs_diff(first) > 1);
            self.insert(atom);
        }
    }

    /// Forgets all activity, and draws a new order and new phases.
    pub(super) fn shuffle(&mut self, domains: &Domains, sought: &[bool], chance: &mut ChaCha8Rng) {
        self.grow(domains);
        self.bump = 1.0;
        for atom in 0..self.activity.len() {
            let lit = domains.trail.meaning(Code::new(atom, true));
            let (first, last) = domains.range(lit.var);
            let leads = lit.test == Test::Is && sought.get(lit.var.index()) == Some(&true);
            let draw: u32 = chance.random();
            let rank = f64::from(draw >> 1) / f64::from(u32::MAX) + f64::from(u8::from(leads));
            self.activity[atom] = HEAD_START * rank;
            self.phases[atom] = draw & 1 == 1 || (lit.test == Test::Is && last.abs_diff(first) > 1);
        }
        self.rebuild();
    }

    fn rebuild(&mut self) {
        for at in (0..self.heap.len() / 2).rev() {
            self.sink(at);
        }
    }

    /// Takes back the atoms above `level`, which are about to be undone.
    pub(super) fn release(&mut self, domains: &Domains, level: usize) {
        self.grow(domains);
        for &code in &domains.trail.codes[domains.trail.starts[level] as usize..] {
            self.phases[code.atom()] = code.is_positive();
            if self.positions[code.atom()] == ABSENT {
                self.insert(code.atom());
            }
        }
    }

    pub(super) fn pick(&mut self, domains: &Domains) -> Option<Code> {
        if domains.trail.codes.len() == domains.trail.atom_count() {
            return None;
        }
        self.grow(domains);
        loop {
            let atom = self.heap.swap_remove(0) as usize;
            self.positions[atom] = ABSENT;
            if !self.heap.is_empty() {
                self.sink(0);
            }
            let code = Code::new(atom, true);
            if domains.trail.is_open(code) {
                // Going back to "at least 200" would ask for something huge again and again.
                let lit = domains.trail.meaning(code);
                let stay_low = lit.test == Test::AtMost && domains.is_sparse(lit.var);
                return Some(Code::new(atom, stay_low || self.is_eager[atom] || self.phases[atom]));
            }
        }
    }

    #[inline]
    pub(super) fn bump(&mut self, code: Code) {
        self.activity[code.atom()] += self.bump;
        if self.positions[code.atom()] != ABSENT {
            self.rise(self.positions[code.atom()] as usize);
        }
    }

    /// Makes later bumps count for more.
    pub(super) fn decay(&mut self) {
        self.bump /= self.decay;
        if self.bump > RESCALE_AT {
            self.activity.iter_mut().for_each(|activity| *activity /= RESCALE_AT);
            self.bump /= RESCALE_AT;
        }
    }

    #[inline]
    fn insert(&mut self, atom: usize) {
        self.heap.push(atom as u32);
        self.rise(self.heap.len() - 1);
    }

    #[inline]
    fn place(&mut self, atom: u32, at: usize) {
        self.heap[at] = atom;
        self.positions[atom as usize] = at as u32;
    }

    #[inline]
    fn activity_at(&self, at: usize) -> f64 {
        self.activity[self.heap[at] as usize]
    }

    #[inline]
    fn rise(&mut self, mut at: usize) {
        let (atom, activity) = (self.heap[at], self.activity_at(at));
        while at > 0 && self.activity_at((at - 1) / 2) < activity {
            self.place(self.heap[(at - 1) / 2], at);
            at = (at - 1) / 2;
        }
        self.place(atom, at);
    }

    #[inline]
    fn sink(&mut self, mut at: usize) {
        let (atom, activity) = (self.heap[at], self.activity_at(at));
        loop {
            let mut child = 2 * at + 1;
            if child + 1 < self.heap.len() {
                child += usize::from(self.activity_at(child + 1) > self.activity_at(child));
            }
            if child >= self.heap.len() || self.activity_at(child) <= activity {
                return self.place(atom, at);
            }
            self.place(self.heap[child], at);
            at = child;
        }
    }
}
