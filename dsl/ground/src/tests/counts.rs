//! Counts and alternatives that are too large for a truth table, judged by plain evaluation.

use super::assert_grounds_as_it_evaluates;

#[test]
fn lines_of_sight_count_as_they_are_walked() {
    let header = "grid 1 by 11 find wall: flag per cell
        define seen(k, d) = count(s for s in ray(cell(1, k), d) until wall[s])";
    let formulas = [
        "seen(1, right) == 3",
        "seen(1, right) in 2..7",
        "7 - seen(1, right) > 2",
        "2 * seen(11, left) <= 9",
        "seen(6, left) + seen(6, right) == 4",
        "seen(6, left) + seen(6, right) >= 7",
        "seen(6, left) - seen(6, right) == 1",
        "seen(6, left) < seen(6, right)",
        "-seen(4, left) - seen(4, right) > -5",
        "wall[cell(1, 6)] implies seen(6, left) + seen(6, right) == 5",
        "seen(1, right) + seen(11, left) == 6",
        "seen(2, right) + seen(1, right) == 5",
        "seen(1, right) + seen(6, right) + seen(11, left) == 6",
        "seen(1, right) + wall[cell(1, 1)] == 3",
    ];
    assert_grounds_as_it_evaluates(header, &formulas, true);
}

const TWO_ROWS: &str = "grid 2 by 6 find on: flag per cell
    define upper = count(on in rows[1]) define lower = count(on in rows[2])
    define twins = count(on[a] and on[b] for (a, b) in steps(cells))";

#[test]
fn a_count_may_be_compared_many_times_and_with_another() {
    let formulas = [
        "count(on) == 3 or count(on) == 8",
        "(count(on) > 4) == on[cell(1, 1)]",
        "(twins == 2) + (twins >= 2) + (count(on) < 5) == 2",
        "(upper + 2 * lower == 7) == on[cell(2, 2)]",
        "upper != lower",
        "upper + 1 != lower",
        "upper != lower or twins == 3",
        "(upper - lower in -1..1) == (twins != upper)",
    ];
    assert_grounds_as_it_evaluates(TWO_ROWS, &formulas, true);
}

#[test]
fn a_long_alternative_leaves_each_solution_once() {
    let header = format!(
        "{TWO_ROWS} define apart(k) = all c in take(rows[1], k): on[c] != on[c + down + right]"
    );
    let formulas = [
        "apart(5) or upper == 2",
        "apart(4) or apart(5) and lower > 3 or twins == 0",
        "(apart(5) or upper == 2) and (apart(5) == on[cell(2, 1)])",
        "(apart(5) or upper == 2) and (not apart(5) or lower == 2)",
    ];
    assert_grounds_as_it_evaluates(&header, &formulas, true);
}
