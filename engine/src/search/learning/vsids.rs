//! The decision heuristic: the atom most active in recent conflicts (VSIDS, from "Chaff", 2001),
//! with the value that it last had (phase saving: Pipatsrisawat and Darwiche, 2007).

use rand::RngExt;

use crate::kernel::Code;
use crate::model::{Overlay, Test};
use crate::propagation::Domains;
use crate::random::Rng;

/// The position of an atom that is not in the heap.
const ABSENT: u32 = u32::MAX;
/// How fast activity fades among flags, whose conflicts move from one corner of the board to
/// another.
const DECAY: f64 = 0.95;
/// Activity fades more slowly among digits, whose conflicts involve the whole board.
const DECAY_AMONG_DIGITS: f64 = 0.985;
/// The bump at which all activities are scaled down, so that none overflows.
const RESCALE_AT: f64 = 1e100;
/// The activity that sought values start with. It is below any bump, so it only orders atoms that
/// have met no conflict.
const HEAD_START: f64 = 1e-9;
/// A sought variable with this many values has eager atoms.
const FEW_VALUES: std::ops::RangeInclusive<u32> = 3..=16;
/// Where just one of at least this many options holds, their atoms are eager too.
const MANY_OPTIONS: usize = 10;

/// The first activity of a sought value, by which those come in their order.
fn head_start(atom: usize, count: usize) -> f64 {
    HEAD_START * (count - atom) as f64 / count as f64
}

/// A max-heap of atoms by activity. It holds every open atom, and perhaps assigned ones.
#[derive(Clone, Debug)]
pub(super) struct Vsids {
    heap: Vec<u32>,
    /// Each atom's position in the heap.
    positions: Vec<u32>,
    activity: Vec<f64>,
    /// The value that each atom last had.
    phases: Vec<bool>,
    /// Whether each atom is always decided true. Choosing a digit or a piece says far more than
    /// ruling it out.
    is_eager: Vec<bool>,
    /// The activity that the next conflict adds.
    bump: f64,
    decay: f64,
}

