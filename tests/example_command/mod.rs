//! Runs the programs in `examples/`.

use std::collections::BTreeMap;
use std::io::{Seek, Write};
use std::process::Command;
use std::sync::Mutex;

use escargot::{CargoBuild, CargoRun};

/// Each example is built once, so that no build replaces a program that another test is starting.
static BUILT: Mutex<BTreeMap<&str, CargoRun>> = Mutex::new(BTreeMap::new());

/// Builds the example `name`, and gives a command that runs it with `input` as its standard input.
pub fn example(name: &'static str, input: &[u8]) -> Command {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input).unwrap();
    file.rewind().unwrap();
    let mut built = BUILT.lock().unwrap();
    let mut command = built.entry(name).or_insert_with(|| CargoBuild::new().example(name).run().unwrap()).command();
    command.stdin(file);
    command
}
