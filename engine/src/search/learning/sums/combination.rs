//! Different values that add up to a total, with a flag for each value that occurs.
//!
//! The sets of values are listed once. A set stays possible while the flags and the total allow it
//! and every variable has a value in it. It does not check that the variables can be matched to the
//! set, and it leaves it to containers to tie each flag to the variables.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::constraints::Constraint;
use crate::model::{Assignment, Lit, Var};
use crate::propagation::{Conflict, Domains, Propagator, Reason};

/// The notes of a failure and of a pruned total. Any other note is a flag's position.
const NO_SET: u32 = u32::MAX;
const TOTAL: u32 = u32::MAX - 1;

/// The sets of `count` of `values` whose sum is within bounds, in masks where bit `v` stands for
/// the value `v`. They come one at a time, since there may be very many.
pub(super) fn combinations(
    values: u64,
    count: usize,
    least: i64,
    most: i64,
) -> impl Iterator<Item = u64> {
    let mut stack: SmallVec<[_; 16]> = smallvec::smallvec![(0, values, count, 0)];
    std::iter::from_fn(move || {
        while let Some((set, rest, missing, sum)) = stack.pop() {
            let highest = members(rest.reverse_bits()).map(|at| 63 - at).take(missing);
            if (rest.count_ones() as usize) < missing
                || sum + members(rest).take(missing).sum::<i64>() > most
                || sum + highest.sum::<i64>() < least
            {
                continue;
            }
            if missing == 0 {
                return Some(set);
            }
            let next = rest.trailing_zeros();
            stack.push((set, rest ^ 1 << next, missing, sum));
            stack.push((set | 1 << next, rest ^ 1 << next, missing - 1, sum + i64::from(next)));
        }
        None
    })
}

/// The values of a set, rising.
#[inline]
pub(super) fn members(mut set: u64) -> impl Iterator<Item = i64> {
    std::iter::from_fn(move || {
        let value = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(value.into())
    })
}

/// The flags that hold are one of `sets`, which has a value of each variable and adds up to `total`.
#[derive(Clone, Debug)]
pub(super) struct Combination {
    /// Variables with values from 0 to 63.
    pub(super) vars: Vec<Var>,
    /// By value.
    pub(super) occurs: Vec<Lit>,
    pub(super) sets: Vec<u64>,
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
        self.sets.contains(&set)
            && members(set).sum::<i64>() == values.value(self.total).into()
            && self.vars.iter().all(|&var| set >> values.value(var) & 1 == 1)
    }

    fn propagator(self: Arc<Self>, _domains: &Domains) -> Box<dyn Propagator> {
        let sets: Vec<_> = self.sets.iter().map(|&s| (members(s).sum::<i64>() as i32, s)).collect();
        let (undo, totals, uncut) = Default::default();
        Box::new(Sieve { of: self, live: sets.len(), sets, undo, is_fresh: true, totals, uncut })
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
    /// Each set after its sum. Those that are still possible come first, and end at `live`.
    sets: Vec<(i32, u64)>,
    live: usize,
    /// A time, and where the live sets ended before.
    undo: Vec<(usize, usize)>,
    /// Whether it must prune even if no set is lost.
    is_fresh: bool,
    totals: Vec<i32>,
    uncut: Vec<(i32, u64)>,
}

/// What is known, as masks of values.
struct Known {
    present: u64,
    absent: u64,
    vars: SmallVec<[u64; 9]>,
}

impl Known {
    #[inline]
    fn new(of: &Combination, domains: &Domains) -> Self {
        let (mut present, mut absent) = (0, 0);
        for (value, &flag) in of.occurs.iter().enumerate() {
            let truth = domains.truth(flag);
            present |= u64::from(truth == Some(true)) << value;
            absent |= u64::from(truth == Some(false)) << value;
        }
        Self { present, absent, vars: of.vars.iter().map(|&var| domains.mask(var)).collect() }
    }

    /// The flags that rule a set out.
    #[inline]
    fn against(&self, set: u64) -> u64 {
        set & self.absent | !set & self.present
    }
}

impl Propagator for Sieve {
    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let (of, known) = (&*self.of, Known::new(&self.of, domains));
        let before = self.live;
        for at in (0..before).rev() {
            let (sum, set) = self.sets[at];
            let meets_all = known.vars.iter().fold(true, |all, values| all & (values & set != 0));
            if !(meets_all & (known.against(set) == 0) & domains.contains(of.total, sum)) {
                self.live -= 1;
                self.sets.swap(at, self.live);
            }
        }
        domains.spend(2 + before / 8);
        if self.live < before {
            self.undo.push((domains.time(), before));
        } else if !self.is_fresh && !domains.is_sparse(of.total) {
            return Ok(());
        }
        self.is_fresh = false;
        let live = &self.sets[..self.live];
        if live.is_empty() {
            return domains.fail(Reason::Lazy(NO_SET));
        }
        let (some, all) = live.iter().fold((0, u64::MAX), |(some, all), s| (some | s.1, all & s.1));
        let unsettled = !(known.present | known.absent) & u64::MAX >> (64 - of.occurs.len());
        for value in members((all | !some) & unsettled) {
            let flag = of.occurs[value as usize];
            domains.set(
                if all >> value & 1 == 1 { flag } else { !flag },
                Reason::Lazy(value as u32),
            )?;
        }
        if domains.value(of.total).is_some() {
            return Ok(());
        }
        self.totals.clear();
        self.totals.extend(live.iter().map(|set| set.0));
        // A narrow variable takes its values in any order.
        if !domains.is_narrow(of.total) {
            self.totals.sort_unstable();
        }
        domains.keep_only(of.total, &self.totals, Reason::Lazy(TOTAL))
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
        (self.live, self.is_fresh) = (self.sets.len(), true);
    }

    fn explain(&mut self, lit: Lit, note: u32, domains: &Domains, reason: &mut Vec<Lit>) {
        let (of, known) = (&*self.of, Known::new(&self.of, domains));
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
            let mut found: Vec<u64> = combinations(values, count as usize, least, most).collect();
            found.sort_unstable();
            assert_eq!(found, (0..256).filter(fits).collect::<Vec<_>>());
        }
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
            let sets = combinations(0b11111, count + random.random_range(0..2), 0, 9).collect();
            model.post(Arc::new(Combination { vars, occurs, sets, total }), Lit::TRUE, Origin(0));
            judge(&model, seed);
        }
    }
}
