//! A fast path for conditions and known numbers, which makes no [`Value`] of each part.
//!
//! It gives what [`Evaluator::eval`] would, and leaves to that whatever it does not handle.

use cluework_language::syntax::{Binding, Expr, ExprKind, Operator};

use super::{Evaluator, builtins};
use crate::Outcome;
use crate::term::{MAX_MAGNITUDE, Term, floor_divide};
use crate::value::{Tag, Value};

impl Evaluator<'_> {
    /// The condition that an expression means yes.
    #[inline]
    pub fn condition(&mut self, expr: &Expr) -> Outcome<Term> {
        if let Some(truth) = self.peek(expr).and_then(Value::plain_truth) {
            return Ok(truth);
        }
        let outcome = self.condition_uncached(expr);
        self.at(expr.span, outcome)
    }

    fn condition_uncached(&mut self, expr: &Expr) -> Outcome<Term> {
        let holds = match &expr.kind {
            _ if expr.memo.is_some() || !expr.is_logical() => return self.truth_of(expr),
            _ if expr.is_loop() && self.may_reuse(expr).is_some() => return self.truth_of(expr),
            ExprKind::Not(inner) => !self.deeper(|this| this.condition(inner))?,
            ExprKind::Quantified(quantifier, binders, body) => {
                self.deeper(|this| this.quantify(*quantifier, binders, body))?
            }
            &ExprKind::Binary(operator, ref sides) if operator.connects() => {
                self.deeper(|this| match (operator, this.condition(&sides[0])?) {
                    (Operator::And, Term::FALSE) => Ok(Term::FALSE),
                    (Operator::Or, Term::TRUE) | (Operator::Implies, Term::FALSE) => Ok(Term::TRUE),
                    (_, a) => this.condition(&sides[1]).map(|b| this.connect(operator, a, b)),
                })?
            }
            ExprKind::Binary(operator, sides)
                if let Some(holds) = self.compare_cached(*operator, sides) =>
            {
                self.lowering.meter.spend(1)?;
                holds
            }
            ExprKind::Binary(operator, sides) => {
                self.deeper(|this| this.comparison(*operator, sides))?
            }
            _ => return self.truth_of(expr),
        };
        self.admit_term(holds).map(|()| holds)
    }

    fn truth_of(&mut self, expr: &Expr) -> Outcome<Term> {
        let value = self.eval(expr)?;
        self.truth(&value)
    }

    fn comparison(&mut self, operator: Operator, [left, right]: &[Expr; 2]) -> Outcome<Term> {
        let a = self.operand(left)?;
        let b = self.operand(right)?;
        if matches!(a, Value::Field(_)) || matches!(b, Value::Field(_)) {
            return self.operate(operator, &a, &b).and_then(|layer| self.truth(&layer));
        }
        self.compare(operator, &a, &b)
    }

    /// One side of a comparison, which is most often a tally or a cached value.
    #[inline]
    fn operand(&mut self, expr: &Expr) -> Outcome<Value> {
        if let Some(value) = self.peek(expr) {
            return Ok(value.clone());
        }
        if let (ExprKind::Call(call), None) = (&expr.kind, expr.reuse)
            && let (Binding::Builtin(builtin), [list]) = (&call.callee, &call.arguments[..])
            && let Some(tally) = builtins::tally(*builtin)
        {
            let outcome = self.deeper(|this| tally.of_argument(this, &list.value));
            return self.at(expr.span, outcome);
        }
        self.eval(expr)
    }

    /// A comparison of cached numbers, words or places. `None` if either side is anything else.
    fn compare_cached(&mut self, operator: Operator, [left, right]: &[Expr; 2]) -> Option<Term> {
        let number = |expr: &Expr, value: Option<&Value>| match value {
            Some(&Value::Amount(term)) => Some(term),
            _ => self.known_number(expr).map(Term::constant),
        };
        let order = match (self.peek(left), self.peek(right)) {
            (Some(Value::Number(a)), Some(Value::Number(b))) => a.cmp(b),
            (Some(Value::Place(a)), Some(Value::Place(b))) => a.cmp(b),
            (Some(Value::Word(a)), Some(Value::Word(b))) => a.cmp(b),
            (a, b) => {
                let a = number(left, a)?;
                let b = number(right, b)?;
                let terms = &mut self.lowering.terms;
                return Some(match operator {
                    Operator::Equal => terms.equal(a, b),
                    Operator::Unequal => !terms.equal(a, b),
                    Operator::Less => !terms.at_most(b, a),
                    Operator::AtMost => terms.at_most(a, b),
                    Operator::Greater => !terms.at_most(a, b),
                    _ => terms.at_most(b, a),
                });
            }
        };

        Some(Term::from(match operator {
            Operator::Equal => order.is_eq(),
            Operator::Unequal => order.is_ne(),
            Operator::Less => order.is_lt(),
            Operator::AtMost => order.is_le(),
            Operator::Greater => order.is_gt(),
            _ => order.is_ge(),
        }))
    }

    /// The value of arithmetic on cached, known numbers.
    pub(super) fn known_number(&self, expr: &Expr) -> Option<i64> {
        let number = match (self.peek(expr), &expr.kind) {
            (Some(&Value::Number(number)), _) => number,
            (None, ExprKind::Binary(operator, sides)) => {
                let operation: fn(i64, i64) -> Option<i64> = match operator {
                    Operator::Add => i64::checked_add,
                    Operator::Subtract => i64::checked_sub,
                    Operator::Multiply => i64::checked_mul,
                    Operator::Divide => |a, b| (b != 0).then(|| floor_divide(a, b)),
                    Operator::Remainder => |a, b| (b != 0).then(|| a - b * floor_divide(a, b)),
                    _ => return None,
                };
                operation(self.known_number(&sides[0])?, self.known_number(&sides[1])?)?
            }
            _ => return None,
        };
        (-MAX_MAGNITUDE..=MAX_MAGNITUDE).contains(&number).then_some(number)
    }

    /// The value of an expression that is cached, or that indexes a cached value. It does no work.
    #[inline]
    pub(super) fn peek(&self, expr: &Expr) -> Option<&Value> {
        match &expr.kind {
            ExprKind::Index(parts) if expr.memo.is_none() => self.look_up(parts),
            _ => self.cached(expr),
        }
    }

    fn look_up(&self, [of, at]: &[Expr; 2]) -> Option<&Value> {
        match (self.cached(of)?, self.peek(at)?) {
            (Value::Field(field), &Value::Place(place)) => field.get(self.grid, place),
            (Value::List(list), &Value::Place(place))
                if list.guards.is_empty() && list.tag == Tag::None =>
            {
                Some(&list.items[*list.holding(place).first()?])
            }
            _ => None,
        }
    }
}
