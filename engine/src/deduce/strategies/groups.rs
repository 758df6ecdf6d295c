//! Groups of candidates that a chain treats as one: a group holds if any of its members does.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::budget::{Budget, Spent};
use crate::deduce::{Fact, FactSet, State};

/// Open facts, in order, at least one.
pub(super) type Members = SmallVec<[Fact; 4]>;

/// A group's position among its [`Groups`].
pub(super) type GroupId = usize;

const NO_GROUP: u32 = u32::MAX;

/// Groups, each once.
#[derive(Default)]
pub(super) struct Groups {
    members: IndexSet<Members, FxBuildHasher>,
    conflicts: Vec<FactSet>,
    values: Vec<Option<i32>>,
}

impl Groups {
    pub(super) fn len(&self) -> usize {
        self.members.len()
    }

    pub(super) fn intern(
        &mut self,
        state: &State,
        members: Members,
        budget: &Budget,
    ) -> Result<GroupId, Spent> {
        let (id, is_new) = self.members.insert_full(members);
        if is_new {
            let words = state.open().words().len();
            if id * words * size_of::<u64>() > budget.memory() {
                return Err(Spent::Memory);
            }
            budget.spend((self.members[id].len() * (1 + words / 8)) as u64)?;
            let mut conflicts = state.open().clone();
            self.members[id].iter().for_each(|&member| conflicts &= state.conflicts(member));
            self.conflicts.push(conflicts);
            let mut values = self.members[id].iter().map(|&member| state.candidate(member).value);
            self.values.push(values.next().filter(|&first| values.all(|value| value == first)));
        }
        Ok(id)
    }

    pub(super) fn members(&self, id: GroupId) -> &[Fact] {
        &self.members[id]
    }

    /// The open facts that conflict with every member.
    pub(super) fn conflicts(&self, id: GroupId) -> &FactSet {
        &self.conflicts[id]
    }

    /// Whether all the members of two groups have one value.
    pub(super) fn share_value(&self, a: GroupId, b: GroupId) -> bool {
        self.values[a].is_some() && self.values[a] == self.values[b]
    }

    /// The open facts that are false if either group holds.
    pub(super) fn targets(&self, a: GroupId, b: GroupId) -> impl Iterator<Item = Fact> + '_ {
        self.conflicts[a].common(&self.conflicts[b])
    }

    /// For each group that is `asked` about, those that cannot hold with it: its weak links.
    pub(super) fn foes(
        &self,
        state: &State,
        asked: impl Fn(GroupId) -> bool,
        budget: &Budget,
    ) -> Result<Vec<Vec<GroupId>>, Spent> {
        // The groups with each first member are chained, in order.
        let (mut firsts, mut heads) = (state.empty_set(), vec![NO_GROUP; state.fact_count()]);
        let mut later = vec![NO_GROUP; self.len()];
        for (id, members) in self.members.iter().enumerate().rev() {
            firsts.insert(members[0]);
            later[id] = std::mem::replace(&mut heads[members[0].index()], id as u32);
        }
        let (mut all, mut foes) = (vec![Vec::new(); self.len()], Vec::new());
        for (id, conflicts) in self.conflicts.iter().enumerate().filter(|(id, _)| asked(*id)) {
            foes.clear();
            for first in conflicts.common(&firsts) {
                let mut foe = heads[first.index()];
                while foe != NO_GROUP {
                    if self.members[foe as usize][1..].iter().all(|&m| conflicts.contains(m)) {
                        foes.push(foe as usize);
                    }
                    foe = later[foe as usize];
                }
            }
            budget.spend(1 + foes.len() as u64)?;
            all[id].clone_from(&foes);
        }
        Ok(all)
    }
}
