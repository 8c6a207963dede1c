use crate::support::{folder_with, inspect_in};

const SOURCE: &str = "
#[generator]
async fn ticks(mut input: Receiver<u32>) -> impl Stream<Item = u32> {
    finally!({ goodbye().await });
    let mut timer = pin!(sleep(SECOND));
    let first = input.next().await;
    tokio::select! {
        Some(n) = input.recv() => yield_!(n),
        () = &mut timer => yield_!(first),
    }
}
";

fn inspect(command: &str) -> String {
    let folder = folder_with(&[("ticks.rs", SOURCE)]);
    inspect_in(&folder, &format!("{command} ticks.rs")).success()
}

#[test]
fn each_arm_of_a_select_that_yields_is_a_state() {
    let graph = inspect("graph");
    assert!(graph.contains(r#"S1("S1, line 8<br>yields n")"#) && graph.contains("S0 --> S2"), "{graph}");
    assert!(inspect("table").contains("let first = input.next().await"));
}

#[test]
fn an_explanation_says_where_a_close_at_an_await_goes() {
    let explanation = inspect("explain");
    let lines: Vec<&str> = explanation.lines().map(str::trim).collect();
    let expected = [
        "let mut timer = pin!(sleep(SECOND));",
        "// On a close below: goto 'closing;",
        "let first = input.next().await;",
    ];
    assert!(lines.windows(3).any(|window| window == expected), "{explanation}");
}
