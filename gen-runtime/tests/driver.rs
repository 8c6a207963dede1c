//! The pinned driver is sound whatever safe code does with it. It finds its body differently with and without `std`,
//! so these tests run with both.
#![cfg(feature = "alloc")]

use std::cell::Cell;
use std::convert::Infallible;
use std::future::{pending, poll_fn};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::pin;
use std::process::Command;
use std::rc::Rc;
use std::task::{Context, Poll};
use std::{env, thread};

use gen_runtime::__private::{Build, Code, Lease, Point, Port, Raising, Run, Turn, WithLoan, pause, pinned};
use gen_runtime::{Generator, GeneratorWith, Step, generator};

const POINT: Point = Point { state: 1, handles: false, closed_by_driver: false };

/// A generator with a hand-written body.
fn written<Y, F: Future<Output = Run<Raising<Y>>>>(
    body: impl FnOnce(Port<Raising<Y>>) -> F,
) -> impl Iterator<Item = Y> {
    pinned::<_, _, _, _, false, false>(Raising::NEW, (), body).named(|| unreachable!())
}

fn assert_refused<T>(run: impl FnOnce() -> T) {
    assert!(panic_of(run).contains("other than that generator"));
}

/// Runs the current test again in a process of its own, where `run` must abort.
fn assert_aborts(run: impl FnOnce()) {
    if env::var_os("GEN_ABORTS").is_some() {
        return run();
    }
    let test = [thread::current().name().unwrap(), "--exact", "--nocapture"].map(str::to_owned);
    let ran = Command::new(env::current_exe().unwrap()).args(test).env("GEN_ABORTS", "1").output().unwrap();
    let printed = String::from_utf8_lossy(&ran.stderr);
    assert!(
        printed.contains("kept hold of its driver") && ![Some(0), Some(101)].contains(&ran.status.code()),
        "{printed}"
    );
}

#[test]
fn generated_bodies_nest_and_move() {
    #[generator(pinned)]
    fn lengths(text: String, depth: u32) -> impl Iterator<Item = usize> + Send {
        for word in text.split(' ') {
            yield_!(word.len());
        }
        if depth > 0 {
            yield_from!(lengths(text.replace(' ', ""), depth - 1));
        }
    }

    assert_eq!(lengths("a bb".into(), 2).collect::<Vec<_>>(), [1, 2, 3, 3]);
    let mut g = lengths("a bb".into(), 2);
    assert_eq!(g.nth(2), Some(3));
    assert_eq!(thread::spawn(move || g.sum::<usize>()).join().unwrap(), 3);
}

#[cfg(feature = "stream")]
#[test]
fn streams_nest_move_and_pass_on_their_callers_waker() {
    use gen_runtime::Stream;
    use std::sync::Arc;
    use std::task::{Wake, Waker};

    struct Task;

    impl Wake for Task {
        fn wake(self: Arc<Self>) {}
    }

    #[generator]
    async fn wakers(depth: u32) -> impl Stream<Item = Waker> + Send {
        let mut polled = Vec::new();
        let record = |task: &mut Context<'_>| {
            polled.push(task.waker().clone());
            if polled.len() < 2 { Poll::Pending } else { Poll::Ready(()) }
        };
        poll_fn(record).await;
        yield_from!(polled.drain(1..));
        if depth > 0 {
            yield_from!(wakers(depth - 1));
        }
    }

    let mut stream = Box::pin(wakers(2));
    for turn in 0..7 {
        let poll = || {
            let waker = Waker::from(Arc::new(Task));
            let seen = stream.as_mut().poll_next(&mut Context::from_waker(&waker));
            seen.map(|seen| seen.map(|seen| seen.will_wake(&waker)))
        };
        let expected = if turn % 2 == 1 { Poll::Ready(Some(true)) } else { Poll::Pending };
        let seen = thread::scope(|scope| scope.spawn(poll).join().unwrap());
        assert_eq!(seen, if turn < 6 { expected } else { Poll::Ready(None) });
    }
}

#[test]
fn an_outbox_that_outlives_its_body_aborts() {
    assert_aborts(|| {
        let escaped = &Cell::new(None);
        let mut g = written(|port| async move {
            escaped.set(Some(Box::leak(Box::new(port)).outbox().await));
            Ok(Turn::Return(()))
        });
        g.next();
        escaped.take().unwrap().offer(POINT, String::from("late"));
    });
}

