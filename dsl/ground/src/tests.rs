//! Grounding is judged by plain evaluation: every filling of a small board is tried with all its
//! values known, and exactly those that obey the rule must be the solutions of the model.

mod batches;
mod counts;
mod objects;

use std::collections::BTreeSet;
use std::sync::Arc;

use cluework_engine::budget::Budget;
use cluework_engine::registry::Registry;
use cluework_engine::search::{Core, Solver};
use cluework_language::{
    Board, Content, Datum, Diagnostic, Diagnostics, Environment, Limits, Program, Source,
};

use super::term::Term;
use super::{Evaluator, Grounder};

fn load(text: &str) -> Program {
    load_within(text, Limits::default())
}

fn load_within(text: &str, limits: Limits) -> Program {
    let source = Source { name: "test.rules".into(), text: text.into() };
    let files = |_: &Source, _: &str| Err(Diagnostic::new("no files"));
    let registry = Registry::standard();
    let hook_extension = |_: &mut _| {};
    let environment =
        Environment { files: &files, registry, limits, hook_extension, locale: Default::default() };
    let mut errors = Diagnostics::default();
    let program = cluework_language::load(source, environment, &mut errors);
    errors.finish().unwrap_or_else(|error| panic!("{error}"));
    Arc::into_inner(program.unwrap()).unwrap()
}

fn blank(program: &Program) -> Board {
    let params: Vec<_> = program.params().map(|(_, value)| value.clone()).collect();
    Board {
        grid: crate::size(program, &params).unwrap(),
        params,
        layers: vec![Content::Empty; program.layers.len()],
        marks: Vec::new(),
    }
}

/// Every solution, each once.
fn solutions(program: &Program) -> Vec<Board> {
    let board = blank(program);
    let budget = Budget::default();
    let puzzle =
        Grounder::new(program).ground(&board, &budget).unwrap_or_else(|error| panic!("{error}"));
    let found = Solver::default().first(usize::MAX, &puzzle.model, &[], &budget).unwrap();
    puzzle.check_hooks().unwrap();
    found.iter().map(|values| puzzle.solved(values)).collect()
}

fn with_rule(header: &str, formula: &str) -> Program {
    load(&format!("puzzle \"T\"\n{header}\nrule \"it holds\": {formula}"))
}

fn assert_grounds_as_it_evaluates(header: &str, formulas: &[&str], negate: bool) {
    let fillings = solutions(&with_rule(header, "true"));
    for formula in formulas {
        let forms = [(*formula).to_owned(), format!("not ({formula})")];
        for formula in &forms[..if negate { 2 } else { 1 }] {
            assert_solved_by_those_that_obey(header, formula, &fillings, formula);
        }
    }
}

/// The solutions of `formula` must be the fillings for which `judge` is true.
fn assert_solved_by_those_that_obey(header: &str, formula: &str, fillings: &[Board], judge: &str) {
    let key = |board: &Board| format!("{:?}", board.layers);
    let judge = with_rule(header, judge);
    let obeys = |board: &&Board| {
        Evaluator::known(&judge, board, &Budget::default()).condition(&judge.rules[0].body).unwrap()
            == Term::TRUE
    };
    let expected: BTreeSet<String> = fillings.iter().filter(obeys).map(key).collect();
    assert!(!expected.is_empty() && expected.len() < fillings.len(), "`{formula}` tests nothing");
    let found: Vec<String> = solutions(&with_rule(header, formula)).iter().map(key).collect();
    assert_eq!(found.len(), expected.len(), "the number of solutions of `{formula}`");
    assert!(found.into_iter().collect::<BTreeSet<_>>() == expected, "the solutions of `{formula}`");
}

const NAMES: &str = "define a = n[cell(1, 1)]  define b = n[cell(1, 2)]  define c = n[cell(1, 3)]";

