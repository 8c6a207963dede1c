//! A read, filter, transform and output chain of generators, which prints what `grep -HnF TEXT FILE...` prints.
//!
//! ```text
//! cargo run --release -p pipeline -- TEXT FILE...
//! ```
//!
//! It holds one block of a file at a time. Like `grep`, it reads standard input for `-` or for no file, and exits with
//! 0 if a line matched, 1 if none did, and 2 after an error. Like `grep -a`, it treats every file as text.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::{env, process::ExitCode};

use aho_corasick::AhoCorasick;
use gen_runtime::generator;
use memchr::{memchr, memchr_iter, memrchr};

const BLOCK_SIZE: usize = 64 * 1024;
const STANDARD_INPUT: &str = "-";
const TROUBLE: u8 = 2;

/// A line without its newline.
struct Line {
    number: usize,
    text: Vec<u8>,
}

/// Read: the file in blocks of whole lines, which are much faster to search than single lines.
#[generator]
fn read(path: &Path) -> impl Iterator<Item = io::Result<Vec<u8>>> {
    let source: Box<dyn Read> =
        if path == Path::new(STANDARD_INPUT) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut source = BufReader::with_capacity(BLOCK_SIZE, source);
    while !source.fill_buf()?.is_empty() {
        let mut block = Vec::with_capacity(2 * BLOCK_SIZE);
        block.extend_from_slice(source.buffer());
        source.consume(block.len());
        if !block.ends_with(b"\n") {
            source.read_until(b'\n', &mut block)?;
        }
        yield_!(Ok(block));
    }
}

/// Filter: the lines that hold one of the `texts`.
#[generator]
fn filter(
    blocks: impl Iterator<Item = io::Result<Vec<u8>>>,
    texts: &AhoCorasick,
) -> impl Iterator<Item = io::Result<Line>> {
    let mut number = 1;
    for block in blocks {
        let block = block?;
        let mut position = 0;
        while position < block.len() {
            let rest = &block[position..];
            let Some(found) = texts.find(rest) else {
                number += count_newlines(rest);
                break;
            };
            let start = memrchr(b'\n', &rest[..found.start()]).map_or(0, |newline| newline + 1);
            let end = memchr(b'\n', &rest[start..]).map_or(rest.len(), |length| start + length);
            number += count_newlines(&rest[..start]);
            yield_!(Ok(Line { number, text: rest[start..end].to_vec() }));
            number += 1;
            position += end + 1;
        }
    }
}

fn count_newlines(bytes: &[u8]) -> usize {
    memchr_iter(b'\n', bytes).count()
}

/// Transform: each line as `name:number:text`.
#[generator]
fn label(lines: impl Iterator<Item = io::Result<Line>>, name: &Path) -> impl Iterator<Item = io::Result<Vec<u8>>> {
    let name = name.as_os_str().as_encoded_bytes();
    for line in lines {
        let Line { number, text } = line?;
        yield_!(Ok([name, b":", itoa::Buffer::new().format(number).as_bytes(), b":", &text, b"\n"].concat()));
    }
}

/// Output: an error in a file is reported and the other files still run. The error returned is one of writing.
fn output(texts: &AhoCorasick, paths: &[PathBuf]) -> io::Result<ExitCode> {
    let mut out = BufWriter::with_capacity(BLOCK_SIZE, io::stdout().lock());
    let (mut matched, mut failed) = (false, false);
    for path in paths {
        let name = if path == Path::new(STANDARD_INPUT) { Path::new("(standard input)") } else { path };
        for line in label(filter(read(path), texts), name) {
            match line {
                Ok(line) => {
                    matched = true;
                    out.write_all(&line)?;
                }
                Err(error) => {
                    failed = true;
                    out.flush()?;
                    eprintln!("pipeline: {}: {error}", name.display());
                }
            }
        }
    }
    out.flush()?;
    Ok(ExitCode::from(if failed { TROUBLE } else { u8::from(!matched) }))
}

fn main() -> ExitCode {
    let mut arguments = env::args_os().skip(1);
    let Some(text) = arguments.next() else {
        eprintln!("usage: pipeline TEXT FILE...");
        return ExitCode::from(TROUBLE);
    };
    let mut paths: Vec<PathBuf> = arguments.map(PathBuf::from).collect();
    if paths.is_empty() {
        paths.push(STANDARD_INPUT.into());
    }
    // To `grep -F`, each line of the text is an alternative.
    let texts = AhoCorasick::new(text.as_encoded_bytes().split(|&byte| byte == b'\n'));
    match texts.map_err(io::Error::other).and_then(|texts| output(&texts, &paths)) {
        Ok(status) => status,
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("pipeline: {error}");
            ExitCode::from(TROUBLE)
        }
    }
}
