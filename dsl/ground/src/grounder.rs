//! Grounds rules in two stages, and keeps the first from board to board.
//!
//! In a jigsaw sudoku, the rows and columns depend only on the size, so they are the first stage.
//! The regions are the second, which is grounded for each board on a copy of the first's model.
//! A board gets the same model whichever boards came before it.

use std::cell::OnceCell;
use std::sync::Arc;

use cluework_engine::budget::Budget;
use cluework_engine::model::Model;
use cluework_language::syntax::{Binding, Expr, LayerRole, Statement};
use cluework_language::{Board, Datum, Diagnostic, Error, Limit, Program};

use super::evaluate::{Cache, KeptHooks};
use super::lower::Tabulated;
use super::puzzle::SecondStage;
use super::regions::{Partition, RegionRules};
use super::stage::{self, Poster, RulePart, Stage, has_own_shape};
use super::term::Term;
use super::{Evaluator, Outcome, Puzzle};

/// How many sizes keep their first stage, for a batch that mixes them.
const KEPT_SIZES: usize = 8;

/// Turns boards into models. Keep one for a whole batch on a thread: what depends only on the
/// parameters is grounded once, and solvers keep their tables for it.
pub struct Grounder<'r> {
    program: &'r Program,
    /// For each layer, whether it gets variables and is not read from the board.
    unknown: Vec<bool>,
    parts: Vec<RulePart<'r>>,
    /// Conditions that are required beside the rules.
    extras: Vec<Expr>,
    /// The pattern that a solution must refute.
    refuted: Option<&'r Statement>,
    has_second_stage: bool,
    has_every_rule: bool,
    /// The first stages of the last few sizes, oldest first.
    first_stages: Vec<FirstStage>,
    tabulated: Tabulated,
    kept_hooks: KeptHooks,
}

/// What all boards with the same parameters share.
struct FirstStage {
    params: Vec<Datum>,
    model: Model,
    stage: Arc<Stage>,
    /// The geometry that boards of this size have needed so far.
    geometry: Cache,
    /// The shortcut to the second stage, if the rules allow one.
    region_rules: Option<Arc<RegionRules>>,
    /// The numbers of regions that the evaluator has accepted. Only those may take the shortcut.
    accepted_region_counts: Vec<usize>,
}

impl FirstStage {
    /// Forgets a hook's error that nobody can still ask for. A search that is stopped returns
    /// before [`Puzzle::check_hooks`], and its error must not fall on the next board. `replaced` is
    /// the number of live puzzles that the next board overwrites.
    fn clear_stale_hook_fault(&self, replaced: usize) {
        let live_puzzles = Arc::strong_count(&self.stage) - 1;
        if live_puzzles <= replaced
            && let Ok(mut fault) = self.stage.hook_fault.lock()
        {
            *fault = None;
        }
    }
}

impl<'r> Grounder<'r> {
    /// A grounder for these rules.
    pub fn new(program: &'r Program) -> Self {
        let unknown: Vec<bool> =
            program.layers.iter().map(|layer| layer.role != LayerRole::Given).collect();
        let needs_board = (0..unknown.len())
            .any(|layer| program.staging.binding_needs_board(&Binding::Layer(layer)));
        Self {
            program,
            unknown,
            parts: RulePart::all(program),
            extras: Vec::new(),
            refuted: None,
            has_second_stage: needs_board || !program.requirements.is_empty(),
            has_every_rule: true,
            first_stages: Vec::new(),
            tabulated: Tabulated::default(),
            kept_hooks: KeptHooks::default(),
        }
    }

    /// Treats a given layer as one more to find. A clue is then a statement about a variable,
    /// which can be assumed, dropped or read from a solution without grounding again.
    #[must_use]
    pub fn opening(mut self, layer: usize) -> Self {
        self.unknown[layer] = true;
        self
    }

    /// Leaves out the rule at this position.
    pub fn ignoring(mut self, rule: usize) -> Self {
        self.parts.retain(|part| part.rule != rule);
        self.has_every_rule = false;
        self
    }

    /// Requires a condition as well. It has no wording, so its models cannot be explained.
    pub fn requiring(mut self, condition: Expr) -> Self {
        self.extras.push(condition);
        self.has_second_stage = true;
        self
    }

