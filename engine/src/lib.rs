//! The Cluework engine: board geometry, constraint models, search, deduction and game search.
//!
//! The engine knows no game. It parses nothing, opens no file, reads no clock and prints nothing:
//! models, budgets and seeds are passed in.

pub mod budget;
pub mod constraints;
pub mod deduce;
pub mod dimacs;
pub mod game;
pub mod generate;
pub mod geometry;
pub mod model;
pub mod propagation;
pub mod registry;
pub mod search;
mod word;
