//! Works out expressions as far as the board allows. What is left is a formula over unknowns.
//!
//! On a board where `clue[c]` is 2, `count(lamp in adjacent(c)) == clue[c]` leaves "exactly two of
//! these four flags hold". With every layer known, the same expression leaves a plain yes or no.
//! Work, nesting and the size of lists are all limited, so any rule file ends in a value or an
//! error.

mod at_hand;
mod board;
mod builtins;
mod caches;
mod calls;
mod cases;
mod divisions;
mod domains;
mod expressions;
mod graphs;
mod groups;
mod hooks;
mod layers;
mod lists;
mod loops;
mod operators;
mod plugins;
mod routes;
mod statements;
mod template;
mod wording;

use std::sync::Arc;

use self::builtins::{ParsedShapes, ShapeClasses};
use self::caches::Caches;
use self::groups::Graphs;
use self::hooks::HookTables;
use self::routes::Routes;
use cluework_engine::budget::Budget;
use cluework_engine::geometry::{Grid, Topology};
use cluework_engine::model::{Model, Unit, Var};
use cluework_language::syntax::Expr;
use cluework_language::{Board, Datum, Diagnostic, Error, Program, Span};

use super::Outcome;
use super::lower::Lowering;
use super::meter::Meter;
use super::term::{Term, Terms};
use super::value::Value;

pub use self::board::topology;
pub(super) use self::caches::{Cache, only_unit};
pub(super) use self::hooks::{HookFault, KeptHooks};
pub(super) use self::layers::Declared;
pub(super) use self::wording::{unit_label, unit_name, whole_line};

/// How deep evaluation, formulas and lists may nest, definitions included.
const MAX_DEPTH: usize = 250;

/// Evaluates the expressions of some rules on one board.
pub struct Evaluator<'a> {
    /// The rules.
    pub program: &'a Program,
    /// The frame of the board, which numbers its places.
    pub grid: Grid,
    /// The shape of the board.
    pub topology: Topology,
    /// For each kind, the place that has each number, or `none`.
    numbered: [Option<Arc<[Value]>>; 5],
    /// The formulas made so far, the model that they are posted to, and the meter.
    pub lowering: Lowering<'a>,
    board: &'a Board,
    /// For each layer, whether it is unknown and not read from the board.
    unknown: Vec<bool>,
    pub(super) declared: Declared,
    /// The variables that stand for `?` clues.
    hidden_clues: Vec<Var>,
    graphs: Graphs,
    routes: Routes,
    pub(super) caches: Caches,
    shapes: ParsedShapes,
    shape_classes: ShapeClasses,
    pub(super) hook_tables: HookTables,
    /// For each count in the current rule instance, the unit that it was over, if any.
    pub(super) counted: Vec<Option<Unit>>,
    /// Whether the current rule instance has read a layer at `none`.
    pub(super) looked_off_board: bool,
    /// Whether the loop in hand may meet a piece once for each of its cells, as `all` may.
    pub(super) allows_repeats: bool,
    /// The stack of local names' values.
    pub(super) locals: Vec<Value>,
    /// Where the locals of the current definition start.
    base: usize,
    depth: usize,
    /// By `Expr::memo`, the values of expressions that are the same wherever they are evaluated.
    memos: Vec<Option<Value>>,
}

impl<'a> Evaluator<'a> {
    /// An evaluator that reads every layer from the board, so that every value is known.
    pub fn known(program: &'a Program, board: &'a Board, budget: &Budget) -> Self {
        Self::new(program, board, vec![false; program.layers.len()], Model::default(), budget)
    }

    /// Like [`Evaluator::known`], for a caller with no budget. It allows only a moment's work.
    pub fn aside(program: &'a Program, board: &'a Board) -> Self {
        let mut evaluator = Self::known(program, board, &Budget::default());
        evaluator.lowering.meter = Meter::aside(&program.limits);
        evaluator
    }

    /// An evaluator that gives the layers marked `unknown` variables in `model` as they are first
    /// used.
    pub fn new(
        program: &'a Program,
        board: &'a Board,
        unknown: Vec<bool>,
        model: Model,
        budget: &Budget,
    ) -> Self {
        // Grounding reports holes that cannot be worked out. A draft is shown without them.
        let topology = topology(program, board).unwrap_or_else(|_| board.grid.into());
        Self::on(topology, program, board, unknown, model, budget)
    }

