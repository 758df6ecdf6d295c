//! A model's parts, propagated together to a fixpoint or a conflict.
//!
//! Containers and binary clauses go first, breadth first, then longer clauses, then propagators
//! from the cheapest up. Nothing here decides or learns. The learning core and the explainer both
//! drive a network.

use std::sync::Arc;

use super::clauses::Clauses;
use super::queue::PropagatorQueue;
use super::wiring::{Builder, Reaction, Wiring, is_long};
use crate::budget::{Budget, Spent, Task};
use crate::kernel::{Cause, Code, DERIVED, Domains, Mode};
use crate::model::{Lit, Model, Origin, Overlay};

/// A conflict: a false atom, and the cause that implies it.
pub(crate) type Violation = (Code, Cause);

/// What is known of a model under a stack of assumptions.
#[derive(Clone)]
pub(crate) struct Network {
    pub(crate) domains: Domains,
    pub(crate) clauses: Clauses,
    pub(super) wiring: Arc<Wiring>,
    pub(super) queue: PropagatorQueue,
    /// For each counter, the number of its true members.
    counts: Vec<u32>,
    /// The undo log of `counts`: each counter that went up, with the time of the member.
    counted: Vec<(u32, u32)>,
    /// How much of the trail the reactions have seen.
    reacted: usize,
    /// How much of the trail the watched clauses have seen.
    watched: usize,
    /// The conflict that propagation has met. It stays until its level is undone.
    pub(crate) conflict: Option<Violation>,
    /// The literal last pushed.
    pub(super) assumed: Lit,
    /// Scratch space for explanations.
    pub(super) lits: Vec<Lit>,
}

impl Network {
    /// Builds the network and propagates the givens, which may already conflict.
    pub(crate) fn new(model: &Model, budget: &Budget) -> Result<Self, Spent> {
        let mut network =
            Self::from_builder(Builder::new(&Overlay::new(model, &[]), true, budget)?);
        network.propagate(budget)?;
        Ok(network)
    }

    /// Like [`Network::new`], but long clauses lose the atoms that the givens settle. The result is
    /// quicker to build and to search, but its reasons are too short for explaining.
    pub(crate) fn simplified(model: &Overlay<'_>, budget: &Budget) -> Result<Self, Spent> {
        let mut network = Self::from_builder(Builder::new(model, false, budget)?);
        network.conflict = network.conflict.or_else(|| network.react(None).err());
        let long = model.clauses().filter(|clause| is_long(clause)).count();
        network.clauses.reserve(network.domains.trail.atom_count(), long);
        let mut codes = Vec::new();
        for stage in model.stages() {
            for clause in stage.clauses.iter().filter(|clause| is_long(clause)) {
                if network.open_codes(&clause.lits, &mut codes) {
                    network.require_for(clause.origin, &mut codes);
                    budget.spend(codes.len() as u64)?;
                }
            }
        }
        network.propagate(budget)?;
        Ok(network)
    }

    /// Gathers the open atoms of a clause in `codes`. Returns false if the clause holds already.
    #[inline]
    fn open_codes(&self, lits: &[Lit], codes: &mut Vec<Code>) -> bool {
        codes.clear();
        for &lit in lits {
            let code = self.domains.code(lit).expect("the builder has made its atom");
            match self.domains.trail.truth(code) {
                Some(true) => return false,
                Some(false) => {}
                None => codes.push(code),
            }
        }
        true
    }

    /// A network with the builder's facts assigned, and nothing propagated.
    fn from_builder(mut builder: Builder) -> Self {
        let wiring = builder.wiring();
        let Builder { domains, clauses, queue, facts, .. } = builder;
        let mut network = Self {
            domains,
            clauses,
            counts: vec![0; wiring.counters.len()],
            wiring,
            queue,
            counted: Vec::new(),
            reacted: 0,
            watched: 0,
            conflict: None,
            assumed: Lit::TRUE,
            lits: Vec::new(),
        };
        network.conflict = facts.into_iter().find_map(|(code, origin)| {
            imply(&mut network.domains, code, Cause::Implied(Code::TRUE, origin)).err()
        });
        network
    }

    /// What each variable can still be.
    pub(crate) fn domains(&self) -> &Domains {
        &self.domains
    }

    /// Whether propagation has met no contradiction.
    pub(crate) fn is_consistent(&self) -> bool {
        self.conflict.is_none()
    }

    /// The decision level, which [`Network::pop_to`] can return to.
    pub(crate) fn level(&self) -> usize {
        self.domains.trail.level()
    }

