//! A model's parts, run together until none has anything to add.
//!
//! Containers and two-atom clauses go first, breadth first, then longer clauses, then propagators
//! from the cheapest up. Nothing here guesses or learns.

use std::sync::Arc;

use super::Domains;
use super::agenda::Agenda;
use super::clauses::Clauses;
use super::domains::Mode;
use super::trail::{Cause, Code, DERIVED};
use super::wiring::{Builder, Reaction, Wiring, is_long};
use crate::budget::{Budget, Spent, Task};
use crate::model::{Lit, Model, Overlay};

/// A cause that implies a false atom.
pub(crate) type Clash = (Code, Cause);

/// What is known of a model under a stack of assumptions.
#[derive(Clone)]
pub(crate) struct Network {
    pub(crate) domains: Domains,
    pub(crate) clauses: Clauses,
    pub(super) wiring: Arc<Wiring>,
    pub(super) agenda: Agenda,
    /// The true members of each counter.
    counts: Vec<u32>,
    /// Each counter that went up, with the time of the member.
    counted: Vec<(u32, u32)>,
    /// How much of the trail the reactions and the clauses have seen.
    reacted: usize,
    watched: usize,
    /// Stays until its level is undone.
    pub(crate) clash: Option<Clash>,
    /// The statement last pushed.
    pub(super) assumed: Lit,
    /// Scratch space for explanations.
    pub(super) lits: Vec<Lit>,
}

impl Network {
    /// Builds the network and propagates the givens, which may already clash.
    pub(crate) fn new(model: &Model, budget: &Budget) -> Result<Self, Spent> {
        let mut network = Self::wired(Builder::new(&Overlay::new(model, &[]), true, budget)?);
        network.propagate(budget)?;
        Ok(network)
    }

    /// As [`Network::new`], but long clauses lose what the givens settle. That is quicker to build
    /// and to search, and no use for explaining.
    pub(crate) fn simplified(model: &Overlay<'_>, budget: &Budget) -> Result<Self, Spent> {
        let mut network = Self::wired(Builder::new(model, false, budget)?);
        network.clash = network.clash.or_else(|| network.react(None).err());
        network.clauses.reserve(network.domains.trail.atom_count());
        let mut codes = Vec::new();
        for stage in model.stages() {
            for clause in stage.clauses.iter().filter(|clause| is_long(clause)) {
                if network.open_codes(&clause.lits, &mut codes) {
                    network.require(&mut codes);
                    budget.spend(codes.len() as u64)?;
                }
            }
        }
        network.propagate(budget)?;
        Ok(network)
    }

    /// Gathers the open atoms of a clause, unless it holds already.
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

