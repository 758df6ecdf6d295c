//! The syntax tree of a rule file.

mod board;
mod declaration;
mod example;
mod expression;
pub mod game;
mod import;
mod layer;
mod param;
mod route;

pub use board::{Figure, GridSpec, PlaceList};
pub(crate) use declaration::{Declaration, DeclarationKind};
pub use declaration::{
    Define, Directive, Finder, NounDeclaration, Statement, StrategyDeclaration, UnitKind,
};
pub use example::{Example, Rejection};
pub use expression::{
    Argument, Binder, Binding, Call, Expr, ExprKind, Name, Operator, Quantifier, Reuse,
};
pub(crate) use import::{Import, Renaming};
pub use layer::{Division, DomainSpec, Layer, LayerForm, LayerRole, ValuesSpec};
pub use param::{Param, Preset, Setting};
pub use route::{Route, Termini};
