//! What is known of the lines, as a word for each row, and what follows for taut paths.
//!
//! A path is *taut* if none of these moves applies. Each shortens it, or lowers it at equal length.
//!
//! ```text
//! ┌─┐       │ . . │       ┌─
//! │ │       └─────┘       │ .      A dot is a node that no path uses.
//! hairpin   trough        loose bend
//! ```
//!
//! So a bend that opens downwards has a terminal inside it, or else another such bend.

use super::ends::Ends;
use super::lattice::{DOWN, Lattice, Node, node, row_and_column};
use crate::word::ones;

/// The edges of one row in one direction. Bit `x` is the edge that starts in column `x`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Edges {
    pub drawn: u64,
    /// Those that are drawn, or still may be.
    pub possible: u64,
}

impl Edges {
    pub fn open(self) -> u64 {
        self.possible & !self.drawn
    }

    #[inline]
    fn forbid_open(&mut self, mask: u64) {
        self.possible &= !mask | self.drawn;
    }

    #[inline]
    fn is_broken(self) -> bool {
        self.drawn & !self.possible != 0
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Known {
    pub across: Edges,
    pub down: Edges,
    /// The nodes that may be a bend from below to the right, and to the left.
    bends: [u64; 2],
    /// The drawn edges, across and down, that the ends have taken in.
    joined: [u64; 2],
    /// The nodes that can have no line.
    unused: u64,
}

/// For each bit, whether at least one, two and three of some words have it.
#[inline]
fn at_least<const N: usize>(words: [u64; N]) -> [u64; 3] {
    let add =
        |[one, two, three]: [u64; 3], word| [one | word, two | one & word, three | two & word];
    words.into_iter().fold([0; 3], add)
}

pub(super) struct Lines {
    pub lattice: Lattice,
    pub rows: Vec<Known>,
    pub ends: Ends,
    /// The rows to look at again, one bit for each.
    due: u64,
    /// How many times a row has been looked at.
    pub work: u64,
}

impl Lines {
    pub fn new(lattice: Lattice) -> Self {
        let known = |row: &super::lattice::Row| Known {
            across: Edges { drawn: 0, possible: row.across },
            down: Edges { drawn: 0, possible: row.down },
            bends: [u64::MAX; 2],
            ..Known::default()
        };
        let rows = lattice.rows.iter().map(known).collect();
        Self { rows, ends: Ends::new(&lattice), lattice, due: u64::MAX, work: 0 }
    }

    /// Looks round the terminals, and propagates. It says whether there is no conflict.
    pub fn start(&mut self) -> bool {
        for terminal in self.lattice.pairs.concat() {
            self.look_round(terminal);
        }
        self.propagate(1)
    }

    /// Draws or forbids the edge between two adjacent nodes.
    #[inline]
    pub fn decide(&mut self, a: Node, b: Node, is_drawn: bool) {
        let (row, column) = row_and_column(a.min(b));
        let known = &mut self.rows[row];
        let is_down = a.abs_diff(b) == DOWN;
        let edges = if is_down { &mut known.down } else { &mut known.across };
        let open = edges.open() & 1 << column;
        if open != 0 {
            *(if is_drawn { &mut edges.drawn } else { &mut edges.possible }) ^= open;
            // The row below has the other end of an edge downwards, and the row above has a square
            // on a line across.
            self.due |= if is_down { 0b110 } else { 0b010 | u64::from(is_drawn) } << (row - 1);
        }
    }

    /// Runs to a fixpoint from the `first` row with an open edge, and says whether there is no
    /// conflict. Most conflicts are between ends, so those hear of each row at once.
    pub fn propagate(&mut self, first: usize) -> bool {
        let open_rows = (2 << self.lattice.height) - (1 << first);
        while self.due & open_rows != 0 {
            let row = (self.due & open_rows).trailing_zeros() as usize;
            self.due &= !(1 << row);
            if !self.settle(row) || !self.join_ends(row) {
                self.due = 0;
                return false;
            }
        }
        self.ends.has_room()
    }

    /// Applies the rules of one row's nodes, and of the squares below them.
    #[inline]
    fn settle(&mut self, row: usize) -> bool {
        self.work += 1;
        let fixed = self.lattice.rows[row];
        let terminals = fixed.terminals;
        let [above, own, below] = &mut self.rows[row - 1..=row + 1] else { unreachable!() };
        let before = (above.down, own.across, own.down, own.bends, below.across, below.down);
        let (mut up, mut across, mut down) = (above.down, own.across, own.down);

        // A square has no hairpin.
        let sides = [across.drawn, below.across.drawn, down.drawn, down.drawn >> 1];
        let [_, full, hairpins] = at_least(sides).map(|squares| squares & fixed.squares);
        across.forbid_open(full);
        below.across.forbid_open(full);
        down.forbid_open(full | full << 1);

        // A bend needs a terminal or a bend inside it, unless its square lacks an edge.
        let inner_terminals = self.lattice.rows[row + 1].terminals;
        let nests =
            [fixed.squares & !(inner_terminals >> 1), (fixed.squares & !inner_terminals) << 1];
        let may_bend = down.possible & !terminals & !up.drawn;
        let to_right = may_bend & across.possible & !(across.drawn << 1);
        let to_left = may_bend & across.possible << 1 & !across.drawn;
        let to_right = to_right & (!nests[0] | below.bends[0] >> 1);
        let to_left = to_left & (!nests[1] | below.bends[1] << 1);
        own.bends = [to_right, to_left];

        let inner_right = (down.drawn & across.drawn & nests[0]) << 1;
        let inner_left = (down.drawn & across.drawn << 1 & nests[1]) >> 1;
        below.down.drawn |= inner_right | inner_left;
        below.across.drawn |= inner_right | inner_left >> 1;

        // An edge needs another at its node, and one that it may go with.
        let (right, left) = (across.possible, across.possible << 1);
        let ends = terminals | up.possible;
        down.possible &= ends | to_right | to_left;
        across.possible &= (ends | left | to_right) & (ends | right | to_left) >> 1;
        down.possible &= !(across.drawn & !to_right | across.drawn << 1 & !to_left);
        across.possible &= !(down.drawn & !to_right | (down.drawn & !to_left) >> 1);

        // A trough's floor runs from a line upwards, and under nodes that are unused.
        let floors = self.lattice.rows[row - 1].squares & across.drawn;
        let passes = floors & above.unused;
        up.possible &= !(((up.drawn & floors) << 1).wrapping_add(passes) ^ passes);

        // A node has no line or two, of which a terminal counts as one.
        let degrees = |across: u64, up, down| at_least([terminals, across, across << 1, up, down]);
        let [used, done, branches] = degrees(across.drawn, up.drawn, down.drawn);
        let [_, may_pass, has_choice] = degrees(across.possible, up.possible, down.possible);
        let closed = done | !may_pass;
        across.forbid_open(closed | closed >> 1);
        up.forbid_open(closed);
        down.forbid_open(closed);
        let forced = used & !has_choice;
        across.drawn |= across.possible & (forced | forced >> 1);
        up.drawn |= up.possible & forced;
        down.drawn |= down.possible & forced;

        let edges = [up, across, down, below.across, below.down];
        if hairpins | branches | used & !may_pass != 0 || edges.into_iter().any(Edges::is_broken) {
            return false;
        }

        let unused = !may_pass & !own.unused & ((1 << self.lattice.width) - 1);
        own.unused |= unused;
        (above.down, own.across, own.down) = (up, across, down);
        let wakes = |has_changed: bool, rows: u64| u64::from(has_changed) * rows;
        let due = wakes(up != before.0, 0b011)
            | wakes(across != before.1, 0b010)
            | wakes(across.drawn != before.1.drawn || own.bends != before.3, 0b001)
            | wakes(down != before.2, 0b110)
            | wakes(below.across != before.4 || unused != 0, 0b100)
            | wakes(below.across.drawn != before.4.drawn, 0b010)
            | wakes(below.down != before.5, 0b1100);
        self.due |= due << (row - 1);
        for column in ones(unused) {
            self.ends.remove(node(row, column));
        }
        true
    }

    /// Passes a row's new lines to the ends, and says whether they allow them.
    #[inline]
    fn join_ends(&mut self, row: usize) -> bool {
        let known = &mut self.rows[row];
        let drawn = [known.across.drawn, known.down.drawn];
        let old = std::mem::replace(&mut known.joined, drawn);
        for (new, step) in [(drawn[0] & !old[0], 1), (drawn[1] & !old[1], DOWN)] {
            for from in ones(new).map(|column| node(row, column)) {
                match self.ends.join(from, from + step) {
                    Ok(Some([a, b])) => {
                        self.look_round(a);
                        self.look_round(b);
                    }
                    Ok(None) => {}
                    Err(()) => return false,
                }
            }
        }
        true
    }

    /// Closes a gap whose ends are adjacent, and keeps an end from its own segment and other gaps.
    #[inline]
    fn look_round(&mut self, node: Node) {
        let end = self.ends.get(node);
        if matches!(node.abs_diff(end.mate), 1 | DOWN) {
            self.decide(node, end.mate, end.is_gap);
        }
        if end.is_gap {
            for other in [node - DOWN, node - 1, node + 1, node + DOWN] {
                if other != end.mate && self.ends.get(other).is_gap {
                    self.decide(node, other, false);
                }
            }
        }
    }
}
