//! Posts counts, sums and products that must lie within bounds, or outside them.

use std::sync::Arc;

use cluework_engine::constraints::{Automaton, Linear, Same, Spread, Transition};
use cluework_engine::model::{Container, Lit, Var};
use indexmap::IndexSet;

use super::Lowering;
use super::truth_tables::MAX_ATOMS;
use crate::Outcome;
use crate::term::{Node, Term, hull};

/// Variables with more values than this are compared as a whole, not value by value.
const NARROW: usize = 64;
/// A count with a wider range than this gets no helper for its total.
const WIDEST_TOTAL: i64 = 200;

impl Lowering<'_> {
    /// Requires `term`, which is the condition `least <= number <= most`.
    pub(super) fn require_within(
        &mut self,
        term: Term,
        number: Term,
        least: i64,
        most: i64,
        unless: &[Lit],
    ) -> Outcome<()> {
        let parts = match self.terms.as_node(number).cloned() {
            Some(Node::Sum(parts, _)) => parts,
            Some(Node::Product(factors))
                if least == most && self.are_small_and_positive(&factors) =>
            {
                return self.require_product(&factors, most, unless);
            }
            _ => [(number, 1)].into(),
        };

        // Some sums have a container or a constraint of their own.
        let is_count =
            parts.iter().all(|&(part, weight)| weight == 1 && self.terms.is_condition(part));
        if is_count && unless.is_empty() && most > 0 && (least == most || least == 0) {
            return self.container(&parts, most as usize, least == most);
        }
        if let Some((x, y)) = self.as_difference(number).filter(|_| (least, most) == (0, 0)) {
            return self.require_equal(x, y, unless);
        }
        if let Some(vars) = self.spread_of(&parts)
            && least <= 0
            && let Ok(most) = most.try_into()
        {
            return self.post(Arc::new(Spread { vars, most }), unless);
        }

        // The less a linear constraint would prune, the more variables are worth tabulating.
        let is_linear =
            parts.iter().all(|&(part, _)| part.as_var().is_some() || self.terms.is_condition(part));
        let most_vars = match (is_linear, least == most) {
            (false, _) => 3,
            (true, true) => 2,
            (true, false) => 1,
        };
        let is_tabulated =
            self.try_clauses(term, unless)? || self.try_rows(term, most_vars, unless)?;

        // Search derives the totals of whole units from sums, so a tabulated total is posted as a
        // sum too.
        let is_total = least == most
            && unless.is_empty()
            && parts.iter().all(|&(part, weight)| weight == 1 && part.as_var().is_some());
        if is_tabulated && !is_total {
            return Ok(());
        }

        // Two lines of sight: each length of the first bounds the second.
        if parts.len() > 2
            && let Some([first, second]) = self.terms.chains(&parts)
        {
            for step in 0..=first.conditions.len() as i64 {
                let amount = first.least() + step;
                let enough = [first.at_least(amount + 1), second.at_least(least - amount)];
                let room = [!first.at_least(amount), !second.at_least(most + 1 - amount)];
                for clause in [enough, room].iter().filter(|clause| !clause.contains(&Term::TRUE)) {
                    let lits = [self.lit(clause[0])?, self.lit(clause[1])?];
                    self.clause(lits, unless)?;
                }
            }
            return Ok(());
        }

        let linear = self.linear(&parts, least, most)?;
        if is_count {
            self.require_count(linear, unless)
        } else {
            self.post(Arc::new(linear), unless)
        }
    }

    /// A bounded sum as a linear constraint, with a helper for each part that needs one.
    fn linear(&mut self, parts: &[(Term, i64)], least: i64, most: i64) -> Outcome<Linear> {
        let mut linear = Linear { terms: Vec::new(), flags: Vec::new(), least, most };
        for &(part, weight) in parts {
            if self.terms.is_condition(part) {
                linear.flags.push((weight, self.lit(part)?));
            } else {
                linear.terms.push((weight, self.var(part)?));
            }
        }
        Ok(linear)
    }

    /// Posts a count of literals. "Some", "not all", "none" and "all" are clauses.
    fn require_count(&mut self, count: Linear, unless: &[Lit]) -> Outcome<()> {
        let all = count.flags.len() as i64;
        let members = || count.flags.iter().map(|&(_, lit)| lit);
        match (count.least, count.most) {
            (1, most) if most == all => self.clause(members(), unless),
            (0, most) if most == all - 1 => self.clause(members().map(|lit| !lit), unless),
            (_, 0) => members().try_for_each(|lit| self.clause([!lit], unless)),
            (least, _) if least == all => members().try_for_each(|lit| self.clause([lit], unless)),
            _ => self.post(Arc::new(count), unless),
        }
    }

    /// Requires `term`, which is the condition that `number` is below `least` or above `most`.
    pub(super) fn require_outside(
        &mut self,
        term: Term,
        number: Term,
        least: i64,
        most: i64,
        unless: &[Lit],
    ) -> Outcome<()> {
        if let Some((x, y)) = self.as_difference(number).filter(|_| (least, most) == (0, 0)) {
            if self.is_narrow(x) {
                return self
                    .terms
                    .range(x)
                    .try_for_each(|v| self.clause([x.is_not(v), y.is_not(v)], unless));
            }
            let equal = self.lit(!term)?;
            return self.clause([!equal], unless);
        }

        if (least, most) == (0, 0)
            && let Some([x, y]) = self.compared_counts(number)
        {
            let totals = [self.var(x)?, self.var(y)?].map(Term::from);
            let equal = self.terms.equal(totals[0], totals[1]);
            return self.require(!equal, unless);
        }

        let sides = [
            self.terms.within(number, i64::MIN, least - 1),
            self.terms.within(number, most + 1, i64::MAX),
        ];
        let either = self.terms.or(sides);
        self.require(either, unless)
    }

    /// The two counts that a number is the difference of, if it is too large for a truth table.
    fn compared_counts(&mut self, number: Term) -> Option<[Term; 2]> {
        let Node::Sum(parts, 0) = self.terms.as_node(number)?.clone() else { return None };
        let is_count =
            |&(part, weight): &(Term, i64)| weight.abs() == 1 && self.terms.is_condition(part);
        let is_difference = parts.iter().all(is_count) && parts.iter().any(|part| part.1 < 0);
        (is_difference && parts.len() > MAX_ATOMS).then(|| {
            let side = |sign| parts.iter().filter(move |part| part.1 == sign).map(|part| part.0);
            [1, -1].map(|sign| self.terms.count(side(sign)))
        })
    }

    /// Whether a comparison of this number is best made on a helper for its total. Other
    /// comparisons then share that, and none needs a constraint of its own.
    pub(super) fn wants_total(&self, number: Term, least: i64, most: i64) -> bool {
        let Some(Node::Sum(parts, _)) = self.terms.as_node(number) else { return false };
        let (low, high) = self.terms.bounds(number);
        let is_count = parts.iter().all(|&(part, _)| self.terms.is_condition(part));
        let is_tabled =
            parts.len() <= MAX_ATOMS && parts.iter().all(|part| part.0.as_lit().is_some());

        // "None", "some", "all" and "not all" are clauses.
        let is_extreme = least == low && (most == low || most == high - 1)
            || most == high && (least == high || least == low + 1);
        let is_clause = is_extreme && parts.iter().all(|part| part.1 == 1);

        let has_few_values = high.saturating_sub(low) <= WIDEST_TOTAL && low.abs() < 1 << 20;
        is_count && parts.len() > 2 && has_few_values && !is_tabled && !is_clause
    }

    /// Posts that at most `k`, or with `exact` just `k`, of the conditions in `parts` hold.
    fn container(&mut self, parts: &[(Term, i64)], mut k: usize, exact: bool) -> Outcome<()> {
        let mut members = self.lits_of(parts.iter().map(|part| part.0))?;
        // "Exactly k are off" is restated as "the rest are on", which is how players and strategies
        // count.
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

    /// `x` and `y`, if a term is `x - y` for two variables.
    pub(super) fn as_difference(&self, number: Term) -> Option<(Var, Var)> {
        match self.terms.as_node(number)? {
            Node::Sum(parts, 0) => match parts[..] {
                [(x, 1), (y, -1)] => x.as_var().zip(y.as_var()),
                _ => None,
            },
            _ => None,
        }
    }

    /// The variables of a sum that is `max(vars) + max(-vars)`, if their values are few.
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
        let (low, high) = bounds.reduce(hull)?;
        if high - low >= NARROW as i64
            || plain.len() != negated.len()
            || !negated.iter().all(is_negated)
        {
            return None;
        }

        plain.iter().map(|term| term.as_var()).collect()
    }

    pub(super) fn is_narrow(&self, var: Var) -> bool {
        self.terms.range(var).size_hint().0 <= NARROW
    }

    fn require_equal(&mut self, x: Var, y: Var, unless: &[Lit]) -> Outcome<()> {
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

    /// Posts a product as an automaton, whose state is what is left of the product to make.
    fn require_product(&mut self, factors: &[Term], product: i64, unless: &[Lit]) -> Outcome<()> {
        let vars = factors.iter().map(|&factor| self.var(factor)).collect::<Outcome<Vec<Var>>>()?;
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