    /// Assumes a literal and propagates, and says whether there is no conflict. One literal may
    /// open several levels, so note [`Network::level`] first.
    pub(crate) fn push(&mut self, lit: Lit, budget: &Budget) -> Result<bool, Spent> {
        if !self.propagate(budget)? {
            return Ok(false);
        }
        self.assumed = lit;
        for code in self.conjuncts(lit) {
            self.open_level();
            self.conflict = imply(&mut self.domains, code, Cause::Decision).err();
            if !self.propagate(budget)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Atoms whose conjunction, with what is known now, is equivalent to `lit`.
    pub(crate) fn conjuncts(&mut self, lit: Lit) -> smallvec::SmallVec<[Code; 4]> {
        let mut codes = smallvec::SmallVec::new();
        match self.domains.truth(lit) {
            Some(true) => {}
            Some(false) => codes.push(Code::FALSE),
            None => self.domains.each_conjunct(lit, |_, code| codes.push(code)),
        }
        codes
    }

    pub(crate) fn open_level(&mut self) {
        self.domains.open_level();
        self.queue.open_level();
    }

    /// Undoes every level above `level`.
    pub(crate) fn pop_to(&mut self, level: usize) {
        if level >= self.level() {
            return;
        }
        self.domains.backtrack(level);
        let time = self.domains.time();
        while let Some((counter, _)) = self.counted.pop_if(|&mut (_, at)| at as usize >= time) {
            self.counts[counter as usize] -= 1;
        }
        self.reacted = time;
        self.watched = time;
        self.conflict = None;
        self.queue.backtrack(&self.domains);
    }

    /// Adds a permanent clause at the root.
    pub(crate) fn require(&mut self, codes: &mut Vec<Code>) {
        self.require_for(DERIVED, codes);
    }

    fn require_for(&mut self, origin: Origin, codes: &mut Vec<Code>) {
        debug_assert_eq!(self.level(), 0);
        let trail = &self.domains.trail;
        codes.retain(|&code| !trail.is_false(code));
        codes.sort_unstable();
        codes.dedup();
        let is_satisfied = codes.iter().any(|&code| trail.is_true(code))
            || codes.windows(2).any(|two| two[0] == !two[1]);
        if self.conflict.is_some() || is_satisfied {
            return;
        }

        if codes.len() > 1 {
            // A pair is quicker to propagate if it has no origin.
            self.clauses.add(codes, if codes.len() > 2 { origin } else { DERIVED }, 0);
        } else {
            let code = codes.pop().unwrap_or(Code::FALSE);
            self.conflict =
                imply(&mut self.domains, code, Cause::Implied(Code::TRUE, DERIVED)).err();
        }
    }

    /// Adds a learnt clause and assigns its first atom, which must be open. The other atoms must be
    /// false, with the latest of them second.
    pub(crate) fn learn(&mut self, codes: &[Code], glue: u32) {
        let cause = match codes {
            [_] => Cause::Implied(Code::TRUE, DERIVED),
            _ => self.clauses.add(codes, DERIVED, glue),
        };
        self.domains.assign(codes[0], cause);
    }

    /// Deletes the learnt clauses that have not been used lately, and more if memory is short.
    pub(crate) fn reduce_clauses(&mut self, budget: &Budget) {
        let pressure = self.is_short_of_memory(budget);
        self.clauses.reduce(&mut self.domains, pressure);
    }

    /// Whether the clauses have taken half of the memory that was left for them.
    pub(crate) fn is_short_of_memory(&self, budget: &Budget) -> bool {
        // Clause offsets have 32 bits.
        let memory = budget.memory().min(u32::MAX as usize);
        self.domains.bytes() + 2 * self.clauses.bytes() > memory
    }

    /// Runs to a fixpoint or a conflict, and says whether there is no conflict. It can be called
    /// again after a spent budget.
    pub(crate) fn propagate(&mut self, budget: &Budget) -> Result<bool, Spent> {
        let first = self.watched;
        while self.conflict.is_none() {
            let start = self.watched;
            self.conflict = self.propagate_atoms().err();
            let work = std::mem::take(&mut self.domains.work) + (self.watched - start) as u64;
            budget.spend(1 + work)?;
            if self.domains.bytes() + self.clauses.bytes() > budget.memory() {
                return Err(Spent::Memory);
            }
            if self.conflict.is_some() {
                break;
            }

            // The clauses have nothing to add, so run the cheapest propagator that is due.
            self.report_changes(None);
            let Some(id) = self.queue.next() else { break };
            let task = Task::Propagating(self.wiring.infos[id as usize].part);
            self.conflict = budget.watch(task, || self.run(id)).err();
        }

        if let Some(tally) = budget.tally() {
            self.report_parts(first, tally);
        }
        Ok(self.conflict.is_none())
    }

    /// Propagates containers and clauses to a fixpoint.
    fn propagate_atoms(&mut self) -> Result<(), Violation> {
        loop {
            self.react(None)?;
            let Some(&code) = self.domains.trail.codes.get(self.watched) else { return Ok(()) };
            self.watched += 1;
            self.clauses.propagate(code, &mut self.domains)?;
        }
    }

    /// Runs the reactions to each new atom on the trail. `own` is a propagator that has just run,
    /// with the time at which it ended. The changes before that time do not queue it again.
    #[inline]
    fn react(&mut self, own: Option<(u32, usize)>) -> Result<(), Violation> {
        let wiring = &*self.wiring;
        let domains = &mut self.domains;
        while let Some(&code) = domains.trail.codes.get(self.reacted) {
            let time = self.reacted;
            self.reacted += 1;
            for &reaction in wiring.reactions.get(code.index()) {
                match reaction {
                    Reaction::Imply(other, origin) => {
                        imply(domains, other, Cause::Implied(code, origin))?;
                    }
                    Reaction::Exclude { counter, member } => {
                        exclude_others(domains, wiring, counter, member, code)?;
                    }
                    Reaction::Count(counter) => {
                        self.counted.push((counter, time as u32));
                        self.counts[counter as usize] += 1;
                        enforce_limit(domains, wiring, counter, self.counts[counter as usize])?;
                    }
                    Reaction::Wake(wake) => {
                        let is_own =
                            own.is_some_and(|(id, end)| id == wake.propagator && time < end);
                        self.queue.wake(wake, &wiring.infos, domains, !is_own);
                    }
                }
            }
        }

        Ok(())
    }

    /// Wakes the propagators that watch the changed variables, without queueing `own`.
    #[inline]
    fn report_changes(&mut self, own: Option<u32>) {
        for at in 0..self.domains.changed.len() {
            let var = self.domains.changed[at];
            let changes = self.domains.take_changes(var);
            for &(change, wake) in self.wiring.wakes.get(var.index()) {
                if changes & change != 0 {
                    let may_run = own != Some(wake.propagator);
                    self.queue.wake(wake, &self.wiring.infos, &self.domains, may_run);
                }
            }
        }
        self.domains.changed.clear();
    }

    /// Runs one propagator. Under an open guard, a failure makes the guard false.
    fn run(&mut self, id: u32) -> Result<(), Violation> {
        let info = &self.wiring.infos[id as usize];
        let domains = &mut self.domains;
        let guard = info.guard;
        let idempotent = info.idempotent;
        domains.running = id;
        domains.mode = match domains.trail.truth(guard) {
            Some(false) => return Ok(()),
            Some(true) => Mode::Prune,
            None => Mode::Test,
        };

        let propagator = self.queue.propagator(id);
        if guard != Code::TRUE {
            propagator.reset();
        }

        // The mode records a failure, so a propagator that drops its error does no harm.
        _ = propagator.propagate(domains);
        if domains.mode == Mode::Failed {
            return imply(domains, !guard, Cause::Inference(domains.inferences.len() as u32 - 1));
        }

        // An idempotent propagator hears of its own changes, but is not queued by them.
        if idempotent {
            let end = domains.time();
            self.report_changes(Some(id));
            self.react(Some((id, end)))?;
        }
        Ok(())
    }
}

/// Makes the other members of an at-most-one counter false, now that `code` is true. That is the
/// member at position `member`.
#[inline(always)]
fn exclude_others(
    domains: &mut Domains,
    wiring: &Wiring,
    counter: u32,
    member: u32,
    code: Code,
) -> Result<(), Violation> {
    let counter = &wiring.counters[counter as usize];
    let members = wiring.members(counter);
    domains.spend(members.len() / 8);
    for (at, &other) in members.iter().enumerate() {
        if !domains.trail.is_false(other) && at != member as usize {
            imply(domains, !other, Cause::Implied(code, counter.origin))?;
        }
    }
    Ok(())
}

/// Fails if a counter's `count` of true members is past its limit, and makes its open members false
/// if the count is at the limit.
#[inline(always)]
fn enforce_limit(
    domains: &mut Domains,
    wiring: &Wiring,
    id: u32,
    count: u32,
) -> Result<(), Violation> {
    let counter = &wiring.counters[id as usize];
    if count > counter.limit {
        return Err((Code::FALSE, Cause::Counter(id)));
    }
    if count == counter.limit {
        let members = wiring.members(counter);
        domains.spend(members.len() / 8);
        for &other in members {
            if domains.trail.is_open(other) {
                domains.assign(!other, Cause::Counter(id));
            }
        }
    }
    Ok(())
}

/// Makes `code` true, or reports a conflict if it is false.
#[inline]
fn imply(domains: &mut Domains, code: Code, cause: Cause) -> Result<(), Violation> {
    match domains.trail.truth(code) {
        None => domains.assign(code, cause),
        Some(false) => return Err((code, cause)),
        Some(true) => {}
    }
    Ok(())
}
