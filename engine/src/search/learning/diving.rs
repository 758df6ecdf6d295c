//! Dives: short searches that look for a solution, and not for a proof.
//!
//! A large board with few clues has solutions everywhere, but an early guess can lead the usual
//! search into a corner that it takes very long to refute. A dive forgets all activity, never
//! restarts, and steers towards the longest trail that has met no conflict (*target phases*: Biere
//! and Fleury, 2020). Once there is a solution it steers towards that, since another is likely to
//! lie near. What a dive learns is kept.

use rand::SeedableRng;

use super::Learner;
use super::vsids::Vsids;
use crate::kernel::Code;
use crate::model::Assignment;
use crate::propagation::Domains;
use crate::random::Rng;

/// A dive in progress.
#[derive(Clone)]
pub(super) struct Dive {
    /// The heuristic that the search will go back to.
    set_aside: Vsids,
    /// The length of the longest trail without a conflict.
    reached: usize,
    /// The value that each atom had there, or on an earlier such trail.
    targets: Vec<Option<bool>>,
    /// The values of the model's first variables in a solution, or of none.
    pub(super) solution: Assignment,
}

impl Dive {
    /// Takes the trail before the last decision as the target, if it is the longest so far.
    pub(super) fn note_conflict(&mut self, domains: &Domains) {
        let sound =
            &domains.trail.codes[..domains.trail.starts.last().map_or(0, |&at| at as usize)];
        if sound.len() > self.reached {
            self.reached = sound.len();
            self.targets.resize(domains.trail.atom_count(), None);
            for code in sound {
                self.targets[code.atom()] = Some(code.is_positive());
            }
        }
    }

    /// The atom of a decision, with the value that the dive steers towards.
    fn steer(&self, code: Code, domains: &Domains) -> Code {
        let lit = domains.trail.meaning(code);
        if lit.var.index() < self.solution.0.len() {
            return if self.solution.holds(lit) { code } else { !code };
        }
        let target = self.targets.get(code.atom()).copied().flatten();
        target.map_or(code, |holds| Code::new(code.atom(), holds))
    }
}

impl Learner {
    /// Starts the dive with this number. Every other one begins with random phases.
    pub(super) fn start_dive(&mut self, number: u64, solution: Assignment) {
        self.backtrack(0);
        let set_aside = self.vsids.clone();
        self.dive = Some(Dive { set_aside, reached: 0, targets: Vec::new(), solution });
        self.next_sparse = 0;
        let rng = (number % 2 == 1).then(|| Rng::seed_from_u64(number));
        self.vsids.start_afresh(&self.network.domains, &self.sought, rng);
    }

    /// Goes back to the usual search, if this is a dive.
    pub(super) fn end_dive(&mut self) {
        if self.dive.is_some() {
            self.backtrack(0);
        }
        if let Some(dive) = self.dive.take() {
            self.vsids = dive.set_aside;
        }
    }

    /// The next decision of a dive. Atoms that have met a conflict come first, and then each sparse
    /// variable takes its value in the solution, or its least.
    pub(super) fn next_in_dive(&mut self) -> Option<Code> {
        if !self.vsids.has_active(&self.network.domains)
            && let Some(var) = self.open_sparse()
        {
            let domains = &self.network.domains;
            let known = self.dive.as_ref()?.solution.0.get(var.index());
            let lit = match known.filter(|&&value| domains.contains(var, value)) {
                Some(&value) => var.is(value),
                None => var.at_most(domains.low(var)),
            };
            return self.network.conjuncts(lit).pop();
        }
        let code = self.vsids.pick(&self.network.domains)?;
        Some(self.dive.as_ref()?.steer(code, &self.network.domains))
    }
}
