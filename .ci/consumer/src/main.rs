use gen_runtime::Snapshot;

fn main() -> Result<(), serde_json::Error> {
    println!("{:?}", Vec::from_iter(consumer::squares_and_count(3)));
    println!("{:?}", Vec::from_iter(consumer::digits(42)));

    let (mut first, mut second) = (consumer::countdown(3), consumer::countdown(0));
    first.nth(1);
    second.restore(serde_json::to_value(&first)?)?;
    println!("{:?}", Vec::from_iter(second));
    Ok(())
}
