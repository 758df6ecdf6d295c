//! The loose ends of the lines so far, and whether the lattice has room to join them up.
//!
//! Each end has a *mate*, as in Knuth's SIMPATH. The ends of a *segment* are joined by lines
//! already, and a node with no line is a segment by itself. The ends of a *gap* lead back to the two
//! terminals of a pair, and have yet to be joined.
//!
//! A *cut* is a column or a diagonal. A path can cross one only by a segment that meets it, so no
//! cut may part more gaps than it meets segments.

use super::lattice::{DOWN, Lattice, Node, node, row_and_column};

/// The mate of a node that is no end.
const NO_MATE: Node = 0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct End {
    pub mate: Node,
    pub is_gap: bool,
}

pub(super) struct Ends {
    ends: Vec<End>,
    /// Each end that was changed, as it was before.
    log: Vec<(Node, End)>,
    /// The ends as `room` has them, and how much of the log that covers.
    counted: Vec<End>,
    counted_time: usize,
    /// For each cut, its segments less its gaps, as a difference from the cut before.
    pub room: Vec<i16>,
    /// Where the falling and the rising diagonals start in `room`.
    diagonals: [usize; 2],
}

impl Ends {
    pub fn new(lattice: &Lattice) -> Self {
        let &Lattice { height, width, .. } = lattice;
        let none = vec![End::default(); usize::from(DOWN) * (height + 2)];
        let mut ends = Self {
            ends: none.clone(),
            log: Vec::new(),
            counted: none,
            counted_time: 0,
            room: vec![0; 3 * width + 2 * height],
            diagonals: [width + height, 2 * width + height - 1],
        };
        for &[a, b] in &lattice.pairs {
            ends.connect(a, b, true);
        }
        for node in (1..=height).flat_map(|row| (0..width).map(move |column| node(row, column))) {
            if !ends.get(node).is_gap {
                ends.connect(node, node, false);
            }
        }
        ends
    }

    #[inline]
    pub fn get(&self, node: Node) -> End {
        self.ends[usize::from(node)]
    }

    /// Draws a line between two adjacent ends, and gives the ends that are now mates. It fails if
    /// the line closes a loop or joins two pairs.
    #[inline]
    pub fn join(&mut self, a: Node, b: Node) -> Result<Option<[Node; 2]>, ()> {
        let [of_a, of_b] = [a, b].map(|node| self.get(node));
        if of_a.mate == NO_MATE || of_b.mate == NO_MATE {
            return Err(());
        }
        if of_a.mate == b && of_a.is_gap {
            self.remove(a);
            return Ok(None);
        }
        if of_a.mate == b || (of_a.is_gap && of_b.is_gap) {
            return Err(());
        }

        self.set(a, End::default());
        self.set(b, End::default());
        self.connect(of_a.mate, of_b.mate, of_a.is_gap || of_b.is_gap);
        Ok(Some([of_a.mate, of_b.mate]))
    }

    /// Takes away the segment or the gap that ends at a node.
    #[inline]
    pub fn remove(&mut self, node: Node) {
        let mate = self.get(node).mate;
        self.set(node, End::default());
        if mate != node {
            self.set(mate, End::default());
        }
    }

    #[inline]
    fn connect(&mut self, a: Node, b: Node, is_gap: bool) {
        self.set(a, End { mate: b, is_gap });
        self.set(b, End { mate: a, is_gap });
    }

    #[inline]
    fn set(&mut self, node: Node, end: End) {
        let old = std::mem::replace(&mut self.ends[usize::from(node)], end);
        self.log.push((node, old));
    }

    /// Adds a segment to each cut that it meets, or a gap to each that parts its ends.
    #[inline]
    fn count(&mut self, a: Node, End { mate: b, is_gap }: End, times: i16) {
        // Only the earlier of two mates counts, and a node that is no end has none later.
        if b < a {
            return;
        }
        let [falling, rising] = self.diagonals;
        let cuts = |node| {
            let (row, column) = row_and_column(node);
            [column, falling + column - row, rising + column + row]
        };
        for (a, b) in cuts(a).into_iter().zip(cuts(b)) {
            let (first, last) = (a.min(b), a.max(b));
            let (from, to) =
                if is_gap { (last.max(first + 1), first + 1) } else { (first, last + 1) };
            self.room[from] += times;
            self.room[to] -= times;
        }
    }

    /// Whether every cut has room. Changed ends are counted only here, since most soon change again.
    pub fn has_room(&mut self) -> bool {
        for time in self.counted_time..self.time() {
            let node = self.log[time].0;
            let new = self.get(node);
            let old = std::mem::replace(&mut self.counted[usize::from(node)], new);
            if old != new {
                self.count(node, old, -1);
                self.count(node, new, 1);
            }
        }
        self.counted_time = self.time();

        let mut room = 0;
        let mut least = 0;
        for &difference in &self.room {
            room += difference;
            least |= room;
        }
        least >= 0
    }

    /// The moment that [`Ends::undo`] can return to.
    pub fn time(&self) -> usize {
        self.log.len()
    }

    /// Returns to a moment at which the room was known. The caller restores `room`.
    pub fn undo(&mut self, time: usize) {
        for (node, end) in self.log.drain(time..).rev() {
            self.ends[usize::from(node)] = end;
            self.counted[usize::from(node)] = end;
        }
        self.counted_time = time;
    }
}
