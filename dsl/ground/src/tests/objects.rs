//! Defined places, divisions, routes and shaped boards, judged by plain evaluation and by counts
//! that are known from elsewhere.

use super::{
    assert_grounds_as_it_evaluates, assert_solved_by_those_that_obey, solutions, with_rule,
};

fn count(header: &str, formula: &str) -> usize {
    solutions(&with_rule(header, formula)).len()
}

const OF_ANY_DIVISION: [&str; 16] = [
    "count(room) == 3",
    "count(room[cell(1, 2)]) == 2",
    "room[cell(1, 2)] == room[cell(2, 1)]",
    "cell(2, 2) in room[cell(1, 1)]",
    "all r in room: is_rectangle(r)",
    "count(is_square(r) for r in room) == 2",
    "any r in room: has_shape(r, turns(shape(\"xx\", \"x.\")))",
    "congruent(room[cell(1, 1)], room[cell(2, 3)])",
    "no (a, b) in neighbours(room): count(a) == count(b)",
    "count(neighbours(room, room[cell(1, 1)])) == 2",
    "count(walls(room)) == 3",
    "all r in room: distinct(column_of in r)",
    "same(column_of in room[cell(1, 1)])",
    "sum(column_of in room[cell(2, 1)]) > 2",
    "max(column_of in room[cell(2, 1)]) == 2",
    "count(c.row == 1 for c in room[cell(2, 2)]) == 1",
];

#[test]
fn every_kind_of_division_grounds_as_it_evaluates() {
    for kind in [
        "pieces",
        "pieces from placements([turns(s) for s in [shape(\"x\"), shape(\"xx\"), shape(\"xx\", \"x.\"), rectangle(2, 2)]])",
        "pieces around [cell(1, 1), cell(1, 3), cell(2, 3)]",
    ] {
        let header =
            format!("grid 2 by 3\nfind room: {kind}\ndefine column_of = c.column per cell c");
        // The number of pieces is that of the owners.
        let formulas = &OF_ANY_DIVISION[usize::from(kind.contains("around"))..];
        assert_grounds_as_it_evaluates(&header, formulas, true);
    }
}

#[test]
fn listed_pieces_are_congruent_as_their_cells_are() {
    let header = r#"grid 2 by 5
        define shapes = [shape("x"), shape("xxx", "x.."), shape("xx.", ".xx"), shape("xxx")]
        find room: pieces from placements([turns(s) for s in shapes])"#;
    let formulas = [
        "congruent(room[cell(1, 1)], room[cell(2, 5)])",
        "all (a, b) in neighbours(room): count(a) == 1 or not congruent(a, b)",
        "count(room[cell(1, 2)]) == count(room[cell(2, 4)])",
        "count(room[cell(1, 1)]) + count(room[cell(1, 5)]) == 7",
    ];
    assert_grounds_as_it_evaluates(header, &formulas, true);
}

#[test]
fn the_pieces_of_a_layer_ground_as_they_evaluate() {
    let formulas = [
        "count(pieces(on)) == 2",
        "all p in pieces(on): is_rectangle(p)",
        "count(pieces(on, by: touching)) == 1",
        "group(on, cell(1, 1)) == group(on, cell(3, 3))",
        "all p in pieces(not on): count(p) == 2 and count(c.row == 1 for c in p) <= 1",
    ];
    assert_grounds_as_it_evaluates("grid 3 by 3\nfind on: flag per cell", &formulas, true);
    let formulas = ["all p in pieces(n): distinct(n in p)", "count(pieces(n)) == 3"];
    assert_grounds_as_it_evaluates("grid 2 by 2\nfind n: 1..2 or none per cell", &formulas, true);
}

#[test]
fn divisions_are_counted_up_to_relabelling() {
    let free = |size: &str| format!("grid {size}\nfind room: pieces");
    assert_eq!(count(&free("2 by 3"), "true"), 74);
    assert_eq!(count(&free("3 by 3"), "true"), 1434);
    assert_eq!(count(&free("3 by 3"), "all r in room: is_rectangle(r)"), 322);
    assert_eq!(count(&free("4 by 4"), "all r in room: is_square(r)"), 40);
    assert_eq!(count(&free("4 by 4"), "all r in room: count(r) == 4"), 117);

    let twice = "[ends(l) for l in links] + [reverse(ends(l)) for l in links]";
    assert_eq!(count(&format!("grid 4 by 4\nfind room: pieces from {twice}"), "true"), 36);
}

#[test]
fn routes_are_counted_as_their_lines_are() {
    assert_eq!(count("grid 4 by 4\nfind line: loop", "true"), 213);
    assert_eq!(count("grid 3 by 3\nfind line: loop along sides", "true"), 213);
    assert_eq!(count("grid 4 by 4\nfind line: path from cell(1, 1) to cell(4, 4)", "true"), 184);
    let through_sides = "path from side(cell(1, 1), up) to side(cell(4, 4), right)";
    assert_eq!(count(&format!("grid 4 by 4\nfind line: {through_sides}"), "true"), 184);

    // On nine cells only the middle has room for a crossing, which makes two figures of eight.
    assert_eq!(count("grid 3 by 3\nfind line: loop crossing", "true"), 13 + 2);
    let even = "all c in cells: count(line in links(c)) in [0, 2, 4]";
    assert_eq!(
        count("grid 3 by 4\nfind line: loops crossing", "true"),
        count("grid 3 by 4\nfind line: flag per link", even)
    );
}