#[test]
fn arithmetic_on_unknowns_means_what_it_means_on_numbers() {
    let formulas = [
        "a + b == c",
        "a - 2 * b < c",
        "a < b <= c",
        "a != b",
        "a == b or b == c + 1",
        "a * b == c",
        "a * b * c >= 4",
        "a / b == c",
        "a % b == c",
        "(a + c) / 2 == b",
        "(a + b + c) % 3 == 1",
        "abs(a - b) == c",
        "max(a, b) > c",
        "min(n) == -1",
        "max(n) - min(n) < 3",
        "max(n) - min(n) == 2",
        "min(n) + 1 >= max(n) or a == 2",
        "max(a, b) - min(b, c) < 2",
        "max(a, b) - min(a, b, c) < 2",
        "(a > 0) + 2 * (b == 1) - (c < 2) - (a == 3) == 1",
        "a in [1, c]",
        "2 in a..b",
        "(if a > 0 then b else c) == 1",
        "(a == 1) == (b == c)",
        "(a > b) + (b > c) + (c > a) == 2",
        "[b, c, 2][a] == 2",
        "[b, c][abs(a) % 2 + 1] == 2",
        "distinct(n)",
        "sorted(n in cells) == [-1, c, 2]",
        "same(n)",
        "count(values(n)) == 2",
        "sum(take(n in cells, a)) == 3",
        "product(n) == 6",
        "n[cell(1, a)] == 2",
        "n[cell(1, 2) + a * right] == 3",
        "a * b + b * c == a * c",
    ];
    assert_grounds_as_it_evaluates(
        &format!("grid 1 by 3 find n: -2..3 per cell {NAMES}"),
        &formulas,
        true,
    );
}

#[test]
fn all_different_means_the_same_on_uneven_ranges_and_under_conditions() {
    let header = "grid 1 by 4 find n: 1..c.column + 1 per cell c find on: flag per margin m
        where m.column == 0 define first = n[cell(1, 1)]";
    let formulas = [
        "distinct(n)",
        "distinct(n in take(cells, 3))",
        "distinct([first, n[cell(1, 2)], none])",
        "distinct([first, n[cell(1, 2)], 2])",
        "distinct([first, first]) or first == 1",
        "any(on) implies distinct(n)",
        "distinct(n) == any(on)",
        "distinct(n in take(cells, 2)) + distinct(n in skip(cells, 1)) == 1",
    ];
    assert_grounds_as_it_evaluates(header, &formulas, true);

    let header = "grid 1 by 4 find n: 1..4 per cell";
    let formulas = ["distinct(n)", "n[cell(1, 1)] == 2 or distinct(n)"];
    assert_grounds_as_it_evaluates(header, &formulas, true);
    let formulas = ["same(n in take(cells, 3))", "sum(n) == 6 or product(n) == 8"];
    assert_grounds_as_it_evaluates("grid 1 by 4 find n: 1..2 per cell", &formulas, true);
}

/// In a list, a condition is a value, which the plain evaluator works out.
#[test]
fn shortcuts_for_conditions_give_what_plain_values_do() {
    let mut conditions = Vec::new();
    let numbers = ["x", "y", "x + y", "x - 2 * y", "x / y", "x % y", "n[c]", "k[c]", "none"];
    for (a, b) in numbers.iter().flat_map(|a| numbers.map(|b| (a, b))) {
        conditions.extend(["==", "!=", "<", "<=", ">", ">="].map(|sign| format!("{a} {sign} {b}")));
    }

    conditions.extend(["and", "or", "implies"].map(|word| format!("not k[c] {word} n[c] > x")));
    for sign in ["==", "!=", "<", ">="] {
        let tallies = ["count(k in adjacent(c))", "count(n[d] > x for d in cells)"];
        conditions.extend(tallies.map(|tally| format!("{tally} {sign} y")));
        conditions.push(format!("any(k in touching(c)) {sign} (n[c] > x)"));
    }

    conditions.extend(["c < cell(1, 2)", "c == cell(1, y)"].map(String::from));
    for condition in conditions {
        let program = with_rule(
            "grid 1 by 2 find n: -1..2 per cell define k = [7, none][c.column] per cell c",
            &format!("all x in -3..3, y in -2..2, c in cells: {condition}"),
        );
        let cluework_language::syntax::ExprKind::Quantified(_, binders, body) =
            &program.rules[0].body.kind
        else {
            panic!("`{condition}` is not quantified")
        };
        let board = blank(&program);
        let budget = Budget::default();
        let mut evaluator =
            Evaluator::new(&program, &board, vec![true], Default::default(), &budget);
        let compare = &mut |evaluator: &mut Evaluator<'_>, _| {
            let plain = evaluator.eval(body).and_then(|value| evaluator.truth(&value));
            assert_eq!(evaluator.condition(body), plain, "{condition} at {:?}", evaluator.locals());
            Ok(true)
        };
        evaluator.each(binders, compare).unwrap();
    }
}

