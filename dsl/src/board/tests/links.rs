//! Links of known meaning, and what they refuse.

use serde_json::{Value, json};

use super::*;
use crate::board::Site;

fn link_of(format: &Format, text: &str) -> Result<String, String> {
    format.write_link(&format.parse("in", text).unwrap()).map_err(|fault| fault.to_string())
}

#[test]
fn each_stream_means_what_its_encoding_says() {
    let find = "find spare: flag per cell";
    let cases = [
        (SUMS, "kakuro/2/2/n433A", "3 3\n- 4, 3,\n,3 0 0\n,20 0 0"),
        (ROOMS, "heyawake/3/2/c8-12g", "2 3\n18 - -\n- - -\n1 1 2\n1 2 2"),
        (RUNS, "nonogram/3/1/1g111", "1 3\n1\n0\n1\n1 1"),
        (
            r#"given clue: 0..4 or none per cell given wall: flag per cell
            layout header(height, width), grid(clue, implied(wall, "x"))
            link puzzlink("g"), small(clue, implied(wall))"#,
            "g/4/2/b.75",
            "2 4\n1 - - x\n2 - 0 -",
        ),
        (
            r#"given pearl: one of black "b", white "w" or none per cell
            layout header(height, width), grid(pearl) link puzzlink("g"), circles(pearl)"#,
            "g/4/1/bi",
            "1 4\nw - b b",
        ),
        (
            r#"given clue: number or none per cell given way: direction or none per cell
            layout header(height, width), grid(clue, way) link puzzlink("g"), arrows(clue, way)"#,
            "g/4/1/12a9114./",
            "1 4\n2n - 17e ?e",
        ),
        (
            r#"given total: number or none per margin given tree: flag per cell
            layout header(height, width), totals(total), grid(tree: "x")
            link puzzlink("g"), totals(total), gaps(tree)"#,
            "g/3/2/1g011i21",
            "2 3\n1 - 0\n1 1\n- x -\n- x -",
        ),
        (
            r#"param last = "c" given clue: "a"..last or none per margin
            layout header(height, width, last), sides(clue)
            link puzzlink("g"), setting(last), numbers(clue)"#,
            "g/2/1/4/4i1g",
            "1 2 d\nd -\n- -\na\n-",
        ),
    ];
    for (rules, address, text) in cases {
        let rules = if rules.contains("find") { rules.into() } else { format!("{find} {rules}") };
        let (format, link) = (format(OBLONG, &rules), format!("https://puzz.link/p?{address}"));
        assert_eq!(converted(&format, &link), [text]);
        assert_eq!(link_of(&format, text), Ok(link));
    }
}

#[test]
fn what_a_link_cannot_say_or_carry_is_refused_by_name() {
    let rooms = format(OBLONG, ROOMS);
    assert_faults(
        &rooms,
        &[
            ("https://puzz.link/p?nurikabe/2/2/", "in:1:21: this link is for `nurikabe`"),
            ("pzv.jp/p.html?heyawake/v:/2/2/00", "in:1:24: `v:` marks a rule variant"),
            (
                "https://puzz.link/p?heyawake/2/2/g0g",
                "in:1:36: the wall at r1c1-r1c2 lies within a region",
            ),
            (
                "https://puzz.link/p?heyawake/2/2/0012",
                "in:1:37: this link holds more than these rules read",
            ),
            ("https://puzz.link/p?heyawake/2/2/00-1", "in:1:38: this link ends in the middle"),
            ("https://tinyurl.com/abcdef", "in:1:1: this is a short link"),
            ("https://sudokupad.app/abcdef", "in:1:1: this is a short link"),
            ("https://f-puzzles.com/?id=abcdef", "in:1:1: this is a short link"),
        ],
    );
    let lost = |what: &str| Err(format!("this link cannot carry the `{what}` of this board"));
    assert_eq!(link_of(&rooms, "1 3\n- - -\n1 2 1"), lost("area"));
    assert_eq!(link_of(&rooms, "1 3\n1 2 -\n1 1 1"), lost("clue"));
    assert_eq!(link_of(&rooms, "1 3\n- - -\n1 1 1\nshaded: r1c1"), lost("shaded"));
    assert_eq!(link_of(&rooms, "1 3\n- 2 -\n1 1 1"), link_of(&rooms, "1 3\n2 - -\n1 1 1"));
}

#[test]
fn a_link_does_not_stand_for_a_variant_of_its_genre() {
    let variant = format("", "use \"base.rules\"\nrule \"x\": digit[cell(1, 1)] == 1");
    assert!(link_of(&variant, GRID).unwrap_err().contains("cannot carry the rules of test.rules"));
}

fn puzzle(more: Value) -> Value {
    let mut puzzle = json!({ "size": 4, "grid": vec![vec![json!({}); 4]; 4] });
    puzzle["grid"][0] = json!([{ "value": 1, "given": true }, { "value": 2 }, {}, {}]);
    puzzle.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    puzzle
}

