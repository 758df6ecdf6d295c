//! Two almost locked sets that cannot both use some value.
//!
//! In an almost locked set, n containers lie within n + 1 others: three cells of a row have four
//! digits among them. What the set has in each of those others is a group, and all its groups but
//! one hold. If a group of one set conflicts with a group of another, then one of the sets uses
//! all its other groups. With two such conflicts, both do.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::groups::{GroupId, Groups, Members};
use super::kinds::Kinds;
use super::pairing::{Subsets, pairings, positions, size_argument};
use super::{Built, Builtin, parts};
use crate::budget::Budget;
use crate::deduce::{
    Arguments, ContainerId, Fact, FactSet, Found, Halt, Part, State, Step, StepBuilder, Strategy,
};

pub(super) const PLUGIN: Builtin = Builtin {
    name: "almost_locked",
    settings: &["within", "first", "second"],
    parts: &["first", "second", "first_values", "second_values", "link", "targets"],
    wording: "{first} must take all but one of {first_values}, and {second} all but one of \
              {second_values}. They cannot both take {link}, so {conclusion}.",
    build,
};

/// Once there are this many sets, no larger ones are listed. Only large boards get here.
const MAX_SETS: usize = 5000;

struct AlmostLocked {
    bases: Kinds,
    covers: Kinds,
    sizes: [RangeInclusive<usize>; 2],
}

fn build(arguments: &mut Arguments) -> Built {
    Ok(Arc::new(AlmostLocked {
        bases: Kinds::listed(arguments),
        covers: Kinds::named(arguments, "within")?.unwrap_or_default(),
        sizes: [
            size_argument(arguments, "first", 1..=4)?,
            size_argument(arguments, "second", 1..=8)?,
        ],
    }))
}

struct Set {
    bases: Vec<ContainerId>,
    /// Each group, and the cover that it lies in.
    groups: SmallVec<[(GroupId, ContainerId); 6]>,
}

/// A group of the first set and one of the second that conflict.
type Conflict = [GroupId; 2];

impl AlmostLocked {
    /// The sets, the smallest first.
    fn sets(&self, state: &State, groups: &mut Groups, budget: &Budget) -> Result<Vec<Set>, Halt> {
        let all = pairings(state, &self.bases, &self.covers, budget)?;
        let mut pairings: Vec<_> = all.iter().collect();
        pairings.retain(|pairing| pairing.covers.iter().all(|&cover| state.needed(cover) == 1));
        let mut sets = Vec::new();
        let (mut seen, mut inside) = (FxHashSet::default(), Vec::new());
        let largest = *self.sizes[0].end().max(self.sizes[1].end());
        for size in (1..=largest).filter(|size| self.sizes.iter().any(|s| s.contains(size))) {
            let has_no_pair = |own: &RangeInclusive<usize>| sets.is_empty() && size > *own.end();
            if sets.len() > MAX_SETS || self.sizes.iter().any(has_no_pair) {
                break;
            }
            for pairing in pairings.iter().filter(|pairing| pairing.bases.len() >= size) {
                let subsets = Subsets::new(state, pairing, size, 1, budget);
                subsets.visit_all(pairing, &mut |chosen, covers| {
                    inside.resize_with(pairing.covers.len(), Members::new);
                    pairing
                        .members(chosen)
                        .for_each(|(fact, at)| inside[usize::from(at)].push(fact));
                    let (mut own, mut key) = (SmallVec::new(), SmallVec::<[GroupId; 8]>::new());
                    for at in positions(covers) {
                        inside[at].sort_unstable();
                        let group =
                            groups.intern(state, std::mem::take(&mut inside[at]), budget)?;
                        own.push((group, pairing.covers[at]));
                        key.push(group);
                    }
                    key.sort_unstable();
                    if seen.insert(key) {
                        sets.push(Set { bases: pairing.base_ids(chosen), groups: own });
                    }
                    Ok(())
                })?;
            }
        }
        Ok(sets)
    }
}

