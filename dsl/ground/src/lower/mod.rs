//! From formulas to clauses, containers and constraints that allow exactly the same answers.
//!
//! Everything is posted `unless` one of some literals holds, which is how alternatives and
//! conditions are carried down without helper variables. For `a implies (b and c)`, both `b` and
//! `c` are required unless `not a`, which gives two clauses.

mod distinct;
mod helpers;
mod sums;
mod tabulate;
mod truth_tables;

use std::sync::Arc;

use cluework_engine::constraints::{Constraint, Distinct, Table};
use cluework_engine::model::{Lit, Origin, Unit, Var};
use cluework_language::{Error, Program, Span};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::Outcome;
use super::meter::Meter;
use super::term::{Node, Term, TermKind, Terms};

pub(super) use self::distinct::MAX_CANDIDATES;
pub(super) use self::tabulate::Tabulated;

/// Posts formulas to the model of its terms.
pub struct Lowering<'a> {
    /// The formulas, and the model that they are posted to.
    pub terms: Terms,
    /// Counts the work and the size of the model.
    pub meter: Meter<'a>,
    /// The rule instance that is being posted.
    pub origin: Origin,
    /// The unit that the instance's containers span.
    pub unit: Option<Unit>,
    program: &'a Program,
    /// By node id, the helper literal that stands for a condition.
    lits: Vec<Option<Lit>>,
    /// The helper flag that can hold only when a condition does, but need not hold then.
    sufficient: FxHashMap<Term, Lit>,
    /// The helper variable that stands for a number.
    vars: FxHashMap<Term, Var>,
    pub(super) tabulated: Tabulated,
    /// Scratch space for a clause.
    clause_buffer: Vec<Lit>,
}

impl<'a> Lowering<'a> {
    pub(super) fn new(program: &'a Program, terms: Terms, meter: Meter<'a>) -> Self {
        Self {
            terms,
            meter,
            origin: Origin::DEFINITION,
            unit: None,
            program,
            lits: Vec::new(),
            sufficient: FxHashMap::default(),
            vars: FxHashMap::default(),
            tabulated: Tabulated::default(),
            clause_buffer: Vec::new(),
        }
    }

    /// Makes a condition hold in every solution in which none of `unless` does.
    pub(super) fn require(&mut self, term: Term, unless: &[Lit]) -> Outcome<()> {
        self.meter.spend(1)?;
        let (id, wanted) = match term.kind() {
            TermKind::Const(0) => return self.clause([], unless),
            TermKind::Const(_) => return Ok(()),
            TermKind::Lit(lit) => return self.clause([lit], unless),
            TermKind::Var(var) => return self.clause([var.is_not(0)], unless),
            TermKind::Node(id) => (id, true),
            TermKind::Not(id) => (id, false),
        };

        match (self.terms.node(id).clone(), wanted) {
            (Node::And(parts), true)
                if parts.len() == 2
                    && let Some((count, k)) = self.terms.as_exact_count(&parts) =>
            {
                let exact = self.terms.within(count, k, k);
                self.require(exact, unless)
            }
            (Node::And(parts), true) => {
                parts.iter().try_for_each(|&part| self.require(part, unless))
            }
            (Node::And(parts), false) => self.require_not_all(term, &parts, unless),
            (Node::Within(number, least, most), true) => {
                self.require_within(term, number, least, most, unless)
            }
            (Node::Within(number, least, most), false) => {
                self.require_outside(term, number, least, most, unless)
            }
            (Node::Relation(vars, table), true) if vars.len() > 2 => {
                let rows = self.terms.tables[table].clone();
                self.post(Arc::new(Table { vars: vars.to_vec(), rows }), unless)
            }
            (Node::Relation(vars, _), _) => {
                let mut vars = vars.to_vec();
                vars.sort_unstable();
                vars.dedup();
                self.rows(term, &vars, unless)
            }
            (Node::Distinct(vars), _) if self.are_few_candidates(&vars) => {
                self.require_distinct(&vars, wanted, unless)
            }
            (Node::Distinct(vars), true) => {
                self.post(Arc::new(Distinct { vars: vars.to_vec() }), unless)
            }
            (Node::Distinct(vars), false) => self.require_repeat(&vars, unless),
            (Node::Opaque(index), _) => {
                let opaque = &self.terms.opaques[index];
                let constraint =
                    if wanted { Some(&opaque.constraint) } else { opaque.opposite.as_ref() };
                self.post(
                    constraint.cloned().ok_or_else(|| self.one_sided_error(opaque.span))?,
                    unless,
                )
            }
            _ => unreachable!("only conditions are required"),
        }
    }

