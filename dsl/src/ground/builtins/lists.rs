//! Picking from lists and rearranging them.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Arguments, Builtin, length};
use crate::Datum;
use crate::ground::term::Term;
use crate::ground::value::{List, Value};
use crate::ground::{Evaluator, Outcome};
use crate::syntax::Operator;

pub(super) static ALL: &[Builtin] = &[
    Builtin::any("first(list)", |e, a| e.members(&a[0]).and_then(|list| first(e, list.entries()))),
    Builtin::any("last(list)", |e, a| {
        e.members(&a[0]).and_then(|list| first(e, list.entries().rev()))
    }),
    Builtin::any("take(list, count)", |e, a| by_position(e, a, Operator::Less)),
    Builtin::any("skip(list, count)", |e, a| by_position(e, a, Operator::AtLeast)),
    Builtin::any("before(item, list)", before),
    Builtin::any("reverse(list)", |e, a| {
        Ok(List::guarded(e.members(&a[0])?.entries().rev().map(owned)).into())
    }),
    Builtin::any("sorted(list)", sorted),
    Builtin::any("sorted(places, layer)", sorted),
    Builtin::any("values(list)", values),
    Builtin::any("steps(list)", steps),
    Builtin::any("steps(list, count)", steps),
    Builtin::any("pairs(list)", pairs),
    Builtin::any("zip(list, other)", zip),
    Builtin::any("numbered(list)", numbered),
];

fn owned((guard, item): (Term, &Value)) -> (Term, Value) {
    (guard, item.clone())
}

fn first<'v>(
    e: &mut Evaluator<'_>,
    entries: impl Iterator<Item = (Term, &'v Value)>,
) -> Outcome<Value> {
    let (mut cases, mut none_yet) = (Vec::new(), Term::TRUE);
    for (guard, item) in entries {
        cases.push((e.out.terms.both(none_yet, guard), item.clone()));
        none_yet = e.out.terms.both(none_yet, !guard);
        if none_yet == Term::FALSE {
            break;
        }
    }
    cases.push((none_yet, Value::None));
    e.choose(cases)
}

/// How many items come before each, which is unknown where it is unknown which items there are.
fn positions(e: &mut Evaluator<'_>, list: &List) -> Outcome<Vec<Value>> {
    let mut earlier = Term::constant(0);
    let positions = list.entries().map(|(guard, _)| {
        e.out.meter.spend(e.out.terms.size(earlier).min(1 << 20).into())?;
        let next = match earlier.as_constant().zip(guard.as_constant()) {
            Some((earlier, guard)) => Term::constant(earlier + guard),
            None => e.out.terms.count([earlier, guard]),
        };
        e.amount(std::mem::replace(&mut earlier, next))
    });
    positions.collect()
}

impl Evaluator<'_> {
    /// The same list with no gaps: the answer decides its length, and which item stands where.
    pub(in crate::ground) fn closed_up(&mut self, list: &Arc<List>) -> Outcome<Arc<List>> {
        let Some(filler) = list.items.last().filter(|_| !list.guards.is_empty()) else {
            return Ok(list.clone());
        };
        let length = list.items.len();
        self.out.meter.list(length.saturating_mul(length))?;
        // `reached[k]`: at least k of the items so far are in the list.
        let mut reached = vec![Term::FALSE; length + 1];
        reached[0] = Term::TRUE;
        let mut options = vec![Vec::new(); length];
        for (at, (guard, item)) in list.entries().enumerate() {
            let terms = &mut self.out.terms;
            for k in (0..=at).rev() {
                options[k].push((terms.and([guard, reached[k], !reached[k + 1]]), item.clone()));
                let arrives = terms.and([guard, reached[k]]);
                reached[k + 1] = terms.or([reached[k + 1], arrives]);
            }
        }
        let mut entries = Vec::new();
        for (options, &is_there) in options.into_iter().zip(&reached[1..]) {
            // Past the end any item will do, and one of the same type keeps the choice simple.
            let item = self.choose(options.into_iter().chain([(!is_there, filler.clone())]))?;
            self.admit_term(is_there)?;
            entries.push((is_there, item));
        }
        Ok(Arc::new(List::guarded(entries)))
    }

    /// Whether two lists have the same items in the same order.
    pub(in crate::ground) fn equal_lists(&mut self, a: &Arc<List>, b: &Arc<List>) -> Outcome<Term> {
        let (a, b) = (self.closed_up(a)?, self.closed_up(b)?);
        let shared = a.items.len().min(b.items.len());
        let extra = a.entries().nth(shared).or(b.entries().nth(shared));
        let mut each = Vec::from_iter(extra.map(|(is_there, _)| !is_there));
        if each == [Term::FALSE] {
            return Ok(Term::FALSE);
        }
        self.out.meter.spend(shared as u64)?;
        for ((has_a, a), (has_b, b)) in a.entries().zip(b.entries()) {
            let equal = self.equal(a, b)?;
            let terms = &mut self.out.terms;
            each.extend([terms.iff(has_a, has_b), terms.or([!has_a, !has_b, equal])]);
        }
        Ok(self.out.terms.and(each))
    }
}

