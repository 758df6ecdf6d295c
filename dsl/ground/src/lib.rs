//! Grounding: from rules and a board to a model whose solutions are exactly the board's answers.
//!
//! Each part uses only those before it in this list:
//!
//! 1. [`term`] holds formulas over unknowns, and [`value`] what an expression evaluates to.
//! 2. `meter` counts the work and the size of the model against the limits.
//! 3. `lower` turns formulas into clauses, containers and constraints.
//! 4. `evaluate` works out each expression as far as the board allows, and leaves a formula.
//! 5. `stage` posts the instances of rules, and a [`Puzzle`] keeps what they mean. `statements`
//!    turns boards into its literals, and back, and `patterns` grounds its patterns.
//! 6. A [`Grounder`] runs the two stages, and shares the first between boards.
//!
//! This crate is a part of `cluework-dsl`, and its interface may change in any release.

mod breach;
mod defined;
mod evaluate;
mod grounder;
mod judge;
mod lower;
mod meter;
mod patterns;
mod puzzle;
mod regions;
mod size;
mod slot;
pub mod sparse;
mod stage;
mod statements;
pub mod term;
#[cfg(test)]
mod tests;
pub mod value;

pub use breach::Breach;
pub use defined::DefinedPlaces;
pub use evaluate::{Evaluator, topology};
pub use grounder::Grounder;
pub use puzzle::{Candidate, Puzzle};
pub use regions::Partition;
pub use size::{domain, size};
pub use slot::{Slot, misplaced};

use cluework_language::{Diagnostic, Error};

type IndexMap<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;
type IndexSet<T> = indexmap::IndexSet<T, rustc_hash::FxBuildHasher>;

/// The result of any part of grounding.
pub type Outcome<T> = Result<T, Error>;

/// An error in the rules. The evaluator gives it the span of the expression being evaluated.
pub fn fault(message: impl Into<String>) -> Error {
    Error::Rules(Diagnostic::new(message))
}
