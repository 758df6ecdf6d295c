//! A bitmask solver for Meowdoku boards of up to 11×11, and for nothing else.
//!
//! The free cells are one `u128`. Each step puts a cat in the region with the fewest free cells.
//! Looking at rows and columns too takes nearly twice as long.

const MAX: usize = 11;
/// Bits per row, whatever the size, so that one table serves every board.
const STRIDE: usize = MAX;

pub struct Solver {
    regions: [u128; 16],
    /// By cell: its row, its column and the cells that it touches.
    attacks: [u128; 128],
    /// By row, the column of its cat, as a letter.
    cats: [u8; MAX],
    first: [u8; MAX],
    count: usize,
}

impl Solver {
    pub fn new() -> Self {
        let mut attacks = [0; 128];
        for (cell, attacked) in attacks.iter_mut().enumerate().take(MAX * STRIDE) {
            let (row, column) = (cell / STRIDE, cell % STRIDE);
            for other in 0..MAX * STRIDE {
                let (down, across) =
                    (row.abs_diff(other / STRIDE), column.abs_diff(other % STRIDE));
                *attacked |= u128::from(down * across <= 1) << other;
            }
        }
        Self { regions: [0; 16], attacks, cats: [0; MAX], first: [0; MAX], count: 0 }
    }

    /// Solves a line `{"puzzle":"AB\nAB"}`. Gives the number of solutions, up to two, and the
    /// first one's column for each row.
    pub fn solve(&mut self, line: &str) -> Option<(usize, &[u8])> {
        let text = line.strip_prefix(r#"{"puzzle":""#)?.as_bytes();
        let size = text.iter().position(|&byte| byte == b'\\').filter(|&size| size <= MAX)?;
        let mut regions = [0_u128; 16];
        for (row, labels) in text.chunks(size + 2).take(size).enumerate() {
            for (cell, label) in (row * STRIDE..).zip(labels.get(..size)?) {
                regions[usize::from(label.wrapping_sub(b'A') % 16)] |= 1 << cell;
            }
        }
        (self.regions, self.count) = (regions, 0);
        self.search(regions.iter().fold(0, |all, region| all | region), (1 << size) - 1);
        Some((self.count, &self.first[..size]))
    }

    fn search(&mut self, free: u128, waiting: u32) {
        if waiting == 0 {
            if self.count == 0 {
                self.first = self.cats;
            }
            self.count += 1;
            return;
        }
        let (mut best, mut rest) = (u32::MAX, waiting);
        while rest != 0 {
            let region = rest.trailing_zeros() % 16;
            rest &= rest - 1;
            best =
                best.min((self.regions[region as usize] & free).count_ones() << 4 | (15 - region));
        }
        let region = 15 - best as usize % 16;
        let mut choices = self.regions[region] & free;
        let (free, waiting) = (free & !choices, waiting & !(1 << region));
        while choices != 0 && self.count < 2 {
            let cell = choices.trailing_zeros() as usize % 128;
            choices &= choices - 1;
            self.cats[cell / STRIDE] = b'a' + (cell % STRIDE) as u8;
            self.search(free & !self.attacks[cell], waiting);
        }
    }
}

#[test]
fn it_counts_the_solutions_of_small_boards() {
    let mut solver = Solver::new();
    let mut solve = |board: &str| {
        let (count, cats) = solver.solve(&serde_json::json!({ "puzzle": board }).to_string())?;
        Some((count, cats.to_vec()))
    };
    assert_eq!(solve("BABB\nBBBB\nCCCC\nDDDD"), Some((1, b"bdac".to_vec())));
    assert_eq!(solve("AAAA\nBBBB\nCCCC\nDDDD").unwrap().0, 2);
    assert_eq!(solve("ABBB\nBBBB\nCCCC\nDDDD").unwrap().0, 0);
}
