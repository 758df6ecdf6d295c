//! Grounds rules in two stages, and keeps the first from board to board.

use std::sync::Arc;

use cluework_engine::budget::{Budget, Task};
use cluework_engine::geometry::{Grid, PlaceKind};
use cluework_engine::model::{Model, Origin};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::calls::HookFault;
use super::layers::Declared;
use super::lower::Tabulated;
use super::puzzle::Own;
use super::regions::{Partition, Regions};
use super::term::Term;
use super::value::Value;
use super::{Evaluator, Outcome, Puzzle, fault};
use crate::board::Board;
use crate::limits::Limit;
use crate::rules::{Layer, LayerRole};
use crate::syntax::{Binder, Binding, Expr, Statement};
use crate::{Datum, Diagnostic, Error, Rules};

/// How many sizes keep their first stage, for a batch that mixes them.
const KEPT_SIZES: usize = 8;
/// A stage starts with room for an instance in each cell, up to this many.
const USUAL_INSTANCES: usize = 1024;

/// One pass of a rule's `for`.
pub(super) struct Instance {
    pub rule: usize,
    pub locals: SmallVec<[Value; 2]>,
    /// Whether no answer can obey it, and it reads a layer off the board: most likely a slip.
    pub fails_off_board: bool,
}

/// What one stage of grounding leaves beside the model.
#[derive(Default)]
pub(super) struct Grounded {
    pub declared: Declared,
    /// By [`Origin`], counted on from the stage before.
    pub instances: Vec<Instance>,
    pub hook_fault: HookFault,
}

struct Shared {
    params: Vec<Datum>,
    model: Model,
    grounded: Arc<Grounded>,
    regions: Option<Arc<Regions>>,
    /// The numbers of regions that the rules are known to accept.
    accepted: Vec<usize>,
}

/// A rule, or the part of it that runs through one list of its first binder.
#[derive(Clone, Copy)]
pub(super) struct Part<'r> {
    pub rule: usize,
    pub source: Option<&'r Expr>,
    pub needs_board: bool,
}

/// Turns boards into models. Keep one for a whole batch on a thread: what depends only on the
/// parameters is grounded once, and solvers keep their tables for it.
pub struct Grounder<'r> {
    rules: &'r Rules,
    unknown: Vec<bool>,
    parts: Vec<Part<'r>>,
    /// Conditions that are required beside the rules.
    extras: Vec<Expr>,
    has_second_stage: bool,
    shared: Vec<Shared>,
    tabulated: Tabulated,
}

impl<'r> Grounder<'r> {
    /// A grounder for these rules.
    pub fn new(rules: &'r Rules) -> Self {
        let mut parts = Vec::new();
        for (rule, Statement { binders, body, .. }) in rules.rules.iter().enumerate() {
            let needs = |expr: &Expr| rules.staging.needs_board(expr);
            let Some((first, rest)) = binders.split_first() else {
                parts.push(Part { rule, source: None, needs_board: needs(body) });
                continue;
            };
            let inside = first
                .conditions()
                .chain(rest.iter().flat_map(Binder::expressions))
                .chain([body])
                .any(needs);
            parts.extend(first.sources.iter().map(|source| Part {
                rule,
                source: Some(source),
                needs_board: inside || needs(source),
            }));
        }
        let unknown = rules.layers.iter().map(|layer| layer.role != LayerRole::Given).collect();
        let has_second_stage = !rules.requirements.is_empty()
            || rules.layers.iter().any(|layer| layer.role == LayerRole::Given);
        let (extras, shared, tabulated) = Default::default();
        Self { rules, unknown, parts, extras, has_second_stage, shared, tabulated }
    }

    /// Treats a given layer as one more to find. A clue is then a statement about a variable,
    /// which can be assumed, dropped or read from a solution without grounding again.
    #[must_use]
    pub fn opening(mut self, layer: usize) -> Self {
        self.unknown[layer] = true;
        self
    }

    /// Leaves out the rule at this position.
    pub(crate) fn ignoring(mut self, rule: usize) -> Self {
        self.parts.retain(|part| part.rule != rule);
        self
    }

    /// Requires a condition as well. It has no wording, so its models cannot be explained.
    pub(crate) fn requiring(mut self, condition: Expr) -> Self {
        self.extras.push(condition);
        self.has_second_stage = true;
        self
    }