fn by_position(e: &mut Evaluator<'_>, a: Arguments<'_>, keep: Operator) -> Outcome<Value> {
    let list = e.members(&a[0])?;
    if let (&Value::Number(count), []) = (&a[1], &list.guards[..]) {
        let (taken, skipped) =
            list.items.split_at(count.clamp(0, list.items.len() as i64) as usize);
        return Ok(List::of(if keep == Operator::Less { taken } else { skipped }.to_vec()).into());
    }
    let mut entries = Vec::new();
    for (position, (guard, item)) in positions(e, &list)?.iter().zip(list.entries()) {
        let kept = e.operate(keep, position, &a[1]).and_then(|kept| e.truth(&kept))?;
        entries.push((e.out.terms.both(guard, kept), item.clone()));
    }
    Ok(List::guarded(entries).into())
}

fn before(e: &mut Evaluator<'_>, a: Arguments<'_>) -> Outcome<Value> {
    let (mut entries, mut not_yet) = (Vec::new(), Term::TRUE);
    for (guard, item) in e.members(&a[1])?.entries() {
        let is_it = e.equal(&a[0], item).map(|equal| e.out.terms.both(guard, equal))?;
        not_yet = e.out.terms.both(not_yet, !is_it);
        if not_yet == Term::FALSE {
            break;
        }
        entries.push((e.out.terms.both(guard, not_yet), item.clone()));
    }
    Ok(List::guarded(entries).into())
}

fn sorted(e: &mut Evaluator<'_>, a: Arguments<'_>) -> Outcome<Value> {
    if let [Value::List(list)] = a
        && list.items.iter().any(|item| matches!(item, Value::Amount(_)))
    {
        return sorted_unknowns(e, list);
    }
    let mut keyed = Vec::new();
    for entry in e.members(&a[0])?.entries() {
        let key = if let Some(layer) = a.get(1) {
            e.index(layer, entry.1)?.datum()
        } else {
            entry.1.datum()
        };
        keyed.push((key?, owned(entry)));
    }
    keyed.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(List::guarded(keyed.into_iter().map(|(_, entry)| entry)).into())
}

/// The k-th least is above each number that fewer than k items reach down to.
fn sorted_unknowns(e: &mut Evaluator<'_>, list: &List) -> Outcome<Value> {
    let numbers =
        list.sure()?.iter().map(|item| item.term().ok_or_else(|| item.is_not("a number")));
    let numbers: Vec<Term> = numbers.collect::<Outcome<_>>()?;
    let bounds = numbers.iter().map(|&number| e.out.terms.bounds(number));
    let (low, high) = bounds.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
    e.out.meter.list((high.abs_diff(low) as usize).saturating_mul(numbers.len()))?;
    let mut ranks = vec![vec![Term::constant(low)]; numbers.len()];
    for level in low..high {
        let terms = &mut e.out.terms;
        let reaching: Vec<Term> =
            numbers.iter().map(|&number| terms.within(number, low, level)).collect();
        let reaching = terms.count(reaching);
        (0..)
            .zip(&mut ranks)
            .for_each(|(earlier, rank)| rank.push(terms.within(reaching, 0, earlier)));
    }
    let ranks: Vec<Term> = ranks.into_iter().map(|rank| e.out.terms.count(rank)).collect();
    ranks.into_iter().map(|rank| e.amount(rank)).collect::<Outcome<Vec<_>>>().map(Value::list)
}