#[test]
fn paths_between_equal_clues_join_no_others() {
    let clue = "define clue = (if c.column == 2 then none else c.row) per cell c";
    assert_eq!(
        count(&format!("grid 2 by 3\n{clue}\nfind line: paths between equal clue"), "true"),
        1
    );
    assert!(count(&format!("grid 2 by 3\n{clue}\nfind line: paths between clue"), "true") > 1);
}

#[test]
fn a_path_grounds_as_it_is_walked() {
    let formulas = [
        "goes(line, cell(2, 2), right)",
        "goes(line, cell(1, 2), cell(2, 2))",
        "next(line, cell(2, 1)) == cell(2, 2)",
        "previous(line, cell(3, 2)) == cell(2, 2)",
        "position(line, cell(2, 2)) == 3",
        "position(line, cell(3, 2), [c for c in cells where c.row == 2]) == 2",
        "precedes(line, cell(1, 2), cell(2, 1))",
        "count(straight(line, cell(1, 1), down)) == 2",
        "count(turns_at(line, c) for c in cells) == 2",
    ];
    for route in [
        "path from cell(1, 1)",
        "path from side(cell(1, 1), up) to cell(3, 3) crossing",
        "path to cell(3, 3) crossing",
    ] {
        assert_grounds_as_it_evaluates(
            &format!("grid 3 by 3\nfind line: {route}"),
            &formulas,
            true,
        );
    }
}

#[test]
fn a_loop_counts_from_its_origin_as_it_is_walked_either_way() {
    // Plain evaluation walks a loop one way, so the judge also counts from its other end.
    let header = "grid 3 by 4\nfind line: loop from cell(1, 2)\ndefine gates = take(rows[2], 3)
        define ahead(c) = position(line, c, gates)
        define back(c) = count(any(line in links(g)) for g in gates) - ahead(c) + (if c in gates then 1 else 0)";
    let fillings = solutions(&with_rule(header, "true"));
    for formula in [
        "ahead(cell(1, 1)) == 0",
        "ahead(cell(1, 1)) > 1",
        "ahead(cell(1, 3)) == 1",
        "ahead(cell(2, 2)) == 2 and ahead(cell(2, 1)) == 1",
        "ahead(cell(3, 2)) == ahead(cell(2, 4))",
        "not (ahead(cell(3, 2)) == ahead(cell(2, 4)))",
    ] {
        let judge = format!("({formula}) or ({})", formula.replace("ahead", "back"));
        assert_solved_by_those_that_obey(header, formula, &fillings, &judge);
    }
}

#[test]
fn pieces_move_as_their_paths_are_walked() {
    let header = "grid 2 by 3\ndefine ball = (if c.column == 1 then c.row else none) per cell c
        find line: paths from ball or none";
    let formulas = [
        "moved(ball, line)[cell(1, 3)] == 2",
        "moved(ball, line)[cell(1, 1)] == 1",
        "count(carried(ball, line) == 1) == 3",
        "destination(line, cell(2, 1)) == cell(2, 2)",
        "precedes(line, cell(1, 2), cell(2, 3))",
    ];
    assert_grounds_as_it_evaluates(header, &formulas, true);
}

#[test]
fn defined_places_ground_as_they_evaluate() {
    let header = "grid 2 by 2\nplace span in pairs(cells)\nfind rope: flag per span";
    let formulas = [
        "count(rope in holding(span, cell(1, 1))) == 2",
        "rope[[cell(2, 2), cell(1, 1)]]",
        "any c in cells: rope[[c, c + right]]",
        "all s in rope: distance(first(s), last(s)) == 1",
        "count((rope[s] and first(s).row == 1) per span s) == 1",
    ];
    assert_grounds_as_it_evaluates(header, &formulas, true);
    assert_grounds_as_it_evaluates(header, &["connected_edges(rope)", "loop(rope)"], false);
    assert_eq!(count(header, "loop(rope)"), 7);
}

#[test]
fn shaped_boards_ground_as_they_evaluate() {
    let formulas = [
        "all(on)",
        "count(not on) == 2",
        "count(pieces(on)) == 2",
        "any(on in border) or all(on)",
        "all l in lines: any(on in l)",
        "no c in on: any(on in touching(c))",
    ];
    for grid in [
        "3 by 3 of hexagons without [cell(1, 1), cell(3, 3)]",
        "2 by 4 of triangles",
        "3 by 3 without [cell(2, 2)]",
        "3 by 3 wrapped",
    ] {
        let header = format!("grid {grid}\nfind on: flag per cell");
        assert_grounds_as_it_evaluates(&header, &formulas, true);
        assert_grounds_as_it_evaluates(&header, &["connected(on)"], false);
    }

    // These are the circuits of coronene.
    assert_eq!(
        count(
            "grid 3 by 3 of hexagons without [cell(1, 1), cell(3, 3)]\nfind line: loop along sides",
            "true"
        ),
        94
    );
}
