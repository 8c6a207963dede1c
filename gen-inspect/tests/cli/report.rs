use std::fs;

use crate::support::{assert_contains, fixture, folder_with, inspect, inspect_in};

#[test]
fn every_pane_marks_its_states() {
    let page = inspect("report shapes.rs my_gen");
    assert_contains(&page, r#"<span data-states="1">println!(&quot;middle&quot;)</span>"#);
    assert_contains(&page, r#"<span class="yield" data-state="1">yield_</span>"#);
    assert_contains(
        &page,
        "<tr data-state=\"1\" tabindex=\"0\"><td>1</td><td>println!(&quot;middle&quot;)\nyield_!(2)<",
    );
    assert_contains(&page, r#" data-state="1"></rect>"#);
    let comments = page.lines().filter(|line| line.contains(r#"<span class="comment" data-state="1">"#));
    assert_eq!(comments.filter(|line| line.contains("`yield_!(1)`, line 7")).count(), 2);
}

#[test]
fn it_is_one_file_in_which_code_stays_text() {
    let folder = folder_with(&[("a.rs", &fixture("awkward.rs"))]);
    assert_eq!(inspect_in(&folder, "report a.rs -o page.html").success(), "");
    let page = fs::read_to_string(folder.path().join("page.html")).unwrap();
    assert_contains(&page, "&lt;/pre&gt;&lt;b&gt;&amp;amp;");
    for absent in ["<b>", "-->", "src=", "<link", "http"] {
        assert!(!page.contains(absent), "{absent}");
    }
}

#[test]
fn the_explanation_comes_first_and_the_expansion_is_closed() {
    let page = inspect("report shapes.rs my_gen");
    let parts = [
        "<h3>Explanation",
        r#"<span class="part" data-state="1">    S1 =&gt; {"#,
        "<h3>Source",
        "<details><summary>Expansion",
    ];
    assert!(parts.map(|part| page.find(part).expect(part)).is_sorted(), "{page}");
}
