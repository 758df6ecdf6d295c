//! Layers over links and sides, shown in the cells.

use cluework_engine::geometry::{Grid, Place, PlaceKind, Step};
use petgraph::unionfind::UnionFind;
use smol_str::SmolStr;

use super::part::{Column, flag};
use crate::board::Board;
use crate::board::draft::Draft;
use crate::{Datum, Diagnostic};

/// In the order of their letters. An exit is a bit by its position here.
const COMPASS: [(char, Step); 4] =
    [('e', Step::RIGHT), ('n', Step::UP), ('s', Step::DOWN), ('w', Step::LEFT)];

/// How lines are shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::board) enum Lines {
    /// The set of directions in which a cell's link or side holds.
    Exits(PlaceKind),
    /// Whether a cell is inside the curves.
    Inside,
    /// The number of the piece that links join or sides enclose.
    Pieces(PlaceKind),
    /// The value that crosses a cell where a layer is empty: positive across, negative down.
    Spans { between: usize },
}

impl Lines {
    /// The spellings of each set of exits, the usual one first.
    pub fn exits() -> Vec<(Datum, SmolStr)> {
        let spellings = |set: i64| {
            let bits = COMPASS.iter().enumerate().filter(move |(bit, _)| set >> bit & 1 == 1);
            let letters = bits.map(|(_, (letter, _))| *letter);
            [letters.clone().collect(), letters.rev().collect()]
                .map(|text| (Datum::Number(set), text))
        };
        (1..16).flat_map(spellings).collect()
    }

    pub fn column(&self, layer: usize, board: &Board) -> Column {
        let grid = board.grid;
        let beside = |cell, kind, step| {
            line(grid, cell, kind, step).map_or(&Datum::None, |at| board.value(layer, at))
        };
        let cells = grid.places(PlaceKind::Cell);
        let number = |number| if number == 0 { Datum::None } else { Datum::Number(number) };
        match *self {
            Self::Exits(kind) => {
                let bit = |cell, bit: usize| {
                    i64::from(beside(cell, kind, COMPASS[bit].1).is_yes()) << bit
                };
                cells.map(|cell| number((0..4).map(|position| bit(cell, position)).sum())).collect()
            }
            Self::Inside => {
                let mut inside = false;
                let cross = |cell: Place| {
                    inside = (inside && cell.column() > 0)
                        ^ beside(cell, PlaceKind::Side, Step::LEFT).is_yes();
                    flag(inside)
                };
                cells.map(cross).collect()
            }
            Self::Pieces(kind) => {
                let joins =
                    |cell, step| beside(cell, kind, step).is_yes() == (kind == PlaceKind::Link);
                pieces(grid, joins)
                    .into_iter()
                    .map(|piece| Datum::Number(piece as i64 + 1))
                    .collect()
            }
            Self::Spans { between } => {
                let size = |cell, step| match beside(cell, PlaceKind::Link, step) {
                    Datum::Number(number) => *number,
                    value => value.is_yes().into(),
                };
                let crossing = |(at, cell)| match size(cell, Step::LEFT) {
                    _ if board.value(between, at).is_yes() => Datum::None,
                    0 => number(-size(cell, Step::UP)),
                    across => number(across),
                };
                cells.enumerate().map(crossing).collect()
            }
        }
    }

    /// The reverse of [`Lines::column`]. A fault comes with the number of its cell.
    pub fn store(
        &self,
        layer: usize,
        column: &Column,
        draft: &mut Draft<'_>,
    ) -> Result<(), (usize, Diagnostic)> {
        let grid = draft.board.grid;
        let declared = &draft.rules.layers[layer];
        let kind = declared.kind().unwrap_or(PlaceKind::Link);
        let shown = |cell| grid.index(cell).map_or(&Datum::None, |at| &column[at]);
        let has_exit =
            |cell, bit: usize| shown(cell).number().is_some_and(|set| set >> bit & 1 == 1);
        for (at, cell) in grid.places(PlaceKind::Cell).enumerate() {
            for (bit, (_, step)) in COMPASS.into_iter().enumerate() {
                let next = cell.moved(step);
                let size = match self {
                    Self::Exits(_) => has_exit(cell, bit).into(),
                    Self::Inside => (shown(cell) != shown(next)).into(),
                    Self::Pieces(_) => {
                        ((shown(cell) == shown(next)) == (kind == PlaceKind::Link)).into()
                    }
                    Self::Spans { .. } => {
                        let sign = if step.down == 0 { 1 } else { -1 };
                        (sign * shown(cell).number().unwrap_or(0)).max(0)
                    }
                };
                let place = line(grid, cell, kind, step);
                // The opposite of each direction is at the other end of the compass.
                let is_met = place.is_some() && (!grid.contains(next) || has_exit(next, 3 - bit));
                if matches!(self, Self::Exits(_)) && size > 0 && !is_met {
                    return Err((
                        at,
                        Diagnostic::new(format!("the line of {cell} is not met by its neighbour")),
                    ));
                }
                if let Some(place) = place.filter(|_| size > 0) {
                    let value =
                        if declared.is_flag() { Datum::Flag(true) } else { Datum::Number(size) };
                    draft.set(layer, place, value).map_err(|fault| (at, fault))?;
                }
            }
        }
        let zero = Datum::Number(0);
        if draft.setup.domains[layer][0].allows(&zero) {
            draft
                .places(layer)
                .iter_mut()
                .filter(|value| **value == Datum::None)
                .for_each(|v| *v = zero.clone());
        }
        Ok(())
    }
}

/// The number of a cell's link or side in a direction.
fn line(grid: Grid, cell: Place, kind: PlaceKind, step: Step) -> Option<usize> {
    grid.index(cell.near(kind, step.down.into(), step.right.into()))
}

/// The piece of each cell, from 0 in reading order. `joins` is asked rightwards and downwards.
pub(in crate::board) fn pieces(grid: Grid, joins: impl Fn(Place, Step) -> bool) -> Vec<usize> {
    let count = grid.count(PlaceKind::Cell);
    let mut sets = UnionFind::new(count);
    for (at, cell) in grid.places(PlaceKind::Cell).enumerate() {
        for step in [Step::RIGHT, Step::DOWN] {
            if let Some(next) = grid.index(cell.moved(step)).filter(|_| joins(cell, step)) {
                sets.union(at, next);
            }
        }
    }
    let (mut numbers, mut unused) = (vec![None; count], 0..);
    let number = |at| *numbers[sets.find_mut(at)].get_or_insert_with(|| unused.next().unwrap_or(0));
    (0..count).map(number).collect()
}
