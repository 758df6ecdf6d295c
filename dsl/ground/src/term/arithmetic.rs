//! Numbers and their comparisons, each reduced to one normal form.
//!
//! A sum is flat and sorted, and every comparison is a [`Node::Within`]. So `x + 1 <= y` and
//! `y - x >= 1` are the same term.

use super::{MAX_MAGNITUDE, Node, Term, Terms, floor_divide};

impl Terms {
    /// The sum of some terms, each with its weight. A sum of one condition stays a sum, so that a
    /// unit of one cell still makes a container.
    pub(crate) fn sum(&mut self, terms: impl IntoIterator<Item = (Term, i64)>) -> Term {
        let mut parts = std::mem::take(&mut self.addends);
        parts.clear();
        let mut constant = 0_i128;
        for (term, weight) in terms {
            match (term.as_constant(), self.as_node(term)) {
                (Some(value), _) => {
                    constant = constant.saturating_add(i128::from(value) * i128::from(weight))
                }
                (_, Some(Node::Sum(inner, value))) => {
                    constant = constant.saturating_add(i128::from(*value) * i128::from(weight));
                    parts.extend(
                        inner.iter().map(|&(term, factor)| (term, factor.saturating_mul(weight))),
                    );
                }
                _ => parts.push((term, weight)),
            }
        }

        // Equal terms become one, with the total of their weights.
        parts.sort_unstable();
        parts.dedup_by(|later, kept| {
            let is_same = later.0 == kept.0;
            if is_same {
                kept.1 = kept.1.saturating_add(later.1);
            }
            is_same
        });
        parts.retain(|part| part.1 != 0);

        let constant = i64::try_from(constant).unwrap_or(i64::MAX);
        let sum = match parts[..] {
            [] => Term::constant(constant),
            [(only, 1)] if constant == 0 && !self.is_condition(only) => only,
            _ => self.intern(Node::Sum(parts[..].into(), constant)),
        };
        self.addends = parts;
        sum
    }

    /// How many of these conditions hold.
    pub(crate) fn count(&mut self, conditions: impl IntoIterator<Item = Term>) -> Term {
        self.sum(conditions.into_iter().map(|condition| (condition, 1)))
    }

    /// `a - b`
    pub(crate) fn minus(&mut self, a: Term, b: Term) -> Term {
        self.sum([(a, 1), (b, -1)])
    }

    /// `a == b`
    pub(crate) fn equal(&mut self, a: Term, b: Term) -> Term {
        self.difference_within(a, b, 0, 0)
    }

    /// `a <= b`
    pub(crate) fn at_most(&mut self, a: Term, b: Term) -> Term {
        self.difference_within(a, b, -8 * MAX_MAGNITUDE, 0)
    }

    /// `least <= a - b <= most`
    fn difference_within(&mut self, a: Term, b: Term, least: i64, most: i64) -> Term {
        match (a.as_constant(), b.as_constant()) {
            (_, Some(b)) => self.within(a, least + b, most + b),
            (Some(a), _) => self.within(b, a - most, a - least),
            // `within` wants the lesser term of a difference first. Swapping here saves a node.
            _ if b < a && a.as_var().is_some() => self.difference_within(b, a, -most, -least),
            _ => {
                let difference = self.minus(a, b);
                self.within(difference, least, most)
            }
        }
    }

    /// Whether `least <= term <= most`. A sum in the result has no constant and starts positive.
    pub(crate) fn within(&mut self, term: Term, least: i64, most: i64) -> Term {
        let (low, high) = self.bounds(term);
        let least = least.max(low);
        let most = most.min(high);
        if least > most || (least, most) == (low, high) {
            return Term::constant((least <= most).into());
        }
        if self.is_condition(term) {
            return if least == 1 { term } else { !term };
        }

        match (term.as_var(), self.as_node(term)) {
            (Some(var), _) if least == most => self.lit(var.is(least as i32)),
            (Some(var), _) => {
                self.both(self.lit(var.at_least(least as i32)), self.lit(var.at_most(most as i32)))
            }
            (_, Some(&Node::Sum(ref parts, constant))) if constant != 0 || parts[0].1 < 0 => {
                let sign = parts[0].1.signum();
                let parts = parts.clone();
                let bare = self.sum(parts.iter().map(|&(part, weight)| (part, weight * sign)));
                let a = (least - constant) * sign;
                let b = (most - constant) * sign;
                self.within(bare, a.min(b), a.max(b))
            }
            (_, Some(Node::Sum(parts, _))) if parts.len() == 1 && parts[0].1 > 1 => {
                let (part, weight) = parts[0];
                self.within(part, -floor_divide(-least, weight), floor_divide(most, weight))
            }
            (_, Some(Node::Sum(parts, _)))
                if parts.len() > 1
                    && let Some([chain]) = self.chains(parts) =>
            {
                self.both(chain.at_least(least), !chain.at_least(most + 1))
            }
            _ => self.intern(Node::Within(term, least, most)),
        }
    }

