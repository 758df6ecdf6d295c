//! Sums, extremes and all-different.

use cluework_engine::model::Var;

use super::lists::occurrences;
use super::{Arguments, Builtin};
use crate::ground::lower::MAX_CANDIDATES;
use crate::ground::term::{Node, Term};
use crate::ground::value::{List, Value};
use crate::ground::{Evaluator, Outcome};

pub(super) static ALL: &[Builtin] = &[
    Builtin::any("sum(list)", sum),
    Builtin::any("product(list)", product),
    Builtin::any("max(list, …)", |e, a| extreme(e, a, 1)),
    Builtin::any("min(list, …)", |e, a| extreme(e, a, -1)),
    Builtin::any("abs(number)", abs),
    Builtin::any("distinct(list)", distinct),
    Builtin::any("same(list)", same),
];

/// For each item, whether it is there and is a number, and that number.
fn numbers(e: &mut Evaluator<'_>, list: &List) -> Outcome<Vec<(Term, Term)>> {
    e.out.meter.spend(list.items.len() as u64)?;
    let mut numbers = Vec::with_capacity(list.items.len());
    for (guard, item) in list.entries() {
        let (present, number) = e.numeric(item)?;
        numbers.push((e.out.terms.both(guard, present), number));
    }
    Ok(numbers)
}

fn sum(e: &mut Evaluator<'_>, a: Arguments<'_>) -> Outcome<Value> {
    if let Value::Group(group) = &a[0]
        && let Some(total) = e.group_total(group, false)?
    {
        return e.amount(total);
    }
    let numbers = e.items(&a[0]).and_then(|list| numbers(e, &list))?;
    let terms = &mut e.out.terms;
    let weighted = |(present, number): (Term, Term)| match number.as_constant() {
        Some(weight) => (present, weight),
        None => (terms.either(present, number, Term::constant(0)), 1),
    };
    let addends: Vec<_> = numbers.into_iter().map(weighted).collect();
    let total = terms.sum(addends);
    e.amount(total)
}

fn product(e: &mut Evaluator<'_>, a: Arguments<'_>) -> Outcome<Value> {
    let numbers = e.items(&a[0]).and_then(|list| numbers(e, &list))?;
    let terms = &mut e.out.terms;
    let factor = |(present, number)| terms.either(present, number, Term::constant(1));
    let factors: Vec<_> = numbers.into_iter().map(factor).collect();
    let total = terms.product(factors);
    e.amount(total)
}

/// The greatest number, or with a `sign` of -1 the least.
fn extreme(e: &mut Evaluator<'_>, a: Arguments<'_>, sign: i64) -> Outcome<Value> {
    let list = if let [list] = a { e.items(list)? } else { List::of(a.to_vec()).into() };
    let known = |item: &Value| if let Value::Number(number) = *item { Some(number) } else { None };
    if list.guards.is_empty() && list.items.iter().all(|item| known(item).is_some()) {
        e.out.meter.spend(list.items.len() as u64)?;
        let numbers = list.items.iter().filter_map(known);
        return Ok(
            if sign > 0 { numbers.max() } else { numbers.min() }.map_or(Value::None, Value::Number)
        );
    }
    let mut numbers = numbers(e, &list)?;
    let terms = &mut e.out.terms;
    numbers.retain(|&(present, _)| present != Term::FALSE);
    numbers.iter_mut().for_each(|(_, number)| *number = terms.sum([(*number, sign)]));
    let Some(floor) = numbers.iter().map(|&(_, number)| terms.bounds(number).0).min() else {
        return Ok(Value::None);
    };
    let entrants = numbers
        .iter()
        .map(|&(present, number)| terms.either(present, number, Term::constant(floor)))
        .collect();
    let greatest = terms.max(entrants);
    let (present, extreme) =
        (terms.or(numbers.iter().map(|number| number.0)), terms.sum([(greatest, sign)]));
    e.optional(present, extreme)
}

fn abs(e: &mut Evaluator<'_>, a: Arguments<'_>) -> Outcome<Value> {
    let (present, number) = e.numeric(&a[0])?;
    let terms = &mut e.out.terms;
    let negated = terms.sum([(number, -1)]);
    let size = terms.max(vec![number, negated, Term::constant(0)]);
    e.optional(present, size)
}

/// "At most one of each value", and "exactly one" where there are as many items as values.
fn distinct(e: &mut Evaluator<'_>, a: Arguments<'_>) -> Outcome<Value> {
    let list = e.items(&a[0])?;
    if let Some(vars) = alike_vars(e, &list) {
        e.counted.push(list.spans);
        return Ok(Value::Condition(e.out.terms.intern(Node::Distinct(vars.into()))));
    }
    let span = |item: &Value| {
        item.term().map(|term| e.out.terms.bounds(term)).map(|(low, high)| high.saturating_sub(low))
    };
    let candidates =
        list.items.iter().try_fold(0_i64, |total, item| Some(total.saturating_add(span(item)?)));
    if list.guards.is_empty() && candidates.is_some_and(|candidates| candidates > MAX_CANDIDATES) {
        let vars = list
            .items
            .iter()
            .filter_map(Value::term)
            .map(|term| e.out.var(term))
            .collect::<Outcome<Vec<Var>>>()?;
        return Ok(Value::Condition(e.out.terms.intern(Node::Distinct(vars.into()))));
    }
    let found = occurrences(e, &list)?;
    let may_be_none = |item: &Value| match item {
        Value::Cases(cases) => cases.iter().any(|case| matches!(case.1, Value::None)),
        _ => matches!(item, Value::None | Value::Hidden),
    };
    let sure =
        list.entries().filter(|(guard, item)| *guard == Term::TRUE && !may_be_none(item)).count();
    if sure > found.len() {
        return Ok(Value::Flag(false));
    }
    let all_occur = sure == found.len();
    e.counted.push(list.spans);
    Ok(Value::condition(e.out.terms.once_each(found.into_values(), all_occur)))
}

/// The items but `none` as sorted variables, in the usual case: there are several, they are
/// different and open, their ranges start alike, and there are values enough.
fn alike_vars(e: &Evaluator<'_>, list: &List) -> Option<Vec<Var>> {
    let mut vars = Vec::with_capacity(list.items.len());
    for item in list.sure().ok()?.iter().filter(|item| !matches!(item, Value::None)) {
        let Value::Amount(term) = item else { return None };
        vars.push(term.as_var()?);
    }
    vars.sort_unstable();
    let ranges = vars.iter().map(|&var| e.out.terms.range(var).into_inner());
    let (first, last) = ranges.clone().max_by_key(|&(_, high)| high)?;
    let is_usual = (2..=(first..=last).size_hint().0).contains(&vars.len())
        && vars.is_sorted_by(|a, b| a < b)
        && ranges.clone().all(|(low, high)| low == first && low < high);
    is_usual.then_some(vars)
}

fn same(e: &mut Evaluator<'_>, a: Arguments<'_>) -> Outcome<Value> {
    let list = e.items(&a[0])?;
    let entries: Vec<(Term, &Value)> = list.entries().collect();
    let mut laws = Vec::new();
    for (at, &(guard, item)) in entries.iter().enumerate() {
        // Each is compared with those after it, up to the first that is sure to be there.
        for &(other_guard, other) in &entries[at + 1..] {
            e.out.meter.spend(1)?;
            let equal = e.equal(item, other)?;
            laws.push(e.out.terms.or([!guard, !other_guard, equal]));
            if other_guard == Term::TRUE {
                break;
            }
        }
    }
    Ok(Value::condition(e.out.terms.and(laws)))
}
