//! The clause database, propagated with two watched literals (Moskewicz and others, "Chaff", 2001).
//!
//! All clauses lie end to end in one array of words, each as a header and then its atoms. A clause
//! is known by its offset there. The first two atoms are the watched ones.

use super::watch_lists::{WatchLists, Watcher};
use crate::kernel::{Cause, Code, DERIVED, Domains, Trail};
use crate::model::Origin;
use crate::sort;

// The offsets of the header's words.
const LENGTH: usize = 0;
const ORIGIN: usize = 1;
/// The number of decision levels that a learnt clause spans (its LBD), or 0 for a permanent clause.
const GLUE: usize = 2;
/// The number of reductions that the clause will survive for having been used.
const GRACE: usize = 3;
/// Where the last search for a new watch ended (Gent, 2013).
const CURSOR: usize = 4;
const HEADER: usize = 5;

/// Stands for the offset of a learnt binary clause, which is stored in its watchers alone.
const PAIR: u32 = u32::MAX;
/// After each use, a clause with no more glue than this survives many reductions.
const STRONG_GLUE: u32 = 2;
/// After each use, a clause with no more glue than this survives two reductions.
const FAIR_GLUE: u32 = 6;

/// The clauses of three or more atoms, and all that are learnt.
#[derive(Clone, Debug, Default)]
pub(crate) struct Clauses {
    words: Vec<u32>,
    lists: WatchLists,
    /// The offset of the first learnt clause.
    first_learnt: Option<usize>,
}

