//! The watch lists of all atoms, in one array.
//!
//! Most models are built, searched for a moment and dropped, so a vector for each list would cost
//! more than its use. A list that outgrows its room moves to the end of the array.

use std::ops::Range;

use crate::kernel::Code;

/// The room that a list starts with.
const FIRST_ROOM: u32 = 4;

/// An entry of a watch list.
#[derive(Clone, Copy, Debug)]
pub(super) struct Watcher {
    /// Another atom of the clause. While it holds, the clause need not be read.
    pub(super) blocker: Code,
    pub(super) clause: u32,
}

/// Where one list lies.
#[derive(Clone, Copy, Debug, Default)]
struct Extent {
    start: u32,
    length: u32,
    room: u32,
}

/// For each code, the clauses to look at when it comes to hold.
#[derive(Clone, Debug, Default)]
pub(super) struct WatchLists {
    extents: Vec<Extent>,
    pub(super) watchers: Vec<Watcher>,
}

impl WatchLists {
    pub(super) fn reserve(&mut self, atoms: usize, clauses: usize) {
        self.extents.resize(self.extents.len().max(2 * atoms), Extent::default());
        self.watchers.reserve(4 * clauses);
    }

    /// The positions of a code's list in `watchers`. They hold until that list is pushed to.
    #[inline]
    pub(super) fn of(&self, code: Code) -> Range<usize> {
        let extent = self.extents.get(code.index()).copied().unwrap_or_default();
        extent.start as usize..(extent.start + extent.length) as usize
    }

    #[inline]
    pub(super) fn push(&mut self, code: Code, watcher: Watcher) {
        if self.extents.get(code.index()).is_none_or(|extent| extent.length == extent.room) {
            self.grow(code, watcher);
        }
        let extent = &mut self.extents[code.index()];
        self.watchers[(extent.start + extent.length) as usize] = watcher;
        extent.length += 1;
    }

    #[inline(never)]
    fn grow(&mut self, code: Code, filler: Watcher) {
        let old = self.of(code);
        self.extents.resize(self.extents.len().max(code.index() + 1), Extent::default());
        let extent = &mut self.extents[code.index()];
        extent.start = self.watchers.len() as u32;
        extent.room = FIRST_ROOM.max(2 * extent.room);
        self.watchers.extend_from_within(old);
        self.watchers.resize((extent.start + extent.room) as usize, filler);
    }

    /// Removes the watchers at these positions from a code's list.
    #[inline]
    pub(super) fn remove(&mut self, code: Code, gap: Range<usize>) {
        let end = self.of(code).end;
        if gap.end < end {
            self.watchers.copy_within(gap.end..end, gap.start);
        }
        self.extents[code.index()].length -= gap.len() as u32;
    }

    /// Keeps only some watchers, and moves the lists together. Each keeps room for as many as it had.
    pub(super) fn retain(&mut self, is_kept: impl Fn(&Watcher) -> bool) {
        let old = std::mem::take(&mut self.watchers);
        self.watchers.reserve(old.len());
        for extent in &mut self.extents {
            let list = &old[extent.start as usize..][..extent.length as usize];
            let start = self.watchers.len();
            self.watchers.extend(list.iter().copied().filter(&is_kept));
            let length = (self.watchers.len() - start) as u32;
            let room = extent.length + extent.length / 2;
            if let Some(&filler) = list.first() {
                self.watchers.resize(start + room as usize, filler);
            }
            *extent = Extent { start: start as u32, length, room };
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Watcher>() * self.watchers.len()
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::search::testing::seeded;

    #[test]
    fn the_lists_hold_what_plain_vectors_do() {
        let mut random = seeded(1);
        let mut lists = WatchLists::default();
        let mut plain = vec![Vec::new(); 12];
        for clause in 0..5_000 {
            let code = Code(random.random_range(0..12));
            let list = &mut plain[code.index()];
            match random.random_range(0..100) {
                0 => {
                    lists.retain(|watcher| watcher.clause % 3 != clause % 3);
                    plain.iter_mut().for_each(|list| list.retain(|old| old % 3 != clause % 3));
                }
                1..10 if !list.is_empty() => {
                    let from = random.random_range(0..list.len());
                    let to = random.random_range(from..=list.len());
                    let start = lists.of(code).start;
                    lists.remove(code, start + from..start + to);
                    list.drain(from..to);
                }
                _ => {
                    lists.push(code, Watcher { blocker: code, clause });
                    list.push(clause);
                }
            }
            for (code, list) in (0..).map(Code).zip(&plain) {
                assert!(lists.watchers[lists.of(code)].iter().map(|it| &it.clause).eq(list));
            }
        }
    }
}
