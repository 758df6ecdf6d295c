//! The fixed tables that say what reacts to each change, and how a model becomes them.

use std::ops::Range;
use std::sync::Arc;

use super::clauses::Clauses;
use super::queue::PropagatorQueue;
use crate::budget::{Budget, Part, Spent};
use crate::kernel::{BOUNDS, Code, DERIVED, Domains, FIXED, GIVEN, Priority, VALUES, Watch};
use crate::model::{Clause, Container, Lit, Origin, Overlay, Posted, Stage, Test, Variable};

/// How many clauses are added between two charges to the budget.
const CLAUSES_AT_ONCE: usize = 64;

/// A list for each key, stored end to end (compressed sparse rows).
#[derive(Debug)]
pub(super) struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy> Lists<T> {
    fn new(keys: usize, entries: &[(u32, T)]) -> Self {
        let mut starts = vec![0; keys + 1];
        for &(key, _) in entries {
            starts[key as usize] += 1;
        }
        for key in 0..keys {
            starts[key + 1] += starts[key];
        }
        let mut items: Vec<T> = entries.iter().map(|&(_, item)| item).collect();
        for &(key, item) in entries.iter().rev() {
            starts[key as usize] -= 1;
            items[starts[key as usize] as usize] = item;
        }
        Self { starts, items }
    }

    #[inline]
    pub(super) fn get(&self, key: usize) -> &[T] {
        match self.starts.get(key..key + 2) {
            Some(ends) => &self.items[ends[0] as usize..ends[1] as usize],
            None => &[],
        }
    }
}

/// What happens when an atom comes to hold.
#[derive(Clone, Copy, Debug)]
pub(super) enum Reaction {
    /// A binary clause with this origin makes this atom true.
    Imply(Code, Origin),
    /// The other members of a counter whose limit is one become false.
    Exclude { counter: u32, member: u32 },
    /// The counter with this number has one more true member.
    Count(u32),
    /// A propagator watches the atom.
    Wake(Wake),
}

/// A propagator, and which of its watches has fired.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wake {
    pub(super) propagator: u32,
    pub(super) watch: u32,
}

/// Atoms of which at most `limit` hold.
#[derive(Debug)]
pub(super) struct Counter {
    /// Where its members lie in [`Wiring::members`].
    members: Range<u32>,
    pub(super) limit: u32,
    pub(super) origin: Origin,
}

/// What does not change about a propagator.
#[derive(Debug)]
pub(super) struct PropagatorInfo {
    pub(super) guard: Code,
    pub(super) origin: Origin,
    pub(super) part: Part,
    pub(super) priority: Priority,
    pub(super) idempotent: bool,
}

/// The tables that clones of a network share.
#[derive(Debug)]
pub(super) struct Wiring {
    /// The reactions to each code.
    pub(super) reactions: Lists<Reaction>,
    /// The watches on each variable, with the kind of change that fires each.
    pub(super) wakes: Lists<(u8, Wake)>,
    pub(super) counters: Vec<Counter>,
    members: Vec<Code>,
    pub(super) infos: Vec<PropagatorInfo>,
}

impl Wiring {
    #[inline]
    pub(super) fn members(&self, counter: &Counter) -> &[Code] {
        &self.members[counter.members.start as usize..counter.members.end as usize]
    }
}

/// Whether a clause needs watching, and not merely reactions.
#[inline]
pub(super) fn is_long(clause: &Clause) -> bool {
    clause.lits.len() > 2
}

/// Turns a model into atoms, clauses, counters and propagators. It assigns nothing.
pub(super) struct Builder {
    pub(super) domains: Domains,
    pub(super) clauses: Clauses,
    pub(super) queue: PropagatorQueue,
    /// What the parts state outright.
    pub(super) facts: Vec<(Code, Origin)>,
    reactions: Vec<(u32, Reaction)>,
    wakes: Vec<(u32, (u8, Wake))>,
    counters: Vec<Counter>,
    members: Vec<Code>,
    infos: Vec<PropagatorInfo>,
    /// Scratch space for the negated members of a container.
    absent: Vec<Code>,
}

impl Builder {
    /// Translates a whole model. Without `with_long`, long clauses only get their atoms, and the
    /// caller adds them.
    pub(super) fn new(
        model: &Overlay<'_>,
        with_long: bool,
        budget: &Budget,
    ) -> Result<Self, Spent> {
        let mut builder = Self::with_capacity(model, budget);
        for (variable, listed) in model.variables().zip(listed_variables(model)) {
            builder.domains.add_variable(variable.low, variable.high, listed);
            builder.spend(2, budget)?;
        }

        let mut codes = Vec::new();
        for stage in model.stages() {
            for clauses in stage.clauses.chunks(CLAUSES_AT_ONCE) {
                let mut size = 0;
                for clause in clauses {
                    builder.take_clause(clause, with_long, &mut codes);
                    size += 1 + clause.lits.len();
                }
                builder.spend(size, budget)?;
            }
        }

        for container in model.containers() {
            builder.add_container(container, &mut codes);
            builder.spend(container.members.len(), budget)?;
        }
        for (at, posted) in model.constraints().filter(|(_, posted)| posted.guard != Lit::FALSE) {
            let size = builder.add_constraint(at, posted);
            builder.spend(size, budget)?;
        }

        for given in model.givens() {
            let code = builder.domains.intern(given);
            builder.facts.push((code, GIVEN));
        }
        Ok(builder)
    }

