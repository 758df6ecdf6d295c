//! The parts that a model is made of.

use std::sync::Arc;

use super::{Assignment, Lit, Origin, Var};
use crate::geometry::Place;
use crate::kernel::Constraint;

/// Whether a player sees a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Part of the solution: the value of a layer at a place.
    Sought {
        /// The layer, as the model's builder numbers them.
        layer: usize,
        /// The place.
        place: Place,
    },
    /// Hidden. Assignments that differ only in helpers are one solution.
    Helper,
}

/// A variable's range and meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variable {
    /// The least value.
    pub low: i32,
    /// The greatest value, no less than `low`.
    pub high: i32,
    /// Whether the variable is 0 for no or 1 for yes. Only 1 is then a candidate.
    pub is_flag: bool,
    /// Whether a player sees the variable.
    pub role: Role,
}

impl Variable {
    /// The greatest magnitude of a value.
    pub const MAX_VALUE: i32 = 1 << 30;

    /// A number from `low` to `high`.
    pub fn number(low: i32, high: i32, role: Role) -> Self {
        Self { low, high, is_flag: false, role }
    }

    /// A variable that is 0 for no or 1 for yes.
    pub fn flag(role: Role) -> Self {
        Self { low: 0, high: 1, is_flag: true, role }
    }

    /// Whether the variable is part of the solution.
    pub fn is_sought(&self) -> bool {
        self.role != Role::Helper
    }
}

/// A named group of places, such as row 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Unit {
    /// The kind of unit, as the model's builder numbers them.
    pub kind: usize,
    /// The unit's position among those of its kind.
    pub index: usize,
}

/// Literals of which at least one holds. With none, the model has no solution.
#[derive(Clone, Debug)]
pub struct Clause {
    /// The literals.
    pub lits: smallvec::SmallVec<[Lit; 4]>,
    /// The rule instance that made it.
    pub origin: Origin,
}

/// A cardinality constraint: literals of which exactly, or at most, `k` hold.
///
/// The values of one variable are a container too, which is implied and never stored.
#[derive(Clone, Debug)]
pub struct Container {
    /// The literals, all different. There may be fewer than `k`.
    pub members: Vec<Lit>,
    /// How many members hold.
    pub k: usize,
    /// Whether exactly `k` hold, and not merely at most `k`.
    pub exact: bool,
    /// The unit that it spans.
    pub unit: Option<Unit>,
    /// The rule instance that made it.
    pub origin: Origin,
}

impl Container {
    /// Whether the right number of members hold.
    pub fn holds(&self, values: &Assignment) -> bool {
        let count = self.members.iter().filter(|&&member| values.holds(member)).count();
        count == self.k || (count < self.k && !self.exact)
    }
}

/// A constraint that must hold wherever its guard does.
#[derive(Clone, Debug)]
pub struct Posted {
    /// The constraint.
    pub constraint: Arc<dyn Constraint>,
    /// [`Lit::TRUE`] if it must always hold.
    pub guard: Lit,
    /// The rule instance that made it.
    pub origin: Origin,
}

/// Parts that were grounded together.
#[derive(Clone, Debug, Default)]
pub struct Stage {
    /// The variables, numbered on from those of the stage before.
    pub variables: Vec<Variable>,
    /// The clauses.
    pub clauses: Vec<Clause>,
    /// The containers.
    pub containers: Vec<Container>,
    /// Every other constraint.
    pub constraints: Vec<Posted>,
}

impl Stage {
    /// The first stage of any model, which holds only [`Var::ONE`].
    pub(super) fn first() -> Self {
        let one = Variable::number(1, 1, Role::Helper);
        debug_assert_eq!(Var::ONE.index(), 0);
        Self { variables: vec![one], ..Self::default() }
    }

    /// Whether the stage has no variables and no parts.
    pub fn is_empty(&self) -> bool {
        self.size() == 0
    }

    /// The number of its variables, clauses, containers and constraints.
    pub fn size(&self) -> usize {
        self.variables.len() + self.clauses.len() + self.containers.len() + self.constraints.len()
    }
}
