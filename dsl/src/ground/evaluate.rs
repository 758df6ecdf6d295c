//! Works out expressions as far as the board allows; what is left is a formula over unknowns.

use std::sync::Arc;

use cluework_engine::budget::Budget;
use cluework_engine::geometry::Grid;
use cluework_engine::model::{Model, Unit, Var};

use super::builtins::Graphs;
use super::calls::HookTables;
use super::layers::Declared;
use super::lower::Lowering;
use super::meter::Meter;
use super::remembered::Results;
use super::term::{Term, Terms};
use super::value::{Entries, Field, List, Value};
use super::{Outcome, fault};
use crate::board::Board;
use crate::syntax::{Binding, Expr, ExprKind, Name, Operator, Span};
use crate::{Datum, Diagnostic, Error, Rules};

/// How deep evaluation, formulas and lists may nest, definitions included.
const MAX_DEPTH: usize = 250;

pub(crate) struct Evaluator<'a> {
    pub rules: &'a Rules,
    pub grid: Grid,
    pub out: Lowering<'a>,
    pub(super) board: &'a Board,
    /// For each layer, whether it is unknown and not read from the board.
    pub(super) unknown: Vec<bool>,
    pub(super) declared: Declared,
    /// The variables that stand for `?` clues.
    pub(super) hidden_clues: Vec<Var>,
    pub(super) graphs: Graphs,
    pub(super) results: Results,
    pub(super) hook_tables: HookTables,
    /// The units that the rule instance in hand has counted over.
    pub(super) counted: Vec<Option<Unit>>,
    /// Whether the rule instance in hand has read a layer at `none`.
    pub(super) looked_off_board: bool,
    pub(super) locals: Vec<Value>,
    /// Where the locals of the definition in hand start.
    base: usize,
    depth: usize,
    memos: Vec<Option<Value>>,
}

impl<'a> Evaluator<'a> {
    /// Reads every layer from the board, so that every value is known.
    pub(crate) fn known(rules: &'a Rules, board: &'a Board, budget: &Budget) -> Self {
        Self::new(rules, board, vec![false; rules.layers.len()], Model::default(), budget)
    }

    /// Like [`Evaluator::known`], for a caller with no budget. It allows only a moment's work.
    pub(crate) fn aside(rules: &'a Rules, board: &'a Board) -> Self {
        let mut evaluator = Self::known(rules, board, &Budget::default());
        evaluator.out.meter = Meter::aside(&rules.limits);
        evaluator
    }

    /// Gives the layers marked `unknown` variables in `model` as they are first used.
    pub(crate) fn new(
        rules: &'a Rules,
        board: &'a Board,
        unknown: Vec<bool>,
        model: Model,
        budget: &Budget,
    ) -> Self {
        Self {
            rules,
            grid: board.grid,
            out: Lowering::new(rules, Terms::on(model), Meter::new(&rules.limits, budget)),
            board,
            unknown,
            declared: Declared::for_rules(rules),
            hidden_clues: Vec::new(),
            graphs: Graphs::default(),
            results: Results::default(),
            hook_tables: HookTables::default(),
            counted: Vec::new(),
            looked_off_board: false,
            locals: Vec::new(),
            base: 0,
            depth: 0,
            memos: Vec::new(),
        }
    }

    /// Runs `inner` with these values, and no others, for the local names.
    pub(crate) fn with_locals<T>(
        &mut self,
        locals: &[Value],
        inner: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        let outer = std::mem::replace(&mut self.base, self.locals.len());
        self.locals.extend_from_slice(locals);
        let result = inner(self);
        self.locals.truncate(self.base);
        self.base = outer;
        result
    }

    /// The values of the local names in scope, outermost first.
    pub(crate) fn locals(&self) -> &[Value] {
        &self.locals[self.base..]
    }

    /// Gives an error of the rules this place, unless it has one.
    #[inline]
    pub(crate) fn at<T>(&self, span: Span, outcome: Outcome<T>) -> Outcome<T> {
        outcome.map_err(|error| self.placed(span, error))
    }