#[test]
fn each_fpuzzles_key_goes_into_its_layer() {
    let variants = format("", VARIANTS);
    let mut puzzle = puzzle(json!({
        "antiking": true, "antiknight": false, "negative": ["xv"], "palindrome": [],
        "odd": [{ "cell": "R2C2" }],
        "sandwichsum": [{ "cell": "R5C1", "value": "0" }],
        "killercage": [{ "cells": ["R1C3", "R1C4"], "value": "7" }, { "cells": ["R2C1"], "value": "0" }],
        "xv": [{ "cells": ["R3C1", "R3C2"], "value": "V" }, { "cells": ["R4C1", "R4C2"] }],
        "littlekillersum": [{ "cell": "R0C2", "direction": "DR", "value": "5" }],
        "quadruple": [{ "cells": ["R1C1", "R1C2", "R2C1", "R2C2"], "values": [1, 2] }],
        "clone": [{ "cells": ["R1C2"], "cloneCells": ["R3C3"] }],
        "arrow": [{ "cells": ["R4C4"], "lines": [["R4C4", "R3C4"], ["R4C4", "R4C3", "R4C2"]] }],
        "renban": [{ "lines": [["R2C3", "R2C4"]] }],
    }));
    puzzle["grid"][3] =
        json!([{ "region": 3 }, { "region": null }, { "givenPencilMarks": [1, 4] }, {}]);
    let text = "1...............\nkings: true\nno_xv: true\narea:\n1 1 2 2\n1 1 2 2\n3 3 4 4\n4 - 4 4\n\
        allowed:\nr4c3=[1,4]\nodd_cells:\n- - - -\n- x - -\n- - - -\n- - - -\nsandwich:\nr5c1=0\n\
        cages:\nr1c3 r1c4 total=7\nr2c1\nnumerals:\nr3c1 r3c2 total=5\nkillers:\nr1c3 r2c4 total=5\n\
        quadruples:\nr1c1 r1c2 r2c1 r2c2 digits=[1,2]\nclones:\nr1c2 copy=[r3c3]\n\
        arrows:\nr3c4 circle=[r4c4]\nr4c3 r4c2 circle=[r4c4]\nrenbans:\nr2c3 r2c4";
    assert_eq!(converted(&variants, format!("{puzzle:#}\n{puzzle}")), [text; 2]);
    let board = variants.parse("in", &puzzle.to_string()).unwrap();
    assert_eq!(board.marks.len(), 1, "the entry is no clue");
    for site in [Site::Fpuzzles, Site::SudokuPad] {
        let link = variants.write_link_for(&board, site).unwrap();
        let wrapped: Vec<&str> =
            (0..link.len()).step_by(72).map(|at| &link[at..link.len().min(at + 72)]).collect();
        for link in [
            link.replace('+', "%2B"),
            link.replace('+', " "),
            format!("Try <{link}>"),
            wrapped.join("\n"),
        ] {
            assert_eq!(converted(&variants, &link), [text]);
            assert!(variants.read(&records(&variants, link)[0]).unwrap().warnings.is_empty());
        }
    }
}

#[test]
fn a_whole_number_of_fpuzzles_may_be_written_as_a_decimal() {
    let variants = format("", VARIANTS);
    let read = |more| converted(&variants, puzzle(more).to_string());
    let expected = "1...............\narea:\n1 1 2 2\n1 1 2 2\n3 3 4 4\n3 3 4 4";
    assert_eq!(read(json!({ "size": 4.0 })), [expected]);
}

#[test]
fn an_fpuzzles_rule_that_is_not_read_is_refused_or_warned_of() {
    let digits = format("", DIGITS);
    let mut jigsaw = puzzle(json!({}));
    jigsaw["grid"][1][0] = json!({ "region": 2 });
    assert_faults(
        &digits,
        &[
            (
                &puzzle(json!({ "antiking": true, "fog": [1] })).to_string(),
                "in:1:1: this puzzle uses `antiking` and `fog`",
            ),
            (
                &puzzle(json!({ "negative": ["ratio"] })).to_string(),
                "in:1:1: this puzzle uses `negative ratio`",
            ),
            (&jigsaw.to_string(), "in:1:1: r2c1: this puzzle uses `region`"),
            (&puzzle(json!({ "size": 9 })).to_string(), "in:1:1: `size` does not agree"),
        ],
    );
    let drawn = puzzle(json!({ "ruleset": "Digits on the line rise.", "line": [{ "lines": [] }] }));
    let warnings = digits.read(&records(&digits, drawn.to_string())[0]).unwrap().warnings;
    assert!(warnings[0].contains("`line` drawings and prose in `ruleset`"));
}
