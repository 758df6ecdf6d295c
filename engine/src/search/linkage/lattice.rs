//! A linkage as rows of bits, seen from one of its four sides.

/// The most nodes along a side. A row is one word, and a set of rows is another.
pub(super) const MAX_SIDE: usize = 62;

/// A node, as `64 * row + column`. Rows count from 1, so that each has one above and one below.
pub(super) type Node = u16;

/// The step from a node to the one below it.
pub(super) const DOWN: Node = 64;

pub(super) fn node(row: usize, column: usize) -> Node {
    (64 * row + column) as Node
}

pub(super) fn row_and_column(node: Node) -> (usize, usize) {
    (usize::from(node / DOWN), usize::from(node % DOWN))
}

/// What is fixed about one row. Bit `x` stands for the node in column `x`.
#[derive(Clone, Copy, Default)]
pub(super) struct Row {
    pub terminals: u64,
    /// The nodes that have an edge to the right.
    pub across: u64,
    /// The nodes that have an edge downwards.
    pub down: u64,
    /// The nodes at the top left of a square with all four edges.
    pub squares: u64,
}

pub(super) struct Lattice {
    pub height: usize,
    pub width: usize,
    /// The rows, with an empty one at each end.
    pub rows: Vec<Row>,
    pub pairs: Vec<[Node; 2]>,
    /// The upper or left end of each edge, and then the other.
    pub edges: Vec<[Node; 2]>,
}

impl Lattice {
    /// The lattice after `turns` quarter turns. Points are a row and a column, each from 0.
    pub fn new(
        size: [usize; 2],
        edges: impl Iterator<Item = [[usize; 2]; 2]>,
        pairs: &[[[usize; 2]; 2]],
        turns: usize,
    ) -> Self {
        let turn = |([row, column], [height, width]): ([usize; 2], [usize; 2]), _| {
            ([column, height - 1 - row], [width, height])
        };
        let [height, width] = (0..turns).fold(([0, 0], size), turn).1;
        let turned = |point| {
            let [row, column] = (0..turns).fold((point, size), turn).0;
            node(row + 1, column)
        };
        let pairs: Vec<_> = pairs.iter().map(|pair| pair.map(turned)).collect();
        let edges = edges.map(|ends| ends.map(turned));
        let edges: Vec<_> = edges.map(|[a, b]| [a.min(b), a.max(b)]).collect();

        let mut rows = vec![Row::default(); height + 2];
        for (row, column) in pairs.iter().flatten().copied().map(row_and_column) {
            rows[row].terminals |= 1 << column;
        }
        for &[first, second] in &edges {
            let (row, column) = row_and_column(first);
            let Row { across, down, .. } = &mut rows[row];
            *(if second - first == DOWN { down } else { across }) |= 1 << column;
        }
        for row in 1..height {
            let Row { across, down, .. } = rows[row];
            rows[row].squares = across & down & down >> 1 & rows[row + 1].across;
        }
        Self { height, width, rows, pairs, edges }
    }
}
