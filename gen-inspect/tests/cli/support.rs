use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

pub const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

pub struct Outcome {
    pub stdout: String,
    pub stderr: String,
    pub is_success: bool,
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { stdout: text(output.stdout), stderr: text(output.stderr), is_success: output.status.success() }
    }

    #[track_caller]
    pub fn success(self) -> String {
        assert!(self.is_success, "{}", self.stderr);
        self.stdout
    }
}

/// Runs the program in `folder`, with arguments that are separated by spaces.
pub fn inspect_in(folder: impl AsRef<Path>, arguments: &str) -> Outcome {
    Outcome::of(command(arguments).current_dir(folder))
}

pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gen-inspect"));
    command.args(arguments.split(' ')).env_remove("COLUMNS");
    command
}

/// The output of a successful run among the fixtures.
#[track_caller]
pub fn inspect(arguments: &str) -> String {
    inspect_in(FIXTURES, arguments).success()
}

pub fn fixture(name: &str) -> String {
    fs::read_to_string(Path::new(FIXTURES).join(name)).unwrap().replace("\r\n", "\n")
}

/// A temporary folder with these paths and texts in it.
pub fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (path, text) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// The source of a generator of this name.
pub fn generator_named(name: &str) -> String {
    format!("#[generator]\nfn {name}() -> impl Iterator<Item = u8> {{\n    yield_!(1);\n}}\n")
}

#[track_caller]
pub fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "expected to find\n{part}\nin\n{text}");
}
