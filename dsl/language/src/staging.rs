//! Which declarations depend on a board, and so must be grounded for each one.

use rustc_hash::FxHashSet;

use crate::syntax::{Binding, Call, Expr, ExprKind, Reuse};

/// A declaration that expressions can refer to, and that holds expressions itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Global {
    Places(usize),
    Layer(usize),
    Unit(usize),
    Define(usize),
}

impl Global {
    pub(crate) fn of(binding: &Binding) -> Option<Self> {
        match *binding {
            Binding::Places(kind) => Some(Self::Places(kind)),
            Binding::Layer(layer) => Some(Self::Layer(layer)),
            Binding::Unit(unit) => Some(Self::Unit(unit)),
            Binding::Define(define) => Some(Self::Define(define)),
            _ => None,
        }
    }

    pub(crate) fn binding(self) -> Binding {
        match self {
            Self::Places(kind) => Binding::Places(kind),
            Self::Layer(layer) => Binding::Layer(layer),
            Self::Unit(unit) => Binding::Unit(unit),
            Self::Define(define) => Binding::Define(define),
        }
    }
}

/// The declarations whose values a board's contents change.
#[derive(Debug, Default)]
pub struct Staging {
    pub(crate) on_board: FxHashSet<Global>,
    /// The declarations that are *geometry*: they read no layer, and call no plugin.
    pub(crate) geometry: FxHashSet<Global>,
    /// By [`Reuse::id`], whether an expression is geometry.
    geometric: Vec<bool>,
}

impl Staging {
    /// Whether an expression reads the board, directly or through other declarations.
    pub fn needs_board(&self, expr: &Expr) -> bool {
        let mut needs = false;
        expr.each_binding(&mut |binding| needs |= self.binding_needs_board(binding));
        needs
    }

    /// Whether an expression's value follows from its locals and the parameters alone.
    #[inline]
    pub fn is_geometry(&self, reuse: Reuse) -> bool {
        self.geometric.get(reuse.id as usize) == Some(&true)
    }

    /// As [`Staging::is_geometry`], for the body of the definition at this position.
    #[inline]
    pub fn defines_geometry(&self, define: usize) -> bool {
        self.geometry.contains(&Global::Define(define))
    }

    /// Notes which parts of an expression are geometry, and says whether the whole is.
    pub(crate) fn find_geometry(&mut self, expr: &Expr) -> bool {
        let mut is_geometry = match &expr.kind {
            ExprKind::Name(_, binding) | ExprKind::Call(Call { callee: binding, .. }) => {
                !matches!(binding, Binding::Plugin | Binding::Free)
                    && Global::of(binding).is_none_or(|global| self.geometry.contains(&global))
            }
            _ => true,
        };
        expr.each_child(&mut |child| is_geometry &= self.find_geometry(child));

        if let Some(Reuse { id, .. }) = expr.reuse.filter(|_| is_geometry) {
            self.geometric.resize(self.geometric.len().max(id as usize + 1), false);
            self.geometric[id as usize] = true;
        }
        is_geometry
    }

    /// Whether the value of a name depends on the board.
    pub fn binding_needs_board(&self, binding: &Binding) -> bool {
        Global::of(binding).is_some_and(|global| self.on_board.contains(&global))
    }
}