    /// The model of a board.
    pub fn ground<'a>(&mut self, board: &'a Board, budget: &Budget) -> Result<Puzzle<'a>, Error>
    where
        'r: 'a,
    {
        let at = match self.shared.iter().position(|shared| shared.params == board.params) {
            Some(at) => at,
            None => self.ground_shared(board, budget)?,
        };
        let Shared { model, grounded: shared, regions, accepted, .. } = &self.shared[at];
        let (mut model, mut own, shared) = (model.clone(), Own::Nothing, shared.clone());
        let partition = regions.as_ref().and_then(|regions| regions.partition(board));
        if let (Some(regions), Some(partition)) = (regions, &partition)
            && accepted.contains(&partition.len())
        {
            regions.fill(partition, model.own_containers_mut());
            own = Own::Deferred(regions.clone(), Default::default());
        } else if self.has_second_stage {
            let mut evaluator =
                Evaluator::new(self.rules, board, self.unknown.clone(), model, budget);
            evaluator.declared = shared.declared.clone();
            evaluator.check_requirements()?;
            let grounded;
            (model, grounded) = self.stage(evaluator, true, shared.instances.len(), budget)?;
            own = Own::Made(Box::new(grounded));
            self.shared[at].accepted.extend(partition.map(|partition| partition.len()));
        }
        Puzzle::new(self.rules, board, model, shared, own)
    }

    /// Gives the puzzle in `kept` the model of `blank` divided by these labels, if that takes no
    /// evaluator. It is fit only to be searched: its board stays blank.
    pub(crate) fn divide<'a>(
        &self,
        blank: &'a Board,
        partition: &mut Partition,
        kept: &mut Option<Puzzle<'a>>,
    ) -> Option<()>
    where
        'r: 'a,
    {
        let Shared { model, grounded, regions, accepted, .. } =
            self.shared.iter().find(|shared| shared.params == blank.params)?;
        let regions = regions.as_ref()?;
        regions.number(partition).filter(|()| accepted.contains(&partition.len()))?;
        if kept.is_none() {
            *kept =
                Puzzle::new(self.rules, blank, model.clone(), grounded.clone(), Own::Nothing).ok();
        }
        regions.fill(partition, kept.as_mut()?.model.own_containers_mut());
        Some(())
    }

    fn ground_shared(&mut self, board: &Board, budget: &Budget) -> Outcome<usize> {
        if self.rules.grid(&board.params)? != board.grid {
            return Err(Error::Board(Diagnostic::new(
                "the board's size does not match its parameters",
            )));
        }
        let evaluator =
            Evaluator::new(self.rules, board, self.unknown.clone(), Model::default(), budget);
        let (mut model, grounded) = self.stage(evaluator, false, 0, budget)?;
        model.share();
        if self.shared.len() == KEPT_SIZES {
            self.shared.remove(0);
        }
        let is_opened = |(layer, &unknown): (&Layer, _)| unknown && layer.role == LayerRole::Given;
        let is_plain =
            self.extras.is_empty() && !self.rules.layers.iter().zip(&self.unknown).any(is_opened);
        let regions = is_plain.then(|| Regions::of(self.rules, &self.parts, &grounded, board));
        self.shared.push(Shared {
            params: board.params.clone(),
            model,
            regions: regions.flatten().map(Arc::new),
            accepted: Vec::new(),
            grounded: Arc::new(grounded),
        });
        Ok(self.shared.len() - 1)
    }

    /// Grounds what does, or does not, need the board.
    fn stage(
        &mut self,
        mut evaluator: Evaluator<'_>,
        with_board: bool,
        first_origin: usize,
        budget: &Budget,
    ) -> Outcome<(Model, Grounded)> {
        let rules = self.rules;
        evaluator.out.tabulated = std::mem::take(&mut self.tabulated);
        let is_due = |binding: Binding| rules.staging.binding_needs_board(&binding) == with_board;
        for layer in (0..rules.layers.len()).filter(|&layer| is_due(Binding::Layer(layer))) {
            evaluator.layer(layer)?;
        }
        for kind in (0..rules.units.len()).filter(|&kind| is_due(Binding::Unit(kind))) {
            evaluator.units(kind)?;
        }
        let (mut instances, mut required) = (Vec::new(), FxHashSet::default());
        if self.parts.iter().any(|part| part.needs_board == with_board) {
            let usual = evaluator.grid.count(PlaceKind::Cell).min(USUAL_INSTANCES);
            instances.reserve(usual);
            required.reserve(2 * usual);
            evaluator.out.terms.reserve(4 * usual);
        }
        for part in self.parts.iter().filter(|part| part.needs_board == with_board) {
            let Statement { binders, body, .. } = &rules.rules[part.rule];
            let mut pass = |evaluator: &mut Evaluator<'_>, guard: Term| {
                evaluator.looked_off_board = false;
                let law = evaluator.law(body, guard)?;
                let counted = &mut evaluator.counted;
                let unit = counted
                    .first()
                    .copied()
                    .flatten()
                    .filter(|&unit| counted.iter().all(|&other| other == Some(unit)));
                counted.clear();
                // `a touches b` and `b touches a` are one law, but two units with the same cells are not.
                if law != Term::TRUE && (unit.is_some() || required.insert(law)) {
                    (evaluator.out.origin, evaluator.out.unit) =
                        (Origin((first_origin + instances.len()) as u32), unit);
                    instances.push(Instance {
                        rule: part.rule,
                        locals: evaluator.locals[..].into(),
                        fails_off_board: law == Term::FALSE && evaluator.looked_off_board,
                    });
                    let posted = evaluator.out.require(law, &[]);
                    evaluator.at(body.span, posted)?;
                }
                Ok(true)
            };
            budget.watch(Task::Grounding(part.rule), || match part.source {
                Some(source) => evaluator.each_from(source, binders, Term::TRUE, &mut pass),
                None => pass(&mut evaluator, Term::TRUE),
            })?;
        }
        for condition in self.extras.iter().filter(|_| with_board) {
            let law = evaluator.law(condition, Term::TRUE)?;
            let origin = Origin((first_origin + instances.len()) as u32);
            (evaluator.out.origin, evaluator.out.unit) = (origin, None);
            let posted = evaluator.out.require(law, &[]);
            evaluator.at(condition.span, posted)?;
        }
        evaluator.define_totals()?;
        self.tabulated = evaluator.out.tabulated.for_next(&evaluator.out.terms);
        let grounded = Grounded {
            declared: evaluator.declared,
            instances,
            hook_fault: evaluator.hook_tables.fault,
        };
        Ok((evaluator.out.terms.model, grounded))
    }
}