    #[cold]
    fn placed(&self, span: Span, error: Error) -> Error {
        match error {
            Error::Rules(diagnostic) => Error::Rules(self.rules.locate(span, diagnostic)),
            other => other,
        }
    }

    #[inline]
    pub(crate) fn eval(&mut self, expr: &Expr) -> Outcome<Value> {
        match self.at_hand(expr) {
            Some(value) => Ok(value.clone()),
            None => self.work_out(expr),
        }
    }

    /// The value of a local name, or one that has been kept. Half of all expressions are such.
    #[inline]
    pub(super) fn at_hand(&self, expr: &Expr) -> Option<&Value> {
        match (expr.memo, &expr.kind) {
            (Some(memo), _) => self.memos.get(memo)?.as_ref(),
            (_, ExprKind::Name(_, Binding::Local(local))) => Some(&self.locals[self.base + local]),
            _ => None,
        }
    }

    fn work_out(&mut self, expr: &Expr) -> Outcome<Value> {
        self.at(expr.span, self.may_go_deeper())?;
        self.depth += 1;
        let outcome = self.compute(expr);
        self.depth -= 1;
        let Ok(value) = &outcome else { return self.at(expr.span, outcome) };
        self.at(expr.span, self.admit(value))?;
        if let Some(memo) = expr.memo {
            if self.memos.len() <= memo {
                self.memos.resize_with((memo + 1).next_multiple_of(64), || None);
            }
            self.memos[memo] = Some(value.clone());
        }
        outcome
    }

    /// An expression's value, which the puzzle must fix.
    pub(crate) fn datum(&mut self, expr: &Expr) -> Outcome<Datum> {
        let value = self.eval(expr)?;
        self.at(expr.span, value.datum())
    }

    #[inline]
    fn may_go_deeper(&self) -> Outcome<()> {
        self.out.meter.spend(1)?;
        if self.depth == MAX_DEPTH { Err(too_deep()) } else { Ok(()) }
    }

    #[inline]
    pub(super) fn deeper<T>(&mut self, inner: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        self.may_go_deeper()?;
        self.depth += 1;
        let result = inner(self);
        self.depth -= 1;
        result
    }

    /// Refuses a value that later steps could not walk safely.
    #[inline]
    fn admit(&self, value: &Value) -> Outcome<()> {
        match value {
            Value::Condition(term) | Value::Amount(term) => self.admit_term(*term),
            Value::List(_) | Value::Cases(_) => {
                let (depth, size) = value.extent();
                self.out.meter.allow_list(size)?;
                if depth > MAX_DEPTH { Err(too_deep()) } else { Ok(()) }
            }
            _ => Ok(()),
        }
    }

    #[inline]
    pub(super) fn admit_term(&self, term: Term) -> Outcome<()> {
        self.out.meter.holds(self.out.terms.node_count())?;
        if self.out.terms.depth(term) as usize > MAX_DEPTH { Err(too_deep()) } else { Ok(()) }
    }