#[test]
fn places_and_shapes_come_out_as_drawn() {
    let cases = [
        ("covering(rectangle(1, 2), cell(2, 2), not wall)", "[[cell(2, 2), cell(2, 3)]]"),
        ("covering(rectangle(2, 1), cell(2, 1), [cell(3, 1)])", "[[cell(2, 1), cell(3, 1)]]"),
        ("count(covering(rectangle(2, 2), cell(1, 1), cells))", "1"),
        ("leaps(cell(1, 1), 1, 2)", "[cell(2, 3), cell(3, 2)]"),
        ("touching(cell(1, 3))", "[cell(1, 2), cell(2, 2), cell(2, 3)]"),
        ("inner_links(rows[1])", "[link(cell(1, 1), right), link(cell(1, 2), right)]"),
        ("outer_links(rows[1])", "[link(c, down) for c in rows[1]]"),
        ("outer_links([cell(3, 3), cell(1, 1)])", "links(cell(1, 1)) + links(cell(3, 3))"),
        ("inner_links([cell(1, 2), cell(1, 1), cell(1, 2)])", "[link(cell(1, 1), right)]"),
        ("inner_links([]) + outer_links(cells)", "[]"),
        ("count(wall in adjacent(cell(2, 2))) + count(wall in adjacent(none))", "1"),
        ("opposite(cell(1, 2), cell(2, 2))", "cell(3, 2)"),
        ("opposite(cell(1, 1), link(cell(1, 1), right))", "cell(1, 2)"),
        ("opposite(cell(3, 3), cell(1, 2))", "none"),
        ("take(1..3, -1) + skip(1..3, 2) + take(1..2, 9)", "[3, 1, 2]"),
    ];

    for (expr, expected) in cases {
        let program = with_rule(
            "grid 3 by 3 find shaded: flag per cell define wall = c.column == 1 per cell c",
            &format!("({expr}) == ({expected})"),
        );
        let board = blank(&program);
        let holds = Evaluator::aside(&program, &board).condition(&program.rules[0].body);
        assert_eq!(holds, Ok(Term::TRUE), "{expr}");
    }
}

#[test]
fn the_places_that_meet_one_are_those_half_a_cell_away() {
    use cluework_engine::geometry::PlaceKind;
    use cluework_engine::geometry::PlaceKind::{Cell, Link, Point, Side};
    let is_edge = |kind| matches!(kind, Link | Side);
    for (from, to) in
        PlaceKind::ALL.into_iter().flat_map(|a| [Cell, Link, Side, Point].map(|b| (a, b)))
    {
        let found = format!("[{}s(p) for p in {}s]", to.name(), from.name());
        let program =
            with_rule("grid 2 by 3 find shaded: flag per cell", &format!("{found} == []"));
        let cluework_language::syntax::ExprKind::Binary(_, sides) = &program.rules[0].body.kind
        else {
            panic!("the rule compares")
        };
        let board = blank(&program);
        let reach = i16::from(from != to && !(is_edge(from) && is_edge(to)));
        let near = board.grid.places(from).map(|place| {
            let mut near: Vec<_> = board.grid.places(to).collect();
            near.retain(|p| (p.y - place.y).abs() <= reach && (p.x - place.x).abs() <= reach);
            near.sort();
            Datum::List(near.into_iter().map(Datum::Place).collect())
        });
        let listed = Evaluator::aside(&program, &board).datum(&sides[0]);
        assert_eq!(listed, Ok(Datum::List(near.collect())), "{found}");
    }
}

#[test]
fn the_links_of_any_set_of_cells_are_those_with_so_many_ends_in_it() {
    let program = with_rule(
        "grid 3 by 4 given on: flag per cell find shaded: flag per cell
        define with(n) = [l for l in links where count([on[c] for c in ends(l)]) == n]
        define alike(a, b) = count(a) == count(b) and all l in a: l in b",
        "alike(inner_links(on), with(2)) and alike(outer_links(on), with(1))",
    );
    let mut board = blank(&program);
    for set in 0..1 << 12 {
        board.layers[0] =
            Content::Places((0..12).map(|at| Datum::Flag(set >> at & 1 == 1)).collect());
        let holds = Evaluator::aside(&program, &board).condition(&program.rules[0].body);
        assert_eq!(holds, Ok(Term::TRUE), "{set:012b}");
    }
}

