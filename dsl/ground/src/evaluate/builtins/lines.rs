//! Patterns along a line, which become automata that accept exactly the lines that match.

use std::collections::BTreeSet;
use std::sync::Arc;

use cluework_engine::constraints::{Automaton, Transition};
use cluework_engine::model::Var;
use cluework_language::{Datum, Span};

use super::Arguments;
use crate::IndexSet;
use crate::evaluate::template::Template;
use crate::term::Term;
use crate::value::Value;
use crate::{Evaluator, Outcome, fault};

/// The most states of an automaton.
const MAX_STATES: usize = 200_000;

/// One place of a line: its variable, and what each code of it is read as. `None` is an item that
/// is not in the list.
type Reading = (Var, Vec<(i32, Option<Datum>)>);

/// The reading of each entry of a list.
fn read(
    evaluator: &mut Evaluator<'_>,
    entries: impl Iterator<Item = (Term, Value)>,
) -> Outcome<Vec<Reading>> {
    let mut line = Vec::new();
    for (guard, item) in entries {
        // Each item is wrapped in a list, to tell an item that is `none` from one that is not
        // there.
        let item =
            evaluator.for_each_case(&item, &mut |_, case| Ok(Value::list([case.clone()])))?;
        let item = evaluator.choose([(guard, item), (!guard, Value::None)])?;
        let mut vars = Vec::new();
        let unwrap =
            |value: &Datum| if let Datum::List(one) = value { one.first().cloned() } else { None };
        line.push(match evaluator.template(&item, &mut vars)? {
            Template::Known(value) => (Var::ONE, vec![(1, unwrap(&value))]),
            Template::Hole(_, low, values) => {
                (vars[0], (low..).zip(values.iter().map(unwrap)).collect())
            }
            Template::List(_) => {
                return Err(fault("a machine reads single values, not lists of unknowns"));
            }
        });
    }

    Ok(line)
}

/// The states that can follow a state on reading an item.
type Next<'f> = dyn FnMut(&mut Evaluator<'_>, &Datum, &Datum) -> Outcome<Vec<Datum>> + 'f;
/// Whether a line may end in a state.
type Accept<'f> = dyn FnMut(&mut Evaluator<'_>, &Datum) -> Outcome<bool> + 'f;

/// Builds the automaton of the states that a line can reach, breadth first. If a code means the
/// same at every place, the places share their states. Otherwise each has states of its own.
fn automaton(
    evaluator: &mut Evaluator<'_>,
    line: &[Reading],
    start: Datum,
    next: &mut Next<'_>,
    accept: &mut Accept<'_>,
) -> Outcome<Automaton> {
    let meanings: BTreeSet<&(i32, Option<Datum>)> =
        line.iter().flat_map(|reading| &reading.1).collect();
    let is_uniform = meanings.iter().zip(meanings.iter().skip(1)).all(|(a, b)| a.0 != b.0);
    let mut states = IndexSet::from_iter([(0, start)]);
    let mut transitions = Vec::new();
    let mut frontier = 0..1;

    for (position, (_, own)) in line.iter().enumerate() {
        let codes: Vec<&(i32, Option<Datum>)> =
            if is_uniform { meanings.iter().copied().collect() } else { own.iter().collect() };
        for (from, (value, item)) in
            frontier.clone().flat_map(|from| codes.iter().map(move |&code| (from, code)))
        {
            let state = states[from].1.clone();
            let targets =
                if let Some(item) = item { next(evaluator, &state, item)? } else { vec![state] };
            evaluator.lowering.meter.grow(1 + targets.len())?;
            for target in targets {
                let to = states.insert_full((if is_uniform { 0 } else { position + 1 }, target)).0;
                transitions.push(Transition { from, value: *value, to });
            }
            if states.len() > MAX_STATES {
                return Err(fault(format!("this machine has more than {MAX_STATES} states")));
            }
        }
        frontier = frontier.end..states.len();
    }

    let may_end = |position: usize| is_uniform || position == line.len();
    let accepting =
        states.iter().map(|(position, state)| Ok(may_end(*position) && accept(evaluator, state)?));
    Ok(Automaton {
        vars: line.iter().map(|reading| reading.0).collect(),
        transitions,
        accepting: accepting.collect::<Outcome<_>>()?,
    })
}

