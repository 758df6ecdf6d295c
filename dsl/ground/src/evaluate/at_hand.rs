//! Values that are at hand, and so cost no step of evaluation.

use cluework_language::syntax::{Binding, Expr, ExprKind, Operator};

use super::Evaluator;
use crate::term::{MAX_MAGNITUDE, floor_divide};
use crate::value::{Tag, Value};

impl Evaluator<'_> {
    /// The value of a local name or of a memoised expression. Half of all expressions are one of
    /// those.
    #[inline]
    pub(super) fn cached(&self, expr: &Expr) -> Option<&Value> {
        match (expr.memo, &expr.kind) {
            (Some(memo), _) => self.memos.get(memo)?.as_ref(),
            (_, ExprKind::Name(_, Binding::Local(local))) => Some(&self.locals[self.base + local]),
            _ => None,
        }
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