#[test]
fn an_outbox_that_outlives_a_panic_aborts() {
    assert_aborts(|| {
        let escaped = &Cell::new(None);
        let g = written(|port| async move {
            escaped.set(Some(port.outbox().await));
            panic!("boom")
        });
        assert!(catch_unwind(AssertUnwindSafe(|| g.count())).is_err());
        escaped.take().unwrap().offer(POINT, String::from("late"));
    });
}

#[test]
fn an_outbox_that_outlives_its_poll_aborts() {
    assert_aborts(|| {
        let escaped = &Cell::new(None);
        let mut g = written(|port| async move {
            port.outbox().await.offer(POINT, String::from("first"));
            escaped.set(Some(port.outbox().await));
            pause().await;
            Ok(Turn::Return(()))
        });
        g.next();
        escaped.take().unwrap().offer(POINT, String::from("late"));
    });
}

#[test]
fn a_body_that_suspends_with_its_outbox_is_dropped() {
    let mut g = written(|port| async move {
        let outbox = port.outbox().await;
        pending::<()>().await;
        outbox.offer(POINT, 1);
        Ok(Turn::Return(()))
    });
    assert!(catch_unwind(AssertUnwindSafe(|| g.next())).is_err());
    assert_eq!(g.next(), None);
}

#[test]
fn there_is_one_outbox_at_a_time() {
    let mut g = written::<u8, _>(|port| async move {
        let _both = (port.outbox().await, port.outbox().await);
        Ok(Turn::Return(()))
    });
    assert_refused(|| g.next());
}

#[test]
fn a_port_does_not_open_in_another_generator() {
    let mut outer = written(|port| async move {
        let port = &port;
        let mut inner = written::<String, _>(|_| async move {
            port.outbox().await.offer(POINT, 7_usize);
            pause().await;
            Ok(Turn::Return(()))
        });
        drop(inner.next());
        Ok(Turn::Return(()))
    });
    assert_refused(|| outer.next());
}

#[test]
fn a_port_does_not_open_after_its_generator_has_gone() {
    let reuse = || {
        let escaped = &Cell::new(None);
        let mut first = written(|port| async move {
            escaped.set(Some(port));
            Ok(Turn::Return(()))
        });
        first.next();
        drop(first);
        let mut second = written::<String, _>(|_| async move {
            escaped.take().unwrap().outbox().await.offer(POINT, 7_usize);
            pause().await;
            Ok(Turn::Return(()))
        });
        drop(second.next());
    };
    if cfg!(feature = "std") { assert_refused(reuse) } else { assert_aborts(reuse) }
}

#[test]
fn a_port_does_not_open_on_another_thread() {
    let g = written(|port| async move {
        poll_fn(|task| {
            let (waker, port) = (task.waker(), &port);
            let offer = move || {
                if let Poll::Ready(outbox) = pin!(port.outbox()).poll(&mut Context::from_waker(waker)) {
                    outbox.offer(POINT, Rc::new(1));
                }
            };
            thread::scope(|scope| _ = scope.spawn(|| assert_refused(offer)));
            Poll::Ready(Ok(Turn::Return(())))
        })
        .await
    });
    assert_eq!(g.count(), 0);
}

type Lent<C> = WithLoan<Raising<u8>, C>;

/// A generator with a hand-written body, which is lent a `C`.
fn lent<C, F: Future<Output = Run<Lent<C>>>>(
    body: impl FnOnce(Port<Lent<C>>) -> F,
) -> impl GeneratorWith<C, Yield = u8, Input = (), Return = (), Error = Infallible> {
    let code: fn() -> &'static Code = || unreachable!("nothing here inspects it");
    pinned::<_, _, _, _, false, true>(WithLoan::new(Raising::NEW), code, body).named(|| unreachable!())
}

fn panic_of<T>(run: impl FnOnce() -> T) -> String {
    let panic = catch_unwind(AssertUnwindSafe(run)).err().expect("it panics");
    panic.downcast_ref::<&str>().map_or_else(|| panic.downcast_ref::<String>().unwrap().clone(), |&text| text.into())
}

#[test]
fn each_lease_reaches_the_loan_of_its_own_resume() {
    let mut g = lent::<String, _>(|port| async move {
        let mut lease = Lease::default();
        for letter in ['a', 'b'] {
            port.value(&mut lease).await.push(letter);
            // Taking it again ends the earlier lease.
            port.value(&mut lease).await.push('!');
            lease.end();
            port.outbox().await.offer(POINT, 0);
            pause().await;
        }
        Ok(Turn::Return(()))
    });
    for expected in ["a!", "b!"] {
        let mut text = Box::new(String::new());
        assert_eq!(g.with(&mut text).resume(), Step::Yielded(0));
        assert_eq!(*text, expected);
    }
}

