//! The shape for a few flags: exact cover that always turns to the smallest container.
//!
//! It draws fewer conclusions than [`super::planes`], and on so small a model that is quicker.

use super::bitset::Bitset;
use super::descent::Shape;
use super::layout::Candidate;
use super::planes::Tables;
use crate::model::Stage;

/// The containers that one word can keep track of.
const MOST_CONTAINERS: usize = 64;
/// How many times a search looks at a board's own containers alone. That settles most boards at a
/// third of the cost, and is soon over where it does not.
const GLANCES: u32 = 400;

/// The containers that a board adds to shared tables, which then need no copy.
#[derive(Default)]
pub(super) struct Added<const W: usize> {
    /// The shared containers, then the board's own.
    containers: Vec<Bitset<W>>,
    /// The positions of the latter, as bits.
    own: u64,
    /// For each cell, those of them that hold it.
    holders: Vec<u64>,
}

impl<const W: usize> Added<W> {
    /// Takes on a stage, if this shape suits the tables and the stage has only exactly-one containers.
    pub fn load(&mut self, tables: &Tables<W>, stage: &Stage) -> Option<()> {
        let is_plain = stage.clauses.is_empty() && stage.constraints.is_empty();
        let count = tables.containers.first()?.len() + stage.containers.len();
        (is_plain && W <= 2 && tables.layout.flags && count <= MOST_CONTAINERS).then_some(())?;
        self.containers.clone_from(&tables.containers[0]);
        self.holders.clear();
        self.holders.resize(tables.layout.cells, 0);
        self.own = 0;
        for container in &stage.containers {
            (container.k == 1 && container.exact).then_some(())?;
            let (bit, mut cells) = (1 << self.containers.len(), Bitset::EMPTY);
            for &member in &container.members {
                let cell = member.var.index().wrapping_sub(1);
                let holders = self.holders.get_mut(cell).filter(|_| member == member.var.is(1))?;
                (*holders & bit == 0).then_some(())?;
                *holders |= bit;
                cells |= Bitset::of(cell);
            }
            self.containers.push(cells);
            self.own |= bit;
        }
        Some(())
    }
}

#[derive(Clone, Copy)]
pub(super) struct Position<const W: usize> {
    open: Bitset<W>,
    placed: Bitset<W>,
    /// The containers with no cell placed.
    waiting: u64,
    /// What is left of the container that is being guessed in.
    choices: Bitset<W>,
}

pub(super) struct Flags<'a, const W: usize> {
    tables: &'a Tables<W>,
    added: &'a Added<W>,
    containers: &'a [Bitset<W>],
    glances: u32,
    now: Position<W>,
    /// Whether a guess has just been withdrawn, and its container has more cells to try.
    is_resuming: bool,
    stack: &'a mut Vec<Position<W>>,
}

impl<'a, const W: usize> Flags<'a, W> {
    /// `added` must have been loaded on `tables`.
    #[inline(always)]
    pub fn new(
        tables: &'a Tables<W>,
        added: &'a Added<W>,
        stack: &'a mut Vec<Position<W>>,
    ) -> Self {
        let containers = &added.containers[..];
        let waiting = u64::MAX.unbounded_shr((MOST_CONTAINERS - containers.len()) as u32);
        let now = Position {
            open: tables.ranges[0],
            placed: Bitset::EMPTY,
            waiting,
            choices: Bitset::EMPTY,
        };
        stack.clear();
        Self { tables, added, containers, glances: GLANCES, now, is_resuming: false, stack }
    }

    #[inline(always)]
    fn settle(&mut self, cell: usize) {
        let (effect, own) = (&self.tables.effects[cell], Bitset::of(cell));
        self.now.open &= !(effect.peers | own);
        self.now.placed |= own;
        let mut holders = self.added.holders[cell];
        self.now.waiting &= !(effect.satisfies.first_word() | holders);
        while holders != 0 {
            self.now.open &= !self.containers[holders.trailing_zeros() as usize];
            holders &= holders - 1;
        }
    }
}

impl<const W: usize> Shape for Flags<'_, W> {
    #[inline(always)]
    fn cost(&self) -> u64 {
        2
    }

    #[inline(always)]
    fn place(&mut self, candidate: Candidate) -> bool {
        let cell = candidate.cell.into();
        let is_possible = (self.now.open | self.now.placed).contains(cell);
        if is_possible {
            self.settle(cell);
        }
        is_possible
    }

    #[inline(always)]
    fn remove(&mut self, candidate: Candidate) -> bool {
        self.now.open &= !Bitset::of(candidate.cell.into());
        !self.now.placed.contains(candidate.cell.into())
    }

    #[inline(always)]
    fn propagate(&mut self) -> bool {
        // Looking for a smaller container again costs more than it saves.
        if std::mem::take(&mut self.is_resuming) {
            self.now.choices &= self.now.open;
            if self.now.choices.len() > 1 {
                return true;
            }
            let Some(last) = self.now.choices.first() else { return false };
            self.settle(last);
        }
        while self.now.waiting != 0 {
            let (mut least, mut rest) = (u32::MAX, self.now.waiting);
            if self.glances > 0 && rest & self.added.own != 0 {
                (self.glances, rest) = (self.glances - 1, rest & self.added.own);
            }
            while rest != 0 {
                let position = rest.trailing_zeros();
                let size = (self.containers[position as usize] & self.now.open).len();
                // Among equals the last goes first: it is the board's own, and seldom a line.
                least = least.min(size << 6 | (63 - position));
                rest &= rest - 1;
            }
            self.now.choices = self.containers[(63 - least % 64) as usize] & self.now.open;
            match least >> 6 {
                0 => return false,
                1 => self.settle({ self.now.choices }.pop_first()),
                _ => return true,
            }
        }
        self.now.choices = self.now.open;
        true
    }

    #[inline(always)]
    fn choose(&mut self, luck: Option<u32>) -> Option<Candidate> {
        let cell = match luck {
            Some(luck) => {
                self.now.choices.iter().nth(luck.checked_rem(self.now.choices.len())? as usize)
            }
            None => self.now.choices.first(),
        };
        Some(Candidate::new(0, cell?))
    }

    #[inline(always)]
    fn write(&self, values: &mut [i32]) {
        values.fill(0);
        for cell in self.now.placed.iter() {
            values[cell] = 1;
        }
    }

    #[inline(always)]
    fn push(&mut self) {
        self.stack.push(self.now);
    }

    #[inline(always)]
    fn pop(&mut self) {
        self.now = self.stack.pop().expect("a push comes first");
        self.is_resuming = self.now.waiting != 0;
    }
}