    fn on(
        topology: Topology,
        program: &'a Program,
        board: &'a Board,
        unknown: Vec<bool>,
        model: Model,
        budget: &Budget,
    ) -> Self {
        Self {
            program,
            grid: board.grid,
            topology,
            numbered: Default::default(),
            lowering: Lowering::new(program, Terms::on(model), Meter::new(&program.limits, budget)),
            board,
            unknown,
            declared: Declared::for_rules(program),
            hidden_clues: Vec::new(),
            graphs: Graphs::default(),
            routes: Routes::default(),
            caches: Caches::default(),
            shapes: ParsedShapes::default(),
            shape_classes: ShapeClasses::default(),
            hook_tables: HookTables::default(),
            counted: Vec::new(),
            looked_off_board: false,
            allows_repeats: false,
            locals: Vec::new(),
            base: 0,
            depth: 0,
            memos: Vec::new(),
        }
    }

    /// Runs `inner` with these values, and no others, for the local names.
    pub fn with_locals<T>(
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
    pub fn locals(&self) -> &[Value] {
        &self.locals[self.base..]
    }

    /// Gives an error in the rules this span, unless it has one.
    #[inline]
    pub fn at<T>(&self, span: Span, outcome: Outcome<T>) -> Outcome<T> {
        outcome.map_err(|error| self.located(span, error))
    }

    #[cold]
    fn located(&self, span: Span, error: Error) -> Error {
        match error {
            Error::Rules(diagnostic) => Error::Rules(self.program.locate(span, diagnostic)),
            other => other,
        }
    }

    /// The value of an expression, under the current locals.
    #[inline]
    pub fn eval(&mut self, expr: &Expr) -> Outcome<Value> {
        match self.peek(expr) {
            Some(value) => Ok(value.clone()),
            None => self.eval_uncached(expr),
        }
    }

    /// The condition that an expression means yes.
    #[inline]
    pub fn condition(&mut self, expr: &Expr) -> Outcome<Term> {
        if let Some(truth) = self.peek(expr).and_then(Value::plain_truth) {
            return Ok(truth);
        }
        let outcome = self.eval(expr).and_then(|value| self.truth(&value));
        self.at(expr.span, outcome)
    }

    /// Evaluates an expression that is not cached, within the limits, and keeps the value if it has
    /// a memo.
    fn eval_uncached(&mut self, expr: &Expr) -> Outcome<Value> {
        self.at(expr.span, self.may_go_deeper())?;
        self.depth += 1;
        let outcome = match self.may_reuse(expr) {
            Some(reuse) => self.reusing(expr, reuse),
            None => self.compute(expr),
        };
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
    pub fn datum(&mut self, expr: &Expr) -> Outcome<Datum> {
        let value = self.eval(expr)?;
        self.at(expr.span, value.datum())
    }

    #[inline]
    fn may_go_deeper(&self) -> Outcome<()> {
        self.lowering.meter.spend(1)?;
        if self.depth == MAX_DEPTH { Err(too_deep()) } else { Ok(()) }
    }

    /// Runs `inner` one level of nesting further down.
    #[inline]
    fn deeper<T>(&mut self, inner: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        self.may_go_deeper()?;
        self.depth += 1;
        let result = inner(self);
        self.depth -= 1;
        result
    }

    /// Refuses a value that is too large or too deep to walk safely.
    #[inline]
    fn admit(&self, value: &Value) -> Outcome<()> {
        match value {
            Value::Condition(term) | Value::Amount(term) => self.admit_term(*term),
            Value::List(_) | Value::Cases(_) => {
                let (depth, size) = value.extent();
                self.lowering.meter.allow_list(size)?;
                if depth > MAX_DEPTH { Err(too_deep()) } else { Ok(()) }
            }
            _ => Ok(()),
        }
    }

    #[inline]
    fn admit_term(&self, term: Term) -> Outcome<()> {
        self.lowering.meter.holds(self.lowering.terms.node_count())?;
        if self.lowering.terms.depth(term) as usize > MAX_DEPTH { Err(too_deep()) } else { Ok(()) }
    }

    /// Adds a value's items to `size`, the running size of a collection, and checks that against
    /// the limit.
    #[inline]
    fn held(&self, value: Value, size: &mut usize) -> Outcome<Value> {
        let inner = match &value {
            Value::Field(field) => field.values.len(),
            _ => value.extent().1,
        };
        *size += 1 + inner;
        self.lowering.meter.allow_list(*size)?;
        Ok(value)
    }
}

#[cold]
fn too_deep() -> Error {
    Error::Rules(Diagnostic::new(format!(
        "this nests deeper than the limit of {MAX_DEPTH}, definitions included"
    )))
}
