//! A protocol parser that does no I/O. It is sent bytes from anywhere, and yields each message as that completes.
//!
//! The protocol is netstrings, in which `5:hello,` is the message `hello`.
//!
//! ```text
//! printf '5:hello,5:world,' | cargo run --example sans_io
//! ```

use std::error::Error;
use std::io::{self, Read};

use gen_runtime::{Generator, GeneratorExit, Step, generator};

const MAX_LENGTH: usize = 1 << 20;

/// A message, or `None` to ask for more bytes.
type Progress = Option<Vec<u8>>;

/// The end of the input is a close, which is an error anywhere but between two messages.
#[generator]
fn parser() -> impl Generator<Yield = Progress, Input = u8, Error = String> {
    let mut progress = None;
    loop {
        if let Some(first) = yield_!(progress.take()) {
            match catch_exit!({ yield_from!(message(first)) }) {
                Ok(message) => progress = Some(message),
                Err(GeneratorExit) => raise!("the input ends inside a message"),
            }
        }
    }
}

#[generator]
fn message(first: u8) -> impl Generator<Yield = Progress, Input = u8, Return = Vec<u8>, Error = String> {
    let mut length = digit(first)?;
    loop {
        match yield_from!(byte()) {
            b':' => break,
            next => length = length * 10 + digit(next)?,
        }
        if length > MAX_LENGTH {
            raise!(format!("a message is longer than {MAX_LENGTH} bytes"));
        }
    }
    let mut payload = Vec::with_capacity(length);
    while payload.len() < length {
        payload.push(yield_from!(byte()));
    }
    if yield_from!(byte()) != b',' {
        raise!("a message does not end with a comma");
    }
    payload
}

#[generator]
fn byte() -> impl Generator<Yield = Progress, Input = u8, Return = u8> {
    loop {
        if let Some(byte) = yield_!(None) {
            return byte;
        }
    }
}

fn digit(byte: u8) -> Result<usize, String> {
    match byte {
        b'0'..=b'9' => Ok(usize::from(byte - b'0')),
        _ => Err(format!("expected a digit, found `{}`", byte.escape_ascii())),
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut parser = parser().primed();
    for byte in io::stdin().lock().bytes() {
        match parser.send(byte?)? {
            Step::Yielded(Some(message)) => println!("{}", message.escape_ascii()),
            Step::Raised(error) => return Err(error.into()),
            _ => {}
        }
    }
    parser.close().map_err(|error| error.to_string())?;
    Ok(())
}
