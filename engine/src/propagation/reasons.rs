//! Why each atom was settled: as atoms for learning, and as statements for explaining.

use super::Network;
use super::domains::Stored;
use super::trail::{Cause, Code, DERIVED, GIVEN};
use crate::model::{Lit, Origin};

/// What draws a conclusion from its premises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// It was pushed.
    Assumed,
    /// It is among the model's givens.
    Given,
    /// The premises are about the same variable, and imply it.
    Domain,
    /// A clause that follows from the model as a whole.
    Derived,
    /// A part of the model.
    Part(Origin),
}

/// One step of propagation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Why {
    pub(crate) source: Source,
    /// Statements that are earlier on the trail.
    pub(crate) premises: Vec<Lit>,
    /// The propagator's word for its reasoning.
    pub(crate) idea: Option<&'static str>,
}

impl Network {
    /// The statements settled since a [`Domains::time`](super::Domains::time), in order.
    pub(crate) fn trail_since(&self, time: usize) -> impl Iterator<Item = Lit> + '_ {
        let trail = &self.domains.trail;
        trail.codes[time.max(1)..].iter().map(|&code| trail.lit(code))
    }

    /// Why a true statement holds. One that is not on the trail in these words is traced, by
    /// [`Source::Domain`], to those that are.
    pub(crate) fn why(&mut self, lit: Lit) -> Why {
        let mut premises = Vec::new();
        match self.domains.code(lit).filter(|&code| self.domains.trail.lit(code) == lit) {
            Some(code) => {
                self.reason(code, &mut premises);
                self.worded(self.domains.trail.entry(code).cause, &premises)
            }
            None => {
                self.domains.witnesses(lit, |code| premises.push(code));
                self.worded(Cause::LastValue, &premises)
            }
        }
    }

    /// The true statements that the source cannot allow together, if there is a contradiction.
    pub(crate) fn why_conflict(&mut self) -> Option<Why> {
        let (code, cause) = self.clash?;
        if (code, cause) == (Code::FALSE, Cause::Decision) {
            return Some(Why {
                source: Source::Assumed,
                premises: vec![!self.assumed],
                idea: None,
            });
        }
        let mut premises = Vec::new();
        self.clash_reason(&mut premises);
        Some(self.worded(cause, &premises))
    }

    fn worded(&mut self, cause: Cause, premises: &[Code]) -> Why {
        let part = |origin| match origin {
            GIVEN => Source::Given,
            DERIVED => Source::Derived,
            _ => Source::Part(origin),
        };
        let mut idea = None;
        let source = match cause {
            Cause::Decision => Source::Assumed,
            Cause::Domain(..) | Cause::LastValue => Source::Domain,
            Cause::Implied(_, origin) => part(origin),
            Cause::Clause(clause) => part(self.clauses.origin(clause)),
            Cause::Counter(id) => part(self.wiring.counters[id as usize].origin),
            Cause::Inference(at) => {
                let inference = &self.domains.inferences[at as usize];
                let id = inference.propagator;
                if let Stored::Codes(_, Some(note)) = inference.reason {
                    idea = self.agenda.propagator(id).idea(note);
                }
                part(self.wiring.hosts[id as usize].origin)
            }
        };
        let premises = premises.iter().filter(|&&code| code != Code::TRUE);
        Why { source, premises: premises.map(|&code| self.domains.trail.lit(code)).collect(), idea }
    }

    /// Adds true atoms that cannot hold together.
    pub(crate) fn clash_reason(&mut self, out: &mut Vec<Code>) {
        if let Some((code, cause)) = self.clash {
            self.premises(code, cause, out);
            out.push(!code);
        }
    }

    /// Adds the earlier true atoms that imply a true one.
    #[inline]
    pub(crate) fn reason(&mut self, code: Code, out: &mut Vec<Code>) {
        self.premises(code, self.domains.trail.entry(code).cause, out);
    }

    /// Whether the reason for a true atom is to hand, without asking a propagator.
    #[inline]
    pub(crate) fn has_reason(&self, code: Code) -> bool {
        match self.domains.trail.entry(code).cause {
            Cause::Decision => false,
            Cause::Inference(at) => {
                let inference = &self.domains.inferences[at as usize];
                let host = &self.wiring.hosts[inference.propagator as usize];
                !matches!(inference.reason, Stored::Lazy(_))
                    || host.priority <= super::Priority::Normal
            }
            _ => true,
        }
    }

    #[inline]
    fn premises(&mut self, code: Code, cause: Cause, out: &mut Vec<Code>) {
        let trail = &self.domains.trail;
        match cause {
            Cause::Decision => {}
            Cause::Implied(premise, _) => out.push(premise),
            Cause::Domain(first, second) => out.extend([first, second]),
            Cause::LastValue => {
                let Lit { var, value, .. } = trail.meaning(code);
                let (first, last) = self.domains.range(var);
                let start = code.atom() - value.abs_diff(first) as usize;
                let atoms = start..=start + last.abs_diff(first) as usize;
                out.extend(atoms.filter(|&a| a != code.atom()).map(|a| Code::new(a, false)));
            }
            Cause::Clause(clause) => out.extend(self.clauses.codes(clause).skip(1).map(|c| !c)),
            Cause::Counter(id) => {
                let counter = &self.wiring.counters[id as usize];
                let failed = code == Code::FALSE;
                let time = if failed { u32::MAX } else { trail.entry(code).time };
                let earlier =
                    self.wiring.members(counter).iter().filter(|&&m| trail.was_true(m, time));
                out.extend(earlier.take(counter.limit as usize + usize::from(failed)));
            }
            Cause::Inference(at) => self.inference_premises(at as usize, out),
        }
    }

    fn inference_premises(&mut self, at: usize, out: &mut Vec<Code>) {
        let inference = &self.domains.inferences[at];
        if let Stored::Codes(codes, _) = &inference.reason {
            return out.extend(codes);
        }
        let (inference, start) = (inference.clone(), out.len());
        let note = if let Stored::Lazy(note) = inference.reason { Some(note) } else { None };
        let mut lits = std::mem::take(&mut self.lits);
        self.domains.running = inference.propagator;
        let propagator = self.agenda.propagator(inference.propagator);
        self.domains.at(inference.time, |domains| {
            match inference.reason {
                Stored::Lazy(note) => propagator.explain(inference.lit, note, domains, &mut lits),
                Stored::Lits(range) => {
                    lits.extend(&domains.reasons[range.start as usize..range.end as usize]);
                }
                Stored::Codes(..) => {}
            }
            if inference.failed {
                lits.push(!inference.lit);
            }
            for lit in lits.drain(..) {
                domains.witnesses(lit, |code| out.push(code));
            }
        });
        self.lits = lits;
        // A failure implies that the guard is false; any other pruning rests on its being true.
        if !inference.failed {
            out.push(self.wiring.hosts[inference.propagator as usize].guard);
        }
        self.domains.spend(4 + out.len() - start);
        self.domains.inferences[at].reason = Stored::Codes(out[start..].to_vec(), note);
    }
}
