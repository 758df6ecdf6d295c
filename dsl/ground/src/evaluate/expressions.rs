//! What each kind of expression evaluates to.

use cluework_engine::geometry::PlaceKind;
use cluework_language::Error;
use cluework_language::syntax::{Binding, Expr, ExprKind, Name, Operator};

use super::Evaluator;
use crate::term::Term;
use crate::value::{List, Value};
use crate::{Outcome, fault};

impl Evaluator<'_> {
    pub(super) fn compute(&mut self, expr: &Expr) -> Outcome<Value> {
        match &expr.kind {
            ExprKind::Constant(datum) => Ok(datum.into()),
            ExprKind::Decimal(_) => Err(fault("expected a whole number")),
            ExprKind::Text(_) => Ok(Value::word(self.text(expr)?)),
            ExprKind::Name(name, binding) => self.named(name, binding),
            ExprKind::Call(call) => self.call(call, expr.span),
            ExprKind::List(items) => {
                let mut values = Vec::with_capacity(items.len());
                for item in items {
                    values.push(self.eval(item)?);
                }
                Ok(List::of(values).into())
            }
            ExprKind::Gather(binders, item) => self.gather(binders, item),
            ExprKind::Quantified(quantifier, binders, body) => {
                self.quantify(*quantifier, binders, body).map(Value::condition)
            }
            ExprKind::Let(binders, body) => {
                let mut result = Value::None;
                self.each(binders, &mut |this, _| {
                    result = this.eval(body)?;
                    Ok(true)
                })?;
                Ok(result)
            }
            ExprKind::Spread(kind, _, body, over) => self.spread(*kind, over.as_deref(), body),
            ExprKind::If(parts) => match self.condition(&parts[0])? {
                Term::TRUE => self.eval(&parts[1]),
                Term::FALSE => self.eval(&parts[2]),
                when => {
                    let cases = [(when, self.eval(&parts[1])?), (!when, self.eval(&parts[2])?)];
                    self.choose(cases)
                }
            },
            ExprKind::Not(inner) => self.eval(inner).and_then(|value| self.not(&value)),
            ExprKind::Negative(inner) => self
                .eval(inner)
                .and_then(|value| self.operate(Operator::Multiply, &Value::Number(-1), &value)),
            ExprKind::Binary(..) if let Some(number) = self.known_number(expr) => {
                Ok(Value::Number(number))
            }
            ExprKind::Binary(operator, parts) => self.binary(*operator, parts),
            ExprKind::Index(parts) => {
                let of = self.eval(&parts[0])?;
                let at = self.eval(&parts[1])?;
                self.index(&of, &at)
            }
            ExprKind::Member(of, member) => self.eval(of).and_then(|of| self.member(&of, member)),
        }
    }

    fn named(&mut self, name: &Name, binding: &Binding) -> Outcome<Value> {
        let program = self.program;
        match *binding {
            Binding::Local(local) => Ok(self.locals[self.base + local].clone()),
            Binding::Param(param) => {
                Ok(self.board.params.get(param).unwrap_or(&program.params[param].default).into())
            }
            Binding::Layer(layer) => self.layer(layer),
            Binding::Places(kind) => Ok(Value::List(self.defined(kind)?.items.clone())),
            Binding::Unit(kind) => self.units(kind).map(Value::List),
            Binding::Define(define) if program.defines[define].parameters.is_empty() => {
                self.with_locals(&[], |this| this.eval(&program.defines[define].body))
            }
            Binding::Define(define) => Ok(Value::Define(define)),
            Binding::Symbol => Ok(Value::word(name.text.clone())),
            Binding::Hook => Ok(Value::Hook(name.text.clone().into())),
            Binding::Builtin(builtin) => self.call_builtin(builtin, &[], name.span),
            Binding::Free | Binding::Plugin => {
                Err(fault(format!("nothing is called `{}`", name.text)))
            }
        }
    }

    /// A binary operation. `and`, `or` and `implies` skip their right side if the left decides.
    fn binary(&mut self, operator: Operator, [left, right]: &[Expr; 2]) -> Outcome<Value> {
        let left = self.eval(left)?;
        let short_circuit = match operator {
            Operator::And => Some((Term::FALSE, false)),
            Operator::Or => Some((Term::TRUE, true)),
            Operator::Implies => Some((Term::FALSE, true)),
            _ => None,
        };
        if let Some((deciding, result)) = short_circuit
            && !matches!(left, Value::Field(_))
            && self.truth(&left)? == deciding
        {
            return Ok(Value::Flag(result));
        }

        let right = self.eval(right)?;
        self.operate(operator, &left, &right)
    }

    /// `body per KIND p`: a layer with the body's value at each place.
    fn spread(&mut self, kind: PlaceKind, over: Option<&Expr>, body: &Expr) -> Outcome<Value> {
        let over = match over.map(|over| &over.kind) {
            Some(&ExprKind::Name(_, Binding::Places(over))) => over,
            _ => 0,
        };
        let mut size = 0;
        let field = self.field(kind, over, |this, _, place| {
            this.locals.push(place.clone());
            let value = this.eval(body);
            this.locals.pop();
            this.held(value?, &mut size)
        });
        field.map(Value::from)
    }

    /// `of.member`: the row or column of a place or a step, or a field of a clue object.
    fn member(&mut self, of: &Value, member: &Name) -> Outcome<Value> {
        let known: Vec<&str> = match (of, member.text.as_str()) {
            (Value::None, _) => return Ok(Value::None),
            (Value::Cases(_), _) => {
                return self.for_each_case(of, &mut |this, of| this.member(of, member));
            }
            (Value::Place(place), "row") => return Ok(Value::Number((place.row() + 1).into())),
            (Value::Place(place), "column") => {
                return Ok(Value::Number((place.column() + 1).into()));
            }
            (Value::Step(step), "row") => return Ok(Value::Number(step.down.into())),
            (Value::Step(step), "column") => return Ok(Value::Number(step.right.into())),
            (Value::Place(_) | Value::Step(_), _) => vec!["row", "column"],
            (Value::List(list), name) if let Some((layer, fields)) = list.clue.as_deref() => {
                let names = self.program.layers[*layer].field_names();
                match names.iter().position(|known| *known == name) {
                    Some(field) => return Ok(fields[field].clone()),
                    None if name == "cells" => return Ok(List::of(list.items.clone()).into()),
                    None => names,
                }
            }
            _ => Vec::new(),
        };

        let error =
            self.program.error(member.span, format!("{} has no `{}`", of.describe(), member.text));
        Err(Error::Rules(error.suggesting(&member.text, known)))
    }
}