    /// The count and its value, if all that some conditions say is that a count has one value, as
    /// "some hold" and "at most one holds" do.
    pub(crate) fn as_exact_count(&self, conditions: &[Term]) -> Option<(Term, i64)> {
        let (count, counted) = conditions.iter().find_map(|condition| {
            let &Node::Within(count, ..) = self.node(condition.node_id()?) else { return None };
            let Some(Node::Sum(counted, 0)) = self.as_node(count) else { return None };
            Some((count, counted))
        })?;
        if !counted.iter().all(|&(part, weight)| weight == 1 && self.is_condition(part)) {
            return None;
        }

        let (mut least, mut most) = self.bounds(count);
        let is_counted = |absent: &Term| counted.binary_search(&(!*absent, 1)).is_ok();
        for &condition in conditions {
            let is_denied = self.as_node(condition).is_none();
            let (low, high) = match (self.node(condition.node_id()?), is_denied) {
                (&Node::Within(own, low, high), false) if own == count => (low, high),
                (&Node::Within(own, 0, high), true) if own == count => (high + 1, most),
                (&Node::Within(own, low, high), true)
                    if (own, high) == (count, counted.len() as i64) =>
                {
                    (0, low - 1)
                }
                (Node::And(absent), true)
                    if absent.len() == counted.len() && absent.iter().all(is_counted) =>
                {
                    (1, most)
                }
                _ => return None,
            };
            least = least.max(low);
            most = most.min(high);
        }
        (least == most).then_some((count, least))
    }

    /// The product of some terms.
    pub(crate) fn product(&mut self, terms: impl IntoIterator<Item = Term>) -> Term {
        let mut factors = Vec::new();
        let mut scale = 1_i64;
        for term in terms {
            match (term.as_constant(), self.as_node(term)) {
                (Some(value), _) => scale = scale.saturating_mul(value),
                (_, Some(Node::Product(inner))) if inner.len() < 64 => {
                    factors.extend_from_slice(inner)
                }
                _ => factors.push(term),
            }
        }

        factors.sort_unstable();
        let unscaled = match factors[..] {
            [] => Term::constant(1),
            [only] => only,
            _ => self.intern(Node::Product(factors.into())),
        };
        self.sum([(unscaled, scale)])
    }

    /// `a / b`, rounded down, or 0 where `b` is 0.
    pub(crate) fn quotient(&mut self, a: Term, b: Term) -> Term {
        match (a.as_constant(), b.as_constant()) {
            (_, Some(0)) => Term::constant(0),
            (Some(a), Some(b)) => Term::constant(floor_divide(a, b)),
            _ => self.intern(Node::Quotient(a, b)),
        }
    }

    /// The greatest of at least one term.
    pub(crate) fn max(&mut self, mut terms: Vec<Term>) -> Term {
        if let Some(&best) = terms.iter().max_by_key(|&&term| self.bounds(term)) {
            terms.retain(|&term| self.bounds(term).1 > self.bounds(best).0);
            terms.push(best);
        }
        terms.sort_unstable();
        terms.dedup();
        if let [only] = terms[..] { only } else { self.intern(Node::Max(terms.into())) }
    }

    /// `then` where `when` holds, and `otherwise` elsewhere.
    pub(crate) fn either(&mut self, when: Term, then: Term, otherwise: Term) -> Term {
        match (when.as_lit(), then.as_var(), otherwise.as_constant()) {
            _ if when == Term::TRUE => then,
            (Some(lit), Some(var), Some(other))
                if lit == var.is_not(lit.value) && other == i64::from(lit.value) =>
            {
                then
            }
            _ => self.select(vec![(when, then), (!when, otherwise)]),
        }
    }

    /// The number beside the condition that holds, where exactly one does.
    pub(crate) fn select(&mut self, mut cases: Vec<(Term, Term)>) -> Term {
        cases.retain(|case| case.0 != Term::FALSE);
        match cases[..] {
            [] => Term::constant(0),
            [(_, only)] => only,
            [(when, a), (_, b)] if let (Some(a), Some(b)) = (a.as_constant(), b.as_constant()) => {
                self.sum([(when, a - b), (Term::constant(b), 1)])
            }
            _ => self.intern(Node::Select(cases.into())),
        }
    }
}