    /// An empty builder with its tables allocated. Growing them would take as long as filling them.
    fn with_capacity(model: &Overlay<'_>, budget: &Budget) -> Self {
        let room = |items: usize| items.min(budget.memory() / 1024);
        let values = |variable: &Variable| variable.high.abs_diff(variable.low).min(100) as usize;
        let atoms = model.variables().map(|variable| 1 + values(variable)).sum();
        let members: usize = model.containers().map(|container| container.members.len()).sum();
        let total =
            |count: fn(&Stage) -> usize| model.stages().into_iter().map(count).sum::<usize>();
        let clauses = total(|stage| stage.clauses.len());
        Self {
            domains: Domains::with_capacity(room(model.var_count()), room(atoms)),
            clauses: Clauses::default(),
            queue: PropagatorQueue::default(),
            facts: Vec::new(),
            reactions: Vec::with_capacity(room(2 * (members + clauses))),
            wakes: Vec::new(),
            absent: Vec::new(),
            counters: Vec::with_capacity(room(total(|stage| stage.containers.len()))),
            members: Vec::with_capacity(room(2 * members)),
            infos: Vec::with_capacity(room(total(|stage| stage.constraints.len()))),
        }
    }

    /// Charges the budget, and checks the memory of the tables so far.
    #[inline]
    fn spend(&self, work: usize, budget: &Budget) -> Result<(), Spent> {
        let reactions = self.reactions.len() * 2 * size_of::<(u32, Reaction)>();
        if self.domains.bytes() + self.clauses.bytes() + reactions > budget.memory() {
            return Err(Spent::Memory);
        }
        budget.spend(1 + work as u64)
    }

    /// Takes out the finished tables.
    pub(super) fn wiring(&mut self) -> Arc<Wiring> {
        Arc::new(Wiring {
            reactions: Lists::new(2 * self.domains.trail.atom_count(), &self.reactions),
            wakes: Lists::new(self.domains.var_count(), &self.wakes),
            counters: std::mem::take(&mut self.counters),
            members: std::mem::take(&mut self.members),
            infos: std::mem::take(&mut self.infos),
        })
    }

    #[inline]
    fn take_clause(&mut self, clause: &Clause, with_long: bool, codes: &mut Vec<Code>) {
        if is_long(clause) && !with_long {
            let may_be_new = self.domains.has_sparse();
            for &lit in &clause.lits {
                if may_be_new || matches!(lit.test, Test::AtMost | Test::AtLeast) {
                    self.domains.intern(lit);
                }
            }
            return;
        }
        codes.clear();
        codes.extend(clause.lits.iter().map(|&lit| self.domains.intern(lit)));
        self.add_clause(codes, clause.origin);
    }

    #[inline]
    fn add_pair(&mut self, first: Code, second: Code, origin: Origin) {
        self.reactions.push(((!first).0, Reaction::Imply(second, origin)));
        self.reactions.push(((!second).0, Reaction::Imply(first, origin)));
    }

    #[inline]
    fn add_clause(&mut self, codes: &mut Vec<Code>, origin: Origin) {
        match codes[..] {
            [a, b] if a.atom() != b.atom() && a.min(b).atom() != 0 => self.add_pair(a, b, origin),
            _ => self.add_any_clause(codes, origin),
        }
    }

    fn add_any_clause(&mut self, codes: &mut Vec<Code>, origin: Origin) {
        codes.retain(|&code| code != Code::FALSE);
        codes.sort_unstable();
        codes.dedup();
        if codes.first() == Some(&Code::TRUE) || codes.windows(2).any(|two| two[0] == !two[1]) {
            return;
        }
        match codes[..] {
            [] => self.facts.push((Code::FALSE, origin)),
            [only] => self.facts.push((only, origin)),
            [first, second] => self.add_pair(first, second, origin),
            _ => _ = self.clauses.add(codes, origin, 0),
        }
    }

