//! Helper variables that stand for formulas. Their definitions exclude no value of any other
//! variable, so explanations may use them freely.

use std::sync::Arc;

use cluework_engine::constraints::{Element, Product, Same, Table};
use cluework_engine::model::{Lit, Origin, Role, Var, Variable};
use smallvec::SmallVec;

use super::Lowering;
use super::tabulate::MAX_ROWS;
use crate::term::{Node, Term, TermKind};
use crate::{Outcome, fault};

/// An alternative with more unnamed parts than this gets a flag that only implies it.
const FEW_PARTS: usize = 3;

impl Lowering<'_> {
    /// Runs `define`, whose parts of the model then belong to no rule instance.
    pub(crate) fn defining<T>(
        &mut self,
        define: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        let origin = std::mem::replace(&mut self.origin, Origin::DEFINITION);
        let unit = self.unit.take();
        let result = define(self);
        self.origin = origin;
        self.unit = unit;
        result
    }

    /// Adds a helper flag, which the caller defines.
    pub(crate) fn new_flag(&mut self) -> Lit {
        self.terms.model.add_variable(Variable::flag(Role::Helper)).is(1)
    }

    /// Adds a variable for a number, unless its bounds pass the engine's limit.
    pub(crate) fn new_number(&mut self, low: i64, high: i64, role: Role) -> Outcome<Var> {
        let limit = i64::from(Variable::MAX_VALUE);
        if low < -limit || high > limit {
            let reach = if high > limit { high } else { low };
            return Err(fault(format!(
                "an unknown number here could reach {reach}, but the limit is {limit}"
            )));
        }
        self.meter.grow(1)?;
        Ok(self.terms.model.add_variable(Variable::number(low as i32, high as i32, role)))
    }

    /// The literal for a condition, if it needs no new helper.
    #[inline]
    pub(super) fn known_lit(&self, term: Term) -> Option<Lit> {
        match term.kind() {
            TermKind::Const(value) => Some(if value == 0 { Lit::FALSE } else { Lit::TRUE }),
            TermKind::Lit(lit) => Some(lit),
            TermKind::Var(var) => Some(var.is_not(0)),
            TermKind::Node(id) => *self.lits.get(id as usize)?,
            TermKind::Not(id) => self.lits.get(id as usize)?.map(|lit| !lit),
        }
    }

    /// A literal that holds exactly when the condition does.
    #[inline]
    pub(crate) fn lit(&mut self, term: Term) -> Outcome<Lit> {
        match (self.known_lit(term), term.kind()) {
            (Some(lit), _) => Ok(lit),
            (_, TermKind::Node(id)) => self.new_lit(term, id),
            _ => self.lit(!term).map(|lit| !lit),
        }
    }

    /// Adds a flag that is equivalent to `term`, which is the condition with this node id.
    fn new_lit(&mut self, term: Term, id: u32) -> Outcome<Lit> {
        if let Some(span) = self.terms.one_sided(term) {
            return Err(self.one_sided_error(span));
        }
        if let Node::Within(number, least, most) = *self.terms.node(id)
            && self.wants_total(number, least, most)
        {
            let total = self.var(number)?;
            let bounded = self.terms.within(total.into(), least, most);
            let lit = self.lit(bounded)?;
            self.name_node(id, lit);
            return Ok(lit);
        }

        let flag = self.new_flag();
        self.defining(|this| match this.terms.node(id).clone() {
            Node::Within(number, 0, 0) if let Some((left, right)) = this.as_difference(number) => {
                this.post(Arc::new(Same { left, right, equal: flag }), &[])
            }
            Node::And(parts) if this.terms.support(term, 1, MAX_ROWS).is_none() => {
                this.define_conjunction(flag, &parts)
            }
            _ => {
                this.require(term, &[!flag])?;
                this.require(!term, &[flag])
            }
        })?;
        self.name_node(id, flag);
        Ok(flag)
    }

    fn name_node(&mut self, id: u32, lit: Lit) {
        self.lits.resize(self.terms.node_count(), None);
        self.lits[id as usize] = Some(lit);
    }

    /// Posts the Tseitin clauses: `flag` implies each part, and all the parts imply `flag`.
    fn define_conjunction(&mut self, flag: Lit, parts: &[Term]) -> Outcome<()> {
        let mut lits = SmallVec::<[Lit; 8]>::new();
        for &part in parts {
            lits.push(self.lit(part)?);
        }
        self.meter.grow(2 + 4 * lits.len())?;

        let model = &mut self.terms.model;
        for &lit in &lits {
            model.add_clause([!flag, lit], Origin::DEFINITION);
        }
        let converse = [flag].into_iter().chain(lits.iter().map(|&lit| !lit));
        model.add_clause(converse, Origin::DEFINITION);
        Ok(())
    }

    pub(super) fn lits_of(
        &mut self,
        conditions: impl ExactSizeIterator<Item = Term>,
    ) -> Outcome<Vec<Lit>> {
        let mut lits = Vec::with_capacity(conditions.len());
        for condition in conditions {
            lits.push(self.lit(condition)?);
        }
        Ok(lits)
    }

    /// A literal that can hold only when the condition does, for one of several alternatives.
    pub(super) fn implying(&mut self, term: Term) -> Outcome<Lit> {
        if self.terms.one_sided(term).is_some() {
            let flag = self.new_flag();
            self.require(term, &[!flag])?;
            return Ok(flag);
        }
        if let Some(&flag) = self.sufficient.get(&term) {
            return Ok(flag);
        }

        // To follow from a conjunction too, the flag would need a helper for each part of it.
        let Some(Node::And(parts)) = self.terms.as_node(term) else { return self.lit(term) };
        let unnamed = parts.iter().filter(|&&part| self.known_lit(part).is_none());
        if self.known_lit(term).is_some() || unnamed.count() <= FEW_PARTS {
            return self.lit(term);
        }
        let flag = self.new_flag();
        self.defining(|this| this.require(term, &[!flag]))?;
        self.sufficient.insert(term, flag);
        Ok(flag)
    }

    /// A variable that equals the term.
    pub(crate) fn var(&mut self, term: Term) -> Outcome<Var> {
        let is_flag = |lit: Lit| lit == lit.var.is(1) && self.terms.model.variable(lit.var).is_flag;
        match (term.kind(), self.vars.get(&term)) {
            (TermKind::Var(var), _) | (_, Some(&var)) => return Ok(var),
            (TermKind::Lit(lit), _) if is_flag(lit) => return Ok(lit.var),
            _ => {}
        }
        let (low, high) = self.terms.bounds(term);
        let var = self.new_number(low, high, Role::Helper)?;
        self.defining(|this| this.define(var, term))?;
        self.vars.insert(term, var);
        Ok(var)
    }

    /// Requires that a new helper variable equals a term.
    fn define(&mut self, var: Var, term: Term) -> Outcome<()> {
        let result = Term::from(var);
        if self.terms.is_condition(term) {
            let lit = self.lit(term)?;
            self.clause([!lit, var.is(1)], &[])?;
            return self.clause([lit, var.is(0)], &[]);
        }

        let Some(node) = self.terms.as_node(term).cloned() else { return Ok(()) };
        if let Some(inputs) = self.terms.support(term, 2, MAX_ROWS) {
            return self.define_by_table(var, term, &inputs);
        }
        let definition = match node {
            Node::Product(factors) => {
                let (left, right) = factors.split_at(factors.len() / 2);
                let halves = [left, right].map(|half| self.terms.product(half.iter().copied()));
                let left = self.var(halves[0])?;
                let right = self.var(halves[1])?;
                return self.post(Arc::new(Product { left, right, result: var }), &[]);
            }
            Node::Element(index, options) => {
                let options =
                    options.iter().map(|&option| self.var(option)).collect::<Outcome<_>>()?;
                let index = self.var(index)?;
                return self.post(Arc::new(Element { index, first: 1, options, result: var }), &[]);
            }
            Node::Select(cases) => {
                return cases.iter().try_for_each(|&(when, then)| {
                    let when = self.lit(when)?;
                    let equal = self.terms.equal(result, then);
                    self.require(equal, &[!when])
                });
            }
            Node::Max(terms) => {
                let bounds: Vec<Term> =
                    terms.iter().map(|&term| self.terms.at_most(term, result)).collect();
                let reached: Vec<Term> =
                    terms.iter().map(|&term| self.terms.at_most(result, term)).collect();
                let reached = self.terms.or(reached);
                self.terms.and(bounds.into_iter().chain([reached]))
            }
            Node::Quotient(a, b) => self.quotient(a, b, result)?,
            _ => self.terms.equal(term, result),
        };
        self.require(definition, &[])
    }

    /// Defines `var` by a table with a row for each assignment of the term's variables.
    fn define_by_table(&mut self, var: Var, term: Term, inputs: &[Var]) -> Outcome<()> {
        let mut rows = Vec::new();
        self.terms.tabulate(term, inputs, |row, value| rows.push([row, &[value as i32]].concat()));
        self.meter.grow(rows.len())?;
        let vars = [inputs, &[var]].concat();
        self.post(Arc::new(Table { vars, rows: Arc::new(rows) }), &[])
    }

    /// The condition that `result` is `a / b`: the remainder lies between 0 and the divisor.
    fn quotient(&mut self, a: Term, b: Term, result: Term) -> Outcome<Term> {
        if let Some(divisor @ 1..) = b.as_constant() {
            let remainder = self.terms.sum([(a, 1), (result, -divisor)]);
            return Ok(self.terms.within(remainder, 0, divisor - 1));
        }

        // As variables, the operands are small enough to multiply.
        let a = Term::from(self.var(a)?);
        let b = if b.as_constant().is_some() { b } else { Term::from(self.var(b)?) };

        let terms = &mut self.terms;
        let multiple = terms.product([b, result]);
        let remainder = terms.minus(a, multiple);
        let excess = terms.minus(remainder, b);

        // `0 <= remainder < b`, or `b < remainder <= 0`, or the result of dividing by 0 is 0.
        let is_positive = terms.within(b, 1, i64::MAX);
        let if_positive =
            [terms.within(remainder, 0, i64::MAX), terms.within(excess, i64::MIN, -1)];
        let is_negative = terms.within(b, i64::MIN, -1);
        let if_negative = [terms.within(remainder, i64::MIN, 0), terms.within(excess, 1, i64::MAX)];
        let is_zero = terms.within(b, 0, 0);
        let if_zero = [terms.within(result, 0, 0), Term::TRUE];

        let cases = [(is_positive, if_positive), (is_negative, if_negative), (is_zero, if_zero)];
        let implications = cases.map(|(when, then)| then.map(|bound| terms.or([!when, bound])));
        Ok(terms.and(implications.into_iter().flatten()))
    }
}
