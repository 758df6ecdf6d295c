//! A first try for a board that only divides a few flags into parts, each with exactly one.
//!
//! It picks a cell in the smallest part and looks at no other container until the end. That needs
//! no tables of the board's own, and settles most boards. On others it soon gives up.

use std::ops::ControlFlow;

use super::bitset::Bitset;
use super::descent::{Outcome, Request};
use super::layout::{Candidate, Layout, Meaning};
use super::planes::Tables;
use super::vector::{Job, Vector};
use crate::budget::Spent;
use crate::model::{Assignment, Lit, Stage, Var};

const MOST_PARTS: usize = 16;
/// The picks after which, with no solution yet, another shape starts afresh.
const MOST_PICKS: u64 = 4000;
/// The picks between two looks at the budget.
const STRIDE: u64 = 250;

pub(super) struct Parts<const W: usize> {
    cells: [Bitset<W>; MOST_PARTS],
    count: usize,
    solution: Assignment,
}

impl<const W: usize> Default for Parts<W> {
    fn default() -> Self {
        Self { cells: [Bitset::EMPTY; MOST_PARTS], count: 0, solution: Assignment::default() }
    }
}

/// A part that is being picked from.
#[derive(Clone, Copy)]
struct Pick<const W: usize> {
    untried: Bitset<W>,
    /// The open cells of the other parts, and which of those parts wait.
    open: Bitset<W>,
    waiting: u32,
    part: u16,
    cell: u16,
}

impl<const W: usize> Parts<W> {
    /// Takes on a stage, if all that it does is to divide the flags of the tables.
    pub fn load(&mut self, tables: &Tables<W>, stage: &Stage) -> Option<()> {
        let is_plain = W <= 2
            && tables.layout.flags
            && tables.quotas.is_empty()
            && stage.size() == stage.containers.len();
        let has_room = || tables.containers[0].len() + MOST_PARTS <= Bitset::<W>::CAPACITY;
        (is_plain && has_room() && (1..=MOST_PARTS).contains(&stage.size())).then_some(())?;
        let (mut all, mut members) = (Bitset::EMPTY, 0);
        for (container, part) in stage.containers.iter().zip(&mut self.cells) {
            let (mut cells, mut is_usual) = (Bitset::EMPTY, container.k == 1 && container.exact);
            for &member in &container.members {
                is_usual &= member == member.var.is(1);
                cells |= Bitset::of(member.var.index().wrapping_sub(1));
            }
            is_usual.then_some(())?;
            (*part, all, members) = (cells, all | cells, members + container.members.len());
        }
        self.count = stage.containers.len();
        (members == tables.layout.cells && all == tables.ranges[0]).then_some(())
    }

    pub fn cells(&self) -> &[Bitset<W>] {
        &self.cells[..self.count]
    }

    /// The cells that the statements leave open, unless one of them is of another kind.
    #[inline(always)]
    fn open(&self, tables: &Tables<W>, request: &Request<'_, '_>) -> Option<Bitset<W>> {
        let mut open = tables.ranges[0];
        for &lit in tables.facts.iter().chain(request.givens).chain(request.assumptions) {
            match (tables.layout.meaning(lit), tables.layout.meaning(!lit)) {
                (Meaning::Candidate(placed), _) => {
                    let part =
                        self.cells().iter().find(|part| part.contains(placed.cell.into()))?;
                    open &= !*part | Bitset::of(placed.cell.into());
                }
                (_, Meaning::Candidate(removed)) => open &= !Bitset::of(removed.cell.into()),
                _ => return None,
            }
        }
        Some(open)
    }

    #[inline(always)]
    fn smallest(&self, open: Bitset<W>, waiting: u32) -> Pick<W> {
        let (mut least, mut rest) = (u32::MAX, waiting);
        while rest != 0 {
            let part = rest.trailing_zeros() % MOST_PARTS as u32;
            least = least.min((self.cells[part as usize] & open).len() << 4 | (15 - part));
            rest &= rest - 1;
        }
        let part = 15 - least % 16;
        let untried = self.cells[part as usize] & open;
        Pick {
            untried,
            open: open & !untried,
            waiting: waiting & !(1 << part),
            part: part as u16,
            cell: 0,
        }
    }