impl Evaluator<'_> {
    /// What a rule's body requires under the conditions of its `for`.
    fn law(&mut self, body: &Expr, guard: Term) -> Outcome<Term> {
        if body.is_logical() {
            return self.condition(body).map(|holds| !self.out.terms.both(guard, !holds));
        }
        let value = self.eval(body)?;
        let holds = match value {
            Value::Number(_) | Value::Amount(_) | Value::Word(_) | Value::Step(_) => {
                Err(value.is_not("a condition"))
            }
            Value::List(ref list) if !list.is_sample => Err(value.is_not("a condition")),
            _ => self.truth(&value),
        };
        let holds = self.at(body.span, holds)?;
        Ok(self.out.terms.or([!guard, holds]))
    }

    /// Refuses a board that fails a `require`.
    pub(crate) fn check_requirements(&mut self) -> Outcome<()> {
        for Statement { wording, binders, body, .. } in &self.rules.requirements {
            self.each(binders, &mut |this, guard| match this.law(body, guard)? {
                Term::FALSE => Err(Error::Board(Diagnostic::new(this.text(wording)?))),
                // What depends on a `?` cannot be refused, and the rules still judge it.
                _ => Ok(true),
            })?;
        }
        self.counted.clear();
        Ok(())
    }
}

/// The size of the board under these parameters, which are checked first.
pub(crate) fn size(rules: &Rules, params: &[Datum]) -> Outcome<Grid> {
    let refuse = |message: String| Error::Board(Diagnostic::new(message));
    let board = Board { params: params.to_vec(), ..Board::default() };
    let mut evaluator = Evaluator::aside(rules, &board);
    for (param, value) in rules.params.iter().zip(params) {
        let name = &param.name.text;
        param.admit(value).map_err(Error::Board)?;
        let Some(allowed) = &param.allowed else { continue };
        for item in value.items() {
            if !evaluator.allows(allowed, item)? {
                let part = if item == value { "" } else { "an item of " };
                let allowed = rules.text(allowed.span);
                return Err(refuse(format!("{part}`{name}` is {item}, but must be in {allowed}")));
            }
        }
    }
    let Some(sides) = &rules.grid else {
        return evaluator.at(
            Default::default(),
            Err(fault("this file is a library for others to `use`; it has no board")),
        );
    };
    let mut side = |expr: &Expr| {
        evaluator.eval(expr).and_then(|value| evaluator.at(expr.span, value.number()))
    };
    let (height, width) = (side(&sides[0])?, side(&sides[1])?);
    if [height, width].iter().any(|side| !(1..=Grid::MAX_SIDE as i64).contains(side)) {
        return Err(refuse(format!(
            "a board of {height} by {width} is not possible: each side is from 1 to {}",
            Grid::MAX_SIDE
        )));
    }
    rules.limits.allow(Limit::Cells, (height * width) as u64).map_err(Error::Board)?;
    Ok(Grid { height: height as usize, width: width as usize })
}
