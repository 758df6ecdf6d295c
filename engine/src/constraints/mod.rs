//! Constraints beyond clauses and containers, one to a file.

mod automaton;
mod diagram;
mod distinct;
mod element;
mod equality;
mod graphs;
mod linear;
mod plugin;
mod product;
mod same;
mod spread;
mod table;

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

pub use automaton::{Automaton, Transition};
pub(crate) use diagram::Step;
pub use distinct::Distinct;
pub use element::Element;
pub use graphs::*;
pub use linear::Linear;
pub use plugin::{Argument, ConstraintPlugin, Shape};
pub use product::Product;
pub use same::Same;
pub use spread::Spread;
pub use table::Table;

use crate::model::{Assignment, Var};
use crate::propagation::{Check, Domains, Propagator};
use crate::registry::Registry;

/// A relation among variables.
pub trait Constraint: Any + Debug + Send + Sync {
    /// What kind it is, for messages.
    fn name(&self) -> &str;

    /// The variables that it reads. They may repeat.
    fn vars(&self) -> Vec<Var>;

    /// Its plain meaning: whether it holds for these values.
    fn holds(&self, values: &Assignment) -> bool;

    /// What prunes for it, given the domains as the model declares them. The default only asks
    /// [`Constraint::holds`] once the variables are fixed.
    fn propagator(self: Arc<Self>, _domains: &Domains) -> Box<dyn Propagator> {
        Box::new(Check::new(self))
    }
}

impl dyn Constraint {
    /// The constraint as its own type, if that is `C`.
    pub(crate) fn downcast<C: Constraint>(&self) -> Option<&C> {
        (self as &dyn Any).downcast_ref()
    }
}

pub(crate) fn register(registry: &mut Registry) {
    graphs::register(registry);
}
