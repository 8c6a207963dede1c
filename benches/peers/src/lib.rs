//! The bodies as other kinds of generator, and with no generator. Each delegates and recurses in its own cheapest way.
#![feature(gen_blocks, yield_expr)]
#![cfg_attr(feature = "all", feature(coroutines, coroutine_trait, iter_from_coroutine, stmt_expr_attributes))]

#[cfg(feature = "all")]
mod corosensei;
#[cfg(feature = "all")]
mod diapause;
#[cfg(feature = "all")]
mod genawaiter;
mod hand_written;
mod plain_loops;
mod rustc;

use harness::contender::Contender;

/// The peers, and then the baselines.
pub fn contenders() -> Vec<Contender> {
    let mut contenders = vec![rustc::gen_blocks::contender()];
    #[cfg(feature = "all")]
    contenders.extend([
        rustc::coroutines::contender(),
        diapause::contender(),
        genawaiter::rc::contender(),
        genawaiter::sync::contender(),
        corosensei::contender(),
    ]);
    contenders.extend([hand_written::contender(), plain_loops::contender()]);
    contenders
}