#[test]
fn ranges_too_wide_to_tabulate_mean_the_same() {
    let header =
        "grid 1 by 2 find n: -2..67 per cell define a = n[cell(1, 1)] define b = n[cell(1, 2)]";
    let formulas = [
        "a == b",
        "a == b or a == 3",
        "a * b == 60",
        "a / b == 3",
        "a % b == 2",
        "a % 7 == b / 9",
        "abs(a - b) == 9",
        "max(a, b) == 2 * min(a, b)",
        "max(a, b) - min(a, b) < 3",
        "(if a > b then a else 2 * b) == 40",
        "[a, b, 5][abs(a) % 3 + 1] == 5",
    ];
    assert_grounds_as_it_evaluates(header, &formulas, true);
}

#[test]
fn none_passes_through_arithmetic_and_fails_comparisons() {
    let formulas = [
        "a != none",
        "a == b",
        "a < b",
        "a + b == c",
        "a + b != 3",
        "sum(n) == 4",
        "product(n) == 6",
        "count(n) == 2",
        "max(n) == 2",
        "min(n) == none",
        "distinct(n)",
        "first(x for x in n in cells where x) == 2",
        "last(n[x] for x in n) == 1",
        "[a, b] == [b, c]",
        "[n[x] for x in n] == [2, 1]",
        "[n[x] for x in n][2] == 3",
        "all(n)",
        "even(a, b)",
        "total(n in cells) > 3",
    ];

    let hooks = "script {
        fn even(a, b) { a != () && b != () && (a + b) % 2 == 0 }
        fn total(list) { let sum = 0; for x in list { sum += x ?? 0 } sum }
    }";
    let formulas = formulas.map(|formula| formula.replace("x in n in cells", "x in (n in cells)"));
    let header = format!("grid 1 by 3 find n: 1..3 or none per cell {NAMES} {hooks}");
    assert_grounds_as_it_evaluates(&header, &formulas.each_ref().map(String::as_str), true);
}

#[test]
fn named_values_and_directions_can_be_unknown() {
    let header =
        "grid 1 by 3 find n: one of red, green, blue per cell find way: [left, right] per cell";
    let formulas = [
        "count(n == red) == 2",
        "distinct(n)",
        "all (a, b) in steps(cells): n[a] != n[b]",
        "all c in cells: n[c + way[c]] != blue",
        "count(group(n, cell(1, 1))) == 2",
        "any k in [red, blue]: all c in cells: n[c] == k",
        "n[cell(1, 2)] in [red, green]",
    ];
    assert_grounds_as_it_evaluates(header, &formulas, true);
}

#[test]
fn a_loop_in_a_layers_values_or_filter_sees_its_own_items() {
    for (layer, count) in [
        ("1..count(c for c in cells where c.column > 1) per cell", 8),
        ("flag per cell where any c in cells: c.column == 3", 8),
        ("pieces around [c for c in cells where c.column != 2]", 2),
    ] {
        let program = with_rule(&format!("grid 1 by 3 find n: {layer}"), "true");
        assert_eq!(solutions(&program).len(), count, "{layer}");
    }
}

#[test]
fn a_defined_place_is_found_by_its_parts_in_reverse() {
    let header = "grid 1 by 3 place bar in straights(3) find laid: flag per bar";
    assert_eq!(solutions(&with_rule(header, "laid[reverse(first(bar))]")).len(), 1);
}

const SHADING: &str = "grid 3 by 3 find shaded: flag per cell define corner = cell(1, 1)
    define weight = c.row + c.column per cell c
    define runs_of(state, flag, most) = if not flag then 0 else if state < most then state + 1 else none
    define anything(state, most) = true";

