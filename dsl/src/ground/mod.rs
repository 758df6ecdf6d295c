//! Grounding: from rules and a board to a model.
//!
//! The evaluator works out each expression as far as the board allows. What depends on unknowns
//! is left as a [`term::Term`], which [`lower`] turns into clauses, containers and constraints.

mod builtins;
mod calls;
mod conditions;
mod evaluate;
mod grounder;
mod judge;
mod layers;
mod loops;
mod lower;
mod meter;
mod operators;
mod puzzle;
mod regions;
mod remembered;
pub(crate) mod term;
#[cfg(test)]
mod tests;
pub(crate) mod value;
mod wording;

pub(crate) use builtins::Builtin;
pub(crate) use evaluate::Evaluator;
pub use grounder::Grounder;
pub(crate) use grounder::size;
pub use judge::Breach;
pub(crate) use layers::{Slot, misplaced};
pub use puzzle::{Candidate, Puzzle};
pub(crate) use regions::Partition;

use crate::{Diagnostic, Error};

pub(crate) type Outcome<T> = Result<T, Error>;

/// A fault of the rules, which the evaluator places at the expression in hand.
pub(crate) fn fault(message: impl Into<String>) -> Error {
    Error::Rules(Diagnostic::new(message))
}
