//! Formulas over unknowns, kept simplified and shared.
//!
//! A condition is a term whose value is 1 or 0. Equal formulas are one term, so a definition that
//! many rules use becomes one helper variable.

mod packed;

use std::sync::Arc;

use cluework_engine::constraints::Constraint;
use cluework_engine::model::{Lit, Model, Test, Var, Variable};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

pub(crate) use self::packed::{Kind, Term};
use crate::syntax::Span;

/// No number in a formula may be larger, so that no sum of them overflows.
pub(crate) const MAX_MAGNITUDE: i64 = 1 << 56;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    And(Arc<[Term]>),
    /// Whether a number lies between two bounds, both included.
    Within(Term, i64, i64),
    /// Whether the variables' values are a row of the `usize`th table.
    Relation(Arc<[Var]>, usize),
    Distinct(Arc<[Var]>),
    /// Whether the `usize`th opaque constraint holds.
    Opaque(usize),
    /// Weighted terms, and a constant.
    Sum(Arc<[(Term, i64)]>, i64),
    Product(Arc<[Term]>),
    /// Rounded down; 0 where the divisor is 0.
    Quotient(Term, Term),
    Max(Arc<[Term]>),
    /// The number beside the condition that holds. Exactly one does.
    Select(Arc<[(Term, Term)]>),
    /// The option at a position from 1, which is in range.
    Element(Term, Arc<[Term]>),
}

/// A constraint that formulas cannot see into.
pub(crate) struct Opaque {
    pub constraint: Arc<dyn Constraint>,
    /// The constraint that says the opposite, if there is one.
    pub opposite: Option<Arc<dyn Constraint>>,
    pub span: Span,
}

/// What is known of a node without looking inside.
#[derive(Clone, Copy)]
struct Summary {
    low: i64,
    high: i64,
    /// The number of nodes if nothing were shared.
    size: u32,
    depth: u32,
    /// An opaque constraint inside that can be required but not denied.
    one_sided: Option<u32>,
}

/// The formulas of one stage of grounding, and the model that they go into.
#[derive(Default)]
pub(crate) struct Terms {
    pub model: Model,
    /// Tables with sorted rows.
    pub tables: Vec<Arc<Vec<Vec<i32>>>>,
    pub opaques: Vec<Opaque>,
    nodes: IndexSet<Node, FxBuildHasher>,
    summaries: Vec<Summary>,
    /// Scratch space for the parts of a sum.
    addends: Vec<(Term, i64)>,
}

impl Node {
    pub(super) fn each_child(&self, mut visit: impl FnMut(Term)) {
        match self {
            Self::And(terms) | Self::Product(terms) | Self::Max(terms) => {
                terms.iter().copied().for_each(visit)
            }
            Self::Within(term, ..) => visit(*term),
            Self::Relation(vars, _) | Self::Distinct(vars) => {
                vars.iter().map(|&var| Term::from(var)).for_each(visit)
            }
            Self::Opaque(_) => {}
            Self::Sum(terms, _) => terms.iter().map(|term| term.0).for_each(visit),
            Self::Quotient(a, b) => [*a, *b].into_iter().for_each(visit),
            Self::Select(cases) => {
                cases.iter().flat_map(|&(when, then)| [when, then]).for_each(visit)
            }
            Self::Element(index, options) => {
                [index].into_iter().chain(&**options).copied().for_each(visit)
            }
        }
    }
}

/// Division that rounds down whatever the signs. The divisor is not 0.
pub(crate) fn floor_divide(a: i64, b: i64) -> i64 {
    a.wrapping_div(b) - i64::from(a.wrapping_rem(b) != 0 && (a < 0) != (b < 0))
}

impl Terms {
    pub(crate) fn on(model: Model) -> Self {
        Self { model, ..Self::default() }
    }

