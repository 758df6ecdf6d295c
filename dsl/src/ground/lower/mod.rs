//! From formulas to clauses, containers and constraints.
//!
//! Everything is posted `unless` one of some statements holds, which is how alternatives and
//! conditions are carried down without helper variables.

mod distinct;
mod helpers;
mod sums;
mod tabulate;

use std::sync::Arc;

use cluework_engine::constraints::{Constraint, Distinct, Table};
use cluework_engine::model::{Lit, Origin, Unit, Var};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

pub(super) use self::distinct::MAX_CANDIDATES;
pub(super) use self::tabulate::Tabulated;
use super::meter::Meter;
use super::term::{Kind, Node, Term, Terms};
use crate::syntax::Span;
use crate::{Error, Rules};

type Lowered<T> = Result<T, Error>;

/// Posts formulas to the model of its terms.
pub(crate) struct Lowering<'a> {
    pub terms: Terms,
    pub meter: Meter<'a>,
    /// The rule instance that is being posted.
    pub origin: Origin,
    /// The unit that its containers span.
    pub unit: Option<Unit>,
    rules: &'a Rules,
    lits: FxHashMap<u32, Lit>,
    vars: FxHashMap<Term, Var>,
    pub(super) tabulated: Tabulated,
    /// Scratch space for a clause.
    kept: Vec<Lit>,
}

impl<'a> Lowering<'a> {
    pub(super) fn new(rules: &'a Rules, terms: Terms, meter: Meter<'a>) -> Self {
        let (unit, lits, vars, tabulated, kept) = Default::default();
        Self { terms, meter, origin: Origin::DEFINITION, unit, rules, lits, vars, tabulated, kept }
    }

    /// Makes a condition hold in every solution in which none of `unless` does.
    pub(super) fn require(&mut self, term: Term, unless: &[Lit]) -> Lowered<()> {
        self.meter.spend(1)?;
        let (id, wanted) = match term.kind() {
            Kind::Const(0) => return self.clause([], unless),
            Kind::Const(_) => return Ok(()),
            Kind::Lit(lit) => return self.clause([lit], unless),
            Kind::Var(var) => return self.clause([var.is_not(0)], unless),
            Kind::Node(id) => (id, true),
            Kind::Not(id) => (id, false),
        };
        match (self.terms.node(id).clone(), wanted) {
            (Node::And(parts), true) => {
                parts.iter().try_for_each(|&part| self.require(part, unless))
            }
            (Node::And(parts), false) => self.require_any(term, &parts, unless),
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
            (Node::Distinct(vars), false) => {
                self.meter.grow(vars.len() * vars.len())?;
                let pairs = (0..vars.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
                let repeats: Vec<Term> = pairs
                    .map(|(a, b)| self.terms.equal(Term::from(vars[a]), Term::from(vars[b])))
                    .collect();
                let some_repeat = self.terms.or(repeats);
                self.require(some_repeat, unless)
            }
            (Node::Opaque(index), _) => {
                let opaque = &self.terms.opaques[index];
                let constraint =
                    if wanted { Some(&opaque.constraint) } else { opaque.opposite.as_ref() };
                self.post(constraint.cloned().ok_or_else(|| self.denied(opaque.span))?, unless)
            }
            _ => unreachable!("only conditions are required"),
        }
    }

    /// Requires that not all of `parts` hold.
    fn require_any(&mut self, term: Term, parts: &[Term], unless: &[Lit]) -> Lowered<()> {
        let mut excuses = SmallVec::<[Lit; 16]>::from_slice(unless);
        let mut options = SmallVec::<[Term; 8]>::new();
        for &part in &self.conjuncts(parts) {
            match self.known_lit(!part) {
                Some(lit) => excuses.push(lit),
                None => options.push(!part),
            }
        }
        if options.is_empty() {
            return self.clause([], &excuses);
        }
        if self.try_clauses(term, unless)? || self.try_rows(term, 2, unless)? {
            return Ok(());
        }
        if let [only] = options[..] {
            return self.require(only, &excuses);
        }
        let rest = self.terms.or(options.iter().copied());
        if self.try_alternatives(&options, &excuses)? || self.try_rows(rest, 3, &excuses)? {
            return Ok(());
        }
        for option in options {
            excuses.push(self.implying(option)?);
        }
        self.clause([], &excuses)
    }

    /// The parts of a conjunction, with those that are conjunctions themselves opened.
    fn conjuncts(&self, parts: &[Term]) -> SmallVec<[Term; 16]> {
        let mut pending = SmallVec::<[Term; 16]>::from_slice(parts);
        let (mut closed, mut opened) = (SmallVec::new(), FxHashSet::default());
        while let Some(part) = pending.pop() {
            match self.terms.as_node(part) {
                Some(Node::And(inner)) if self.known_lit(part).is_none() => {
                    // Only one with nodes inside could be opened exponentially often.
                    if self.terms.depth(part) == 1 || opened.insert(part) {
                        pending.extend_from_slice(inner);
                    }
                }
                _ => closed.push(part),
            }
        }
        closed.sort_unstable();
        closed.dedup();
        closed
    }

    fn clause(&mut self, lits: impl IntoIterator<Item = Lit>, unless: &[Lit]) -> Lowered<()> {
        self.kept.clear();
        for lit in unless.iter().copied().chain(lits) {
            match self.terms.lit(lit).kind() {
                Kind::Lit(lit) => self.kept.push(lit),
                Kind::Const(0) => {}
                _ => return Ok(()),
            }
        }
        self.meter.grow(1 + self.kept.len())?;
        self.terms.model.add_clause(self.kept.iter().copied(), self.origin);
        Ok(())
    }

    pub(super) fn post(&mut self, constraint: Arc<dyn Constraint>, unless: &[Lit]) -> Lowered<()> {
        let unexcused: Vec<Term> = unless.iter().map(|&excuse| self.terms.lit(!excuse)).collect();
        let guard = self.terms.and(unexcused);
        let guard = self.lit(guard)?;
        self.meter.grow(1 + constraint.vars().len())?;
        if guard != Lit::FALSE {
            self.terms.model.post(constraint, guard, self.origin);
        }
        Ok(())
    }

    fn denied(&self, span: Span) -> Error {
        Error::Rules(crate::check::one_sided_error(self.rules, span))
    }
}
