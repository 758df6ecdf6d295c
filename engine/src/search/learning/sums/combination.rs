//! Different values that add up to a total, with a flag for each value that occurs.
//!
//! The sets of values are listed once. A set stays possible while the flags and the total allow it
//! and every variable has a value in it. It does not check that the variables can be matched to the
//! set, and it leaves it to containers to tie each flag to the variables.

use std::ops::RangeInclusive;
use std::sync::Arc;

use smallvec::SmallVec;

use crate::constraints::Constraint;
use crate::model::{Assignment, Lit, Var};
use crate::propagation::{Code, Conflict, Domains, Propagator, Reason};
use crate::word::ones;

/// The notes of a failure and of a pruned total. Any other note is a flag's position.
const NO_SET: u32 = u32::MAX;
const TOTAL: u32 = u32::MAX - 1;

/// The sets of `count` of `values` whose sum is within bounds, unless there are more than `most_sets`.
/// Each comes after its sum, as a mask in which bit `v` stands for the value `v`.
pub(super) fn combinations(
    values: u64,
    count: usize,
    sums: RangeInclusive<i32>,
    most_sets: usize,
) -> Option<Vec<(i32, u64)>> {
    let mut totals = SmallVec::<[i32; 17]>::from_elem(0, 1);
    for value in members(values) {
        totals.push(totals[totals.len() - 1] + value as i32);
    }
    let mut listing = Listing { totals: &totals, sums, most_sets, sets: Vec::with_capacity(8) };
    listing.extend((0, 0), 0, count).map(|()| listing.sets)
}

struct Listing<'a> {
    /// For each number of the least values, their total.
    totals: &'a [i32],
    sums: RangeInclusive<i32>,
    most_sets: usize,
    sets: Vec<(i32, u64)>,
}

impl Listing<'_> {
    /// Lists the ways to add `missing` values to a set, none of them among the `passed` least.
    fn extend(&mut self, (sum, set): (i32, u64), passed: usize, missing: usize) -> Option<()> {
        let (totals, all) = (self.totals, self.totals.len() - 1);
        let Some(last) = all.checked_sub(missing) else { return Some(()) };
        if missing == 0 {
            self.sets.extend(self.sums.contains(&sum).then_some((sum, set)));
            return (self.sets.len() <= self.most_sets).then_some(());
        }
        for at in passed..=last {
            let value = totals[at + 1] - totals[at];
            if sum + totals[at + missing] - totals[at] > *self.sums.end() {
                break;
            }
            if sum + value + totals[all] - totals[last + 1] >= *self.sums.start() {
                self.extend((sum + value, set | 1 << value), at + 1, missing - 1)?;
            }
        }
        Some(())
    }
}

/// The values of a set, rising.
#[inline]
pub(super) fn members(set: u64) -> impl Iterator<Item = i64> {
    ones(set).map(|value| value as i64)
}

/// The flags that hold are one of `sets`, which has a value of each variable and adds up to `total`.
#[derive(Clone, Debug)]
pub(super) struct Combination {
    /// Variables with values from 0 to 63.
    pub(super) vars: Vec<Var>,
    /// By value.
    pub(super) occurs: Vec<Lit>,
    /// Each after its sum.
    pub(super) sets: Vec<(i32, u64)>,
    pub(super) total: Var,
}

impl Constraint for Combination {
    fn name(&self) -> &str {
        "combination"
    }

    fn vars(&self) -> Vec<Var> {
        let flags = self.occurs.iter().map(|flag| flag.var);
        self.vars.iter().copied().chain(flags).chain([self.total]).collect()
    }

    fn holds(&self, values: &Assignment) -> bool {
        let set = self.flags(|flag| values.holds(flag));
        self.sets.contains(&(values.value(self.total), set))
            && self.vars.iter().all(|&var| set >> values.value(var) & 1 == 1)
    }

    fn propagator(self: Arc<Self>, domains: &Domains) -> Box<dyn Propagator> {
        let atom = |&flag: &Lit| domains.code(flag).expect("a flag has its atom");
        let (atoms, sets) = (self.occurs.iter().map(atom).collect(), self.sets.clone());
        let (live, undo, uncut) = (sets.len(), Vec::new(), Vec::new());
        Box::new(Sieve { of: self, atoms, sets, live, undo, uncut })
    }
}

