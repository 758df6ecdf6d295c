//! Which containers lie within which others: the ground for covers and almost locked sets.
//!
//! Containers fall into families whose members share no candidate. A *stack* is one unit across
//! its values (the 1s, 2s… of row 3), and a *sheet* is one value across the units of a kind (the
//! 5s of every row). All variables form one more family. Variables pair with stacks and sheets
//! with sheets, and each pairing is a small bipartite graph, searched with bit masks.

use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError};

use indexmap::IndexMap;
use smallvec::SmallVec;

use super::kinds::Kinds;
use crate::budget::{Budget, Spent};
use crate::deduce::{Container, ContainerId, Fact, Halt, Kind, Layout, State};
use crate::model::Role;

/// A set of a pairing's covers, by position. Bases that would need more are left out.
pub(super) type Mask = u128;

/// For each container, the first container of each of its two families.
struct Families {
    stack: Vec<ContainerId>,
    sheet: Vec<ContainerId>,
}

impl Families {
    fn new(layout: &Layout, budget: &Budget) -> Result<Self, Spent> {
        let layer = |container: &Container| {
            let var = layout.candidate(*container.members.first()?).var;
            match layout.model().variable(var).role {
                Role::Sought { layer, .. } => Some(layer),
                Role::Helper => None,
            }
        };
        let stack = Self::by(layout, budget, |c| (c.unit.ok_or(c.origin), c.value.is_some()))?;
        let sheet = Self::by(layout, budget, |c| (c.kind, c.value, layer(c)))?;
        Ok(Self { stack, sheet })
    }

    /// Where containers with one key overlap, each is a family of its own.
    fn by<Key: Hash + Eq>(
        layout: &Layout,
        budget: &Budget,
        key: impl Fn(&Container) -> Key,
    ) -> Result<Vec<ContainerId>, Spent> {
        let mut families: IndexMap<Option<Key>, Vec<ContainerId>> = IndexMap::new();
        for id in layout.container_ids() {
            let container = layout.container(id);
            budget.spend(container.members.len() as u64)?;
            let key = (container.kind != Kind::Place).then(|| key(container));
            families.entry(key).or_default().push(id);
        }
        let mut first: Vec<ContainerId> = layout.container_ids().collect();
        let mut last_seen_in = vec![usize::MAX; layout.fact_count()];
        for (index, family) in families.values().enumerate() {
            let mut facts = family.iter().flat_map(|&id| &layout.container(id).members);
            if facts.all(|fact| std::mem::replace(&mut last_seen_in[fact.index()], index) != index)
            {
                family.iter().for_each(|id| first[id.index()] = family[0]);
            }
        }
        Ok(first)
    }
}

/// A container that needs members, and where its open ones lie.
pub(super) struct Base {
    pub(super) id: ContainerId,
    /// Each open member, with the position of its cover.
    pub(super) members: SmallVec<[(Fact, u8); 8]>,
    pub(super) mask: Mask,
}

/// Disjoint bases, each of which lies within some disjoint covers.
#[derive(Default)]
pub(super) struct Pairing {
    pub(super) bases: Vec<Base>,
    pub(super) covers: Vec<ContainerId>,
}

/// The pairings made of one state so far. Strategies that differ only in size ask for the same.
#[derive(Default)]
struct Made(Mutex<Vec<([Kinds; 2], Pairings)>>);

pub(super) type Pairings = Arc<[Pairing]>;

/// The pairings of bases of some kinds with covers of others, in the order of the bases' kinds.
pub(super) fn pairings(
    state: &State,
    bases: &Kinds,
    covers: &Kinds,
    budget: &Budget,
) -> Result<Pairings, Spent> {
    let made = state.cached(|| Ok::<_, Spent>(Made::default()))?;
    let mut made = made.0.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, known)) = made.iter().find(|(kinds, _)| kinds.each_ref() == [bases, covers]) {
        return Ok(known.clone());
    }
    let pairings: Pairings = pair(state, bases, covers, budget)?.into();
    made.push(([bases.clone(), covers.clone()], pairings.clone()));
    Ok(pairings)
}

fn pair(
    state: &State,
    bases: &Kinds,
    covers: &Kinds,
    budget: &Budget,
) -> Result<Vec<Pairing>, Spent> {
    let families = state.cached_for_puzzle(|| Families::new(state, budget))?;
    let mut pairings: IndexMap<_, Pairing, rustc_hash::FxBuildHasher> = IndexMap::default();
    let (mut open, mut members) = (Vec::new(), Vec::new());
    for base in bases.needy(state) {
        budget.spend(state.container(base).members.len() as u64)?;
        open.clear();
        open.extend(state.open_in(base));
        let Some(&first) = open.first() else { continue };
        for &cover in state.containers_of(first) {
            let kinds = [base, cover].map(|id| state.container(id).kind);
            let stacked = kinds.contains(&Kind::Place);
            let family = if stacked { &families.stack } else { &families.sheet };
            let key = (stacked, family[base.index()], family[cover.index()]);
            if key.1 == key.2 || !covers.has(kinds[1]) {
                continue;
            }
            let cover_of = |&fact: &Fact| {
                let mut containers = state.containers_of(fact).iter();
                containers.find(|id| family[id.index()] == key.2).map(|&id| (fact, id))
            };
            members.clear();
            members.extend(open.iter().map_while(cover_of));
            if members.len() == open.len() {
                pairings.entry(key).or_default().add(base, &members);
            }
        }
    }
    Ok(pairings.into_values().collect())
}

