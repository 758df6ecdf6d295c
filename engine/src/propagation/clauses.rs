//! Clauses, propagated by watching two atoms of each (Moskewicz and others, "Chaff", 2001).

use super::Domains;
use super::trail::{Cause, Code, DERIVED};
use crate::model::Origin;

/// The words before a clause's atoms.
const LENGTH: usize = 0;
const ORIGIN: usize = 1;
/// The number of decision levels that a learnt clause spans, or 0 for a lasting one.
const GLUE: usize = 2;
/// The number of sweeps that it will outlive for having been used.
const GRACE: usize = 3;
/// Where the last search for a new watch ended.
const CURSOR: usize = 4;
const HEADER: usize = 5;

/// Marks a learnt clause of two atoms, which lives in its watchers alone.
const PAIR: u32 = u32::MAX;
/// Clauses with no more glue than these outlive many sweeps, or two, after each use.
const STRONG_GLUE: u32 = 2;
const FAIR_GLUE: u32 = 6;

#[derive(Clone, Copy, Debug)]
struct Watcher {
    /// Another atom of the clause. While it holds, the clause need not be read.
    blocker: Code,
    clause: u32,
}

/// The clauses of three or more atoms, and all that are learnt.
#[derive(Clone, Debug, Default)]
pub(crate) struct Clauses {
    words: Vec<u32>,
    /// For each code, the clauses to look at when it comes to hold.
    watchers: Vec<Vec<Watcher>>,
    /// The offset of the first learnt clause.
    first_learnt: Option<usize>,
    stored: usize,
}

impl Clauses {
    /// Adds a clause of two or more atoms, watching the first two, and returns the cause under
    /// which it implies the first. With no glue it is never deleted.
    pub(super) fn add(&mut self, codes: &[Code], origin: Origin, glue: u32) -> Cause {
        let pair = codes.len() == 2 && origin == DERIVED;
        let clause = if pair { PAIR } else { self.words.len() as u32 };
        self.watch(codes[0], codes[1], clause);
        self.stored += 1;
        if pair {
            return Cause::Implied(!codes[1], origin);
        }
        if glue > 0 {
            self.first_learnt.get_or_insert(self.words.len());
        }
        self.words.extend([codes.len() as u32, origin.0, glue, grace(glue) - 1, 2]);
        self.words.extend(codes.iter().map(|code| code.0));
        Cause::Clause(clause)
    }

    /// Makes a list for each code of so many atoms.
    pub(super) fn reserve(&mut self, atoms: usize) {
        self.make_room(Code::new(atoms - 1, false));
    }

    #[inline]
    fn watch(&mut self, first: Code, second: Code, clause: u32) {
        self.make_room(first.max(second));
        self.watchers[(!first).index()].push(Watcher { blocker: second, clause });
        self.watchers[(!second).index()].push(Watcher { blocker: first, clause });
    }

    #[inline]
    fn make_room(&mut self, code: Code) {
        if self.watchers.len() <= code.index() {
            self.watchers.resize_with(2 * code.atom() + 2, Vec::new);
        }
    }