impl Vsids {
    pub(super) fn new(domains: &Domains, sought: &[bool], model: &Overlay<'_>) -> Self {
        let count = domains.trail.atom_count();
        let mut vsids = Self {
            heap: Vec::with_capacity(count),
            positions: vec![ABSENT; count],
            activity: vec![0.0; count],
            phases: vec![false; count],
            is_eager: vec![false; count],
            bump: 1.0,
            decay: DECAY,
        };

        // An atom that is assigned before any decision stays so, and is left out.
        for atom in (0..count).filter(|&atom| domains.trail.is_open(Code::new(atom, true))) {
            let lit = domains.trail.meaning(Code::new(atom, true));
            let (first, last) = domains.range(lit.var);
            vsids.phases[atom] = last.abs_diff(first) > 1;
            if lit.test == Test::Is && sought.get(lit.var.index()) == Some(&true) {
                vsids.activity[atom] = head_start(atom, count);
                vsids.is_eager[atom] = FEW_VALUES.contains(&(last.abs_diff(first) + 1));
            }
            vsids.positions[atom] = vsids.heap.len() as u32;
            vsids.heap.push(atom as u32);
        }

        if vsids.is_eager.contains(&true) {
            vsids.decay = DECAY_AMONG_DIGITS;
        }
        let choices = model.containers().filter(|container| {
            container.exact && container.k == 1 && container.members.len() >= MANY_OPTIONS
        });
        for &member in choices.flat_map(|container| &container.members) {
            if let Some(code) = domains.code(member).filter(|code| code.is_positive()) {
                vsids.phases[code.atom()] = true;
                vsids.is_eager[code.atom()] = true;
            }
        }
        vsids.rebuild();
        vsids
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
    pub(super) fn shuffle(&mut self, domains: &Domains, sought: &[bool], rng: &mut Rng) {
        self.grow(domains);
        self.bump = 1.0;
        for atom in 0..self.activity.len() {
            let lit = domains.trail.meaning(Code::new(atom, true));
            let (first, last) = domains.range(lit.var);
            let is_sought_value =
                lit.test == Test::Is && sought.get(lit.var.index()) == Some(&true);
            let draw: u32 = rng.random();
            let rank =
                f64::from(draw >> 1) / f64::from(u32::MAX) + f64::from(u8::from(is_sought_value));
            self.activity[atom] = HEAD_START * rank;
            self.phases[atom] = draw & 1 == 1 || (lit.test == Test::Is && last.abs_diff(first) > 1);
        }
        self.rebuild();
    }

    /// Forgets all activity. The phases are drawn from `rng`, or else as they were at first.
    pub(super) fn start_afresh(
        &mut self,
        domains: &Domains,
        sought: &[bool],
        mut rng: Option<Rng>,
    ) {
        self.grow(domains);
        self.bump = 1.0;
        let count = self.activity.len();
        for atom in 0..count {
            let lit = domains.trail.meaning(Code::new(atom, true));
            let (first, last) = domains.range(lit.var);
            self.phases[atom] = rng.as_mut().map_or(last.abs_diff(first) > 1, |rng| rng.random());
            let is_sought = sought.get(lit.var.index()) == Some(&true);
            let leads = is_sought && lit.test == Test::Is && !domains.is_sparse(lit.var);
            self.activity[atom] = if leads { head_start(atom, count) } else { 0.0 };
        }
        self.rebuild();
    }

    /// Whether some open atom has met a conflict, or has a head start.
    pub(super) fn has_active(&mut self, domains: &Domains) -> bool {
        self.grow(domains);
        while let Some(&atom) = self.heap.first() {
            if domains.trail.is_open(Code::new(atom as usize, true)) {
                return self.activity[atom as usize] > 0.0;
            }
            self.pop();
        }
        false
    }

    #[inline]
    fn pop(&mut self) -> usize {
        let atom = self.heap.swap_remove(0) as usize;
        self.positions[atom] = ABSENT;
        if !self.heap.is_empty() {
            self.sift_down(0);
        }
        atom
    }

    fn rebuild(&mut self) {
        for at in (0..self.heap.len() / 2).rev() {
            self.sift_down(at);
        }
    }

    /// Saves the phases of the atoms above `level`, which are about to be undone, and returns them
    /// to the heap.
    pub(super) fn release(&mut self, domains: &Domains, level: usize) {
        self.grow(domains);
        for &code in &domains.trail.codes[domains.trail.starts[level] as usize..] {
            self.phases[code.atom()] = code.is_positive();
            if self.positions[code.atom()] == ABSENT {
                self.insert(code.atom());
            }
        }
    }

    /// The most active open atom, with its phase, or `None` if every atom is assigned.
    pub(super) fn pick(&mut self, domains: &Domains) -> Option<Code> {
        if domains.trail.codes.len() == domains.trail.atom_count() {
            return None;
        }
        self.grow(domains);
        loop {
            let atom = self.pop();
            let code = Code::new(atom, true);
            if domains.trail.is_open(code) {
                // A wide variable is always tried low. A saved "at least 200" would ask for a huge
                // value again and again.
                let lit = domains.trail.meaning(code);
                let stay_low = lit.test == Test::AtMost && domains.is_sparse(lit.var);
                return Some(Code::new(atom, stay_low || self.is_eager[atom] || self.phases[atom]));
            }
        }
    }

    /// Raises the activity of an atom that took part in a conflict.
    #[inline]
    pub(super) fn bump(&mut self, code: Code) {
        self.activity[code.atom()] += self.bump;
        if self.positions[code.atom()] != ABSENT {
            self.sift_up(self.positions[code.atom()] as usize);
        }
    }

    /// Makes later bumps count for more.
    pub(super) fn decay(&mut self) {
        self.bump /= self.decay;
        if self.bump > RESCALE_AT {
            for activity in &mut self.activity {
                *activity /= RESCALE_AT;
            }
            self.bump /= RESCALE_AT;
        }
    }

    #[inline]
    fn insert(&mut self, atom: usize) {
        self.heap.push(atom as u32);
        self.sift_up(self.heap.len() - 1);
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
    fn sift_up(&mut self, mut at: usize) {
        let atom = self.heap[at];
        let activity = self.activity_at(at);
        while at > 0 && self.activity_at((at - 1) / 2) < activity {
            self.place(self.heap[(at - 1) / 2], at);
            at = (at - 1) / 2;
        }
        self.place(atom, at);
    }

    #[inline]
    fn sift_down(&mut self, mut at: usize) {
        let atom = self.heap[at];
        let activity = self.activity_at(at);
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
