//! A running average: numbers go in by `send`, the average so far comes out, and `close` brings a summary.
//!
//! ```text
//! cargo run --example running_average -- 10 20 60
//! ```

use std::{env, error::Error};

use gen_runtime::{Generator, GeneratorExit, Step, generator};

#[derive(Default)]
struct Summary {
    count: u32,
    total: f64,
}

#[generator]
fn averager() -> impl Generator<Yield = f64, Input = f64, Return = Summary> {
    let mut summary = Summary::default();
    loop {
        match catch_exit!({ yield_!(summary.total / f64::from(summary.count)) }) {
            Ok(Some(number)) => {
                summary.count += 1;
                summary.total += number;
            }
            Ok(None) => {}
            Err(GeneratorExit) => return summary,
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    // Priming discards the first yield, which is the average of no numbers.
    let mut averager = averager().primed();
    for argument in env::args().skip(1) {
        let number = argument.parse().map_err(|_| format!("{argument} is not a number"))?;
        if let Step::Yielded(average) = averager.send(number)? {
            println!("{number}: the average is {average}");
        }
    }
    if let Some(Summary { count, total }) = averager.close()? {
        println!("{count} numbers, which total {total}");
    }
    Ok(())
}