    #[inline]
    pub(super) fn codes(&self, clause: u32) -> impl ExactSizeIterator<Item = Code> + '_ {
        let start = clause as usize + HEADER;
        let length = self.words[clause as usize + LENGTH] as usize;
        self.words[start..start + length].iter().map(|&word| Code(word))
    }

    pub(super) fn origin(&self, clause: u32) -> Origin {
        Origin(self.words[clause as usize + ORIGIN])
    }

    pub(crate) fn glue(&self, clause: u32) -> u32 {
        self.words[clause as usize + GLUE]
    }

    /// Notes that a clause took part in a conflict, spanning `glue` levels.
    pub(crate) fn mark_used(&mut self, clause: u32, glue: u32) {
        let header = &mut self.words[clause as usize..];
        header[GLUE] = header[GLUE].min(glue.max(1));
        header[GRACE] = grace(header[GLUE]);
    }

    pub(super) fn bytes(&self) -> usize {
        // Vectors hold up to twice what they use.
        2 * (4 * self.words.len() + 2 * size_of::<Watcher>() * self.stored)
    }

    /// Settles what follows from `code`. On failure it returns the false atom that a clause
    /// implies, with that cause.
    #[inline]
    pub(super) fn propagate(
        &mut self,
        code: Code,
        domains: &mut Domains,
    ) -> Result<(), (Code, Cause)> {
        let Some(list) = self.watchers.get_mut(code.index()).filter(|list| !list.is_empty()) else {
            return Ok(());
        };
        let mut list = std::mem::take(list);
        let (mut kept, mut next, mut result) = (0, 0, Ok(()));
        while let Some(&Watcher { blocker, clause }) = list.get(next) {
            next += 1;
            list[kept] = Watcher { blocker, clause };
            kept += 1;
            if domains.trail.is_true(blocker) {
                continue;
            }
            let (implied, cause) = if clause == PAIR {
                (blocker, Cause::Implied(code, DERIVED))
            } else {
                let (header, codes) = self.words[clause as usize..].split_at_mut(HEADER);
                let codes = &mut codes[..header[LENGTH] as usize];
                let other = Code(codes[0] ^ codes[1] ^ (!code).0);
                list[kept - 1].blocker = other;
                if domains.trail.is_true(other) {
                    continue;
                }
                (codes[0], codes[1]) = (other.0, (!code).0);
                let (cursor, possible) =
                    (header[CURSOR] as usize, |&word: &u32| !domains.trail.is_false(Code(word)));
                let found = (codes[cursor..].iter().position(possible).map(|at| cursor + at))
                    .or_else(|| codes[2..cursor].iter().position(possible).map(|at| 2 + at));
                if let Some(at) = found {
                    header[CURSOR] = at as u32;
                    let watched = Code(codes[at]);
                    if domains.trail.is_true(watched) {
                        list[kept - 1].blocker = watched;
                        continue;
                    }
                    codes.swap(1, at);
                    self.make_room(watched);
                    self.watchers[(!watched).index()].push(Watcher { blocker: other, clause });
                    kept -= 1;
                    continue;
                }
                (other, Cause::Clause(clause))
            };
            if domains.trail.is_false(implied) {
                result = Err((implied, cause));
                break;
            }
            domains.assign(implied, cause);
        }
        domains.spend(next / 2);
        list.drain(kept..next);
        self.watchers[code.index()] = list;
        result
    }

    /// Deletes the worse half of the learnt clauses that have not been used lately, or under
    /// `pressure` of all learnt clauses.
    pub(super) fn sweep(&mut self, domains: &mut Domains, pressure: bool) {
        let Some(start) = self.first_learnt else { return };
        let trail = &mut domains.trail;
        let (mut clauses, mut idle, mut at) = (Vec::new(), Vec::new(), start);
        while at < self.words.len() {
            let (clause, glue) = (at as u32, self.words[at + GLUE]);
            let first = Code(self.words[at + HEADER]);
            let locked = trail.is_true(first) && trail.entry(first).cause == Cause::Clause(clause);
            let settled = |code| trail.is_true(code) && trail.entry(code).level == 0;
            let keep = locked || !self.codes(clause).any(settled);
            if keep && !locked && glue > 0 && (pressure || self.words[at + GRACE] == 0) {
                idle.push((glue, self.words[at + LENGTH], clauses.len()));
            }
            clauses.push((at, keep, locked));
            self.words[at + GRACE] = self.words[at + GRACE].saturating_sub(1);
            at += HEADER + self.words[at + LENGTH] as usize;
        }
        idle.sort_unstable();
        for &(.., position) in &idle[idle.len() / 2..] {
            clauses[position].1 = false;
        }
        for list in &mut self.watchers {
            list.retain(|watcher| watcher.clause == PAIR || (watcher.clause as usize) < start);
        }
        let mut end = start;
        for (at, keep, locked) in clauses {
            if !keep {
                self.stored -= 1;
                continue;
            }
            let size = HEADER + self.words[at + LENGTH] as usize;
            self.words.copy_within(at..at + size, end);
            let [first, second] = [0, 1].map(|offset| Code(self.words[end + HEADER + offset]));
            self.watch(first, second, end as u32);
            if locked {
                trail.set_cause(first, Cause::Clause(end as u32));
            }
            end += size;
        }
        self.words.truncate(end);
        domains.spend(end / 4);
    }
}

fn grace(glue: u32) -> u32 {
    match glue {
        ..=STRONG_GLUE => 32,
        _ if glue <= FAIR_GLUE => 2,
        _ => 1,
    }
}
