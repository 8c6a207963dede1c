use gen_runtime::{GeneratorWith, Stream, generator};

struct World {
    names: Vec<String>,
}

#[generator(with = world)]
fn borrow_crosses() -> impl GeneratorWith<World> {
    let first = &world.names[0];
    yield_!(());
    println!("{first}");
}

#[generator(pinned, with = world)]
fn borrow_crosses_when_pinned() -> impl GeneratorWith<World> {
    let first = &world.names[0];
    yield_!(());
    println!("{first}");
}

#[generator(with = world)]
fn in_cleanup() -> impl GeneratorWith<World> {
    finally!({ world.names.clear() });
    yield_!(());
}

#[generator(with = world)]
fn after_a_caught_close() -> impl GeneratorWith<World> {
    let _ = catch_exit!({ yield_!(()) });
    world.names.clear();
}

#[generator(with = input)]
fn assigned() -> impl GeneratorWith<&[u8]> {
    input = &mut &input[1..];
}

#[generator]
fn no_name() -> impl GeneratorWith<World> {}

#[generator(with = world)]
fn wrong_trait() -> impl Iterator<Item = u32> {}

#[generator(with = world)]
fn also_an_argument(world: &mut World) -> impl GeneratorWith<World> {}

#[generator(with = world)]
async fn waits() -> impl Stream<Item = u32> {}

#[generator(pinned, with = input)]
fn any_lifetime() -> impl GeneratorWith<&[u8]> {}

fn main() {}
