//! A protocol parser that does no I/O. It is lent each chunk of bytes, from anywhere, and yields each message as that
//! completes.
//!
//! The protocol is netstrings, in which `5:hello,` is the message `hello`.
//!
//! ```text
//! printf '5:hello,5:world,' | cargo run --example sans_io
//! ```

use std::error::Error;
use std::io::{self, Read};

use gen_runtime::{Generator, GeneratorWith, Step, generator};

const MAX_LENGTH: usize = 1 << 20;

enum Event {
    Message(Vec<u8>),
    /// The chunk is used up, between two messages.
    Idle,
    /// The chunk is used up, inside a message.
    Incomplete,
}

/// `input` is a `&mut &[u8]`: the part of the current chunk that has not been parsed.
#[generator(with = input)]
fn parser() -> impl GeneratorWith<&[u8], Yield = Event, Error = String> {
    loop {
        while input.is_empty() {
            yield_!(Event::Idle);
        }
        let length = yield_from!(length());
        let mut payload = Vec::with_capacity(length);
        while payload.len() < length {
            if input.is_empty() {
                yield_!(Event::Incomplete);
            }
            let (taken, rest) = input.split_at(input.len().min(length - payload.len()));
            payload.extend_from_slice(taken);
            *input = rest;
        }
        if yield_from!(byte()) != b',' {
            raise!("a message does not end with a comma");
        }
        yield_!(Event::Message(payload));
    }
}

#[generator(with = _input)]
fn length() -> impl GeneratorWith<&[u8], Yield = Event, Return = usize, Error = String> {
    let mut length = digit(yield_from!(byte()))?;
    loop {
        match yield_from!(byte()) {
            b':' => return length,
            next => length = length * 10 + digit(next)?,
        }
        if length > MAX_LENGTH {
            raise!(format!("a message is longer than {MAX_LENGTH} bytes"));
        }
    }
}

#[generator(with = input)]
fn byte() -> impl GeneratorWith<&[u8], Yield = Event, Return = u8> {
    loop {
        match input.split_off_first() {
            Some(&byte) => return byte,
            None => yield_!(Event::Incomplete),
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
    let (mut parser, mut buffer) = (parser(), [0; 4096]);
    loop {
        let size = io::stdin().read(&mut buffer)?;
        let mut chunk = &buffer[..size];
        loop {
            match parser.with(&mut chunk).resume() {
                Step::Yielded(Event::Message(message)) => println!("{}", message.escape_ascii()),
                Step::Yielded(Event::Idle) if size == 0 => return Ok(()),
                Step::Yielded(Event::Incomplete) if size == 0 => return Err("the input ends inside a message".into()),
                Step::Raised(error) => return Err(error.into()),
                _ => break,
            }
        }
    }
}
