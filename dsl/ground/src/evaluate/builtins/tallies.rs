//! How many items of a list mean yes.

use cluework_engine::model::Unit;
use cluework_language::syntax::{Expr, ExprKind, Operator};

use crate::term::Term;
use crate::value::{Field, List, Tag, Value};
use crate::{Evaluator, Outcome};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tally {
    Count,
    All,
    Any,
    No,
}

/// The conditions that a tally counts: that an item is there and means yes or, for `all`, means no.
type Answers = smallvec::SmallVec<[Term; 32]>;

impl Tally {
    /// The tally of a value.
    pub(super) fn of(self, evaluator: &mut Evaluator<'_>, list: &Value) -> Outcome<Value> {
        if let Value::Group(group) = list
            && self != Self::All
            && let Some(total) = evaluator.group_total(group, true)?
        {
            return match self {
                Self::Count => evaluator.amount(total),
                Self::Any => {
                    Ok(Value::condition(evaluator.lowering.terms.within(total, 1, i64::MAX)))
                }
                _ => Ok(Value::condition(!evaluator.lowering.terms.within(total, 1, i64::MAX))),
            };
        }

        // The size of a listed piece is one of a few known numbers, and no count of its cells.
        let is_listed = |(_, case): &(Term, Value)| match case {
            Value::List(cells) => matches!(cells.tag, Tag::Piece { .. }) && cells.guards.is_empty(),
            _ => false,
        };
        if let (Self::Count, Value::Cases(cases)) = (self, list)
            && cases.iter().all(is_listed)
        {
            return evaluator
                .for_each_case(list, &mut |evaluator, piece| self.of(evaluator, piece));
        }

        let list = if self == Self::All {
            evaluator.items(list)?
        } else {
            evaluator.items_but_blanks(list)?
        };
        let mut answers = Answers::new();
        evaluator.lowering.meter.spend(list.items.len() as u64)?;
        for (guard, item) in list.entries() {
            self.add_item(evaluator, guard, item, &mut answers)?;
        }
        Ok(self.conclude(evaluator, &answers, list.spans))
    }

    #[inline]
    fn add_item(
        self,
        evaluator: &mut Evaluator<'_>,
        guard: Term,
        item: &Value,
        answers: &mut Answers,
    ) -> Outcome<()> {
        let is_list = matches!(item, Value::List(_) | Value::Group(_));
        let truth = if is_list { Term::TRUE } else { evaluator.truth(item)? };
        self.add_answer(evaluator, guard, truth, answers);
        Ok(())
    }

    /// The tally of an argument. Most are `layer in places` or a `for`, which need no list made.
    pub(crate) fn of_argument(self, evaluator: &mut Evaluator<'_>, list: &Expr) -> Outcome<Value> {
        let sides = match &list.kind {
            ExprKind::Binary(Operator::In, sides) if list.memo.is_none() => sides,
            ExprKind::Gather(binders, item) if evaluator.may_reuse(list).is_none() => {
                let mut answers = Answers::new();
                evaluator.each(binders, &mut |evaluator, guard| {
                    let item = evaluator.eval(item)?;
                    self.add_item(evaluator, guard, &item, &mut answers)?;
                    evaluator.lowering.meter.allow_list(answers.len()).map(|()| true)
                })?;
                return Ok(self.conclude(evaluator, &answers, evaluator.spanned_by(binders)));
            }
            _ => return evaluator.eval(list).and_then(|list| self.of(evaluator, &list)),
        };
        let layer = evaluator.eval(&sides[0])?;
        let among = evaluator.eval(&sides[1])?;
        if let (Value::Field(field), Value::List(places)) = (&layer, &among)
            && let answers = &mut Answers::new()
            && self.sample(evaluator, field, places, answers).is_some()
        {
            evaluator.lowering.meter.spend(2 * places.items.len() as u64)?;
            return Ok(self.conclude(evaluator, answers, places.unit.or(places.spans)));
        }
        let sample = evaluator.operate(Operator::In, &layer, &among);
        evaluator.at(list.span, sample).and_then(|sample| self.of(evaluator, &sample))
    }

    /// Adds a layer's answers at some places. `None` means that one of them needs the general path.
    #[inline]
    fn sample(
        self,
        evaluator: &mut Evaluator<'_>,
        field: &Field,
        places: &List,
        answers: &mut Answers,
    ) -> Option<()> {
        for (guard, place) in places.entries() {
            let &Value::Place(place) = place else { return None };
            self.add_answer(
                evaluator,
                guard,
                field.get(evaluator.grid, place)?.plain_truth()?,
                answers,
            );
        }
        Some(())
    }

    /// Adds the answer of one item, unless that can never count.
    #[inline]
    fn add_answer(
        self,
        evaluator: &mut Evaluator<'_>,
        guard: Term,
        truth: Term,
        answers: &mut Answers,
    ) {
        let answer =
            evaluator.lowering.terms.both(guard, if self == Self::All { !truth } else { truth });
        if answer != Term::FALSE {
            answers.push(answer);
        }
    }

    /// The tally of the answers. `spans` is the unit that they cover, if any.
    #[inline]
    fn conclude(
        self,
        evaluator: &mut Evaluator<'_>,
        answers: &[Term],
        spans: Option<Unit>,
    ) -> Value {
        let found = answers.iter().copied();
        match self {
            Self::Count if found.clone().all(|answer| answer == Term::TRUE) => {
                Value::Number(answers.len() as i64)
            }
            Self::Count => {
                evaluator.counted.push(spans);
                Value::Amount(evaluator.lowering.terms.count(found))
            }
            Self::Any => Value::condition(evaluator.lowering.terms.or(found)),
            Self::All | Self::No => Value::condition(!evaluator.lowering.terms.or(found)),
        }
    }
}