#[test]
fn the_answer_may_decide_which_items_count() {
    let formulas = [
        "count(shaded) == 4",
        "count(not shaded in rows[1]) == 1",
        "count(shaded in border) in [0, 2, 5]",
        "count(s for d in directions, s in ray(corner, d) until shaded[s]) == 2",
        "sum(weight[c] for c in cells after shaded[c] until shaded[c]) == 7",
        "sum(weight in shaded) == 12",
        "all c in shaded: no(shaded in adjacent(c))",
        "first(shaded) == cell(2, 1)",
        "no w in windows(2, 2): same(shaded in w)",
        "distinct(weight[c] for c in cells where shaded[c])",
        "count(group(shaded, corner)) == 3",
        "sum(weight in group(not shaded, corner)) == 9",
        "cell(3, 3) in group(shaded, corner)",
        "any p in placements(turns(shape(\"xx\", \"x.\"))): all c in cells: shaded[c] == (c in p)",
        "any (k, c) in numbered(shaded): k == 2 and c.row == 2",
        "count(before(cell(3, 1), shaded)) == 1",
        "[weight[c] for c in shaded] == [3, 4, 5]",
        "[c.column for c in rows[1] where shaded[c]] == [c.row for c in border where shaded[c]]",
        "[c for c in shaded][3] == cell(2, 2)",
        "[weight[c] for c in shaded][count(shaded in rows[1])] == 3",
        "all (a, b) in steps(shaded): distance(a, b) == 1",
        "count(a == b for (a, b) in zip([c.row for c in shaded], [1, 2, 2])) == 2",
        "shaded[corner] == (shaded[cell(2, 2)] or shaded[cell(3, 3)])",
    ];
    assert_grounds_as_it_evaluates(SHADING, &formulas, true);
}

#[test]
fn graphs_and_automata_can_be_required_under_conditions() {
    let formulas = [
        "connected(shaded)",
        "connected(with_outside(not shaded))",
        "acyclic(shaded)",
        "shaded[corner] implies connected(shaded)",
        "connected(shaded) or connected(not shaded)",
        "loop([a, b] for l in links, (a, b) = ends(l) where shaded[a] and shaded[b])",
        "has_runs(shaded in cells, [2, 1])",
        "has_runs(not shaded in rows[1], [])",
        "has_runs([shaded[c] for c in border where not shaded[c + down]], [2])",
        "machine(shaded in cells, 0, runs_of, anything, 2)",
    ];
    assert_grounds_as_it_evaluates(SHADING, &formulas, false);
}

#[test]
fn runs_are_counted_as_a_person_would() {
    let count = |lengths: &str| {
        solutions(&with_rule(
            "grid 1 by 6 find shaded: flag per cell",
            &format!("has_runs(shaded, {lengths})"),
        ))
        .len()
    };

    assert_eq!(
        [
            count("[]"),
            count("[6]"),
            count("[7]"),
            count("[2, 1]"),
            count("[1, 1, 2]"),
            count("[3, 3]")
        ],
        [1, 1, 0, 6, 1, 0]
    );
}

#[test]
fn a_hook_on_many_unknowns_judges_complete_answers() {
    let header = "grid 1 by 17 find shaded: flag per cell
        rule \"two\": count(shaded) == 2
        script { fn mirrored(list) { let back = list; back.reverse(); back == list } }";
    assert_eq!(solutions(&with_rule(header, "mirrored(shaded in cells)")).len(), 8);
    assert_eq!(
        solutions(&with_rule(header, "not mirrored(shaded in cells)")).len(),
        17 * 16 / 2 - 8
    );
}