/// `machine(list, start, next, accept, …)`. Any further arguments are passed on to both functions.
pub(super) fn machine(
    evaluator: &mut Evaluator<'_>,
    arguments: Arguments<'_>,
    span: Span,
) -> Outcome<Value> {
    let list = evaluator.items(&arguments[0])?;
    let line = read(evaluator, list.entries().map(|(guard, item)| (guard, item.clone())))?;
    let start = arguments[1].datum()?;

    let call = |evaluator: &mut Evaluator<'_>, function: &Value, first: &[&Datum]| {
        let first = first.iter().map(|&datum| Value::from(datum));
        let all: Vec<Value> = first.chain(arguments[4..].iter().cloned()).collect();
        evaluator.apply(function, &all, span)?.datum()
    };
    let mut next = |evaluator: &mut Evaluator<'_>, state: &Datum, item: &Datum| {
        Ok(match call(evaluator, &arguments[2], &[state, item])? {
            Datum::None => Vec::new(),
            target => vec![target],
        })
    };
    let mut accept = |evaluator: &mut Evaluator<'_>, state: &Datum| {
        Ok(call(evaluator, &arguments[3], &[state])?.is_yes())
    };

    let automaton = automaton(evaluator, &line, start, &mut next, &mut accept)?;
    Ok(evaluator.one_sided(Arc::new(automaton), span))
}

/// One symbol of the shortest line that has some runs.
#[derive(Clone, Copy)]
struct Symbol {
    flag: bool,
    may_repeat: bool,
    /// For a gap, whether any further runs may stand in it.
    is_free: bool,
}

/// The blanks before, between or after runs.
const GAP: Symbol = Symbol { flag: false, may_repeat: true, is_free: false };

/// The shortest line with these runs, and a gap at each end. A run of hidden length is one symbol
/// that may repeat. `None` means that a known run does not fit a line of `room` places.
fn run_pattern(
    evaluator: &Evaluator<'_>,
    lengths: &[Value],
    room: usize,
) -> Outcome<Option<Vec<Symbol>>> {
    let mut pattern = vec![GAP];
    for length in lengths {
        match *length {
            Value::Number(0) => continue,
            Value::Word(ref word) if word.as_str() == "*" => {
                pattern.pop();
                pattern.push(Symbol { is_free: true, ..GAP });
                continue;
            }
            Value::Number(length) if length > 0 && length as usize + pattern.len() <= room + 1 => {
                let filled = Symbol { flag: true, may_repeat: false, ..GAP };
                pattern.extend(std::iter::repeat_n(filled, length as usize));
            }
            Value::Number(_) => return Ok(None),
            _ if evaluator.is_hidden_clue(length) => pattern.push(Symbol { flag: true, ..GAP }),
            _ => return Err(length.is_not("a known length, a `?` or \"*\"")),
        }
        pattern.push(GAP);
    }

    Ok(Some(pattern))
}

/// `has_runs(flags, lengths)`. The state is the position of the last flag read in the
/// [`run_pattern`]. Within a further run of a free gap, it is that gap's plus the pattern's length.
pub(super) fn has_runs(
    evaluator: &mut Evaluator<'_>,
    arguments: Arguments<'_>,
    span: Span,
) -> Outcome<Value> {
    let mut flags = Vec::new();
    for (guard, item) in evaluator.items(&arguments[0])?.entries() {
        flags.push((guard, Value::condition(evaluator.truth(item)?)));
    }
    let line = read(evaluator, flags.into_iter())?;

    let lengths = evaluator.items(&arguments[1])?;
    let Some(pattern) = run_pattern(evaluator, lengths.sure()?, line.len())? else {
        return Ok(Value::Flag(false));
    };

    let position = |state: &Datum| state.number().unwrap_or(0) as usize;
    let state_at = |position: usize| Datum::Number(position as i64);
    let mut next = |_: &mut Evaluator<'_>, state: &Datum, flag: &Datum| {
        let at = position(state);
        if let Some(gap) = at.checked_sub(pattern.len()) {
            return Ok([if flag.is_yes() { at } else { gap }].map(state_at).into_iter().collect());
        }
        let further = (pattern[at].is_free && flag.is_yes()).then_some(at + pattern.len());
        let nearest = if pattern[at].may_repeat { at } else { at + 1 };
        let targets =
            (nearest..pattern.len().min(at + 2)).filter(|&to| pattern[to].flag == flag.is_yes());
        Ok(targets.chain(further).map(state_at).collect())
    };
    // The last gap may be left out.
    let mut accept = |_: &mut Evaluator<'_>, state: &Datum| {
        Ok(position(state) % pattern.len() + 2 >= pattern.len())
    };

    let automaton = automaton(evaluator, &line, Datum::Number(0), &mut next, &mut accept)?;
    Ok(evaluator.one_sided(Arc::new(automaton), span))
}
