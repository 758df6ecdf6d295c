//! Narrows the values of variables, with a reason for every pruning.
//!
//! A [`Propagator`] reads [`Domains`] and prunes through one door, [`Domains::set`]. A reason is a
//! list of literals that hold and that, with the constraint, imply the pruning. Undoing,
//! scheduling, budgets and guards are handled here once, so a propagator holds only its own idea.
//!
//! To add a constraint:
//!
//! 1. Implement [`Constraint`](crate::kernel::Constraint). With `holds` alone it is checked
//!    once its variables are fixed, which is correct but slow.
//! 2. Return a propagator that prunes with `Reason::Lazy(0)`. The default explanation is all that
//!    was known of the constraint's variables.
//! 3. Give shorter reasons, which let the search learn more from each dead end.

mod clauses;
#[cfg(test)]
pub(crate) mod harness;
mod network;
mod queue;
mod reasons;
mod tally;
mod watch_lists;
mod wiring;

pub(crate) use network::Network;
pub(crate) use reasons::{Justification, Source};

pub use crate::kernel::{ClonePropagator, Conflict, Domains, Priority, Propagator, Reason, Watch};
