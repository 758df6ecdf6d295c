//! Places and the steps between them.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

/// What a place is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PlaceKind {
    /// A square, hexagon or triangle of the board.
    Cell,
    /// The connection between two adjacent cells.
    Link,
    /// A side of a cell, the border included.
    Side,
    /// A corner of a cell.
    Point,
    /// A square just outside the board, at one end of a row or column.
    Margin,
    /// One of a list that the rules define, such as a bridge. No grid has any.
    Defined,
}

impl PlaceKind {
    /// Every kind that a grid has.
    pub const ALL: [Self; 5] = [Self::Cell, Self::Link, Self::Side, Self::Point, Self::Margin];

    /// The word for this kind in rule files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cell => "cell",
            Self::Link => "link",
            Self::Side => "side",
            Self::Point => "point",
            Self::Margin => "margin",
            Self::Defined => "place",
        }
    }
}

/// What a place's name needs beside its position. It is no part of the place's identity.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Naming {
    /// The position says all, as on a plain grid of squares.
    #[default]
    Plain,
    /// A link over the seam of a wrapped board, to the first row or the first column.
    Seam { down: bool, across: bool },
    /// A side or a point, by the position in `RIMS` of what it is to the cell that names it.
    Rim(u8),
}

/// A place, which may lie off any particular board. Places of a kind sort in reading order.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// What kind of place this is.
    pub kind: PlaceKind,
    /// Half cells down from the top border.
    pub y: i16,
    /// Half cells right of the left border.
    pub x: i16,
    pub(super) naming: Naming,
}

impl Place {
    /// A place at a position in half cells. One that is too far away stays off every board.
    #[inline]
    pub fn new(kind: PlaceKind, y: i64, x: i64) -> Self {
        let fit = |v: i64| v.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        Self { kind, y: fit(y), x: fit(x), naming: Naming::Plain }
    }

    /// The cell in a row and column that count from 0.
    #[inline]
    pub fn cell(row: usize, column: usize) -> Self {
        Self::new(PlaceKind::Cell, 2 * row as i64 + 1, 2 * column as i64 + 1)
    }

    /// The place at a position, below 2³⁰, in a list that the rules define.
    pub fn defined(position: usize) -> Self {
        Self::new(PlaceKind::Defined, position as i64 >> 15, position as i64 & 0x7fff)
    }

    /// Its position in its list, if the rules define it.
    pub fn defined_position(self) -> Option<usize> {
        (self.kind == PlaceKind::Defined).then_some((self.y as usize) << 15 | self.x as usize)
    }

    /// The row from 0. A side, link or point counts with the cell below or to the right of it.
    #[inline]
    pub fn row(self) -> i32 {
        i32::from(self.y).div_euclid(2)
    }

    /// The column from 0, counted as [`Place::row`] is.
    #[inline]
    pub fn column(self) -> i32 {
        i32::from(self.x).div_euclid(2)
    }

    /// The place of `kind` that lies so many half cells away.
    #[must_use]
    #[inline]
    pub fn near(self, kind: PlaceKind, down: i64, right: i64) -> Self {
        Self::new(
            kind,
            i64::from(self.y).saturating_add(down),
            i64::from(self.x).saturating_add(right),
        )
    }

    /// The place of the same kind that lies so many whole cells away.
    #[must_use]
    #[inline]
    pub fn moved(self, step: Offset) -> Self {
        let moved = |at: i16, by: i16| i64::from(at) + 2 * i64::from(by);
        Self::new(self.kind, moved(self.y, step.down), moved(self.x, step.right))
    }

    /// The two cells that a link joins, or the two points of a side on a plain grid of squares, in
    /// reading order. [`Topology::ends`](super::Topology::ends) serves every board.
    #[inline]
    pub fn ends(self) -> Option<[Self; 2]> {
        let (kind, down, right) = match (self.kind, self.y % 2 == 0, self.x % 2 == 0) {
            (PlaceKind::Link, true, true) => (PlaceKind::Cell, 1, -1),
            (PlaceKind::Link, _, true) => (PlaceKind::Cell, 0, 1),
            (PlaceKind::Link, ..) => (PlaceKind::Cell, 1, 0),
            (PlaceKind::Side, _, true) => (PlaceKind::Point, 1, 0),
            (PlaceKind::Side, ..) => (PlaceKind::Point, 0, 1),
            _ => return None,
        };
        let ends = [self.near(kind, -down, -right), self.near(kind, down, right)];

        let Naming::Seam { down, across } = self.naming else { return Some(ends) };
        Some(ends.map(|end| Self {
            y: if down && end.y > self.y { 1 } else { end.y },
            x: if across && end.x > self.x { 1 } else { end.x },
            ..end
        }))
    }

    /// Its kind and its position, in one word that sorts as they do.
    #[inline]
    fn identity(&self) -> u64 {
        let rank = |position: i16| u64::from(position as u16 ^ 0x8000);
        (self.kind as u64) << 32 | rank(self.y) << 16 | rank(self.x)
    }
}

impl PartialEq for Place {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Place {}

impl PartialOrd for Place {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Place {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.identity().cmp(&other.identity())
    }
}

impl Hash for Place {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

/// A displacement in whole cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Offset {
    /// Rows down.
    pub down: i16,
    /// Columns to the right.
    pub right: i16,
}

impl Offset {
    /// One cell up.
    pub const UP: Self = Self { down: -1, right: 0 };
    /// One cell down.
    pub const DOWN: Self = Self { down: 1, right: 0 };
    /// One cell left.
    pub const LEFT: Self = Self { down: 0, right: -1 };
    /// One cell right.
    pub const RIGHT: Self = Self { down: 0, right: 1 };
    /// The four straight steps on squares, clockwise from the left.
    pub const DIRECTIONS: [Self; 4] = [Self::LEFT, Self::UP, Self::RIGHT, Self::DOWN];

    /// The step that undoes this one.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self { down: self.down.saturating_neg(), right: self.right.saturating_neg() }
    }
}
