use crate::support::{assert_contains, folder_with, inspect, inspect_in};

#[test]
fn mermaid_is_the_default() {
    let expected = r#"flowchart TD
    S0("S0, line 14")
    S1("S1, line 17<br>yields sum")
    Done((("Done")))
    S0 --> S1
    S1 --> S1
    S1 -->|"returns or raises"| Done
"#;
    assert_eq!(inspect("graph shapes.rs total"), expected);
}

#[test]
fn several_generators_make_one_mermaid_chart() {
    let chart = inspect("graph awkward.rs");
    assert_eq!(chart.matches("flowchart").count(), 1);
    assert_contains(&chart, "    subgraph g1[\"größe\"]\n        g1_S0(\"S0, line 10\")\n");
}

#[test]
fn awkward_code_stays_text() {
    let mermaid = inspect("graph awkward.rs markup");
    assert_contains(&mermaid, r#"S1("S1, line 5<br>yields #34;#60;/pre#62;#60;b#62;#38;amp#59;#34;")"#);
    assert_contains(&mermaid, "#34;a --#62; b #124; #92;#34;c#92;#34; #92;#92;n #96;#42;d#42;#96; #35;1#59;#34;");

    let dot = inspect("graph awkward.rs markup --format dot");
    assert_contains(&dot, r#"S1 [label="S1, line 5\nyields \"</pre><b>&amp;amp;\""];"#);
    assert_contains(&dot, r#"S2 [label="S2, line 6\nyields \"a --> b | \\\"c\\\" \\\\n `*d*` #1;\""];"#);

    let svg = inspect("graph awkward.rs markup --format svg");
    assert_contains(&svg, ">yields &quot;&lt;/pre&gt;&lt;b&gt;&amp;amp;&quot;</text>");
}

#[test]
fn svg_has_a_box_for_each_state_and_an_arrow_for_each_transition() {
    let svg = inspect("graph shapes.rs total --format svg");
    assert!(svg.starts_with(r#"<svg xmlns="http://www.w3.org/2000/svg""#), "{svg}");
    assert_eq!((svg.matches("<rect x=").count(), svg.matches("<path ").count()), (3, 3));
    assert_contains(&svg, ">returns or raises</text>");
    assert_eq!(svg.matches(">yields sum</text>").count(), 1);
}

#[test]
fn a_diagram_that_is_too_dense_to_draw_names_another_format() {
    let body = "if x { yield_!(1); }".repeat(30);
    let folder =
        folder_with(&[("a.rs", &format!("#[generator] fn f(x: bool) -> impl Iterator<Item = u8> {{ {body} }}"))]);
    let outcome = inspect_in(&folder, "graph a.rs --format svg");
    assert_eq!(outcome.stderr, "a.rs:1:17: error: 496 transitions are too many to draw: use `graph --format dot`\n");
    assert_eq!(inspect_in(&folder, "graph a.rs --format dot").success().matches(" -> ").count(), 496);
    assert_contains(&inspect_in(&folder, "report a.rs").success(), "too many to draw");
}