impl Strategy for AlmostLocked {
    fn find(&self, state: &State, budget: &Budget, found: &mut Found<'_>) -> Result<(), Halt> {
        let mut groups = Groups::default();
        let sets = self.sets(state, &mut groups, budget)?;
        let sized = |which: usize| {
            sets.iter()
                .enumerate()
                .filter(move |set| self.sizes[which].contains(&set.1.bases.len()))
        };
        let mut is_in_first = vec![false; groups.len()];
        for (_, set) in sized(0) {
            set.groups.iter().for_each(|group| is_in_first[group.0] = true);
        }
        let foes = groups.foes(state, |group| is_in_first[group], budget)?;
        let mut sets_with = vec![SmallVec::<[usize; 4]>::new(); groups.len()];
        for (index, set) in sized(1) {
            set.groups.iter().for_each(|group| sets_with[group.0].push(index));
        }
        let mut pairs = Vec::new();
        let mut meetings: Vec<(usize, Conflict)> = Vec::new();
        for (index, first) in sized(0) {
            meetings.clear();
            for &(group, _) in &first.groups {
                for &foe in foes[group].iter().filter(|&&foe| groups.share_value(group, foe)) {
                    meetings.extend(sets_with[foe].iter().map(|&second| (second, [group, foe])));
                }
            }
            meetings.sort_unstable();
            budget.spend(1 + 4 * meetings.len() as u64)?;
            for meeting in meetings.chunk_by(|a, b| a.0 == b.0) {
                let conflicts = meeting.iter().map(|entry| entry.1).collect();
                let pair = Pair { groups: &groups, sets: [first, &sets[meeting[0].0]], conflicts };
                if pair.ends().any(|(a, b, _)| groups.conflicts(a).meets(groups.conflicts(b))) {
                    pairs.push((first.bases.len() + pair.sets[1].bases.len(), index, pair));
                }
            }
        }
        pairs.sort_by_key(|&(size, index, _)| (size, index));
        let mut done = state.empty_set();
        for (_, _, pair) in pairs {
            budget.spend(8)?;
            pair.step(state, &mut done).map_or(Ok(()), &mut *found)?;
        }
        Ok(())
    }
}

struct Pair<'a> {
    groups: &'a Groups,
    sets: [&'a Set; 2],
    conflicts: SmallVec<[Conflict; 2]>,
}

impl Pair<'_> {
    /// Two groups, perhaps the same, of which one holds, and the conflicts that show it.
    fn ends(&self) -> impl Iterator<Item = (GroupId, GroupId, [Conflict; 2])> + '_ {
        let others = move |side: usize, used: [Conflict; 2]| {
            let groups = self.sets[side].groups.iter().map(|group| group.0);
            groups.filter(move |&group| used.iter().all(|conflict| conflict[side] != group))
        };
        let once = self.conflicts.iter().flat_map(move |&conflict| {
            let used = [conflict; 2];
            others(0, used).flat_map(move |a| {
                let alike = others(1, used).filter(move |&b| self.groups.share_value(a, b));
                alike.map(move |b| (a, b, used))
            })
        });
        let both = self.conflicts.iter().flat_map(|&x| self.conflicts.iter().map(move |&y| [x, y]));
        let twice = both.filter(|[x, y]| x[0] < y[0] && x[1] != y[1]).flat_map(move |used| {
            others(0, used).chain(others(1, used)).map(move |group| (group, group, used))
        });
        once.chain(twice)
    }

    /// Its step, unless all that it rules out is `done`.
    fn step(&self, state: &State, done: &mut FactSet) -> Option<Step> {
        let groups = self.groups;
        if self.ends().all(|(a, b, _)| groups.targets(a, b).all(|fact| done.contains(fact))) {
            return None;
        }
        let mut step = state.step();
        self.cite_set(state, &mut step, 0, ["first", "first_values"]);
        self.cite_set(state, &mut step, 1, ["second", "second_values"]);
        let (mut targets, mut link) = (Vec::new(), Vec::new());
        for (a, b, used) in self.ends() {
            let these: Vec<Fact> = groups.targets(a, b).collect();
            for [x, y] in used.into_iter().filter(|_| !these.is_empty()) {
                parts::cite_conflicts(&mut step, groups.members(x), groups.members(y));
                link.push(groups.members(x)[0]);
            }
            parts::cite_conflicts(&mut step, groups.members(a), &these);
            parts::cite_conflicts(&mut step, groups.members(b), &these);
            targets.extend(these);
        }
        done.extend(targets.iter().copied());
        step.part("link", parts::values(state, &link));
        Some(parts::removing(state, &mut step, &targets))
    }

    fn cite_set(&self, state: &State, step: &mut StepBuilder<'_>, side: usize, names: [&str; 2]) {
        let set = self.sets[side];
        set.bases.iter().fold(&mut *step, |step, &base| step.at_least(base));
        let mut members = Vec::new();
        for &(group, cover) in &set.groups {
            members.extend(self.groups.members(group));
            if self.groups.members(group).len() > 1 {
                step.at_most(cover);
            }
        }
        step.part(names[0], Part::Containers(set.bases.clone()))
            .part(names[1], parts::values(state, &members));
    }
}