#[test]
fn a_hooks_error_stays_with_its_board() {
    let header = "grid 1 by 17 find shaded: flag per cell
        script { fn fails(list) { throw \"no\" } }";
    let program = with_rule(header, "fails(shaded in cells)");
    let board = blank(&program);
    let budget = Budget::default();
    let mut grounder = Grounder::new(&program);
    let search = |puzzle: &super::Puzzle<'_>| {
        Solver::default().first(1, &puzzle.model, &[], &budget).unwrap();
    };

    let first = grounder.ground(&board, &budget).unwrap();
    search(&first);
    drop(grounder.ground(&board, &budget).unwrap());
    assert!(first.check_hooks().is_err(), "a live puzzle keeps its error");

    search(&first);
    drop(first);
    let next = grounder.ground(&board, &budget).unwrap();
    assert!(next.check_hooks().is_ok(), "the next board starts without it");
}

#[test]
fn regions_that_are_only_counted_in_ground_as_the_evaluator_grounds_them() {
    for spelling in [
        "count(moon in u) == 1",
        "1 == count(moon in u)",
        "sum(moon in u) - 1 == 0",
        "count(c for c in u where moon[c]) == 1",
        "moons(u) == 2",
        "0 < moons(u) < 2",
        "1 <= moons(u) and moons(u) <= 1",
        "any(moon in u) and moons(u) <= 1",
    ] {
        compare_with_the_evaluator(spelling);
    }
}

fn compare_with_the_evaluator(spelling: &str) {
    use rand::{RngExt, SeedableRng};

    let program = load(&format!(
        r#"puzzle "Test" param each = 1 grid 3 by 4
        given area: label per cell find star, moon: flag per cell
        unit row in rows unit region in groups(area)
        define moons(u) = count(moon[c] for c in u)
        require "there are {{count(region)}} regions": count(region) != 2
        rule "{{u}} has stars" for u in row, region: count(star in u) == each
        rule "{{u}} has a moon" for u in region: {spelling}"#,
    ));
    let mut batch = Grounder::new(&program);
    let budget = Budget::default();
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let mut deferred = 0;
    let described = |puzzle: super::Puzzle<'_>| {
        let origins = puzzle.model.containers().map(|container| container.origin);
        let told = origins.map(|at| (puzzle.rule(at), puzzle.wording(at), puzzle.places(at)));
        let units = puzzle.units(1).map(|unit| (puzzle.unit_name(unit), puzzle.unit_places(unit)));
        format!("{:?} {:?} {:?}", puzzle.model, Vec::from_iter(told), Vec::from_iter(units))
    };
    for _ in 0..200 {
        let mut board = blank(&program);
        let labels = rng.random_range(1..=6);
        let label =
            |_| Datum::Word(["B", "A", "7", "z", "C", "AA"][rng.random_range(0..labels)].into());
        board.layers[0] = Content::Places((0..12).map(label).collect());
        board.params[0] = Datum::Number(rng.random_range(0..=2));
        let quick = batch.ground(&board, &budget);
        deferred += usize::from(quick.as_ref().is_ok_and(|puzzle| puzzle.is_deferred()));
        let plain = Grounder::new(&program).ground(&board, &budget);
        assert_eq!(quick.map(described), plain.map(described), "{spelling}");
    }
    assert!(deferred > 20, "{spelling}: {deferred}");
}

#[test]
fn a_list_of_cells_is_the_graph_of_those_cells() {
    let count =
        |formula| solutions(&with_rule("grid 3 by 3 find on: flag per cell", formula)).len();
    let listed = count("connected(c for c in cells where on[c] and c.row != 1)");
    assert_eq!(listed, count("connected((on[c] and c.row != 1) per cell c)"));
    assert_eq!(listed, 8 * 41);
}

#[test]
fn some_and_at_most_one_are_searched_as_exactly_one() {
    let program = load(
        r#"puzzle "Test" grid 4 by 4 find on: flag per cell
        rule "some" for u in rows, columns: any(on in u)
        rule "few" for u in rows, columns: count(on in u) <= 1"#,
    );
    let board = blank(&program);
    let puzzle = Grounder::new(&program).ground(&board, &Budget::default()).unwrap();
    assert_eq!(Solver::default().core(&puzzle.model), Core::Planes);
    assert_eq!(solutions(&program).len(), 24);
}

#[test]
fn paths_are_a_linkage_only_if_their_clues_are_pairs_and_every_rule_holds() {
    let program = load(
        r#"puzzle "Test" grid 2 by 3 given clue: 1..2 or none per cell
        find line: paths between equal clue"#,
    );
    let pairs = |clues: [i64; 6], mut grounder: Grounder<'_>| {
        let mut board = blank(&program);
        let clue = |number| if number == 0 { Datum::None } else { Datum::Number(number) };
        board.layers[0] = Content::Places(clues.map(clue).into());
        let puzzle = grounder.ground(&board, &Budget::default()).unwrap();
        puzzle.model.linkage.map(|linkage| linkage.pairs.clone())
    };
    let rows = vec![[[0, 0], [0, 2]], [[1, 0], [1, 2]]];
    assert_eq!(pairs([1, 0, 1, 2, 0, 2], Grounder::new(&program)), Some(rows));
    assert_eq!(pairs([1, 0, 1, 1, 0, 1], Grounder::new(&program)), None);
    assert_eq!(pairs([1, 0, 1, 2, 0, 2], Grounder::new(&program).ignoring(0)), None);
}
