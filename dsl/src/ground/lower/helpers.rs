//! Helper variables that stand for formulas. Their definitions exclude no value of any other
//! variable, so explanations may use them freely.

use std::sync::Arc;

use cluework_engine::constraints::{Element, Product, Same, Table};
use cluework_engine::model::{Lit, Origin, Role, Var, Variable};

use super::tabulate::MAX_ROWS;
use super::{Lowered, Lowering};
use crate::ground::fault;
use crate::ground::term::{Kind, Node, Term};

impl Lowering<'_> {
    pub(in crate::ground) fn defining<T>(
        &mut self,
        define: impl FnOnce(&mut Self) -> Lowered<T>,
    ) -> Lowered<T> {
        let outer = (std::mem::replace(&mut self.origin, Origin::DEFINITION), self.unit.take());
        let result = define(self);
        (self.origin, self.unit) = outer;
        result
    }

    fn new_flag(&mut self) -> Lit {
        self.terms.model.add_variable(Variable::flag(Role::Helper)).is(1)
    }

    pub(in crate::ground) fn new_number(
        &mut self,
        low: i64,
        high: i64,
        role: Role,
    ) -> Lowered<Var> {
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

    /// The statement for a condition, if it needs no new helper.
    #[inline]
    pub(super) fn known_lit(&self, term: Term) -> Option<Lit> {
        match term.kind() {
            Kind::Const(value) => Some(if value == 0 { Lit::FALSE } else { Lit::TRUE }),
            Kind::Lit(lit) => Some(lit),
            Kind::Var(var) => Some(var.is_not(0)),
            Kind::Node(id) => self.lits.get(&id).copied(),
            Kind::Not(id) => self.lits.get(&id).map(|&lit| !lit),
        }
    }

    /// A statement that holds exactly when the condition does.
    #[inline]
    pub(in crate::ground) fn lit(&mut self, term: Term) -> Lowered<Lit> {
        match (self.known_lit(term), term.kind()) {
            (Some(lit), _) => Ok(lit),
            (_, Kind::Node(id)) => self.new_lit(term, id),
            _ => self.lit(!term).map(|lit| !lit),
        }
    }

    fn new_lit(&mut self, term: Term, id: u32) -> Lowered<Lit> {
        if let Some(span) = self.terms.one_sided(term) {
            return Err(self.denied(span));
        }
        let flag = self.new_flag();
        self.defining(|this| match this.terms.node(id).clone() {
            Node::Within(number, 0, 0) if let Some((left, right)) = this.compared(number) => {
                this.post(Arc::new(Same { left, right, equal: flag }), &[])
            }
            Node::And(parts) if this.terms.support(term, 1, MAX_ROWS).is_none() => {
                let lits = this.lits_of(parts.iter().copied())?;
                this.meter.grow(2 + 4 * lits.len())?;
                let model = &mut this.terms.model;
                lits.iter().for_each(|&lit| model.add_clause([!flag, lit], Origin::DEFINITION));
                let all = [flag].into_iter().chain(lits.iter().map(|&lit| !lit));
                model.add_clause(all, Origin::DEFINITION);
                Ok(())
            }
            _ => {
                this.require(term, &[!flag])?;
                this.require(!term, &[flag])
            }
        })?;
        self.lits.insert(id, flag);
        Ok(flag)
    }

    pub(super) fn lits_of(
        &mut self,
        conditions: impl ExactSizeIterator<Item = Term>,
    ) -> Lowered<Vec<Lit>> {
        let mut lits = Vec::with_capacity(conditions.len());
        for condition in conditions {
            lits.push(self.lit(condition)?);
        }
        Ok(lits)
    }

    /// A statement that can hold only when the condition does, for one of several alternatives.
    pub(super) fn implying(&mut self, term: Term) -> Lowered<Lit> {
        if self.terms.one_sided(term).is_none() {
            return self.lit(term);
        }
        let flag = self.new_flag();
        self.require(term, &[!flag])?;
        Ok(flag)
    }

    /// A variable that equals the term.
    pub(in crate::ground) fn var(&mut self, term: Term) -> Lowered<Var> {
        let is_flag = |lit: Lit| lit == lit.var.is(1) && self.terms.model.variable(lit.var).is_flag;
        match (term.kind(), self.vars.get(&term)) {
            (Kind::Var(var), _) | (_, Some(&var)) => return Ok(var),
            (Kind::Lit(lit), _) if is_flag(lit) => return Ok(lit.var),
            _ => {}
        }
        let (low, high) = self.terms.bounds(term);
        let var = self.new_number(low, high, Role::Helper)?;
        self.defining(|this| this.define(var, term))?;
        self.vars.insert(term, var);
        Ok(var)
    }

    fn define(&mut self, var: Var, term: Term) -> Lowered<()> {
        let result = Term::from(var);
        if self.terms.is_condition(term) {
            let lit = self.lit(term)?;
            self.clause([!lit, var.is(1)], &[])?;
            return self.clause([lit, var.is(0)], &[]);
        }
        let Some(node) = self.terms.as_node(term).cloned() else { return Ok(()) };
        if let Some(inputs) = self.terms.support(term, 2, MAX_ROWS) {
            let mut rows = Vec::new();
            self.terms
                .tabulate(term, &inputs, |row, value| rows.push([row, &[value as i32]].concat()));
            self.meter.grow(rows.len())?;
            return self.post(
                Arc::new(Table { vars: [&inputs[..], &[var]].concat(), rows: Arc::new(rows) }),
                &[],
            );
        }
        let definition = match node {
            Node::Product(factors) => {
                let (left, right) = factors.split_at(factors.len() / 2);
                let halves = [left, right].map(|half| self.terms.product(half.iter().copied()));
                let (left, right) = (self.var(halves[0])?, self.var(halves[1])?);
                return self.post(Arc::new(Product { left, right, result: var }), &[]);
            }
            Node::Element(index, options) => {
                let options =
                    options.iter().map(|&option| self.var(option)).collect::<Lowered<_>>()?;
                let index = self.var(index)?;
                return self.post(Arc::new(Element { index, first: 1, options, result: var }), &[]);
            }
            Node::Select(cases) => {
                return cases.iter().try_for_each(|&(when, then)| {
                    let (when, equal) = (self.lit(when)?, self.terms.equal(result, then));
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

    /// What makes `result` the quotient: the remainder lies between 0 and the divisor.
    fn quotient(&mut self, a: Term, b: Term, result: Term) -> Lowered<Term> {
        // As variables they are small enough to multiply.
        let a = Term::from(self.var(a)?);
        let b = if b.as_constant().is_some() { b } else { Term::from(self.var(b)?) };
        let multiple = self.terms.product([b, result]);
        let terms = &mut self.terms;
        let remainder = terms.minus(a, multiple);
        let excess = terms.minus(remainder, b);
        let by_sign = [
            (
                terms.within(b, 1, i64::MAX),
                [terms.within(remainder, 0, i64::MAX), terms.within(excess, i64::MIN, -1)],
            ),
            (
                terms.within(b, i64::MIN, -1),
                [terms.within(remainder, i64::MIN, 0), terms.within(excess, 1, i64::MAX)],
            ),
            (terms.within(b, 0, 0), [terms.within(result, 0, 0), Term::TRUE]),
        ];
        let laws = by_sign.map(|(when, then)| then.map(|law| terms.or([!when, law])));
        Ok(terms.and(laws.into_iter().flatten()))
    }
}