impl Combination {
    #[inline]
    fn flags(&self, test: impl Fn(Lit) -> bool) -> u64 {
        self.occurs.iter().rev().fold(0, |set, &flag| set << 1 | u64::from(test(flag)))
    }
}

#[derive(Clone)]
struct Sieve {
    of: Arc<Combination>,
    /// Its flags, in the form that is quickest to read.
    atoms: Arc<[Code]>,
    /// Each set after its sum. Those that are still possible come first, and end at `live`.
    sets: Vec<(i32, u64)>,
    live: usize,
    /// A time, and where the live sets ended before.
    undo: Vec<(usize, usize)>,
    uncut: Vec<(i32, u64)>,
}

/// What is known, as masks of values.
struct Known {
    present: u64,
    absent: u64,
    vars: SmallVec<[u64; 9]>,
}

impl Known {
    /// `truths` are those of the flags.
    #[inline]
    fn new(
        of: &Combination,
        truths: impl DoubleEndedIterator<Item = Option<bool>>,
        domains: &Domains,
    ) -> Self {
        let (mut present, mut absent, mut vars) = (0, 0, SmallVec::new());
        for truth in truths.rev() {
            present = present << 1 | u64::from(truth == Some(true));
            absent = absent << 1 | u64::from(truth == Some(false));
        }
        of.vars.iter().for_each(|&var| vars.push(domains.mask(var)));
        Self { present, absent, vars }
    }

    /// The flags that rule a set out.
    #[inline]
    fn against(&self, set: u64) -> u64 {
        set & self.absent | !set & self.present
    }
}

impl Propagator for Sieve {
    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let (of, truths) = (&*self.of, self.atoms.iter().map(|&atom| domains.trail.truth(atom)));
        let known = Known::new(of, truths, domains);
        let (first, is_narrow) = (domains.range(of.total).0, domains.is_narrow(of.total));
        let bit = |sum: i32| 1_u64.unbounded_shl(sum.wrapping_sub(first) as u32);
        let (allowed, masks) = (domains.bits(of.total), &known.vars[..]);
        let (sets, mut live) = (&mut self.sets[..self.live], 0);
        // Which sets are lost cannot be predicted, so this does not branch on it.
        for at in 0..sets.len() {
            let (sum, set) = sets[at];
            let fits =
                if is_narrow { allowed & bit(sum) != 0 } else { domains.contains(of.total, sum) };
            let meets_all = masks.iter().fold(true, |all, values| all & (values & set != 0));
            sets.swap(live, at);
            live += usize::from(fits & meets_all & (known.against(set) == 0));
        }
        domains.spend(2 + self.live / 8);
        if live < self.live {
            self.undo.push((domains.time(), std::mem::replace(&mut self.live, live)));
        }
        let live = &self.sets[..live];
        if live.is_empty() {
            return domains.fail(Reason::Lazy(NO_SET));
        }
        let (mut some, mut all, mut totals) = (0, u64::MAX, 0);
        for &(sum, set) in live {
            (some, all, totals) = (some | set, all & set, totals | bit(sum));
        }
        let unsettled = !(known.present | known.absent) & u64::MAX >> (64 - of.occurs.len());
        for value in members((all | !some) & unsettled) {
            let flag = of.occurs[value as usize];
            domains.set(
                if all >> value & 1 == 1 { flag } else { !flag },
                Reason::Lazy(value as u32),
            )?;
        }
        if is_narrow {
            return domains.keep_bits(of.total, totals, Reason::Lazy(TOTAL));
        }
        let mut totals = Vec::from_iter(live.iter().map(|set| set.0));
        totals.sort_unstable();
        domains.keep_only(of.total, &totals, Reason::Lazy(TOTAL))
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn backtrack(&mut self, domains: &Domains) {
        while let Some((_, live)) = self.undo.pop_if(|change| change.0 > domains.time()) {
            self.live = live;
        }
    }

    fn reset(&mut self) {
        self.undo.clear();
        self.live = self.sets.len();
    }