impl Pairing {
    fn add(&mut self, id: ContainerId, members: &[(Fact, ContainerId)]) {
        let mut base = Base { id, members: SmallVec::new(), mask: 0 };
        for &(fact, cover) in members {
            let known = self.covers.iter().position(|&known| known == cover);
            let position = known.unwrap_or(self.covers.len());
            if position == Mask::BITS as usize {
                return;
            }
            self.covers.extend(known.is_none().then_some(cover));
            base.members.push((fact, position as u8));
            base.mask |= 1 << position;
        }
        self.bases.push(base);
    }

    /// The covers in a mask.
    pub(super) fn covers_in(&self, mask: Mask) -> Vec<ContainerId> {
        let mut covers: Vec<_> = positions(mask).map(|position| self.covers[position]).collect();
        covers.sort_unstable();
        covers
    }

    /// The open members of the chosen bases, each with the position of its cover.
    pub(super) fn members<'a>(
        &'a self,
        chosen: &'a [usize],
    ) -> impl Iterator<Item = (Fact, u8)> + 'a {
        chosen.iter().flat_map(|&base| self.bases[base].members.iter().copied())
    }

    pub(super) fn base_ids(&self, chosen: &[usize]) -> Vec<ContainerId> {
        let mut ids: Vec<_> = chosen.iter().map(|&base| self.bases[base].id).collect();
        ids.sort_unstable();
        ids
    }
}

pub(super) fn positions(mut mask: Mask) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(position)
    })
}

/// Takes the chosen bases, by position, and the covers that they lie within.
type Visit<'a> = dyn FnMut(&[usize], Mask) -> Result<(), Halt> + 'a;

/// A search for sets of bases whose covers take `spare` more than the bases need.
pub(super) struct Subsets<'a> {
    needs: Vec<usize>,
    greatest_need: usize,
    /// What each cover takes, or nothing if all take one.
    takes: Vec<usize>,
    size: usize,
    spare: usize,
    budget: &'a Budget,
}

impl<'a> Subsets<'a> {
    pub(super) fn new(
        state: &State,
        pairing: &Pairing,
        size: usize,
        spare: usize,
        budget: &'a Budget,
    ) -> Self {
        let needs: Vec<_> = pairing.bases.iter().map(|base| state.needed(base.id)).collect();
        let takes = pairing.covers.iter().map(|&cover| state.needed(cover));
        let takes = if takes.clone().all(|takes| takes == 1) { vec![] } else { takes.collect() };
        let greatest_need = needs.iter().copied().max().unwrap_or(0);
        Self { needs, greatest_need, takes, size, spare, budget }
    }

    /// Visits each set of the pairing's bases.
    pub(super) fn visit_all(&self, pairing: &Pairing, visit: &mut Visit<'_>) -> Result<(), Halt> {
        let masks = pairing.bases.iter().map(|base| base.mask).enumerate();
        let options: SmallVec<[_; 16]> = masks.filter(|&(_, mask)| self.may_fit(mask)).collect();
        self.visit(&options, options.len(), 0, visit)
    }

    /// Whether a base within these covers could be part of a set.
    pub(super) fn may_fit(&self, mask: Mask) -> bool {
        self.room(mask) <= self.size * self.greatest_need + self.spare
    }

    /// Visits each set of `options` that has one of the first `leading`. An option is a base and
    /// the covers that count for it. The covers in `always` count for every set.
    pub(super) fn visit(
        &self,
        options: &[(usize, Mask)],
        leading: usize,
        always: Mask,
        visit: &mut Visit<'_>,
    ) -> Result<(), Halt> {
        self.extend(options, leading, &mut SmallVec::new(), 0, always, visit)
    }

    fn room(&self, mask: Mask) -> usize {
        match self.takes.is_empty() {
            true if mask >> 64 == 0 => (mask as u64).count_ones() as usize,
            true => mask.count_ones() as usize,
            false => positions(mask).map(|position| self.takes[position]).sum(),
        }
    }

    fn extend(
        &self,
        options: &[(usize, Mask)],
        leading: usize,
        chosen: &mut SmallVec<[usize; 8]>,
        need: usize,
        covers: Mask,
        visit: &mut Visit<'_>,
    ) -> Result<(), Halt> {
        let later = self.size - chosen.len() - 1;
        let choices = leading.min(options.len().saturating_sub(later));
        self.budget.spend(1 + choices as u64 / 4)?;
        for (index, &(base, mask)) in options[..choices].iter().enumerate() {
            let (need, covers) = (need + self.needs[base], covers | mask);
            let (room, most) = (self.room(covers), need + later * self.greatest_need + self.spare);
            if room > most {
                continue;
            }
            chosen.push(base);
            if later > 0 {
                self.extend(&options[index + 1..], usize::MAX, chosen, need, covers, visit)?;
            } else if room == most {
                visit(chosen, covers)?;
            }
            chosen.pop();
        }
        Ok(())
    }
}

/// The greatest number of bases in a set. It bounds the depth of the search.
const MAX_SIZE: usize = 16;

/// Takes an argument that is a number of bases.
pub(super) fn size_argument(
    arguments: &mut crate::deduce::Arguments,
    name: &str,
    default: std::ops::RangeInclusive<usize>,
) -> Result<std::ops::RangeInclusive<usize>, String> {
    let size = arguments.range(name)?.unwrap_or(default);
    match *size.start() >= 1 && *size.end() <= MAX_SIZE {
        true => Ok(size),
        false => Err(format!("`{name}` takes numbers from 1 to {MAX_SIZE}")),
    }
}