#[test]
fn there_is_one_lease_at_a_time() {
    let mut g = lent::<String, _>(|port| async move {
        let (mut one, mut other) = (Lease::default(), Lease::default());
        let both = (port.value(&mut one).await, port.value(&mut other).await);
        both.0.push_str(both.1);
        Ok(Turn::Return(()))
    });
    assert!(panic_of(|| g.with(&mut String::new()).resume()).contains("borrowed its loan twice"));
}

#[test]
fn a_reference_that_is_held_across_a_yield_aborts() {
    assert_aborts(|| {
        let mut g = lent::<String, _>(|port| async move {
            let mut lease = Lease::default();
            let text = port.value(&mut lease).await;
            port.outbox().await.offer(POINT, 0);
            pause().await;
            text.push('!');
            Ok(Turn::Return(()))
        });
        for _ in 0..2 {
            let _ = g.with(&mut String::new()).resume();
        }
    });
}

#[test]
fn a_reference_that_escapes_aborts() {
    assert_aborts(|| {
        let escaped = &Cell::new(None);
        let mut g = lent::<String, _>(|port| async move {
            escaped.set(Some(port.value(Box::leak(Box::default())).await));
            Ok(Turn::Return(()))
        });
        let _ = g.with(&mut String::new()).resume();
        escaped.take().unwrap().push('!');
    });
}

#[test]
fn a_reference_that_escapes_through_a_panic_aborts() {
    assert_aborts(|| {
        let escaped = &Cell::new(None);
        let mut g = lent::<String, _>(|port| async move {
            escaped.set(Some(port.value(Box::leak(Box::default())).await));
            panic!("boom")
        });
        panic_of(|| g.with(&mut String::new()).resume());
        escaped.take().unwrap().push('!');
    });
}

#[test]
fn a_lease_that_would_end_after_its_loan_aborts() {
    assert_aborts(|| {
        let escaped = &Cell::new(Lease::default());
        let mut g = lent::<String, _>(|port| async move {
            let mut lease = Lease::default();
            port.value(&mut lease).await;
            escaped.set(lease);
            Ok(Turn::Return(()))
        });
        let _ = g.with(&mut String::new()).resume();
        escaped.take().end();
    });
}

#[test]
fn a_panic_ends_the_lease() {
    let mut g = lent::<String, _>(|port| async move {
        let mut lease = Lease::default();
        let text = port.value(&mut lease).await;
        text.push('!');
        panic!("boom")
    });
    let mut text = String::new();
    assert_eq!(panic_of(|| g.with(&mut text).resume()), "boom");
    assert_eq!((g.with(&mut text).resume(), &*text), (Step::Exhausted, "!"));
}

#[test]
fn a_lease_may_end_on_another_thread() {
    let mut g = lent::<String, _>(|port| async move {
        let mut lease = Lease::default();
        let text = port.value(&mut lease).await;
        thread::scope(|scope| _ = scope.spawn(|| text.push('a')));
        thread::spawn(move || drop(lease)).join().unwrap();
        port.value(&mut Lease::default()).await.push('b');
        Ok(Turn::Return(()))
    });
    let mut text = String::new();
    assert_eq!((g.with(&mut text).resume(), &*text), (Step::Returned(()), "ab"));
}

#[test]
fn a_drop_finds_no_earlier_loan() {
    let mut g = lent::<String, _>(|port| async move {
        port.outbox().await.offer(Point { handles: true, closed_by_driver: true, ..POINT }, 0);
        pause().await;
        port.value(&mut Lease::default()).await.push('!');
        Ok(Turn::Return(()))
    });
    assert_eq!(g.with(&mut String::new()).resume(), Step::Yielded(0));
    assert!(panic_of(|| drop(g)).contains("checks for the loan"));
}

#[test]
fn a_port_takes_no_other_generator_s_loan() {
    let mut outer = lent::<String, _>(|port| async move {
        let port = &port;
        let mut inner = lent::<u8, _>(|_| async move {
            port.value(&mut Lease::default()).await.push('!');
            Ok(Turn::Return(()))
        });
        let _ = inner.with(&mut 7).resume();
        Ok(Turn::Return(()))
    });
    assert_refused(|| outer.with(&mut String::new()).resume());
}