    fn explain(&mut self, lit: Lit, note: u32, domains: &Domains, reason: &mut Vec<Lit>) {
        let of = &*self.of;
        let known = Known::new(of, of.occurs.iter().map(|&flag| domains.truth(flag)), domains);
        let breaks = |sum: i32, set: u64| match note {
            NO_SET => true,
            TOTAL => !lit.allows(sum),
            _ => (set >> note & 1 == 1) != (lit == of.occurs[note as usize]),
        };
        let settled = of.flags(|flag| domains.is_settled(flag) || domains.is_settled(!flag));
        let ((low, high), (lowest, highest)) =
            (domains.bounds(of.total), domains.settled_bounds(of.total));
        let (mut floor, mut ceiling, mut flags) = (lowest, highest, settled);
        let mut lost: SmallVec<[u64; 9]> = smallvec::smallvec![0; of.vars.len()];
        // First the sets that no flag rules out, since they leave the least choice.
        self.uncut.clear();
        for &(sum, set) in self.sets.iter().filter(|&&(sum, set)| breaks(sum, set)) {
            if known.against(set) & settled != 0 || !(lowest..=highest).contains(&sum) {
            } else if known.against(set) != 0 {
                self.uncut.push((sum, set));
            } else if sum < low {
                floor = floor.max(sum + 1);
            } else if sum > high {
                ceiling = ceiling.min(sum - 1);
            } else if !domains.contains(of.total, sum) {
                reason.push(of.total.is_not(sum));
            } else if let Some(at) = (0..lost.len())
                .filter(|&at| known.vars[at] & set == 0)
                .min_by_key(|&at| (set & !lost[at]).count_ones())
            {
                lost[at] |= set;
            }
        }
        self.uncut.retain(|&(sum, set)| {
            (floor..=ceiling).contains(&sum)
                && !reason.contains(&of.total.is_not(sum))
                && lost.iter().all(|lost| set & !lost != 0)
        });
        while !self.uncut.is_empty() {
            let cuts = |value: &i64| {
                self.uncut.iter().filter(|s| known.against(s.1) >> value & 1 == 1).count()
            };
            let best = members((known.present | known.absent) & !flags).max_by_key(cuts);
            flags |= best.map_or(0, |value| 1 << value);
            self.uncut.retain(|&(_, set)| known.against(set) & flags == 0);
        }
        reason.extend([of.total.at_least(floor), of.total.at_most(ceiling)]);
        reason.extend(members(flags & known.present).map(|value| of.occurs[value as usize]));
        reason.extend(members(flags & known.absent).map(|value| !of.occurs[value as usize]));
        for (&var, lost) in of.vars.iter().zip(lost) {
            reason.extend(members(lost).map(|value| var.is_not(value as i32)));
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::model::{Model, Origin};
    use crate::propagation::harness::{flag, judge, number};
    use crate::search::testing::seeded;

    #[test]
    fn combinations_are_the_sets_with_such_a_sum() {
        for (count, least, most) in
            [(0, 0, 0), (0, 1, 9), (1, 3, 4), (3, 9, 9), (4, 0, 99), (9, 0, 99)]
        {
            let values = 0b1110_1101;
            let fits = |set: &u64| {
                let sum: i64 = members(*set).sum();
                set & !values == 0 && set.count_ones() == count && (least..=most).contains(&sum)
            };
            let found =
                combinations(values, count as usize, least as i32..=most as i32, 99).unwrap();
            assert!(found.iter().all(|&(sum, set)| members(set).sum::<i64>() == sum.into()));
            let mut found: Vec<u64> = found.into_iter().map(|(_, set)| set).collect();
            found.sort_unstable();
            assert_eq!(found, (0..256).filter(fits).collect::<Vec<_>>());
        }
        assert_eq!(combinations(u64::MAX, 30, 0..=2000, 600), None);
    }

    #[test]
    fn it_agrees_with_brute_force() {
        for seed in 0..40 {
            let (mut random, mut model) = (seeded(seed), Model::default());
            let count = random.random_range(0..3);
            let vars =
                (0..count).map(|_| number(&mut model, random.random_range(0..3), 4)).collect();
            let occurs = (0..5).map(|_| flag(&mut model)).collect();
            let low = random.random_range(0..6);
            let total = number(&mut model, low, low + random.random_range(0..5));
            let sets = combinations(0b11111, count + random.random_range(0..2), 0..=9, 99).unwrap();
            model.post(Arc::new(Combination { vars, occurs, sets, total }), Lit::TRUE, Origin(0));
            judge(&model, seed);
        }
    }
}