/// For each value but `none`, the conditions under which an item is in the list and has it.
pub(super) fn occurrences(
    e: &mut Evaluator<'_>,
    list: &List,
) -> Outcome<BTreeMap<Datum, Vec<Term>>> {
    let mut found: BTreeMap<Datum, Vec<Term>> = BTreeMap::new();
    let mut pending: Vec<(Term, Value)> = list.entries().rev().map(owned).collect();
    while let Some((guard, item)) = pending.pop() {
        match (e.cases(&item)?, item) {
            (Some(cases), _) => pending.extend(
                cases.into_iter().map(|(when, case)| (e.out.terms.both(guard, when), case)),
            ),
            (None, Value::None | Value::Hidden) => {}
            _ if guard == Term::FALSE => {}
            (None, item) => found.entry(item.datum()?).or_default().push(guard),
        }
    }
    Ok(found)
}

fn values(e: &mut Evaluator<'_>, a: Arguments<'_>) -> Outcome<Value> {
    let found = e.items(&a[0]).and_then(|list| occurrences(e, &list))?;
    Ok(List::guarded(
        found.into_iter().map(|(value, ways)| (e.out.terms.or(ways), (&value).into())),
    )
    .into())
}

fn steps(e: &mut Evaluator<'_>, a: Arguments<'_>) -> Outcome<Value> {
    let (list, count) = (e.members(&a[0])?, a.get(1).map_or(Ok(2), |count| length(count, 1))?);
    let list = e.closed_up(&list)?;
    let windows = list.items.windows(count);
    e.out.meter.list(windows.len() * count)?;
    let has_last = list.entries().skip(count - 1).map(|(is_there, _)| is_there);
    Ok(List::guarded(has_last.zip(windows.map(|window| Value::list(window.to_vec())))).into())
}

fn pairs(e: &mut Evaluator<'_>, a: Arguments<'_>) -> Outcome<Value> {
    let list = e.members(&a[0])?;
    e.out.meter.list(list.items.len() * list.items.len())?;
    let pairs = list
        .entries()
        .enumerate()
        .flat_map(|(at, one)| list.entries().skip(at + 1).map(move |other| (one, other)));
    Ok(List::guarded(pairs.map(|(one, other)| {
        (e.out.terms.both(one.0, other.0), Value::list([one.1.clone(), other.1.clone()]))
    }))
    .into())
}

fn zip(e: &mut Evaluator<'_>, a: Arguments<'_>) -> Outcome<Value> {
    let (one, other) = (e.members(&a[0])?, e.members(&a[1])?);
    let (one, other) = (e.closed_up(&one)?, e.closed_up(&other)?);
    let both = one.entries().zip(other.entries()).map(|((has_a, a), (has_b, b))| {
        (e.out.terms.both(has_a, has_b), Value::list([a.clone(), b.clone()]))
    });
    Ok(List::guarded(both).into())
}

fn numbered(e: &mut Evaluator<'_>, a: Arguments<'_>) -> Outcome<Value> {
    let list = e.members(&a[0])?;
    if list.guards.is_empty() {
        let pair =
            |(number, item): (i64, &Value)| Value::list([Value::Number(number), item.clone()]);
        return Ok(Value::list((1..).zip(&list.items).map(pair)));
    }
    let mut entries = Vec::new();
    for (earlier, (guard, item)) in positions(e, &list)?.iter().zip(list.entries()) {
        entries.push((
            guard,
            Value::list([e.operate(Operator::Add, earlier, &Value::Number(1))?, item.clone()]),
        ));
    }
    Ok(List::guarded(entries).into())
}