    /// Requires that the pattern at this position among the strategies is false somewhere.
    #[must_use]
    pub fn refuting(mut self, pattern: usize) -> Self {
        self.refuted = self.program.strategies[pattern].pattern();
        self.has_second_stage = true;
        self
    }

    /// The model of the rules that read no clue, with the values that the board fills in.
    pub fn ground_without_clues<'a>(
        &mut self,
        board: &'a Board,
        budget: &Budget,
    ) -> Result<Puzzle<'a>, Error>
    where
        'r: 'a,
    {
        let at = self.first_stage_of(board, budget)?;
        let FirstStage { model, stage, .. } = &self.first_stages[at];
        Puzzle::new(self.program, board, model.clone(), stage.clone(), SecondStage::Empty)
    }

    /// The model of a board.
    pub fn ground<'a>(&mut self, board: &'a Board, budget: &Budget) -> Result<Puzzle<'a>, Error>
    where
        'r: 'a,
    {
        let at = self.first_stage_of(board, budget)?;
        let first = &self.first_stages[at];
        first.clear_stale_hook_fault(0);
        let shared = first.stage.clone();

        // The shortcut writes the containers of the regions without the evaluator.
        let partition = first.region_rules.as_ref().and_then(|program| program.partition(board));
        if let Some(region_rules) = &first.region_rules
            && let Some(partition) = &partition
            && first.accepted_region_counts.contains(&partition.len())
        {
            let mut model = first.model.clone();
            region_rules.fill(partition, model.own_containers_mut());
            let second = SecondStage::Deferred(region_rules.clone(), OnceCell::new());
            return Puzzle::new(self.program, board, model, shared, second);
        }
        if !self.has_second_stage {
            let model = first.model.clone();
            return Puzzle::new(self.program, board, model, shared, SecondStage::Empty);
        }

        if has_own_shape(self.program) {
            crate::topology(self.program, board)?;
        }
        let (model, second) = self.second_stage(at, board, budget)?;

        if let Some(partition) = partition {
            self.first_stages[at].accepted_region_counts.push(partition.len());
        }
        Puzzle::new(self.program, board, model, shared, SecondStage::Grounded(Box::new(second)))
    }

    /// The work that has gone into the geometry that is kept.
    #[cfg(test)]
    pub(crate) fn geometry_work(&self) -> u64 {
        self.first_stages.iter().map(|first| first.geometry.work()).sum()
    }

    /// Grounds a board on top of the first stage at this position.
    fn second_stage(
        &mut self,
        at: usize,
        board: &Board,
        budget: &Budget,
    ) -> Outcome<(Model, Stage)> {
        let first = &mut self.first_stages[at];
        let shared = first.stage.clone();
        let mut evaluator =
            Evaluator::new(self.program, board, self.unknown.clone(), first.model.clone(), budget);
        evaluator.declared = shared.declared.clone();
        evaluator.caches.for_size = std::mem::take(&mut first.geometry);
        let saved = evaluator.caches.for_size.work();

        evaluator.check_requirements()?;
        let stage = self.run_stage(&mut evaluator, Some(&shared), budget)?;

        // Near a limit, what earlier boards have left could change the outcome.
        let work = saved + evaluator.lowering.meter.budget().used();
        let geometry = evaluator.caches.for_size;
        if geometry.is_full() || work > self.program.limits.get(Limit::Grounding) {
            if saved > 0 {
                return self.second_stage(at, board, budget);
            }
        } else if !has_own_shape(self.program) {
            self.first_stages[at].geometry = geometry;
        }
        Ok((evaluator.lowering.terms.model, stage))
    }

    /// Gives the puzzle in `kept` the model of `blank` divided by the labels in `partition`, and
    /// reuses its memory. That puzzle is fit only to be searched, because its board stays blank.
    ///
    /// `None` means that the shortcut does not apply, and the board needs [`Grounder::ground`].
    pub fn divide<'a>(
        &self,
        blank: &'a Board,
        partition: &mut Partition,
        kept: &mut Option<Puzzle<'a>>,
    ) -> Option<()>
    where
        'r: 'a,
    {
        let first = self.first_stages.iter().find(|first| first.params == blank.params)?;
        let region_rules = first.region_rules.as_ref()?;
        partition.number_regions();
        if !region_rules.fit(partition) || !first.accepted_region_counts.contains(&partition.len())
        {
            return None;
        }

        first.clear_stale_hook_fault(kept.iter().len());
        if kept.is_none() {
            let model = first.model.clone();
            let shared = first.stage.clone();
            *kept = Puzzle::new(self.program, blank, model, shared, SecondStage::Empty).ok();
        }
        region_rules.fill(partition, kept.as_mut()?.model.own_containers_mut());
        Some(())
    }

    /// Grounds the first stage for a board's parameters, and gives its position in `first_stages`.
    fn add_first_stage(&mut self, board: &Board, budget: &Budget) -> Outcome<usize> {
        if crate::size(self.program, &board.params)? != board.grid {
            let message = "the board's size does not match its parameters";
            return Err(Error::Board(Diagnostic::new(message)));
        }

        crate::topology(self.program, board)?;
        let mut evaluator =
            Evaluator::new(self.program, board, self.unknown.clone(), Model::default(), budget);
        let stage = self.run_stage(&mut evaluator, None, budget)?;
        let mut model = evaluator.lowering.terms.model;
        let geometry = Some(evaluator.caches.for_size)
            .filter(|geometry| !geometry.is_full() && !has_own_shape(self.program));
        model.share();

        let mut region_rules = None;
        if self.extras.is_empty()
            && self.refuted.is_none()
            && !self.opens_given_layer()
            && self.program.holes().is_none()
        {
            let evaluator = || {
                let unknown = self.unknown.clone();
                let mut evaluator =
                    Evaluator::new(self.program, board, unknown, model.clone(), budget);
                evaluator.declared = stage.declared.clone();
                evaluator
            };
            region_rules =
                RegionRules::of(self.program, &self.parts, &stage, evaluator).map(Arc::new);
        }

        if self.first_stages.len() == KEPT_SIZES {
            self.first_stages.remove(0);
        }
        self.first_stages.push(FirstStage {
            params: board.params.clone(),
            model,
            stage: Arc::new(stage),
            geometry: geometry.unwrap_or_default(),
            region_rules,
            accepted_region_counts: Vec::new(),
        });
        Ok(self.first_stages.len() - 1)
    }

    /// The position of the first stage for a board's parameters, which is grounded if it is new.
    fn first_stage_of(&mut self, board: &Board, budget: &Budget) -> Outcome<usize> {
        match self.first_stages.iter().position(|first| first.params == board.params) {
            Some(at) => Ok(at),
            None => self.add_first_stage(board, budget),
        }
    }

    fn opens_given_layer(&self) -> bool {
        let mut layers = self.program.layers.iter().zip(&self.unknown);
        layers.any(|(layer, &is_unknown)| is_unknown && layer.role == LayerRole::Given)
    }

    /// Grounds the first stage or, given the `first`, the second.
    fn run_stage(
        &mut self,
        evaluator: &mut Evaluator<'_>,
        first: Option<&Stage>,
        budget: &Budget,
    ) -> Outcome<Stage> {
        let is_second = first.is_some();
        evaluator.lowering.tabulated = std::mem::take(&mut self.tabulated);
        evaluator.hook_tables.kept = std::mem::take(&mut self.kept_hooks);

        stage::declare(evaluator, is_second)?;

        let mut poster = Poster::new(first.map_or(0, |first| first.instances.len()));
        let mut parts = self.parts.iter().filter(|part| part.needs_board == is_second).peekable();
        if parts.peek().is_some() {
            poster.reserve(evaluator);
        }
        for part in parts {
            poster.post_part(evaluator, part, budget)?;
        }
        if is_second {
            for condition in &self.extras {
                let formula = evaluator.demand(condition, Term::TRUE)?;
                poster.post_extra(evaluator, formula, condition.span)?;
            }
            if let Some(claim) = self.refuted {
                let formula = evaluator.refutation(claim)?;
                poster.post_extra(evaluator, formula, claim.body.span)?;
            }
        }
        evaluator.define_groups()?;
        if self.has_every_rule {
            evaluator.note_linkage();
        }

        let tabulated = std::mem::take(&mut evaluator.lowering.tabulated);
        self.tabulated = tabulated.for_next(&evaluator.lowering.terms);
        self.kept_hooks = std::mem::take(&mut evaluator.hook_tables.kept);
        Ok(Stage {
            declared: std::mem::take(&mut evaluator.declared),
            instances: poster.into_instances(),
            hook_fault: evaluator.hook_tables.fault.clone(),
        })
    }
}
