//! A grounded puzzle: variables, and what must hold of them.
//!
//! A model has two stages. The shared one depends only on the rules and the size, so a batch
//! grounds it once and a solver builds its tables once. The other holds what one board adds.

mod linkage;
mod overlay;
mod stage;

use std::sync::Arc;

pub use linkage::{Linkage, Point};
pub(crate) use overlay::Overlay;
pub use stage::{Clause, Container, Posted, Role, Stage, Unit, Variable};

use crate::kernel::Constraint;
pub use crate::kernel::{Assignment, Lit, Origin, Test, Var};

/// Variables and what must hold of them.
#[derive(Clone, Debug)]
pub struct Model {
    shared: Arc<Stage>,
    own: Stage,
    /// What the board states outright: given values, a player's entries, struck-out marks.
    pub givens: Vec<Lit>,
    /// The disjoint paths that the parts together imply, if they do.
    pub linkage: Option<Arc<Linkage>>,
}

impl Default for Model {
    fn default() -> Self {
        let shared = Arc::new(Stage::first());
        Self { shared, own: Stage::default(), givens: Vec::new(), linkage: None }
    }
}

impl Model {
    /// Moves every part into the shared stage, so that clones are cheap and share solver tables.
    pub fn share(&mut self) {
        let own = std::mem::take(&mut self.own);
        let shared = Arc::make_mut(&mut self.shared);
        shared.variables.extend(own.variables);
        shared.clauses.extend(own.clauses);
        shared.containers.extend(own.containers);
        shared.constraints.extend(own.constraints);
    }

    /// The stage that clones share. A solver recognises the stage by its address, and reuses its
    /// tables.
    pub fn shared(&self) -> &Arc<Stage> {
        &self.shared
    }

    /// The parts added since [`Model::share`].
    pub fn own(&self) -> &Stage {
        &self.own
    }

    /// Adds a variable.
    #[inline]
    pub fn add_variable(&mut self, variable: Variable) -> Var {
        self.own.variables.push(variable);
        Var(self.var_count() as u32 - 1)
    }

    /// Requires at least one of `lits`.
    #[inline]
    pub fn add_clause(&mut self, lits: impl IntoIterator<Item = Lit>, origin: Origin) {
        self.own.clauses.push(Clause { lits: lits.into_iter().collect(), origin });
    }

    /// Adds a container.
    #[inline]
    pub fn add_container(&mut self, container: Container) {
        self.own.containers.push(container);
    }

    /// The containers added since [`Model::share`], to change them in place.
    pub fn own_containers_mut(&mut self) -> &mut Vec<Container> {
        &mut self.own.containers
    }

    /// Requires a constraint wherever `guard` holds.
    pub fn post(&mut self, constraint: Arc<dyn Constraint>, guard: Lit, origin: Origin) {
        self.own.constraints.push(Posted { constraint, guard, origin });
    }

    /// The number of variables, [`Var::ONE`] included.
    #[inline]
    pub fn var_count(&self) -> usize {
        self.shared.variables.len() + self.own.variables.len()
    }

    /// A variable's range and meaning.
    #[inline]
    pub fn variable(&self, var: Var) -> &Variable {
        let shared = &self.shared.variables;
        shared.get(var.index()).unwrap_or_else(|| &self.own.variables[var.index() - shared.len()])
    }

    /// Every variable, in order.
    pub fn variables(&self) -> impl Iterator<Item = (Var, &Variable)> {
        (0..).map(Var).zip(self.shared.variables.iter().chain(&self.own.variables))
    }

    /// Every clause.
    pub fn clauses(&self) -> impl Iterator<Item = &Clause> {
        self.shared.clauses.iter().chain(&self.own.clauses)
    }

    /// Every container.
    pub fn containers(&self) -> impl Iterator<Item = &Container> {
        self.shared.containers.iter().chain(&self.own.containers)
    }

    /// Every other constraint.
    pub fn constraints(&self) -> impl Iterator<Item = &Posted> {
        self.shared.constraints.iter().chain(&self.own.constraints)
    }

    /// The origins of the clauses, containers and constraints that `values` breaks.
    pub fn broken<'a>(&'a self, values: &'a Assignment) -> impl Iterator<Item = Origin> + 'a {
        let clauses = self.clauses().filter(|c| !c.lits.iter().any(|&lit| values.holds(lit)));
        let containers = self.containers().filter(|c| !c.holds(values));
        let constraints =
            self.constraints().filter(|c| values.holds(c.guard) && !c.constraint.holds(values));
        (clauses.map(|c| c.origin))
            .chain(containers.map(|c| c.origin))
            .chain(constraints.map(|c| c.origin))
    }

    /// Whether `values` is in range and obeys the givens and every part. This is the plain
    /// meaning of a model, by which the solvers are judged.
    pub fn holds(&self, values: &Assignment) -> bool {
        self.variables().all(|(var, v)| (v.low..=v.high).contains(&values.value(var)))
            && self.givens.iter().all(|&given| values.holds(given))
            && self.broken(values).next().is_none()
    }
}