    /// Requires that not all of `parts` hold. `term` is that whole condition.
    fn require_not_all(&mut self, term: Term, parts: &[Term], unless: &[Lit]) -> Outcome<()> {
        // The alternatives that are literals go straight into the clause.
        let mut clause = SmallVec::<[Lit; 16]>::from_slice(unless);
        let mut alternatives = SmallVec::<[Term; 8]>::new();
        for &part in &self.conjuncts(parts) {
            match self.known_lit(!part) {
                Some(lit) => clause.push(lit),
                None => alternatives.push(!part),
            }
        }
        if alternatives.is_empty() {
            return self.clause([], &clause);
        }

        // The others are posted without helper variables if possible.
        if self.try_clauses(term, unless)? || self.try_rows(term, 2, unless)? {
            return Ok(());
        }
        if let [only] = alternatives[..] {
            return self.require(only, &clause);
        }
        let rest = self.terms.or(alternatives.iter().copied());
        if self.try_alternatives(&alternatives, &clause)? || self.try_rows(rest, 3, &clause)? {
            return Ok(());
        }

        for alternative in alternatives {
            clause.push(self.implying(alternative)?);
        }
        self.clause([], &clause)
    }

    /// The parts of a conjunction, with those that are conjunctions themselves opened.
    fn conjuncts(&self, parts: &[Term]) -> SmallVec<[Term; 16]> {
        let mut pending = SmallVec::<[Term; 16]>::from_slice(parts);
        let mut conjuncts = SmallVec::new();
        let mut opened = FxHashSet::default();
        while let Some(part) = pending.pop() {
            match self.terms.as_node(part) {
                Some(Node::And(inner)) if self.known_lit(part).is_none() => {
                    // A shared conjunction with nodes inside is opened once, or the work could be
                    // exponential.
                    if self.terms.depth(part) == 1 || opened.insert(part) {
                        pending.extend_from_slice(inner);
                    }
                }
                _ => conjuncts.push(part),
            }
        }

        conjuncts.sort_unstable();
        conjuncts.dedup();
        conjuncts
    }

    /// Posts that one of `lits` or of `unless` holds, without the literals that are never true.
    fn clause(&mut self, lits: impl IntoIterator<Item = Lit>, unless: &[Lit]) -> Outcome<()> {
        self.clause_buffer.clear();
        for lit in unless.iter().copied().chain(lits) {
            match self.terms.lit(lit).kind() {
                TermKind::Lit(lit) => self.clause_buffer.push(lit),
                TermKind::Const(0) => {}
                _ => return Ok(()),
            }
        }
        self.meter.grow(1 + self.clause_buffer.len())?;
        self.terms.model.add_clause(self.clause_buffer.iter().copied(), self.origin);
        Ok(())
    }

    /// Posts a constraint that applies where none of `unless` holds.
    pub(super) fn post(&mut self, constraint: Arc<dyn Constraint>, unless: &[Lit]) -> Outcome<()> {
        let negated: SmallVec<[Term; 8]> = unless.iter().map(|&lit| self.terms.lit(!lit)).collect();
        let guard = self.terms.and(negated);
        let guard = self.lit(guard)?;
        self.meter.grow(1 + constraint.vars().len())?;
        if guard != Lit::FALSE {
            self.terms.model.post(constraint, guard, self.origin);
        }
        Ok(())
    }

    fn one_sided_error(&self, span: Span) -> Error {
        Error::Rules(cluework_language::one_sided_error(self.program, span))
    }
}
