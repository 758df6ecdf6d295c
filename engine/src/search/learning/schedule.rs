//! When to restart and when to delete clauses, counted in conflicts.

const FIRST_SWEEP: u64 = 600;
const SWEEP_GROWTH: u64 = 40;
/// The longest wait between sweeps, which bounds the clauses that are kept.
const LONGEST_SWEEP: u64 = 30_000;
/// The least wait between sweeps when memory is short.
const SHORTEST_SWEEP: u64 = 64;
const SHORTEST_RUN: u64 = 30;

#[derive(Clone, Debug, Default)]
pub(super) struct Schedule {
    conflicts: u64,
    last_restart: u64,
    last_sweep: u64,
    sweeps: u64,
    recent_glue: f64,
    usual_glue: f64,
}

impl Schedule {
    pub(super) fn conflicts(&self) -> u64 {
        self.conflicts
    }

    pub(super) fn count_conflict(&mut self, glue: u32) {
        self.conflicts += 1;
        for (mean, window) in [(&mut self.recent_glue, 32), (&mut self.usual_glue, 4096)] {
            *mean += (f64::from(glue) - *mean) / self.conflicts.min(window) as f64;
        }
    }

    /// A restart is due when recent clauses are worse than usual (Audemard and Simon, 2012). A deep
    /// search waits longer, or all its work would go into coming down again.
    pub(super) fn restart_is_due(&mut self, depth: usize) -> bool {
        let due = self.conflicts >= self.last_restart + SHORTEST_RUN.max(3 * depth as u64)
            && self.recent_glue > 1.1 * self.usual_glue;
        if due {
            self.last_restart = self.conflicts;
        }
        due
    }

    pub(super) fn sweep_is_due(&mut self, crowded: bool) -> bool {
        let usual = (FIRST_SWEEP + SWEEP_GROWTH * self.sweeps).min(LONGEST_SWEEP);
        let due = self.conflicts >= self.last_sweep + if crowded { SHORTEST_SWEEP } else { usual };
        if due {
            self.last_sweep = self.conflicts;
            self.sweeps += 1;
        }
        due
    }
}
