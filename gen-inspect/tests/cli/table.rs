use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use crate::support::{FIXTURES, Outcome, assert_contains, command, inspect};

#[test]
fn a_straight_body_has_a_row_for_each_piece() {
    let expected = r#"my_gen (shapes.rs:5)
state | runs               | next              | line | stores
0     | println!("start")  | yields 1, state 1 | 5    |
      | yield_!(1)         |                   |      |
1     | println!("middle") | yields 2, state 2 | 7    |
      | yield_!(2)         |                   |      |
2     | println!("end")    | returns           | 9    |
"#;
    assert_eq!(inspect("table shapes.rs my_gen"), expected);
}

#[test]
fn a_row_shows_every_way_to_stop_and_what_is_stored() {
    let table = inspect("table shapes.rs total --width 300");
    let column = |index| {
        let last_row = table.lines().skip_while(|line| !line.starts_with('1'));
        last_row.map(move |line| line.split('|').nth(index).unwrap().trim()).filter(|cell| !cell.is_empty())
    };
    assert_eq!(column(2).collect::<Vec<_>>(), ["yields sum, state 1", "returns", "raises"]);
    assert_eq!(column(4).next(), Some("limit, (log), sum"));
    assert_contains(&inspect("table shapes.rs Poem::walk"), "| pinned\n");
}

#[test]
fn it_fits_the_width_with_wide_characters() {
    for width in [50, 64, 200] {
        let table = inspect(&format!("table awkward.rs größe --width {width}"));
        let bars = |line: &str| line.match_indices('|').map(|(at, _)| line[..at].width()).collect::<Vec<_>>();
        let rows: Vec<_> = table.lines().skip(1).collect();
        assert!(rows.iter().all(|row| row.width() <= width && bars(row) == bars(rows[0])), "{table}");
        assert_eq!(table.matches('准').count(), 6);
    }
}

#[test]
fn a_line_is_broken_between_tokens_and_keeps_its_indentation() {
    let table = inspect("table shapes.rs total --width 72");
    let runs: Vec<_> = table.lines().skip(2).map(|line| line.split(" | ").nth(1).unwrap().trim_end()).collect();
    let raising = ["    if n > limit {", "      raise!(format!(", r#"      "{n} is too much")); }"#];
    assert!(runs.windows(3).any(|lines| lines == raising), "{table}");
}

#[test]
fn the_width_comes_from_columns_if_that_is_a_number() {
    let with =
        |columns| Outcome::of(command("table shapes.rs").current_dir(FIXTURES).env("COLUMNS", columns)).success();
    assert_eq!(with("60"), inspect("table shapes.rs --width 60"));
    assert_ne!(with("60"), with("200"));
    for unusable in ["", "0", "wide"] {
        assert_eq!(with(unusable), inspect("table shapes.rs"));
    }
}

#[test]
fn json_has_the_same_rows_with_positions() {
    let generators: Value = serde_json::from_str(&inspect("table --json shapes.rs total")).unwrap();
    assert_eq!(generators[0]["variables"], json!(["limit", "log", "sum", "n"]));
    let state = &generators[0]["states"][1];
    assert_eq!((&state["line"], &state["yield"]), (&json!(17), &json!("yield_!(sum)")));
    let next = json!([{ "kind": "yields", "value": "sum", "state": 1 }, { "kind": "returns" }, { "kind": "raises" }]);
    assert_eq!(state["next"], next);
    assert_eq!(state["stores"][1], json!({ "name": "log", "only_for_drop": true }));
    let addition = json!({ "code": "sum += n", "depth": 1, "start": { "line": 21, "column": 9 }, "end": { "line": 21, "column": 17 } });
    assert!(state["runs"].as_array().unwrap().contains(&addition), "{state}");
}

#[test]
fn awkward_code_stays_text() {
    let operand = r#""a --> b | \"c\" \\n `*d*` #1;""#;
    assert_contains(&inspect("table awkward.rs markup --width 200"), &format!("yields {operand}, state 2"));
    let generators: Value = serde_json::from_str(&inspect("table --json awkward.rs")).unwrap();
    assert_eq!(generators[0]["states"][1]["next"][0]["value"], operand);
}

#[test]
fn cfg_options_are_unset_until_they_are_given() {
    let table = inspect("table conditional.rs");
    assert_contains(&table, r#"steps (conditional.rs:4, without cfg loud, feature = "extra")"#);
    assert_contains(&table, r#"yields "always", state 1"#);
    assert_contains(&inspect(r#"table conditional.rs --cfg feature="extra""#), r#"yields "quiet extra", state 1"#);
    assert_contains(&inspect("table conditional.rs --cfg loud"), r#"yields "loud", state 1"#);
}