    fn compute(&mut self, expr: &Expr) -> Outcome<Value> {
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
                    this.eval(body).map(|value| result = value).map(|()| true)
                })?;
                Ok(result)
            }
            ExprKind::Spread(kind, _, body) => {
                let (mut values, mut size) = (Vec::new(), 0);
                for place in self.grid.places(*kind) {
                    self.locals.push(place.into());
                    let value = self.eval(body);
                    self.locals.pop();
                    values.push(self.held(value?, &mut size)?);
                }
                Ok(Field::new(*kind, values).into())
            }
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
            ExprKind::Index(_) if let Some(value) = self.peek(expr) => Ok(value.clone()),
            ExprKind::Index(parts) => {
                let (of, at) = (self.eval(&parts[0])?, self.eval(&parts[1])?);
                self.index(&of, &at)
            }
            ExprKind::Member(of, member) => self.eval(of).and_then(|of| self.member(&of, member)),
        }
    }

    /// Counts a value into a collection that has `size` items so far.
    #[inline]
    pub(super) fn held(&self, value: Value, size: &mut usize) -> Outcome<Value> {
        *size += 1 + if let Value::Field(field) = &value {
            field.values.len()
        } else {
            value.extent().1
        };
        self.out.meter.allow_list(*size)?;
        Ok(value)
    }

    fn named(&mut self, name: &Name, binding: &Binding) -> Outcome<Value> {
        let rules = self.rules;
        match *binding {
            Binding::Local(local) => Ok(self.locals[self.base + local].clone()),
            Binding::Param(param) => {
                Ok(self.board.params.get(param).unwrap_or(&rules.params[param].default).into())
            }
            Binding::Layer(layer) => self.layer(layer),
            Binding::Unit(kind) => self.units(kind).map(Value::List),
            Binding::Define(define) if rules.defines[define].parameters.is_empty() => {
                self.with_locals(&[], |this| this.eval(&rules.defines[define].body))
            }
            Binding::Define(define) => Ok(Value::Define(define)),
            Binding::Symbol => Ok(Value::word(name.text.clone())),
            Binding::Hook => Ok(Value::Hook(name.text.clone().into())),
            Binding::Builtin(builtin) => builtin.call(self, &[], name.span),
            Binding::Free | Binding::Plugin => {
                Err(fault(format!("nothing is called `{}`", name.text)))
            }
        }
    }

    fn binary(&mut self, operator: Operator, [left, right]: &[Expr; 2]) -> Outcome<Value> {
        let a = self.eval(left)?;
        let decided = match operator {
            Operator::And => Some((Term::FALSE, false)),
            Operator::Or => Some((Term::TRUE, true)),
            Operator::Implies => Some((Term::FALSE, true)),
            _ => None,
        };
        if let Some((by, result)) = decided.filter(|_| !matches!(a, Value::Field(_)))
            && self.truth(&a)? == by
        {
            return Ok(Value::Flag(result));
        }
        let b = self.eval(right)?;
        self.operate(operator, &a, &b)
    }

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
                let names = self.rules.layers[*layer].field_names();
                match names.iter().position(|known| *known == name) {
                    Some(field) => return Ok(fields[field].clone()),
                    None if name == "cells" => return Ok(List::of(list.items.clone()).into()),
                    None => names,
                }
            }
            _ => Vec::new(),
        };
        let error =
            self.rules.error(member.span, format!("{} has no `{}`", of.describe(), member.text));
        Err(Error::Rules(error.suggesting(&member.text, known)))
    }

    /// What a `for` runs through. A layer gives the places where it means yes.
    pub(crate) fn members(&mut self, value: &Value) -> Outcome<Arc<List>> {
        let Value::Field(field) = value else { return self.items(value) };
        self.out.meter.spend(field.values.len() as u64)?;
        let mut entries = Entries::with_capacity(field.values.len() / 4);
        for (place, value) in self.grid.places(field.kind).zip(&field.values) {
            entries.push(self.truth(value)?, place.into());
        }
        Ok(Arc::new(entries.finish()))
    }

    /// A value as a list. A layer gives its values, and `none` gives nothing.
    #[inline]
    pub(crate) fn items(&mut self, value: &Value) -> Outcome<Arc<List>> {
        if let Value::List(list) = value { Ok(list.clone()) } else { self.as_list(value) }
    }

    fn as_list(&mut self, value: &Value) -> Outcome<Arc<List>> {
        let list = match value {
            Value::None => Arc::default(),
            Value::Field(field) => Arc::new(List::of(field.values.clone())),
            Value::Group(group) => Arc::new(self.group_items(group)?),
            Value::Cases(cases) => {
                let mut entries = Vec::new();
                for (when, case) in cases.iter() {
                    let list = self.items(case)?;
                    entries
                        .extend(list.entries().map(|(guard, item)| {
                            (self.out.terms.both(*when, guard), item.clone())
                        }));
                }
                Arc::new(List::guarded(entries))
            }
            _ => return Err(value.is_not("a list")),
        };
        self.out.meter.spend(list.items.len() as u64)?;
        Ok(list)
    }
}

#[cold]
fn too_deep() -> Error {
    Error::Rules(Diagnostic::new(format!(
        "this nests deeper than the limit of {MAX_DEPTH}, definitions included"
    )))
}
