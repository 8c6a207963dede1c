// The attribute cannot ask whether these uses consume their values.

use gen_runtime::generator;

struct Job(std::fs::File);

impl Job {
    fn finish(self) -> u8 {
        0
    }

    fn finish_in<const N: u8>(self) -> u8 {
        N
    }

    unsafe fn abandon(self) -> u8 {
        0
    }
}

#[generator]
fn in_an_unsafe_block(job: Job) -> impl Iterator<Item = u8> {
    yield_!(unsafe { job.abandon() });
}

#[generator]
fn with_a_const_turbofish(job: Job) -> impl Iterator<Item = u8> {
    yield_!(job.finish_in::<3>());
}

#[generator]
fn in_a_closure(job: Job) -> impl Iterator<Item = u8> {
    let code = Some(()).map(|()| job.finish());
    yield_!(code.unwrap());
}

#[generator]
fn in_a_let_chain(job: Job, code: Option<u8>) -> impl Iterator<Item = u8> {
    if let Some(code) = code
        && job.finish() == code
    {
        println!("finished");
    }
    yield_!(0);
}

#[generator]
fn in_a_closure_that_is_used(mut job: Job, next: Job) -> impl Iterator<Item = u8> {
    let finish = || job.finish();
    let _ = &finish;
    job = next;
    yield_!(0);
    yield_!(job.finish());
}

fn main() {}