impl Clauses {
    /// Adds a clause of two or more atoms, and watches the first two. Returns the cause under which
    /// the clause implies its first atom. A clause with a `glue` of 0 is permanent.
    pub(super) fn add(&mut self, codes: &[Code], origin: Origin, glue: u32) -> Cause {
        let pair = codes.len() == 2 && origin == DERIVED;
        let clause = if pair { PAIR } else { self.words.len() as u32 };
        self.watch(codes[0], codes[1], clause);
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

    /// Makes room for so many clauses over so many atoms.
    pub(super) fn reserve(&mut self, atoms: usize, clauses: usize) {
        self.lists.reserve(atoms, clauses);
        self.words.reserve((HEADER + 4) * clauses);
    }

    #[inline]
    fn watch(&mut self, first: Code, second: Code, clause: u32) {
        self.lists.push(!first, Watcher { blocker: second, clause });
        self.lists.push(!second, Watcher { blocker: first, clause });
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

    /// Notes that a clause took part in a conflict, in which it spanned `glue` levels.
    pub(crate) fn mark_used(&mut self, clause: u32, glue: u32) {
        let header = &mut self.words[clause as usize..];
        header[GLUE] = header[GLUE].min(glue.max(1));
        header[GRACE] = grace(header[GLUE]);
    }

    pub(super) fn bytes(&self) -> usize {
        // Vectors hold up to twice what they use.
        2 * (4 * self.words.len() + self.lists.bytes())
    }

    /// Unit propagation: assigns what the clauses imply now that `code` holds. On a conflict it
    /// returns the false atom that a clause implies, with that clause as the cause.
    #[inline]
    pub(super) fn propagate(
        &mut self,
        code: Code,
        domains: &mut Domains,
    ) -> Result<(), (Code, Cause)> {
        let list = self.lists.of(code);
        if list.is_empty() {
            return Ok(());
        }
        let mut kept = list.start;
        let mut next = list.start;
        let mut result = Ok(());

        while next < list.end {
            let Watcher { blocker, clause } = self.lists.watchers[next];
            next += 1;

            // Keep the watcher unless a new watch is found below.
            self.lists.watchers[kept] = Watcher { blocker, clause };
            kept += 1;
            if domains.trail.is_true(blocker) {
                continue;
            }

            let (implied, cause) = if clause == PAIR {
                (blocker, Cause::Implied(code, DERIVED))
            } else {
                let (header, codes) = self.words[clause as usize..].split_at_mut(HEADER);
                let codes = &mut codes[..header[LENGTH] as usize];

                // Put the other watched atom first, and the one that has become false second.
                let other = Code(codes[0] ^ codes[1] ^ (!code).0);
                self.lists.watchers[kept - 1].blocker = other;
                if domains.trail.is_true(other) {
                    continue;
                }
                codes[0] = other.0;
                codes[1] = (!code).0;

                // Look for an atom that is not false, to watch in place of the second.
                let cursor = header[CURSOR] as usize;
                let possible = |&word: &u32| !domains.trail.is_false(Code(word));
                let found = (codes[cursor..].iter().position(possible).map(|at| cursor + at))
                    .or_else(|| codes[2..cursor].iter().position(possible).map(|at| 2 + at));
                if let Some(at) = found {
                    header[CURSOR] = at as u32;
                    let watched = Code(codes[at]);
                    if domains.trail.is_true(watched) {
                        self.lists.watchers[kept - 1].blocker = watched;
                        continue;
                    }
                    codes.swap(1, at);
                    self.lists.push(!watched, Watcher { blocker: other, clause });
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

        domains.spend((next - list.start) / 2);
        self.lists.remove(code, kept..next);
        result
    }

    /// Deletes the learnt clauses that are true at the root, and the worse half of those that have
    /// not been used lately. Under memory `pressure`, recent use protects no clause.
    pub(super) fn reduce(&mut self, domains: &mut Domains, pressure: bool) {
        let Some(start) = self.first_learnt else { return };
        let fates = self.choose_survivors(start, &domains.trail, pressure);

        self.lists.retain(|watcher| watcher.clause == PAIR || (watcher.clause as usize) < start);

        // Move the survivors together, and watch them at their new offsets.
        let mut end = start;
        for Fate { offset, is_kept, is_reason } in fates {
            if !is_kept {
                continue;
            }
            let size = HEADER + self.words[offset + LENGTH] as usize;
            self.words.copy_within(offset..offset + size, end);
            let first = Code(self.words[end + HEADER]);
            let second = Code(self.words[end + HEADER + 1]);
            self.watch(first, second, end as u32);
            if is_reason {
                domains.trail.set_cause(first, Cause::Clause(end as u32));
            }
            end += size;
        }
        self.words.truncate(end);
        domains.spend(end / 4);
    }

    /// Decides the fate of each clause from offset `start` on, and uses up one unit of its grace.
    fn choose_survivors(&mut self, start: usize, trail: &Trail, pressure: bool) -> Vec<Fate> {
        let mut fates = Vec::new();
        let mut deletable = Vec::new();
        let mut offset = start;
        while offset < self.words.len() {
            let clause = offset as u32;
            let glue = self.words[offset + GLUE];
            let length = self.words[offset + LENGTH];
            let grace = self.words[offset + GRACE];
            let first = Code(self.words[offset + HEADER]);

            let is_reason =
                trail.is_true(first) && trail.entry(first).cause == Cause::Clause(clause);
            let holds_at_root = |code| trail.is_true(code) && trail.entry(code).level == 0;
            let is_kept = is_reason || !self.codes(clause).any(holds_at_root);
            if is_kept && !is_reason && glue > 0 && (pressure || grace == 0) {
                deletable.push((glue, length, fates.len()));
            }
            fates.push(Fate { offset, is_kept, is_reason });

            self.words[offset + GRACE] = grace.saturating_sub(1);
            offset += HEADER + length as usize;
        }

        sort::ascending(&mut deletable);
        for &(.., position) in &deletable[deletable.len() / 2..] {
            fates[position].is_kept = false;
        }
        fates
    }
}

/// What a reduction does with one clause.
struct Fate {
    offset: usize,
    is_kept: bool,
    /// Whether the clause is the reason for an atom on the trail, so that it must be kept.
    is_reason: bool,
}

/// The number of reductions that a clause with this glue survives after a use.
fn grace(glue: u32) -> u32 {
    match glue {
        ..=STRONG_GLUE => 32,
        _ if glue <= FAIR_GLUE => 2,
        _ => 1,
    }
}
