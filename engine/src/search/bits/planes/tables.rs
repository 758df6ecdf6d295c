//! Containers and conflicts as sets of cells.

use crate::model::{Clause, Container, Lit, Model, Stage};
use crate::search::bits::bitset::Bitset;
use crate::search::bits::layout::{Candidate, Layout, Meaning};

/// A model with quotas may have this many words of cells, and this many containers in all.
const QUOTA_WORDS: usize = 4;
const MOST_QUOTAS: usize = 64;

/// Flags of which exactly, or at most, `k` hold.
#[derive(Clone, Copy)]
pub(in crate::search::bits) struct Quota<const W: usize> {
    pub cells: Bitset<W>,
    pub k: u32,
    pub exact: bool,
}

/// What placing one candidate does within its plane.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::search::bits) struct Effect<const W: usize> {
    /// The cells that it conflicts with, never its own.
    pub peers: Bitset<W>,
    /// The containers that it satisfies, as positions in its plane's list.
    pub satisfies: Bitset<W>,
}

/// A model of containers and conflicts, over at most `64 * W` cells.
#[derive(Default)]
pub(in crate::search::bits) struct Tables<const W: usize> {
    pub layout: Layout,
    /// For each plane, the cells whose range has its value.
    pub ranges: Vec<Bitset<W>>,
    /// For each plane, the sets of which exactly one cell holds its value.
    pub containers: Vec<Vec<Bitset<W>>>,
    /// The containers that hold more than one.
    pub quotas: Vec<Quota<W>>,
    /// By [`Tables::index`].
    pub effects: Vec<Effect<W>>,
    /// By [`Tables::index`], the conflicts in other planes. Empty if no candidate has any.
    pub crossings: Vec<Vec<Candidate>>,
    /// Statements that hold outright.
    pub facts: Vec<Lit>,
}

impl<const W: usize> Tables<W> {
    /// The tables of a model's variables, with no rule yet.
    pub fn new(model: &Model, layout: Layout) -> Self {
        let mut ranges = vec![Bitset::EMPTY; layout.planes];
        for (cell, (_, variable)) in model.variables().skip(1).enumerate() {
            for value in variable.low.max(layout.low)..=variable.high {
                ranges[(value - layout.low) as usize].insert(cell);
            }
        }
        let nothing = Effect { peers: Bitset::EMPTY, satisfies: Bitset::EMPTY };
        let effects = vec![nothing; layout.planes * layout.cells];
        let containers = vec![Vec::new(); layout.planes];
        Self { layout, ranges, containers, effects, ..Self::default() }
    }

    /// Becomes a copy of `other`, keeping its own buffers.
    pub fn copy_from(&mut self, other: &Self) {
        self.layout = other.layout;
        self.ranges.clone_from(&other.ranges);
        self.containers.clone_from(&other.containers);
        self.quotas.clone_from(&other.quotas);
        self.effects.clone_from(&other.effects);
        self.crossings.clone_from(&other.crossings);
        self.facts.clone_from(&other.facts);
    }

    #[inline(always)]
    pub fn index(&self, candidate: Candidate) -> usize {
        let (plane, cell) = candidate.indices();
        plane * self.layout.cells + cell
    }

    /// The effects of one plane's candidates, by cell.
    #[inline(always)]
    pub fn effects_in(&self, plane: usize) -> &[Effect<W>] {
        &self.effects[plane * self.layout.cells..][..self.layout.cells]
    }

    /// Adds a stage's rules. `None` means that one of them is beyond these tables.
    pub fn add(&mut self, stage: &Stage) -> Option<()> {
        stage.constraints.is_empty().then_some(())?;
        stage.containers.iter().try_for_each(|container| self.add_container(container))?;
        self.has_room_for_quotas().then_some(())?;
        stage.clauses.iter().try_for_each(|clause| self.add_clause(clause))
    }

    fn has_room_for_quotas(&self) -> bool {
        self.quotas.is_empty() || self.containers[0].len() + self.quotas.len() <= MOST_QUOTAS
    }

    fn add_container(&mut self, container: &Container) -> Option<()> {
        match container.k {
            0 => self.facts.extend(container.members.iter().map(|&member| !member)),
            1 => {
                let (plane, cells) = self.within_one_plane(&container.members)?;
                self.add_exclusive(plane, cells, container.exact)?;
            }
            k if W <= QUOTA_WORDS && self.layout.flags && self.has_room_for_quotas() => {
                let (_, cells) = self.within_one_plane(&container.members)?;
                self.quotas.push(Quota { cells, k: k.try_into().ok()?, exact: container.exact });
            }
            _ => return None,
        }
        Some(())
    }

    /// Requires that at most one of some cells, or exactly one, holds a plane's value.
    pub fn add_exclusive(&mut self, plane: usize, cells: Bitset<W>, exact: bool) -> Option<()> {
        let mut satisfies = Bitset::EMPTY;
        if exact {
            let position = self.containers[plane].len();
            (position < Bitset::<W>::CAPACITY).then(|| satisfies.insert(position))?;
            self.containers[plane].push(cells);
        }
        let effects = &mut self.effects[plane * self.layout.cells..];
        for cell in cells.iter() {
            effects[cell].peers |= cells & !Bitset::of(cell);
            effects[cell].satisfies |= satisfies;
        }
        Some(())
    }

    /// The plane and the cells of statements that are different candidates for one value.
    fn within_one_plane(&self, members: &[Lit]) -> Option<(usize, Bitset<W>)> {
        let (mut common, mut cells, mut count) = (None, Bitset::EMPTY, 0);
        for &member in members {
            match self.layout.meaning(member) {
                Meaning::Candidate(candidate) => {
                    let (plane, cell) = candidate.indices();
                    (*common.get_or_insert(plane) == plane).then_some(())?;
                    cells |= Bitset::of(cell);
                    count += 1;
                }
                Meaning::Never => {}
                Meaning::Other => return None,
            }
        }
        // A flag's candidate has several spellings, and two of them would count twice.
        (cells.len() == count).then_some((common.unwrap_or(0), cells))
    }

    fn add_clause(&mut self, clause: &Clause) -> Option<()> {
        match clause.lits[..] {
            [] => self.facts.push(Lit::FALSE),
            [fact] => self.facts.push(fact),
            [a, b] => match (self.layout.meaning(!a), self.layout.meaning(!b)) {
                (Meaning::Never, _) | (_, Meaning::Never) => {}
                (Meaning::Candidate(x), Meaning::Candidate(y)) if x == y => self.facts.push(a),
                (Meaning::Candidate(x), Meaning::Candidate(y)) => {
                    self.add_conflict(x, y);
                    self.add_conflict(y, x);
                }
                _ => return None,
            },
            _ => return None,
        }
        Some(())
    }

    fn add_conflict(&mut self, from: Candidate, to: Candidate) {
        let index = self.index(from);
        if from.plane == to.plane {
            self.effects[index].peers.insert(to.cell.into());
        } else if from.cell != to.cell {
            self.crossings.resize(self.effects.len(), Vec::new());
            self.crossings[index].push(to);
        }
    }
}
