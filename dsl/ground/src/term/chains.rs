//! Counts along a line of sight, in which each condition implies the one before it.
//!
//! In `count(s for s in ray(c, d) until wall[s])`, a cell is seen only if those before it are. The
//! conditions are then the number's order encoding: it is at least 3 just if the third holds.

use smallvec::SmallVec;

use super::{Node, Term, Terms};

/// Conditions of which each implies the one before it, and their common weight.
pub(crate) struct Chain {
    pub conditions: SmallVec<[Term; 16]>,
    pub weight: i64,
}

impl Chain {
    /// The least that it adds to a sum, if its weight is 1 or -1.
    pub(crate) fn least(&self) -> i64 {
        self.weight.min(0) * self.conditions.len() as i64
    }

    /// The condition that it adds at least this much.
    pub(crate) fn at_least(&self, amount: i64) -> Term {
        let holding = |count: i64| match usize::try_from(count - 1) {
            Ok(at) => self.conditions.get(at).copied().unwrap_or(Term::FALSE),
            Err(_) => Term::TRUE,
        };
        if self.weight > 0 { holding(amount) } else { !holding(1 - amount) }
    }
}

impl Terms {
    /// The parts of a sum as `N` chains with weights of 1 or -1, if they make just so many.
    pub(crate) fn chains<const N: usize>(&self, parts: &[(Term, i64)]) -> Option<[Chain; N]> {
        let mut chains = SmallVec::<[Chain; 2]>::new();
        for &(part, weight) in parts {
            let goes_on = |chain: &Chain| {
                chain.weight == weight
                    && self.spells_out(part, chain.conditions[chain.conditions.len() - 1])
            };
            match chains.iter().position(goes_on) {
                Some(at) => chains[at].conditions.push(part),
                None if chains.len() < N && weight.abs() == 1 && self.is_condition(part) => {
                    chains.push(Chain { conditions: [part][..].into(), weight });
                }
                None => return None,
            }
        }
        chains.into_vec().try_into().ok()
    }

    /// Whether a conjunction has a condition, or each part of that, among its own parts.
    fn spells_out(&self, conjunction: Term, condition: Term) -> bool {
        let Some(Node::And(parts)) = self.as_node(conjunction) else { return false };
        let has = |part: &Term| parts.binary_search(part).is_ok();
        has(&condition)
            || matches!(self.as_node(condition), Some(Node::And(inner)) if inner.iter().all(has))
    }
}
