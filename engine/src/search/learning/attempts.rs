//! Runs the learning core in attempts, each with more derived from the model's sums than the last.
//!
//! Most models are easy, and would take longer to analyse than to search. So each costlier
//! analysis waits until the search has passed a limit of conflicts.

use super::listing::ListingEnd;
use super::sums::{self, Effort, Sums};
use super::{Learner, counts};
use crate::budget::{Budget, Spent};
use crate::kernel::Visitor;
use crate::model::{Assignment, Lit, Model, Overlay};
use crate::search::linkage::{Finding, Linker};

/// The conflicts after which a search moves on to [`Effort::Helped`], and to [`Effort::Thorough`].
const ATTEMPT_CONFLICTS: [u64; 2] = [30, 300];
/// The most work spent on looking for equations that contradict each other.
const BALANCE_WORK: u64 = 1_000_000;
/// The work of the whole model's first turn beside a linkage.
const FIRST_TURN: u64 = 200_000;
/// How many times longer the linkage's turn is.
const LINKAGE_SHARE: u64 = 16;
/// About what a conflict costs on a board with a linkage.
const WORK_PER_CONFLICT: u64 = 2000;
/// The conflicts before the first dive, and the fewest that a dive gets.
const FIRST_STRETCH: u64 = 1000;

/// Visits each solution in which `assumptions` hold, once.
pub(crate) fn solve(
    model: &Model,
    assumptions: &[Lit],
    budget: &Budget,
    visit: &mut Visitor<'_>,
) -> Result<(), Spent> {
    solve_in_attempts(model, assumptions, ATTEMPT_CONFLICTS, budget, visit)
}

/// [`solve`], with the conflict limits of the first two attempts.
pub(super) fn solve_in_attempts(
    model: &Model,
    assumptions: &[Lit],
    conflict_limits: [u64; 2],
    budget: &Budget,
    visit: &mut Visitor<'_>,
) -> Result<(), Spent> {
    // A restated model has helpers at its end, which the caller must not see.
    let mut trimmed = Assignment::default();
    let mut visit = |solution: &Assignment| {
        trimmed.0.clear();
        trimmed.0.extend(&solution.0[..model.var_count()]);
        visit(&trimmed)
    };

    let sums = sums::has_sums(model).then(|| Sums::new(model));
    let restated = |effort| {
        let mut overlay = match &sums {
            Some(sums) => sums::restate(model, assumptions, sums, effort, budget)?,
            None => Overlay::new(model, assumptions),
        };
        counts::share_totals(model, &mut overlay);
        Ok::<_, Spent>(overlay)
    };
    let mut overlay = restated(Effort::Light)?;
    let mut learner = Learner::of(&overlay, budget)?.deferring();
    // An attempt that passes its limit has visited at most the first solution.
    let mut visited = None;

    for (effort, limit) in [Effort::Helped, Effort::Thorough].into_iter().zip(conflict_limits) {
        if effort == Effort::Helped && sums.is_none() {
            continue;
        }
        match learner.list(visited.is_none(), limit, budget, &mut visit)? {
            ListingEnd::Done => return Ok(()),
            ListingEnd::ConflictLimit(first) => visited = visited.or(first),
        }
        learner.backtrack(0);

        // A hard model with no solution so far may have equations that contradict each other.
        if effort == Effort::Thorough && visited.is_none() {
            let check = || sums::is_unbalanced(model, learner.network.domains(), budget);
            if budget.within(BALANCE_WORK, check)? == Some(true) {
                return Ok(());
            }
        }

        // Start again only if the greater effort has derived something new.
        let mut richer = restated(effort)?;
        if effort == Effort::Thorough {
            counts::add_partial_sums(model, &mut richer);
        }
        if richer.added() > overlay.added() {
            learner = Learner::of(&richer, budget)?.deferring();
            overlay = richer;
            if let Some(visited) = &visited {
                learner.require(&blocking_clause(model, visited));
            }
        }
    }

    // A linkage and the whole model take turns, since either may be the easy one.
    let mut linker = model.linkage.as_deref().and_then(Linker::new);
    let mut leads = Vec::new();
    let mut turn = FIRST_TURN;
    while let Some(own) = &mut linker {
        if leads.is_empty() {
            match own.advance(LINKAGE_SHARE * turn, budget)? {
                Finding::Paused => turn *= 2,
                Finding::Leads(found) => leads.extend(found),
                Finding::Implied(lits) => {
                    lits.into_iter().for_each(|lit| learner.require(&[lit]));
                    break;
                }
                Finding::Finished => break,
            }
        }
        if let Some(lead) = leads.pop() {
            learner.lean_towards(&lead, budget)?;
        }
        let limit = learner.schedule.conflicts() + turn / WORK_PER_CONFLICT;
        match learner.list(visited.is_none(), limit, budget, &mut visit)? {
            ListingEnd::Done => return Ok(()),
            ListingEnd::ConflictLimit(first) => visited = visited.or(first),
        }
    }

    // The usual search takes turns with dives, whose share shrinks as the turns grow.
    let mut length = FIRST_STRETCH;
    let mut dives = 0;
    loop {
        let conflicts = if learner.dive.is_some() { FIRST_STRETCH + length / 24 } else { length };
        let limit = learner.schedule.conflicts().saturating_add(conflicts);
        match learner.list(visited.is_none(), limit, budget, &mut visit)? {
            ListingEnd::Done => return Ok(()),
            ListingEnd::ConflictLimit(first) => visited = visited.or(first),
        }
        if learner.dive.is_some() {
            learner.end_dive();
            continue;
        }

        length = length.saturating_add(length / 2);
        if learner.schedule.is_deep() {
            let mut near = visited.clone().unwrap_or_default();
            near.0.truncate(model.var_count());
            learner.start_dive(dives, near);
            dives += 1;
        }
    }
}

/// The clause that holds in every solution but this one.
fn blocking_clause(model: &Model, solution: &Assignment) -> Vec<Lit> {
    let sought = model.variables().filter(|(_, variable)| variable.is_sought());
    sought.map(|(var, _)| var.is_not(solution.value(var))).collect()
}