    /// Makes room for so many more nodes, which is cheaper than growing to them.
    pub(super) fn reserve(&mut self, nodes: usize) {
        self.nodes.reserve(nodes);
        self.summaries.reserve(nodes);
    }

    #[inline]
    pub(crate) fn node(&self, id: u32) -> &Node {
        &self.nodes[id as usize]
    }

    /// The node of a term that is one, and is not negated.
    #[inline]
    pub(crate) fn as_node(&self, term: Term) -> Option<&Node> {
        if let Kind::Node(id) = term.kind() { Some(self.node(id)) } else { None }
    }

    pub(super) fn node_count(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    fn summary(&self, term: Term) -> Option<&Summary> {
        term.node_id().map(|id| &self.summaries[id as usize])
    }

    /// The least and the greatest value that it could have.
    #[inline]
    pub(crate) fn bounds(&self, term: Term) -> (i64, i64) {
        match term.kind() {
            Kind::Const(value) => (value, value),
            Kind::Lit(_) | Kind::Not(_) => (0, 1),
            Kind::Var(var) => {
                (self.model.variable(var).low.into(), self.model.variable(var).high.into())
            }
            Kind::Node(id) => (self.summaries[id as usize].low, self.summaries[id as usize].high),
        }
    }

    /// The work of evaluating it once.
    pub(super) fn size(&self, term: Term) -> u32 {
        self.summary(term).map_or(1, |summary| summary.size)
    }

    pub(super) fn depth(&self, term: Term) -> u32 {
        self.summary(term).map_or(0, |summary| summary.depth)
    }

    /// Where it holds a constraint that can be required but not denied.
    pub(super) fn one_sided(&self, term: Term) -> Option<Span> {
        self.summary(term)?.one_sided.map(|index| self.opaques[index as usize].span)
    }

    #[inline]
    pub(crate) fn is_condition(&self, term: Term) -> bool {
        use Node::{And, Distinct, Opaque, Relation, Within};
        matches!(term.kind(), Kind::Lit(_) | Kind::Not(_))
            || matches!(
                self.as_node(term),
                Some(And(_) | Within(..) | Relation(..) | Distinct(_) | Opaque(_))
            )
    }

    pub(super) fn intern(&mut self, node: Node) -> Term {
        let (id, is_new) = self.nodes.insert_full(node);
        if is_new {
            let node = &self.nodes[id];
            let (low, high) = self.node_bounds(node);
            let mut summary = Summary { low, high, size: 1, depth: 1, one_sided: None };
            if let Node::Opaque(index) = *node {
                summary.one_sided = self.opaques[index].opposite.is_none().then_some(index as u32);
                summary.size = u32::MAX;
            }
            node.each_child(|child| match self.summary(child) {
                Some(inner) => {
                    summary.size = summary.size.saturating_add(inner.size);
                    summary.depth = summary.depth.max(1 + inner.depth);
                    summary.one_sided = summary.one_sided.or(inner.one_sided);
                }
                None => summary.size = summary.size.saturating_add(1),
            });
            self.summaries.push(summary);
        }
        Term::node(id as u32)
    }

    /// Bounds that overflow stay at the ends of the range, where the evaluator refuses them.
    fn node_bounds(&self, node: &Node) -> (i64, i64) {
        let hull = |a: (i64, i64), b: (i64, i64)| (a.0.min(b.0), a.1.max(b.1));
        let times = |(a, b): (i64, i64), (c, d): (i64, i64)| {
            let corners = [
                a.saturating_mul(c),
                a.saturating_mul(d),
                b.saturating_mul(c),
                b.saturating_mul(d),
            ];
            corners
                .into_iter()
                .fold((i64::MAX, i64::MIN), |range, corner| hull(range, (corner, corner)))
        };
        let bounds = |term: &Term| self.bounds(*term);
        let widest = (i64::MIN, i64::MAX);
        match node {
            Node::Sum(terms, constant) => {
                let parts = terms.iter().map(|&(term, weight)| match weight {
                    1 => self.bounds(term),
                    _ => times(self.bounds(term), (weight, weight)),
                });
                let (mut low, mut high, mut magnitude) =
                    (*constant, *constant, constant.saturating_abs());
                for (least, most) in parts {
                    (low, high) = (low.saturating_add(least), high.saturating_add(most));
                    magnitude = magnitude.saturating_add(least.saturating_abs().max(most));
                }
                if magnitude > 4 * MAX_MAGNITUDE { widest } else { (low, high) }
            }
            Node::Product(terms) => terms.iter().map(bounds).fold((1, 1), times),
            Node::Quotient(a, b) => match (bounds(a), bounds(b)) {
                ((low, high), (least, most)) if low >= 0 && least > 0 => (low / most, high / least),
                ((low, high), _) => (-high.max(-low), high.max(-low)),
            },
            Node::Max(terms) => terms
                .iter()
                .map(bounds)
                .reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)))
                .unwrap_or(widest),
            Node::Select(cases) => {
                cases.iter().map(|case| bounds(&case.1)).reduce(hull).unwrap_or(widest)
            }
            Node::Element(_, options) => options.iter().map(bounds).reduce(hull).unwrap_or(widest),
            _ => (0, 1),
        }
    }

    /// A statement about a variable, or a constant where the variable's range decides it.
    #[inline]
    pub(crate) fn lit(&self, Lit { var, test, value }: Lit) -> Term {
        let &Variable { low, high, is_flag, .. } = self.model.variable(var);
        let (always, never) = match test {
            Test::Is => (low == value && high == value, value < low || high < value),
            Test::IsNot => (value < low || high < value, low == value && high == value),
            Test::AtMost => (high <= value, value < low),
            Test::AtLeast => (value <= low, high < value),
        };
        let lit = Lit { var, test, value };
        match (always || never, is_flag) {
            (true, _) => always.into(),
            (_, true) => (if lit.allows(high) { var.is(1) } else { var.is_not(1) }).into(),
            _ => lit.into(),
        }
    }

    /// [`Terms::and`] of two, which are most often not both unknown.
    #[inline]
    pub(crate) fn both(&mut self, a: Term, b: Term) -> Term {
        match (a, b) {
            (Term::FALSE, _) | (_, Term::FALSE) => Term::FALSE,
            (Term::TRUE, other) | (other, Term::TRUE) => other,
            _ => self.and([a, b]),
        }
    }

    pub(crate) fn and(&mut self, terms: impl IntoIterator<Item = Term>) -> Term {
        let mut parts = SmallVec::new();
        for term in terms {
            match term.as_constant() {
                Some(0) => return Term::FALSE,
                Some(_) => {}
                None => parts.push(term),
            }
        }
        match parts[..] {
            [] => Term::TRUE,
            [only] => only,
            _ => self.conjunction(&mut parts),
        }
    }

    /// That all of several unknown conditions hold.
    fn conjunction(&mut self, parts: &mut SmallVec<[Term; 24]>) -> Term {
        for at in 0..parts.len() {
            // A long one stays whole, so that lines of sight share their beginnings.
            if let Some(Node::And(inner)) = self.as_node(parts[at])
                && (inner.len() <= 2 || self.depth(parts[at]) > 64)
            {
                parts[at] = inner[0];
                parts.extend_from_slice(&inner[1..]);
            }
        }
        parts.sort_unstable();
        let are_apart = |pair: &[Term]| match (pair[0].as_lit(), pair[1].as_lit()) {
            (Some(a), Some(b)) => a.var != b.var,
            _ => false,
        };
        if !parts.windows(2).all(are_apart) && !Self::simplify(parts) {
            return Term::FALSE;
        }
        if let [only] = parts[..] { only } else { self.intern(Node::And(parts[..].into())) }
    }

    /// Drops the sorted parts of a conjunction that others imply, and says whether it is possible.
    fn simplify(parts: &mut SmallVec<[Term; 24]>) -> bool {
        parts.dedup();
        let mut possible = parts.iter().all(|&part| parts.binary_search(&!part).is_err());
        // `x == 3` sorts first among the statements about x, and settles the others.
        let mut settled: Option<Lit> = None;
        parts.retain(|part| match (part.as_lit(), settled) {
            (Some(lit), Some(fixed)) if lit.var == fixed.var => {
                possible &= lit.allows(fixed.value);
                false
            }
            (Some(lit), _) if lit.test == Test::Is => {
                settled = Some(lit);
                true
            }
            _ => true,
        });
        possible
    }

    pub(crate) fn or(&mut self, terms: impl IntoIterator<Item = Term>) -> Term {
        !self.and(terms.into_iter().map(|term| !term))
    }

    pub(crate) fn iff(&mut self, a: Term, b: Term) -> Term {
        let ways = [self.or([!a, b]), self.or([a, !b])];
        self.and(ways)
    }

    /// A sum of one condition stays a sum, so that a unit of one cell still makes a container.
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
        parts.sort_unstable();
        parts.dedup_by(|later, kept| {
            let is_same = later.0 == kept.0;
            kept.1 = kept.1.saturating_add(if is_same { later.1 } else { 0 });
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

    pub(crate) fn count(&mut self, conditions: impl IntoIterator<Item = Term>) -> Term {
        self.sum(conditions.into_iter().map(|condition| (condition, 1)))
    }

    pub(crate) fn minus(&mut self, a: Term, b: Term) -> Term {
        self.sum([(a, 1), (b, -1)])
    }

    pub(crate) fn equal(&mut self, a: Term, b: Term) -> Term {
        self.difference_within(a, b, 0, 0)
    }

    pub(crate) fn at_most(&mut self, a: Term, b: Term) -> Term {
        self.difference_within(a, b, -8 * MAX_MAGNITUDE, 0)
    }

    fn difference_within(&mut self, a: Term, b: Term, least: i64, most: i64) -> Term {
        match (a.as_constant(), b.as_constant()) {
            (_, Some(b)) => self.within(a, least + b, most + b),
            (Some(a), _) => self.within(b, a - most, a - least),
            // A difference starts positive, so this saves turning it round.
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
        let (least, most) = (least.max(low), most.min(high));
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
                let (sign, parts) = (parts[0].1.signum(), parts.clone());
                let bare = self.sum(parts.iter().map(|&(part, weight)| (part, weight * sign)));
                let (a, b) = ((least - constant) * sign, (most - constant) * sign);
                self.within(bare, a.min(b), a.max(b))
            }
            (_, Some(Node::Sum(parts, _))) if parts.len() == 1 && parts[0].1 > 1 => {
                let (part, weight) = parts[0];
                self.within(part, -floor_divide(-least, weight), floor_divide(most, weight))
            }
            _ => self.intern(Node::Within(term, least, most)),
        }
    }

    pub(crate) fn product(&mut self, terms: impl IntoIterator<Item = Term>) -> Term {
        let (mut factors, mut scale) = (Vec::new(), 1_i64);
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

    /// That no value occurs twice among some conditions, which are by value. With `all_occur`, none
    /// is missing either.
    pub(crate) fn once_each<W: IntoIterator<Item = Term>>(
        &mut self,
        by_value: impl IntoIterator<Item = W>,
        all_occur: bool,
    ) -> Term {
        let limit = |ways| {
            let count = self.count(ways);
            self.within(count, all_occur.into(), 1)
        };
        let limits: Vec<Term> = by_value.into_iter().map(limit).collect();
        self.and(limits)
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

    pub(crate) fn opaque(&mut self, opaque: Opaque) -> Term {
        self.opaques.push(opaque);
        self.intern(Node::Opaque(self.opaques.len() - 1))
    }
}
