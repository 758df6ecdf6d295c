//! A grounder keeps work from board to board, and that must never show in a model.

use cluework_engine::budget::Budget;
use cluework_language::{Board, Content, Datum, Limits, Program};

use super::{blank, load, load_within};
use crate::Grounder;

/// A board whose first layer holds these clues, with 0 for none.
fn with_clues(program: &Program, clues: &[i64]) -> Board {
    let clue = |&clue: &i64| if clue == 0 { Datum::None } else { Datum::Number(clue) };
    let mut board = blank(program);
    board.layers[0] = Content::Places(clues.iter().map(clue).collect());
    board
}

/// The model as a text, or the error.
fn outcome(grounder: &mut Grounder<'_>, board: &Board) -> Result<String, String> {
    let puzzle = grounder.ground(board, &Budget::default()).map_err(|error| error.to_string())?;
    Ok(format!("{:?}", puzzle.model))
}

#[test]
fn a_board_grounds_alike_whatever_was_grounded_before_it() {
    for test in [
        "a + b == clue[c]",
        "is_multiple(a + 1, b + 1, clue[c]) or a == 2",
        "sum(n in near(c, clue[c] - 2)) > 3",
        "any s in cells: count(n[t] > 1 for t in near(s, 1)) == clue[c] - 2",
        "any s in cells: count(clue in near(s, 1)) == n[s]",
        "sum(clue in [s for s in ray(c, right) where s.column > 1]) > a",
    ] {
        let program = load(&format!(
            r#"puzzle "Test" grid 1 by 3 given clue: 2..6 or none per cell find n: 1..4 per cell
            define near(c, reach) = [s for s in cells where distance(c, s) <= reach]
            rule "it holds" for c in clue, a = n[c], b = n[cell(1, c.column % 3 + 1)]: {test}
            script {{ fn is_multiple(a, b, k) {{ (a + b) % k == 0 }} }}"#
        ));
        let mut batch = Grounder::new(&program);
        for clues in 0..50 {
            let board = with_clues(&program, &[2 + clues % 5, 2 + clues / 5 % 5, clues / 25 * 3]);
            let alone = outcome(&mut Grounder::new(&program), &board);
            assert!(alone.is_ok(), "{test}: {alone:?}");
            assert_eq!(outcome(&mut batch, &board), alone, "{test}");
        }
    }
}

const FAR_CELLS: &str = r#"puzzle "Test" grid 4 by 4
    given clue: 1..9 or none per cell find on: flag per cell
    define far(c) = [s for s in cells where count(t for t in cells where distance(t, s) < distance(t, c)) > 6]
    rule "it holds" for c in clue: count(on in far(c)) <= clue[c]"#;

#[test]
fn geometry_is_worked_out_once_for_a_size() {
    let program = load(FAR_CELLS);
    let mut batch = Grounder::new(&program);
    let [first, second] = [2, 3].map(|clue| {
        batch.ground(&with_clues(&program, &[clue; 16]), &Budget::default()).unwrap();
        batch.geometry_work()
    });
    assert!(first > 10_000, "{first}");
    assert_eq!(second, first);
}

#[test]
fn earlier_boards_do_not_let_a_board_pass_a_limit() {
    let mut limits = Limits::default();
    limits.set("grounding", 12_000).unwrap();
    let program = load_within(FAR_CELLS, limits);
    let mut batch = Grounder::new(&program);
    let mut refused = 0;
    for count in 1..=16 {
        let board = with_clues(&program, &Vec::from_iter((0..16).map(|at| i64::from(at < count))));
        let alone = outcome(&mut Grounder::new(&program), &board);
        refused += usize::from(alone.is_err());
        assert_eq!(outcome(&mut batch, &board), alone, "{count} clues");
    }
    assert!((1..15).contains(&refused), "{refused} boards are refused");
}
