//! How many items of a list mean yes.

use cluework_engine::model::Unit;

use super::{Body, Builtin, Places};
use crate::ground::term::Term;
use crate::ground::value::{Field, List, Value};
use crate::ground::{Evaluator, Outcome};
use crate::syntax::{Binding, Expr, ExprKind, Operator};

pub(super) static ALL: &[Builtin] = &[
    Builtin { usage: "count(list)", body: Body::Tally(Tally::Count) },
    Builtin { usage: "all(list)", body: Body::Tally(Tally::All) },
    Builtin { usage: "any(list)", body: Body::Tally(Tally::Any) },
    Builtin { usage: "no(list)", body: Body::Tally(Tally::No) },
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ground) enum Tally {
    Count,
    All,
    Any,
    No,
}

/// For each item that may be there and be what is sought, whether it is.
type Answers = smallvec::SmallVec<[Term; 32]>;

impl Tally {
    pub(super) fn of(self, e: &mut Evaluator<'_>, list: &Value) -> Outcome<Value> {
        if let (Value::Group(group), false) = (list, self == Self::All)
            && let Some(total) = e.group_total(group, true)?
        {
            return match self {
                Self::Count => e.amount(total),
                Self::Any => Ok(Value::condition(e.out.terms.within(total, 1, i64::MAX))),
                _ => Ok(Value::condition(!e.out.terms.within(total, 1, i64::MAX))),
            };
        }
        let (list, mut answers) = (e.items(list)?, Answers::new());
        e.out.meter.spend(list.items.len() as u64)?;
        for (guard, item) in list.entries() {
            let truth = if let Value::List(_) = item { Term::TRUE } else { e.truth(item)? };
            self.note(e, guard, truth, &mut answers);
        }
        Ok(self.conclude(e, &answers, list.spans))
    }

    /// The tally of an argument. Most are `layer in places`, which needs no list of its own.
    pub(in crate::ground) fn of_argument(
        self,
        e: &mut Evaluator<'_>,
        list: &Expr,
    ) -> Outcome<Value> {
        let sides = match &list.kind {
            ExprKind::Binary(Operator::In, sides) if list.memo.is_none() => sides,
            _ => return e.eval(list).and_then(|list| self.of(e, &list)),
        };
        if let Some(tally) = self.of_listed(e, sides) {
            return Ok(tally);
        }
        let (layer, among) = (e.eval(&sides[0])?, e.eval(&sides[1])?);
        if let (Value::Field(field), Value::List(places)) = (&layer, &among)
            && let answers = &mut Answers::new()
            && self.sample(e, field, places, answers).is_some()
        {
            e.out.meter.spend(2 * places.items.len() as u64)?;
            return Ok(self.conclude(e, answers, places.unit.or(places.spans)));
        }
        let sample = e.operate(Operator::In, &layer, &among);
        e.at(list.span, sample).and_then(|sample| self.of(e, &sample))
    }

    /// The tally of `layer in function(name)`, if all is plain. Any error is left to be met again.
    #[inline]
    fn of_listed(self, e: &mut Evaluator<'_>, [layer, among]: &[Expr; 2]) -> Option<Value> {
        let (ExprKind::Call(call), None) = (&among.kind, among.memo) else { return None };
        let Binding::Builtin(&Builtin { body: Body::Places(lister), .. }) = call.callee else {
            return None;
        };
        let Value::Field(field) = e.at_hand(layer)?.clone() else { return None };
        let of = e.at_hand(&call.arguments.first()?.value)?.clone();
        matches!(of, Value::Place(_) | Value::List(_)).then_some(())?;
        let (mut places, mut answers) = (Places::new(), Answers::new());
        lister(e, &of, &mut places).ok()?;
        for &place in &places {
            self.note(e, Term::TRUE, field.get(e.grid, place)?.plain_truth()?, &mut answers);
        }
        e.out.meter.spend(1 + 3 * places.len() as u64).ok()?;
        Some(self.conclude(e, &answers, None))
    }

    /// Notes a layer's answers at some places, unless one of them is not plain.
    #[inline]
    fn sample(
        self,
        e: &mut Evaluator<'_>,
        field: &Field,
        places: &List,
        answers: &mut Answers,
    ) -> Option<()> {
        for (guard, place) in places.entries() {
            let &Value::Place(place) = place else { return None };
            self.note(e, guard, field.get(e.grid, place)?.plain_truth()?, answers);
        }
        Some(())
    }

    #[inline]
    fn note(self, e: &mut Evaluator<'_>, guard: Term, truth: Term, answers: &mut Answers) {
        let answer = e.out.terms.both(guard, if self == Self::All { !truth } else { truth });
        if answer != Term::FALSE {
            answers.push(answer);
        }
    }

    #[inline]
    fn conclude(self, e: &mut Evaluator<'_>, answers: &[Term], spans: Option<Unit>) -> Value {
        let found = answers.iter().copied();
        match self {
            Self::Count if found.clone().all(|answer| answer == Term::TRUE) => {
                Value::Number(answers.len() as i64)
            }
            Self::Count => {
                e.counted.push(spans);
                Value::Amount(e.out.terms.count(found))
            }
            Self::Any => Value::condition(e.out.terms.or(found)),
            Self::All | Self::No => Value::condition(!e.out.terms.or(found)),
        }
    }
}
