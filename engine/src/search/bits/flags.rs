//! The shape for a few flags: exact cover that always turns to the smallest container.
//!
//! It draws fewer conclusions than [`super::planes`], and on so small a model that is quicker.

use super::bitset::Bitset;
use super::descent::Shape;
use super::layout::Candidate;
use super::planes::Tables;

/// The containers that one word can keep track of.
const MOST_CONTAINERS: usize = 64;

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
    containers: &'a [Bitset<W>],
    now: Position<W>,
    /// Whether a guess has just been withdrawn, and its container has more cells to try.
    is_resuming: bool,
    stack: &'a mut Vec<Position<W>>,
}

impl<'a, const W: usize> Flags<'a, W> {
    pub fn takes(tables: &Tables<W>) -> bool {
        W <= 2 && tables.layout.flags && tables.containers[0].len() <= MOST_CONTAINERS
    }

    #[inline(always)]
    pub fn new(tables: &'a Tables<W>, stack: &'a mut Vec<Position<W>>) -> Self {
        let containers = &tables.containers[0][..];
        let waiting = u64::MAX.unbounded_shr((MOST_CONTAINERS - containers.len()) as u32);
        let now = Position {
            open: tables.ranges[0],
            placed: Bitset::EMPTY,
            waiting,
            choices: Bitset::EMPTY,
        };
        stack.clear();
        Self { tables, containers, now, is_resuming: false, stack }
    }

    #[inline(always)]
    fn settle(&mut self, cell: usize) {
        let (effect, own) = (&self.tables.effects[cell], Bitset::of(cell));
        self.now.open &= !(effect.peers | own);
        self.now.placed |= own;
        self.now.waiting &= !effect.satisfies.first_word();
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
