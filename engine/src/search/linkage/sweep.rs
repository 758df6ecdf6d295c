//! A depth-first search for taut solutions that goes through a lattice row by row, and can pause.

use super::lattice::{DOWN, Lattice, Node, node, row_and_column};
use super::lines::{Known, Lines};

/// Why a sweep has returned.
pub(super) enum Halt {
    /// For each edge, whether a solution draws it.
    Found(Vec<bool>),
    Paused,
    Finished,
}

/// An edge that was guessed to be drawn, and what is needed to take that back.
struct Guess {
    ends: [Node; 2],
    time: usize,
    weight: f64,
}

pub(super) struct Sweep {
    lines: Lines,
    is_consistent: bool,
    /// No row above this one has an open edge.
    row: usize,
    guesses: Vec<Guess>,
    saved_rows: Vec<Known>,
    saved_room: Vec<i16>,
    /// How many nodes of the search the present one stands for, which is 1 unless it is sampled.
    weight: f64,
}

impl Sweep {
    pub fn new(lattice: Lattice) -> Self {
        let mut lines = Lines::new(lattice);
        Self {
            is_consistent: lines.start(),
            lines,
            row: 1,
            guesses: Vec::new(),
            saved_rows: Vec::new(),
            saved_room: Vec::new(),
            weight: 1.0,
        }
    }

    /// The work so far.
    pub fn work(&self) -> u64 {
        self.lines.work
    }

    /// Goes on to the next solution, or until the work so far reaches `limit`.
    pub fn advance(&mut self, limit: u64) -> Halt {
        while self.work() < limit {
            if !self.is_consistent {
                let Some(guess) = self.guesses.pop() else { return Halt::Finished };
                self.reverse(&guess);
            } else if let Some(ends) = self.first_open_edge() {
                self.guess(ends);
            } else {
                self.is_consistent = false;
                return Halt::Found(self.solution());
            }
            self.is_consistent = self.lines.propagate(self.row);
        }
        Halt::Paused
    }

    /// Estimates the work of the whole sweep. Of the nodes that start a row it follows ever fewer,
    /// so many `samples` each time that their number grows by a factor of e, and lets each stand for
    /// those that it skipped.
    pub fn estimate(&mut self, samples: f64, limit: u64) -> f64 {
        let mut arrived = vec![0.0; self.lines.rows.len()];
        let mut skipped = arrived.clone();
        let mut estimate = 0.0;
        while self.work() < limit {
            let last_row = self.row;
            let mut next = if self.is_consistent { self.first_open_edge() } else { None };
            if self.row > last_row {
                arrived[self.row] += self.weight;
                skipped[self.row] += self.weight;
                if skipped[self.row] * samples < arrived[self.row] {
                    next = None;
                } else {
                    self.weight = std::mem::take(&mut skipped[self.row]);
                }
            }

            if let Some(ends) = next {
                self.guess(ends);
            } else if let Some(guess) = self.guesses.pop() {
                self.reverse(&guess);
            } else {
                return estimate;
            }
            let before = self.work();
            self.is_consistent = self.lines.propagate(self.row);
            estimate += self.weight * (self.work() - before) as f64;
        }
        f64::INFINITY
    }

    fn first_open_edge(&mut self) -> Option<[Node; 2]> {
        let open = |known: &Known| known.across.open() | known.down.open();
        self.row += self.lines.rows[self.row..].iter().position(|known| open(known) != 0)?;
        let known = &self.lines.rows[self.row];
        // The edges downwards settle most of those across.
        let (edges, step) =
            if known.down.open() != 0 { (known.down, DOWN) } else { (known.across, 1) };
        let from = node(self.row, edges.open().trailing_zeros() as usize);
        Some([from, from + step])
    }

    fn guess(&mut self, ends: [Node; 2]) {
        self.guesses.push(Guess { ends, time: self.lines.ends.time(), weight: self.weight });
        self.saved_rows.extend_from_slice(&self.lines.rows[self.row..]);
        self.saved_room.extend_from_slice(&self.lines.ends.room);
        self.lines.decide(ends[0], ends[1], true);
    }

    /// Returns to the moment before a guess, and forbids its edge.
    fn reverse(&mut self, guess: &Guess) {
        self.row = row_and_column(guess.ends[0]).0;
        self.weight = guess.weight;
        restore(&mut self.lines.rows[self.row..], &mut self.saved_rows);
        restore(&mut self.lines.ends.room, &mut self.saved_room);
        self.lines.ends.undo(guess.time);
        self.lines.decide(guess.ends[0], guess.ends[1], false);
    }

    fn solution(&self) -> Vec<bool> {
        let is_drawn = |&[first, second]: &[Node; 2]| {
            let (row, column) = row_and_column(first);
            let known = &self.lines.rows[row];
            let edges = if second - first == DOWN { known.down } else { known.across };
            edges.drawn >> column & 1 == 1
        };
        self.lines.lattice.edges.iter().map(is_drawn).collect()
    }
}

/// Moves the last items of `saved` back into `items`.
#[inline]
fn restore<T: Copy>(items: &mut [T], saved: &mut Vec<T>) {
    let start = saved.len() - items.len();
    items.copy_from_slice(&saved[start..]);
    saved.truncate(start);
}