    /// Visits every solution, unless it gives up.
    #[inline(always)]
    fn search(
        &mut self,
        tables: &Tables<W>,
        open: Bitset<W>,
        request: &mut Request<'_, '_>,
    ) -> Result<Option<Outcome>, Spent> {
        let mut pick = self.smallest(open, (1 << self.count) - 1);
        let (mut above, mut depth) = ([pick; MOST_PARTS], 0_usize);
        let (mut fruitless, mut has_visited) = (0, false);
        while fruitless <= if has_visited { request.patience / 4 } else { MOST_PICKS } {
            for picks in 0..STRIDE {
                while pick.untried.is_empty() && depth > 0 {
                    depth -= 1;
                    pick = above[depth % MOST_PARTS];
                }
                if pick.untried.is_empty() {
                    return request.budget.spend(picks).map(|()| Some(Outcome::Finished));
                }
                let cell = pick.untried.pop_first();
                pick.cell = cell as u16;
                if pick.waiting != 0 {
                    let next = self.smallest(pick.open & !tables.effects[cell].peers, pick.waiting);
                    if !next.untried.is_empty() {
                        above[depth % MOST_PARTS] = std::mem::replace(&mut pick, next);
                        depth += 1;
                    }
                } else if self.take_solution(tables, &above[..depth], cell) {
                    if (request.visit)(&self.solution) == ControlFlow::Break(()) {
                        return request.budget.spend(picks).map(|()| Some(Outcome::Finished));
                    }
                    (fruitless, has_visited) = (0, true);
                }
            }
            request.budget.spend(STRIDE)?;
            fruitless += STRIDE;
        }
        Ok(has_visited
            .then(|| Outcome::Unfinished(self.unvisited(tables.layout, &above[..depth], pick))))
    }

    /// Writes down a cell for each part, if every shared container has one of them.
    #[inline(always)]
    fn take_solution(&mut self, tables: &Tables<W>, above: &[Pick<W>], last: usize) -> bool {
        let values = &mut self.solution.0;
        values.clear();
        values.resize(tables.layout.cells + 1, 0);
        values[Var::ONE.index()] = 1;
        let mut placed = Bitset::EMPTY;
        for cell in above.iter().map(|pick| pick.cell.into()).chain([last]) {
            placed |= Bitset::of(cell);
            values[cell + 1] = 1;
        }
        tables.containers[0].iter().all(|&container| !(container & placed).is_empty())
    }

    /// A clause for each cell that has been tried: it is empty, or else a pick above it is.
    #[cold]
    fn unvisited(&self, layout: Layout, above: &[Pick<W>], last: Pick<W>) -> Vec<Vec<Lit>> {
        let empty = |cell: usize| !layout.lit(Candidate::new(0, cell));
        let mut clauses = Vec::new();
        for (depth, pick) in above.iter().chain([&last]).enumerate() {
            let tried = self.cells[usize::from(pick.part)] & !pick.untried;
            for cell in
                tried.iter().filter(|&cell| depth == above.len() || cell != pick.cell.into())
            {
                let picked = above[..depth].iter().map(|pick| pick.cell.into());
                clauses.push(picked.chain([cell]).map(empty).collect());
            }
        }
        clauses
    }
}

/// Gives no outcome if it gave up before it had visited anything.
impl<const W: usize> Job for (&mut Parts<W>, &Tables<W>, &mut Request<'_, '_>) {
    type Output = Result<Option<Outcome>, Spent>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let (parts, tables, request) = self;
        let Some(open) = parts.open(tables, request) else { return Ok(None) };
        parts.search(tables, open, request)
    }
}
