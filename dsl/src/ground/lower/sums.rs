//! Posts counts, sums and products that must lie within bounds, or outside them.

use std::sync::Arc;

use cluework_engine::constraints::{Automaton, Linear, Same, Spread, Transition};
use cluework_engine::model::{Container, Lit, Var};
use indexmap::IndexSet;

use super::{Lowered, Lowering};
use crate::ground::term::{Node, Term};

/// Variables with more values than this are compared as a whole, not value by value.
const NARROW: usize = 64;

impl Lowering<'_> {
    pub(super) fn require_within(
        &mut self,
        term: Term,
        number: Term,
        least: i64,
        most: i64,
        unless: &[Lit],
    ) -> Lowered<()> {
        let parts = match self.terms.as_node(number).cloned() {
            Some(Node::Sum(parts, _)) => parts,
            Some(Node::Product(factors))
                if least == most && self.are_small_and_positive(&factors) =>
            {
                return self.require_product(&factors, most, unless);
            }
            _ => [(number, 1)].into(),
        };
        let is_count =
            parts.iter().all(|&(part, weight)| weight == 1 && self.terms.is_condition(part));
        if is_count && unless.is_empty() && most > 0 && (least == most || least == 0) {
            return self.container(&parts, most as usize, least == most);
        }
        if let Some((x, y)) = self.compared(number).filter(|_| (least, most) == (0, 0)) {
            return self.require_equal(x, y, unless);
        }
        if let Some(vars) = self.spread_of(&parts)
            && let (true, Ok(most)) = (least <= 0, most.try_into())
        {
            return self.post(Arc::new(Spread { vars, most }), unless);
        }
        let is_linear =
            parts.iter().all(|&(part, _)| part.as_var().is_some() || self.terms.is_condition(part));
        let widest_table = if !is_linear {
            3
        } else if least == most {
            2
        } else {
            1
        };
        let is_tabulated =
            self.try_clauses(term, unless)? || self.try_rows(term, widest_table, unless)?;
        // The totals that whole units imply are derived from sums, so a short one stays a sum too.
        let is_total = least == most
            && unless.is_empty()
            && parts.iter().all(|&(part, weight)| weight == 1 && part.as_var().is_some());
        if is_tabulated && !is_total {
            return Ok(());
        }
        let mut linear = Linear { terms: Vec::new(), flags: Vec::new(), least, most };
        for &(part, weight) in parts.iter() {
            if self.terms.is_condition(part) {
                linear.flags.push((weight, self.lit(part)?));
            } else {
                linear.terms.push((weight, self.var(part)?));
            }
        }
        let members = || linear.flags.iter().map(|flag| flag.1);
        match (least, most, parts.len() as i64) {
            (1, _, all) if is_count && most == all => self.clause(members(), unless),
            (0, _, all) if is_count && most == all - 1 => {
                self.clause(members().map(|lit| !lit), unless)
            }
            (_, 0, _) if is_count => members().try_for_each(|lit| self.clause([!lit], unless)),
            (_, _, all) if is_count && least == all => {
                members().try_for_each(|lit| self.clause([lit], unless))
            }
            _ => self.post(Arc::new(linear), unless),
        }
    }

    pub(super) fn require_outside(
        &mut self,
        term: Term,
        number: Term,
        least: i64,
        most: i64,
        unless: &[Lit],
    ) -> Lowered<()> {
        if let Some((x, y)) = self.compared(number).filter(|_| (least, most) == (0, 0)) {
            if self.is_narrow(x) {
                return self
                    .terms
                    .range(x)
                    .try_for_each(|v| self.clause([x.is_not(v), y.is_not(v)], unless));
            }
            let equal = self.lit(!term)?;
            return self.clause([!equal], unless);
        }
        let sides = [
            self.terms.within(number, i64::MIN, least - 1),
            self.terms.within(number, most + 1, i64::MAX),
        ];
        let either = self.terms.or(sides);
        self.require(either, unless)
    }

    fn container(&mut self, parts: &[(Term, i64)], mut k: usize, exact: bool) -> Lowered<()> {
        let mut members = self.lits_of(parts.iter().map(|part| part.0))?;
        // Players count what is there, and so do strategies.
        let is_absence =
            |lit: &Lit| *lit == lit.var.is_not(1) && self.terms.model.variable(lit.var).is_flag;
        if exact && k < members.len() && members.iter().all(is_absence) {
            members.iter_mut().for_each(|member| *member = !*member);
            k = members.len() - k;
        }
        self.meter.grow(1 + members.len())?;
        self.terms.model.add_container(Container {
            members,
            k,
            exact,
            unit: self.unit,
            origin: self.origin,
        });
        Ok(())
    }

    /// The two variables of a term that is their difference.
    pub(super) fn compared(&self, number: Term) -> Option<(Var, Var)> {
        match self.terms.as_node(number)? {
            Node::Sum(parts, 0) => match parts[..] {
                [(x, 1), (y, -1)] => x.as_var().zip(y.as_var()),
                _ => None,
            },
            _ => None,
        }
    }

    /// The variables of a sum that is their greatest less their least, if their values are few.
    fn spread_of(&self, parts: &[(Term, i64)]) -> Option<Vec<Var>> {
        let &[(a, 1), (b, 1)] = parts else { return None };
        let (Node::Max(a), Node::Max(b)) = (self.terms.as_node(a)?, self.terms.as_node(b)?) else {
            return None;
        };
        let (plain, negated) = if a[0].as_var().is_some() { (a, b) } else { (b, a) };
        let is_negated = |term: &Term| match self.terms.as_node(*term) {
            Some(Node::Sum(parts, 0)) => matches!(parts[..], [(x, -1)] if plain.contains(&x)),
            _ => false,
        };
        let bounds = plain.iter().map(|&term| self.terms.bounds(term));
        let (low, high) = bounds.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        (high - low < NARROW as i64 && plain.len() == negated.len()).then_some(())?;
        negated.iter().all(is_negated).then_some(())?;
        plain.iter().map(|term| term.as_var()).collect()
    }

    pub(super) fn is_narrow(&self, var: Var) -> bool {
        self.terms.range(var).size_hint().0 <= NARROW
    }

    fn require_equal(&mut self, x: Var, y: Var, unless: &[Lit]) -> Lowered<()> {
        if !(self.is_narrow(x) && self.is_narrow(y)) {
            return self.post(Arc::new(Same { left: x, right: y, equal: Lit::TRUE }), unless);
        }
        for (from, to) in [(x, y), (y, x)] {
            self.terms
                .range(from)
                .try_for_each(|v| self.clause([from.is_not(v), to.is(v)], unless))?;
        }
        Ok(())
    }

    fn are_small_and_positive(&self, factors: &[Term]) -> bool {
        factors
            .iter()
            .map(|&factor| self.terms.bounds(factor))
            .all(|(low, high)| low > 0 && high <= NARROW as i64)
    }

    /// An automaton whose state is what is left of the product to make.
    fn require_product(&mut self, factors: &[Term], product: i64, unless: &[Lit]) -> Lowered<()> {
        let vars = factors.iter().map(|&factor| self.var(factor)).collect::<Lowered<Vec<Var>>>()?;
        let highest = factors.iter().map(|&factor| self.terms.bounds(factor).1).max().unwrap_or(1);
        let mut states = IndexSet::from([product]);
        let mut transitions = Vec::new();
        let mut from = 0;
        while let Some(&left) = states.get_index(from) {
            self.meter.grow(highest as usize)?;
            for value in (1..=highest).filter(|value| left % value == 0) {
                transitions.push(Transition {
                    from,
                    value: value as i32,
                    to: states.insert_full(left / value).0,
                });
            }
            from += 1;
        }
        let accepting = states.iter().map(|&left| left == 1).collect();
        self.post(Arc::new(Automaton { vars, transitions, accepting }), unless)
    }
}