    /// With its facts stated, and nothing propagated.
    fn wired(mut builder: Builder) -> Self {
        let wiring = builder.wiring();
        let Builder { domains, clauses, agenda, facts, .. } = builder;
        let mut network = Self {
            domains,
            clauses,
            counts: vec![0; wiring.counters.len()],
            wiring,
            agenda,
            counted: Vec::new(),
            reacted: 0,
            watched: 0,
            clash: None,
            assumed: Lit::TRUE,
            lits: Vec::new(),
        };
        network.clash = facts.into_iter().find_map(|(code, origin)| {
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
        self.clash.is_none()
    }

    /// A mark for [`Network::pop_to`].
    pub(crate) fn level(&self) -> usize {
        self.domains.trail.level()
    }

    /// Assumes a statement and propagates, saying whether all is still consistent. This takes any
    /// number of levels, so note [`Network::level`] first.
    pub(crate) fn push(&mut self, lit: Lit, budget: &Budget) -> Result<bool, Spent> {
        if !self.propagate(budget)? {
            return Ok(false);
        }
        self.assumed = lit;
        for code in self.conjuncts(lit) {
            self.open_level();
            self.clash = imply(&mut self.domains, code, Cause::Decision).err();
            if !self.propagate(budget)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Atoms that, with what is known now, say what a statement says.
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
        self.agenda.open_level();
    }

    /// Undoes every level above `level`.
    pub(crate) fn pop_to(&mut self, level: usize) {
        if level >= self.level() {
            return;
        }
        self.domains.backtrack(level);
        let time = self.domains.time();
        while let Some((counter, _)) = self.counted.pop_if(|entry| entry.1 as usize >= time) {
            self.counts[counter as usize] -= 1;
        }
        (self.reacted, self.watched, self.clash) = (time, time, None);
        self.agenda.backtrack(&self.domains);
    }

    /// Adds a lasting clause at the root.
    pub(crate) fn require(&mut self, codes: &mut Vec<Code>) {
        debug_assert_eq!(self.level(), 0);
        let trail = &self.domains.trail;
        codes.retain(|&code| !trail.is_false(code));
        codes.sort_unstable();
        codes.dedup();
        let is_idle = codes.iter().any(|&code| trail.is_true(code))
            || codes.windows(2).any(|two| two[0] == !two[1]);
        if self.clash.is_some() || is_idle {
            return;
        }
        if codes.len() > 1 {
            self.clauses.add(codes, DERIVED, 0);
        } else {
            let code = codes.pop().unwrap_or(Code::FALSE);
            self.clash = imply(&mut self.domains, code, Cause::Implied(Code::TRUE, DERIVED)).err();
        }
    }

    /// Adds a clause whose first atom is open and whose others are false, the latest second.
    pub(crate) fn learn(&mut self, codes: &[Code], glue: u32) {
        let cause = match codes {
            [_] => Cause::Implied(Code::TRUE, DERIVED),
            _ => self.clauses.add(codes, DERIVED, glue),
        };
        self.domains.assign(codes[0], cause);
    }

    /// Deletes learnt clauses: the idle ones, and more if memory is short.
    pub(crate) fn forget(&mut self, budget: &Budget) {
        let pressure = self.is_crowded(budget);
        self.clauses.sweep(&mut self.domains, pressure);
    }

    /// Whether the clauses have taken half of the memory that was left for them.
    pub(crate) fn is_crowded(&self, budget: &Budget) -> bool {
        // Clause offsets have 32 bits.
        let memory = budget.memory().min(u32::MAX as usize);
        self.domains.bytes() + 2 * self.clauses.bytes() > memory
    }

    /// Runs to a fixpoint or a clash, saying whether all is consistent. After a spent budget it
    /// can be called again.
    pub(crate) fn propagate(&mut self, budget: &Budget) -> Result<bool, Spent> {
        while self.clash.is_none() {
            let start = self.watched;
            self.clash = self.propagate_atoms().err();
            let work = std::mem::take(&mut self.domains.work) + (self.watched - start) as u64;
            budget.spend(1 + work)?;
            if self.domains.bytes() + self.clauses.bytes() > budget.memory() {
                return Err(Spent::Memory);
            }
            if self.clash.is_some() {
                break;
            }
            self.report_changes(None);
            let Some(id) = self.agenda.next() else { break };
            let task = Task::Propagating(self.wiring.hosts[id as usize].origin);
            self.clash = budget.watch(task, || self.run(id)).err();
        }
        Ok(self.clash.is_none())
    }

    fn propagate_atoms(&mut self) -> Result<(), Clash> {
        loop {
            self.react(None)?;
            let Some(&code) = self.domains.trail.codes.get(self.watched) else { return Ok(()) };
            self.watched += 1;
            self.clauses.propagate(code, &mut self.domains)?;
        }
    }

    /// Follows up the trail. `own` names a propagator that its changes before a time do not wake.
    #[inline]
    fn react(&mut self, own: Option<(u32, usize)>) -> Result<(), Clash> {
        let (wiring, domains) = (&*self.wiring, &mut self.domains);
        while let Some(&code) = domains.trail.codes.get(self.reacted) {
            let time = self.reacted;
            self.reacted += 1;
            for &reaction in wiring.reactions.get(code.index()) {
                match reaction {
                    Reaction::Imply(other, origin) => {
                        imply(domains, other, Cause::Implied(code, origin))?;
                    }
                    Reaction::Exclude { counter, member } => {
                        let counter = &wiring.counters[counter as usize];
                        let members = wiring.members(counter);
                        domains.spend(members.len() / 8);
                        for (at, &other) in members.iter().enumerate() {
                            if !domains.trail.is_false(other) && at != member as usize {
                                imply(domains, !other, Cause::Implied(code, counter.origin))?;
                            }
                        }
                    }
                    Reaction::Count(id) => {
                        self.counted.push((id, time as u32));
                        self.counts[id as usize] += 1;
                        let (count, counter) =
                            (self.counts[id as usize], &wiring.counters[id as usize]);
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
                    }
                    Reaction::Wake(wake) => {
                        let own = own.is_some_and(|(id, end)| id == wake.propagator && time < end);
                        self.agenda.wake(wake, &wiring.hosts, domains, !own);
                    }
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn report_changes(&mut self, own: Option<u32>) {
        for at in 0..self.domains.changed.len() {
            let var = self.domains.changed[at];
            let changes = std::mem::take(&mut self.domains.vars[var.index()].changes);
            for &(change, wake) in self.wiring.wakes.get(var.index()) {
                if changes & change != 0 {
                    let may_run = own != Some(wake.propagator);
                    self.agenda.wake(wake, &self.wiring.hosts, &self.domains, may_run);
                }
            }
        }
        self.domains.changed.clear();
    }

    fn run(&mut self, id: u32) -> Result<(), Clash> {
        let (host, domains) = (&self.wiring.hosts[id as usize], &mut self.domains);
        let (guard, idempotent) = (host.guard, host.idempotent);
        domains.running = id;
        domains.mode = match domains.trail.truth(guard) {
            Some(false) => return Ok(()),
            Some(true) => Mode::Prune,
            None => Mode::Test,
        };
        let propagator = self.agenda.propagator(id);
        if guard != Code::TRUE {
            propagator.reset();
        }
        // The mode records a failure, so a propagator that drops its error does no harm.
        _ = propagator.propagate(domains);
        if domains.mode == Mode::Failed {
            return imply(domains, !guard, Cause::Inference(domains.inferences.len() as u32 - 1));
        }
        if idempotent {
            let end = domains.time();
            self.report_changes(Some(id));
            self.react(Some((id, end)))?;
        }
        Ok(())
    }
}

#[inline]
fn imply(domains: &mut Domains, code: Code, cause: Cause) -> Result<(), Clash> {
    match domains.trail.truth(code) {
        None => domains.assign(code, cause),
        Some(false) => return Err((code, cause)),
        Some(true) => {}
    }
    Ok(())
}
