//! The operators, on values known and unknown.
//!
//! An operator on a layer works at each of its places. Arithmetic on `none` gives `none`, and no
//! ordering holds of it.
use std::sync::Arc;

use cluework_engine::geometry::{Offset, PlaceKind};
use cluework_language::syntax::Operator;

use super::Evaluator;
use crate::term::Term;
use crate::value::{Field, Group, List, Tag, Value};
use crate::{Outcome, fault};

impl Evaluator<'_> {
    /// `not value`. For a layer or a sample of one, it negates each item.
    pub(super) fn not(&mut self, value: &Value) -> Outcome<Value> {
        match value {
            Value::Field(field) => self.map_field(field, |this, _, value| this.not(value)),
            Value::List(list) if list.is_sample => {
                let items = list.items.iter().map(|item| self.not(item)).collect::<Outcome<_>>()?;
                Ok(List { items, ..List::clone(list) }.into())
            }
            Value::Group(group) if let Some(sample) = &group.sample => {
                let sample = Some(self.not(&Value::Field(sample.clone()))?.field()?.clone());
                Ok(Value::Group(Arc::new(Group { sample, ..**group })))
            }
            _ => Ok(Value::condition(!self.truth(value)?)),
        }
    }

    fn map_field(
        &mut self,
        field: &Field,
        mut map: impl FnMut(&mut Self, usize, &Value) -> Outcome<Value>,
    ) -> Outcome<Value> {
        self.lowering.meter.spend(field.values.len() as u64)?;
        let mapped =
            self.field(field.kind, field.over, |this, at, _| map(this, at, &field.values[at]));
        mapped.map(Value::from)
    }

    /// The word for the places of a layer.
    fn kind_of(&self, field: &Field) -> &str {
        match field.kind {
            PlaceKind::Defined => &self.program.places[field.over].name.text,
            kind => kind.name(),
        }
    }

    /// Applies a binary operator to two values.
    pub(crate) fn operate(&mut self, operator: Operator, a: &Value, b: &Value) -> Outcome<Value> {
        use Operator::*;
        match (operator, a, b) {
            (In, ..) => self.is_in(a, b),
            (Range, ..) => self.range(a, b),

            (_, Value::Field(x), Value::Field(y)) if (x.kind, x.over) != (y.kind, y.over) => {
                Err(fault(format!(
                    "one layer has a value for each {}, the other for each {}",
                    self.kind_of(x),
                    self.kind_of(y)
                )))
            }
            (_, Value::Field(x), Value::Field(y)) => {
                self.map_field(x, |this, at, a| this.operate(operator, a, &y.values[at]))
            }
            (_, Value::Field(x), _) => self.map_field(x, |this, _, a| this.operate(operator, a, b)),
            (_, _, Value::Field(y)) => self.map_field(y, |this, _, b| this.operate(operator, a, b)),

            (And | Or | Implies, ..) => {
                let a = self.truth(a)?;
                let b = self.truth(b)?;
                Ok(Value::condition(self.connect(operator, a, b)))
            }
            (Equal | Unequal | Less | AtMost | Greater | AtLeast, ..) => {
                self.compare(operator, a, b).map(Value::condition)
            }
            _ => self.arithmetic(operator, a, b),
        }
    }

    /// `and`, `or` or `implies`.
    #[inline]
    fn connect(&mut self, operator: Operator, a: Term, b: Term) -> Term {
        match operator {
            Operator::And => self.lowering.terms.both(a, b),
            Operator::Or => !self.lowering.terms.both(!a, !b),
            _ => !self.lowering.terms.both(a, !b),
        }
    }

    /// A comparison of values that are not layers.
    #[inline]
    pub(super) fn compare(&mut self, operator: Operator, a: &Value, b: &Value) -> Outcome<Term> {
        match operator {
            Operator::Equal => self.equal(a, b),
            Operator::Unequal => self.equal(a, b).map(|equal| !equal),
            Operator::Less => self.ordered(a, b, true),
            Operator::AtMost => self.ordered(a, b, false),
            Operator::Greater => self.ordered(b, a, true),
            _ => self.ordered(b, a, false),
        }
    }

    /// The condition that two values are equal.
    pub(crate) fn equal(&mut self, a: &Value, b: &Value) -> Outcome<Term> {
        let known = |same: bool| Ok(same.into());
        match (a, b) {
            (Value::Number(a), Value::Number(b)) => known(a == b),
            (Value::Place(a), Value::Place(b)) => known(a == b),
            (Value::Word(a), Value::Word(b)) => known(a == b),
            (Value::Step(a), Value::Step(b)) => known(a == b),
            (Value::None, Value::None) => known(true),
            (&Value::Number(n), &Value::Amount(term))
            | (&Value::Amount(term), &Value::Number(n)) => {
                Ok(self.lowering.terms.within(term, n, n))
            }
            (Value::Group(a), Value::Group(b))
                if a.graph == b.graph && a.sample.is_none() && b.sample.is_none() =>
            {
                self.same_group(a, b)
            }
            (Value::Cases(a), Value::Cases(b)) if let Some(same) = self.same_piece(a, b) => {
                Ok(same)
            }
            (Value::Cases(_), _) => self.where_cases(a, |this, a| this.equal(a, b)),
            (_, Value::Cases(_)) => self.where_cases(b, |this, b| this.equal(a, b)),
            (Value::None | Value::Hidden, _) | (_, Value::None | Value::Hidden) => known(false),
            (Value::List(a), Value::List(b)) if a.unit.is_some() && b.unit.is_some() => {
                known(a.unit == b.unit)
            }
            (Value::List(a), Value::List(b))
                if let (Tag::Piece { layer, .. }, Tag::Piece { layer: other, .. }) =
                    (a.tag, b.tag)
                    && layer == other =>
            {
                known(a.tag == b.tag)
            }
            (Value::List(a), Value::List(b)) => self.equal_lists(a, b),
            _ if a.term().is_none() || b.term().is_none() => {
                Err(fault(format!("{} cannot be compared with {}", a.describe(), b.describe())))
            }
            _ => {
                let x = self.numeric(a)?.1;
                let y = self.numeric(b)?.1;
                Ok(if a.is_flag() && b.is_flag() {
                    self.lowering.terms.iff(x, y)
                } else {
                    self.lowering.terms.equal(x, y)
                })
            }
        }
    }

    /// The condition that `a <= b`, or with `strictly` that `a < b`.
    fn ordered(&mut self, a: &Value, b: &Value, strictly: bool) -> Outcome<Term> {
        let known =
            |order: std::cmp::Ordering| Ok((order.is_lt() || (order.is_eq() && !strictly)).into());
        match (a, b) {
            (Value::Number(a), Value::Number(b)) => known(a.cmp(b)),
            (Value::Place(a), Value::Place(b)) => known(a.cmp(b)),
            (Value::Word(a), Value::Word(b)) => known(a.cmp(b)),
            (Value::Cases(_), _) => self.where_cases(a, |this, a| this.ordered(a, b, strictly)),
            (_, Value::Cases(_)) => self.where_cases(b, |this, b| this.ordered(a, b, strictly)),
            (Value::None | Value::Hidden, _) | (_, Value::None | Value::Hidden) => Ok(Term::FALSE),
            _ => {
                let a = self.numeric(a)?.1;
                let b = self.numeric(b)?.1;
                Ok(if strictly {
                    !self.lowering.terms.at_most(b, a)
                } else {
                    self.lowering.terms.at_most(a, b)
                })
            }
        }
    }

    fn arithmetic(&mut self, operator: Operator, a: &Value, b: &Value) -> Outcome<Value> {
        let is_spatial =
            |value: &Value| matches!(value, Value::Place(_) | Value::Step(_) | Value::List(_));
        let may_be_spatial = |value: &Value| match value {
            Value::Cases(cases) => cases.iter().any(|case| is_spatial(&case.1)),
            _ => is_spatial(value),
        };
        if is_spatial(a) && is_spatial(b) {
            return self.spatial(operator, a, b);
        }

        if may_be_spatial(a) || may_be_spatial(b) {
            return self.for_each_case(a, &mut |this, a| {
                this.for_each_case(b, &mut |this, b| this.spatial(operator, a, b))
            });
        }

        if matches!(a, Value::Hidden) || matches!(b, Value::Hidden) {
            return Ok(Value::Hidden);
        }
        let (has_a, a) = self.numeric(a)?;
        let (has_b, b) = self.numeric(b)?;
        let terms = &mut self.lowering.terms;
        let mut present = terms.both(has_a, has_b);
        let result = match operator {
            Operator::Add => terms.sum([(a, 1), (b, 1)]),
            Operator::Subtract => terms.minus(a, b),
            Operator::Multiply => terms.product([a, b]),
            _ => {
                let by_zero = terms.within(b, 0, 0);
                present = terms.both(present, !by_zero);
                let quotient = terms.quotient(a, b);
                let multiple = terms.product([quotient, b]);
                if operator == Operator::Divide { quotient } else { terms.minus(a, multiple) }
            }
        };

        self.optional(present, result)
    }

    /// Arithmetic on places, steps and lists.
    fn spatial(&mut self, operator: Operator, a: &Value, b: &Value) -> Outcome<Value> {
        let sign = if operator == Operator::Subtract { -1 } else { 1 };
        let scaled = |step: &Offset, by: i64| {
            (i64::from(step.down).saturating_mul(by), i64::from(step.right).saturating_mul(by))
        };
        match (operator, a, b) {
            (_, Value::None, _) | (_, _, Value::None) => Ok(Value::None),
            (Operator::Add, Value::List(a), Value::List(b)) => {
                self.lowering.meter.list(a.extent.1 + b.extent.1)?;
                let entries = a.entries().chain(b.entries());
                Ok(List::guarded(entries.map(|(guard, item)| (guard, item.clone()))).into())
            }
            (Operator::Add | Operator::Subtract, Value::Place(place), Value::Step(step)) => {
                let step = if sign < 0 { step.reversed() } else { *step };
                Ok(self.topology.step(*place, step).into())
            }
            (Operator::Add | Operator::Subtract, Value::Step(a), Value::Step(b)) => {
                let (down, right) = scaled(b, sign);
                Value::offset(i64::from(a.down) + down, i64::from(a.right) + right)
            }
            (Operator::Subtract, Value::Place(a), Value::Place(b)) => {
                let (down, right) = self.topology.difference(*b, *a);
                Value::offset(down, right)
            }
            (Operator::Multiply, Value::Step(by), Value::Number(n))
            | (Operator::Multiply, Value::Number(n), Value::Step(by)) => {
                let (down, right) = scaled(by, *n);
                Value::offset(down, right)
            }
            _ => Err(fault(format!(
                "this arithmetic does not work on {} and {}",
                a.describe(),
                b.describe()
            ))),
        }
    }
}
