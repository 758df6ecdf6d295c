//! One stage of grounding: the instances of some rules, posted to a model.
//!
//! The first stage has what depends only on the parameters, and the second what depends on the
//! board. Instances are numbered on from one stage to the next, and an [`Origin`] is such a number.

use cluework_engine::budget::{Budget, Task};
use cluework_engine::geometry::PlaceKind;
use cluework_engine::model::Origin;
use cluework_language::syntax::{Binder, Binding, Expr, Statement};
use cluework_language::{Program, Span};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::evaluate::{Declared, HookFault, only_unit};
use super::term::Term;
use super::value::Value;
use super::{Evaluator, Outcome};

/// A stage starts with room for an instance in each cell, up to this many.
const USUAL_INSTANCES: usize = 1024;

/// What one stage of grounding leaves beside the model.
#[derive(Default)]
pub(super) struct Stage {
    /// The layers and units of this stage and of the one before.
    pub declared: Declared,
    /// The rule instances, in the order of their origins.
    pub instances: Vec<Instance>,
    pub hook_fault: HookFault,
}

/// One pass of a rule's `for`.
pub(super) struct Instance {
    /// The rule's position in the rules.
    pub rule: usize,
    /// The values of the loop's names.
    pub locals: SmallVec<[Value; 2]>,
    /// Whether no answer can obey it and it reads a layer off the board, which is most likely a
    /// slip.
    pub fails_off_board: bool,
}

/// A rule, or the part of it that runs through one list of its first binder.
///
/// `for u in rows, regions` has two parts. Only the second needs the board, so the rows are
/// grounded in the first stage.
#[derive(Clone, Copy)]
pub(super) struct RulePart<'r> {
    /// The rule's position in the rules.
    pub rule: usize,
    /// The list, unless the rule has no `for`.
    pub source: Option<&'r Expr>,
    pub needs_board: bool,
}

impl<'r> RulePart<'r> {
    /// The parts of every rule, in order.
    pub fn all(program: &'r Program) -> Vec<Self> {
        let has_own_shape = has_own_shape(program);
        let needs_board = |expr: &Expr| has_own_shape || program.staging.needs_board(expr);
        let mut parts = Vec::new();
        for (rule, Statement { binders, body, .. }) in program.rules.iter().enumerate() {
            let Some((first, rest)) = binders.split_first() else {
                parts.push(Self { rule, source: None, needs_board: needs_board(body) });
                continue;
            };

            let inner_binders = rest.iter().flat_map(Binder::expressions);
            let passes_need_board =
                first.conditions().chain(inner_binders).chain([body]).any(needs_board);
            parts.extend(first.sources.iter().map(|source| Self {
                rule,
                source: Some(source),
                needs_board: passes_need_board || needs_board(source),
            }));
        }

        parts
    }
}

/// Whether each board says where its holes are, so that boards of one size share nothing.
pub(super) fn has_own_shape(program: &Program) -> bool {
    program.holes().is_some_and(|holes| program.staging.needs_board(holes))
}

/// Declares every kind of place, layer and unit of one stage, even one that no rule reads.
pub(super) fn declare(evaluator: &mut Evaluator<'_>, is_second: bool) -> Outcome<()> {
    let program = evaluator.program;
    let has_own_shape = has_own_shape(program);
    let is_due = |binding: Binding| {
        (has_own_shape || program.staging.binding_needs_board(&binding)) == is_second
    };
    for kind in (0..program.places.len()).filter(|&kind| is_due(Binding::Places(kind))) {
        evaluator.defined(kind)?;
    }
    for layer in (0..program.layers.len()).filter(|&layer| is_due(Binding::Layer(layer))) {
        evaluator.layer(layer)?;
    }
    for kind in (0..program.units.len()).filter(|&kind| is_due(Binding::Unit(kind))) {
        evaluator.units(kind)?;
    }
    Ok(())
}

/// Posts the rule instances of one stage, and numbers them.
pub(super) struct Poster {
    first_origin: usize,
    instances: Vec<Instance>,
    /// The formulas that have been posted, so that none is posted twice.
    posted: FxHashSet<Term>,
}

impl Poster {
    /// `first_origin` is the number of instances in the stage before.
    pub fn new(first_origin: usize) -> Self {
        Self { first_origin, instances: Vec::new(), posted: FxHashSet::default() }
    }

    /// Makes room for the usual number of instances, which is cheaper than growing to it.
    pub fn reserve(&mut self, evaluator: &mut Evaluator<'_>) {
        let usual = evaluator.grid.count(PlaceKind::Cell).min(USUAL_INSTANCES);
        self.instances.reserve(usual);
        self.posted.reserve(2 * usual);
        evaluator.lowering.terms.reserve(4 * usual);
    }

    /// Posts every instance of a part of a rule.
    pub fn post_part(
        &mut self,
        evaluator: &mut Evaluator<'_>,
        part: &RulePart<'_>,
        budget: &Budget,
    ) -> Outcome<()> {
        let Statement { binders, body, .. } = &evaluator.program.rules[part.rule];
        let mut pass = |evaluator: &mut Evaluator<'_>, guard: Term| {
            self.post_instance(evaluator, part.rule, body, guard)?;
            Ok(true)
        };
        evaluator.allows_repeats = true;
        budget.watch(Task::Grounding(part.rule), || match part.source {
            Some(source) => evaluator.each_from(source, binders, Term::TRUE, &mut pass),
            None => pass(evaluator, Term::TRUE),
        })?;
        Ok(())
    }

    /// Posts a rule's body for the current locals, unless it says nothing new.
    #[inline]
    fn post_instance(
        &mut self,
        evaluator: &mut Evaluator<'_>,
        rule: usize,
        body: &Expr,
        guard: Term,
    ) -> Outcome<()> {
        evaluator.looked_off_board = false;
        let formula = evaluator.demand(body, guard)?;
        let unit = only_unit(&evaluator.counted);
        evaluator.counted.clear();

        // `a touches b` and `b touches a` are one formula, and are posted once. Two units with the
        // same cells are both posted, because strategies need the containers of each.
        if formula == Term::TRUE || (unit.is_none() && !self.posted.insert(formula)) {
            return Ok(());
        }

        evaluator.lowering.origin = self.next_origin();
        evaluator.lowering.unit = unit;
        self.instances.push(Instance {
            rule,
            locals: evaluator.locals[..].into(),
            fails_off_board: formula == Term::FALSE && evaluator.looked_off_board,
        });
        let outcome = evaluator.lowering.require(formula, &[]);
        evaluator.at(body.span, outcome)
    }

    /// Posts a condition that belongs to no rule. Its origin has no instance.
    pub fn post_extra(
        &self,
        evaluator: &mut Evaluator<'_>,
        formula: Term,
        span: Span,
    ) -> Outcome<()> {
        evaluator.lowering.origin = self.next_origin();
        evaluator.lowering.unit = None;
        let outcome = evaluator.lowering.require(formula, &[]);
        evaluator.at(span, outcome)
    }

    /// The instances that were posted, in the order of their origins.
    pub fn into_instances(self) -> Vec<Instance> {
        self.instances
    }

    fn next_origin(&self) -> Origin {
        Origin((self.first_origin + self.instances.len()) as u32)
    }
}
