//! When to restart, to dive and to delete clauses, counted in conflicts.

/// The conflicts before the clause database is first reduced.
const FIRST_REDUCTION: u64 = 600;
/// How much longer the wait is after each reduction.
const REDUCTION_GROWTH: u64 = 40;
/// The longest wait between reductions, which bounds the clauses that are kept.
const MAX_REDUCTION_WAIT: u64 = 30_000;
/// The wait between reductions when memory is short.
const MIN_REDUCTION_WAIT: u64 = 64;
/// The fewest conflicts between two restarts.
const MIN_RESTART_WAIT: u64 = 30;
/// A search whose conflicts come after this many decisions has much freedom.
const DEEP: f64 = 40.0;

/// The counts that decide when to restart and when to reduce.
#[derive(Clone, Debug, Default)]
pub(super) struct Schedule {
    conflicts: u64,
    last_restart: u64,
    last_reduction: u64,
    reductions: u64,
    /// A fast moving average of the glue of learnt clauses.
    recent_glue: f64,
    /// A slow moving average of the same.
    usual_glue: f64,
    /// A slow moving average of the decisions before a conflict.
    usual_depth: f64,
}

impl Schedule {
    pub(super) fn conflicts(&self) -> u64 {
        self.conflicts
    }

    pub(super) fn count_conflict(&mut self, glue: u32, depth: usize) {
        self.conflicts += 1;
        for (mean, value, window) in [
            (&mut self.recent_glue, f64::from(glue), 32),
            (&mut self.usual_glue, f64::from(glue), 4096),
            (&mut self.usual_depth, depth as f64, 4096),
        ] {
            *mean += (value - *mean) / self.conflicts.min(window) as f64;
        }
    }

    /// Whether the board seems loose enough for a dive to find a solution.
    pub(super) fn is_deep(&self) -> bool {
        self.usual_depth >= DEEP
    }

    /// Whether to restart now, which is when recent clauses are worse than usual (Audemard and
    /// Simon, 2012). A deep search waits longer, or all its work would go into coming down again.
    pub(super) fn restart_is_due(&mut self, depth: usize) -> bool {
        let due = self.conflicts >= self.last_restart + MIN_RESTART_WAIT.max(3 * depth as u64)
            && self.recent_glue > 1.1 * self.usual_glue;
        if due {
            self.last_restart = self.conflicts;
        }
        due
    }

    /// Whether to reduce the clause database now.
    pub(super) fn reduction_is_due(&mut self, is_short_of_memory: bool) -> bool {
        let usual = (FIRST_REDUCTION + REDUCTION_GROWTH * self.reductions).min(MAX_REDUCTION_WAIT);
        let due = self.conflicts
            >= self.last_reduction + if is_short_of_memory { MIN_REDUCTION_WAIT } else { usual };
        if due {
            self.last_reduction = self.conflicts;
            self.reductions += 1;
        }
        due
    }
}