    /// Adds a container as counters: at most `k` members hold and, if it is exact, at most the rest
    /// fail.
    fn add_container(&mut self, container: &Container, codes: &mut Vec<Code>) {
        let Container { k, exact, origin, .. } = *container;
        codes.clear();
        codes.extend(container.members.iter().map(|&member| self.domains.intern(member)));
        if exact {
            let mut absent = std::mem::take(&mut self.absent);
            absent.clear();
            absent.extend(codes.iter().map(|&code| !code));
            self.add_counter(&mut absent, codes.len().checked_sub(k), origin);
            self.absent = absent;
        }
        self.add_counter(codes, Some(k), origin);
    }

    /// Requires that at most `limit` of `members` hold. `None` stands for a negative limit.
    fn add_counter(&mut self, members: &mut Vec<Code>, limit: Option<usize>, origin: Origin) {
        let mut certain = 0;
        if members.iter().any(|member| member.atom() == 0) {
            certain = members.iter().filter(|&&member| member == Code::TRUE).count();
            members.retain(|member| member.atom() != 0);
        }

        let Some(limit) = limit.and_then(|limit| limit.checked_sub(certain)) else {
            return self.facts.push((Code::FALSE, origin));
        };
        if limit == 0 {
            self.facts.extend(members.iter().map(|&member| (!member, origin)));
        } else if limit == members.len().saturating_sub(1) {
            // "Not all of them" is a clause.
            for member in members.iter_mut() {
                *member = !*member;
            }
            self.add_clause(members, origin);
        } else if limit < members.len() {
            let counter = self.counters.len() as u32;
            self.reactions.extend(members.iter().enumerate().map(|(member, code)| {
                let exclude = Reaction::Exclude { counter, member: member as u32 };
                (code.0, if limit == 1 { exclude } else { Reaction::Count(counter) })
            }));
            let start = self.members.len() as u32;
            self.members.extend_from_slice(members);
            let members = start..self.members.len() as u32;
            self.counters.push(Counter { members, limit: limit as u32, origin });
        }
    }

    /// Adds a constraint's propagator and its watches, and returns the number of watches.
    fn add_constraint(&mut self, position: usize, posted: &Posted) -> usize {
        let mut vars = posted.constraint.vars();
        vars.sort_unstable();
        vars.dedup();
        let propagator = posted.constraint.clone().propagator(&self.domains);
        let id = self.infos.len() as u32;
        let guard = self.domains.intern(posted.guard);
        let watches = propagator.watches(&vars);
        for (watch, &kind) in (0..).zip(watches.iter().chain(&[Watch::True(posted.guard)])) {
            self.add_watch(kind, Wake { propagator: id, watch });
        }

        let priority = propagator.priority();
        let idempotent = propagator.is_idempotent();
        let origin = posted.origin;
        let part = if origin == DERIVED { Part::Sums } else { Part::Constraint(position) };
        self.infos.push(PropagatorInfo { guard, origin, part, priority, idempotent });
        Arc::make_mut(&mut self.domains.scopes).push(vars);
        self.queue.add(propagator, priority);
        watches.len()
    }

    fn add_watch(&mut self, watch: Watch, wake: Wake) {
        let (var, change) = match watch {
            Watch::True(lit) => {
                let code = self.domains.intern(lit);
                if code.atom() != 0 {
                    self.reactions.push((code.0, Reaction::Wake(wake)));
                }
                return;
            }
            Watch::Values(var) => (var, VALUES),
            Watch::Bounds(var) => (var, BOUNDS),
            Watch::Fixed(var) => (var, FIXED),
        };
        if change == BOUNDS {
            self.domains.add_bound_atoms(var);
        }

        self.domains.watch(var, change);
        self.wakes.push((var.0, (change, wake)));
    }
}

/// A sought variable with no more values than this has an atom for each.
const FEW_SOUGHT_VALUES: u32 = 64;
/// The same for a helper. Most values of a total or a size are never spoken of.
const FEW_HELPER_VALUES: u32 = 16;

/// For each variable, whether each value gets an atom at once: it has few, or the parts name most.
fn listed_variables(model: &Overlay<'_>) -> Vec<bool> {
    let mut mentions = vec![0_u32; model.var_count()];
    let is_listed = |(v, &mentions): (&Variable, &u32)| {
        let width = v.high.abs_diff(v.low);
        width < if v.is_sought() { FEW_SOUGHT_VALUES } else { FEW_HELPER_VALUES }
            || mentions > width / 2
    };
    let mut count = |lists: &mut dyn Iterator<Item = &[Lit]>| {
        if !model.variables().zip(&mentions).all(is_listed) {
            for lit in lists.flatten().filter(|lit| matches!(lit.test, Test::Is | Test::IsNot)) {
                mentions[lit.var.index()] += 1;
            }
        }
    };
    count(&mut model.containers().map(|container| &container.members[..]));
    count(&mut model.clauses().map(|clause| &clause.lits[..]));
    model.variables().zip(&mentions).map(is_listed).collect()
}
