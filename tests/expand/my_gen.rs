#[generator]
fn my_gen() -> impl Iterator<Item = i32> {
    println!("start");
    yield_!(1);
    println!("middle");
    yield_!(2);
    println!("end");
}
