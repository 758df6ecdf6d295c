//! Formulas over unknowns, kept simplified and shared.
//!
//! A condition is a term whose value is 1 or 0. Equal formulas are one term, so a definition that
//! many rules use becomes one helper variable. A formula that the bounds of its parts decide is a
//! constant: where `x` is in `1..4`, `x <= 4` is [`Term::TRUE`].

mod arithmetic;
mod chains;
mod evaluate;
mod logic;
mod packed;

use std::ops::RangeInclusive;
use std::sync::Arc;

use cluework_engine::constraints::Constraint;
use cluework_engine::model::{Model, Var};
use cluework_language::Span;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

pub use self::packed::{Term, TermKind};

/// No number in a formula may be larger, so that no sum of them overflows.
pub(super) const MAX_MAGNITUDE: i64 = 1 << 56;

/// A formula that is made of other terms.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    /// Whether all of these conditions hold.
    And(Arc<[Term]>),
    /// Whether a number lies between two bounds, both included.
    Within(Term, i64, i64),
    /// Whether the variables' values are a row of the table at this position in `Terms::tables`.
    Relation(Arc<[Var]>, usize),
    /// Whether the variables all have different values.
    Distinct(Arc<[Var]>),
    /// Whether the constraint at this position in `Terms::opaques` holds.
    Opaque(usize),
    /// The sum of some terms, each with its weight, and a constant.
    Sum(Arc<[(Term, i64)]>, i64),
    /// The product of some terms.
    Product(Arc<[Term]>),
    /// The first term divided by the second and rounded down, or 0 where the divisor is 0.
    Quotient(Term, Term),
    /// The greatest of some terms.
    Max(Arc<[Term]>),
    /// The number beside the condition that holds. Exactly one does.
    Select(Arc<[(Term, Term)]>),
    /// The option at a position from 1, which is in range.
    Element(Term, Arc<[Term]>),
}

/// A constraint that formulas cannot see into.
pub struct Opaque {
    /// The constraint to post where the condition is required.
    pub constraint: Arc<dyn Constraint>,
    /// The constraint that says the opposite, if there is one.
    pub opposite: Option<Arc<dyn Constraint>>,
    /// The call that made it, for errors.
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
pub struct Terms {
    /// The model, which has the variables that the formulas speak of.
    pub model: Model,
    /// Tables with sorted rows.
    pub tables: Vec<Arc<Vec<Vec<i32>>>>,
    /// The constraints that [`Node::Opaque`] refers to.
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

/// The least bounds that hold both of these.
#[inline]
pub(super) fn hull(a: (i64, i64), b: (i64, i64)) -> (i64, i64) {
    (a.0.min(b.0), a.1.max(b.1))
}

/// The bounds of a product, from those of its two factors.
fn product_bounds((a, b): (i64, i64), (c, d): (i64, i64)) -> (i64, i64) {
    let corners =
        [a.saturating_mul(c), a.saturating_mul(d), b.saturating_mul(c), b.saturating_mul(d)];
    corners.into_iter().fold((i64::MAX, i64::MIN), |range, corner| hull(range, (corner, corner)))
}

/// Division that rounds down whatever the signs. The divisor is not 0.
pub fn floor_divide(a: i64, b: i64) -> i64 {
    a.wrapping_div(b) - i64::from(a.wrapping_rem(b) != 0 && (a < 0) != (b < 0))
}

impl Terms {
    /// Starts with no formulas, over the variables of `model`.
    pub(super) fn on(model: Model) -> Self {
        Self { model, ..Self::default() }
    }

    /// Makes room for so many more nodes, which is cheaper than growing to them.
    pub(super) fn reserve(&mut self, nodes: usize) {
        self.nodes.reserve(nodes);
        self.summaries.reserve(nodes);
    }

    /// The node with this id.
    #[inline]
    pub fn node(&self, id: u32) -> &Node {
        &self.nodes[id as usize]
    }

    /// The node of a term, unless the term is a leaf or a negation.
    #[inline]
    pub fn as_node(&self, term: Term) -> Option<&Node> {
        if let TermKind::Node(id) = term.kind() { Some(self.node(id)) } else { None }
    }

    pub(super) fn node_count(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    fn summary(&self, term: Term) -> Option<&Summary> {
        term.node_id().map(|id| &self.summaries[id as usize])
    }

    /// The least and the greatest value that a term could have.
    #[inline]
    pub fn bounds(&self, term: Term) -> (i64, i64) {
        match term.kind() {
            TermKind::Const(value) => (value, value),
            TermKind::Lit(_) | TermKind::Not(_) => (0, 1),
            TermKind::Var(var) => {
                (self.model.variable(var).low.into(), self.model.variable(var).high.into())
            }
            TermKind::Node(id) => {
                (self.summaries[id as usize].low, self.summaries[id as usize].high)
            }
        }
    }

    /// The values that a variable can have.
    pub fn range(&self, var: Var) -> RangeInclusive<i32> {
        let variable = self.model.variable(var);
        variable.low..=variable.high
    }

    /// The work of evaluating a term once.
    pub(super) fn size(&self, term: Term) -> u32 {
        self.summary(term).map_or(1, |summary| summary.size)
    }

    /// How deep nodes nest in a term. A leaf has depth 0.
    pub(super) fn depth(&self, term: Term) -> u32 {
        self.summary(term).map_or(0, |summary| summary.depth)
    }

    /// The span of a constraint inside a term that can be required but not denied, if there is one.
    pub(super) fn one_sided(&self, term: Term) -> Option<Span> {
        self.summary(term)?.one_sided.map(|index| self.opaques[index as usize].span)
    }

    /// Whether a term is an unknown yes or no, and not a number or a constant.
    #[inline]
    pub fn is_condition(&self, term: Term) -> bool {
        use Node::{And, Distinct, Opaque, Relation, Within};
        matches!(term.kind(), TermKind::Lit(_) | TermKind::Not(_))
            || matches!(
                self.as_node(term),
                Some(And(_) | Within(..) | Relation(..) | Distinct(_) | Opaque(_))
            )
    }

    /// The one term for a node, which is made if the node is new.
    pub(super) fn intern(&mut self, node: Node) -> Term {
        let (id, is_new) = self.nodes.insert_full(node);
        if is_new {
            self.summaries.push(self.summarise(&self.nodes[id]));
        }
        Term::node(id as u32)
    }

    #[inline]
    fn summarise(&self, node: &Node) -> Summary {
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
        summary
    }

    /// Bounds that overflow stay at the ends of the range, where the evaluator refuses them.
    fn node_bounds(&self, node: &Node) -> (i64, i64) {
        let bounds = |term: &Term| self.bounds(*term);
        let widest = (i64::MIN, i64::MAX);
        match node {
            Node::Sum(terms, constant) => {
                let parts = terms.iter().map(|&(term, weight)| match weight {
                    1 => self.bounds(term),
                    _ => product_bounds(self.bounds(term), (weight, weight)),
                });
                let mut low = *constant;
                let mut high = *constant;
                let mut magnitude = constant.saturating_abs();
                for (least, most) in parts {
                    low = low.saturating_add(least);
                    high = high.saturating_add(most);
                    magnitude = magnitude.saturating_add(least.saturating_abs().max(most));
                }
                if magnitude > 4 * MAX_MAGNITUDE { widest } else { (low, high) }
            }
            Node::Product(terms) => terms.iter().map(bounds).fold((1, 1), product_bounds),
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
}
