//! `size_hint`, with and without the option `len`, on both back ends.

#[allow(dead_code, reason = "these tests need no guard")]
mod journal;

macro_rules! suite {
    ($name:ident $(, $pinned:ident)?) => {
        mod $name {
            use gen_runtime::{BoxGenerator, Generator, Status, generator};

            use crate::journal::{note, notes, panic_message};

            #[generator($($pinned,)? len = declared)]
            fn counting(declared: usize, items: usize) -> impl ExactSizeIterator<Item = usize> {
                for item in 0..items {
                    yield_!(item);
                }
            }

            #[test]
            fn it_counts_down_however_it_is_run() {
                let mut g = counting(6, 6);
                assert_eq!((g.len(), g.next(), g.len()), (6, Some(0), 5));
                assert_eq!((g.nth(1), g.len()), (Some(2), 3));
                assert_eq!((g.find(|&n| n == 5), g.len()), (Some(5), 0));
                assert_eq!((g.next(), g.next()), (None, None));
                assert_eq!(counting(100, 100).collect::<Vec<_>>().capacity(), 100);
            }

            #[test]
            fn a_wrong_number_panics_with_both() {
                let more = "a generator's `len` is 2, but its body yielded at least 3 items";
                let fewer = "a generator's `len` is 4, but its body ended after 3 of them";
                for (declared, message) in [(2, more), (4, fewer)] {
                    assert_eq!(panic_message(|| counting(declared, 3).count()), message);
                    assert_eq!(panic_message(|| counting(declared, 3).nth(7)), message);
                    let mut g = counting(declared, 3);
                    assert_eq!(panic_message(|| while g.next().is_some() {}), message);
                    assert_eq!((g.len(), g.next()), (0, None));
                }
            }

            #[test]
            fn an_error_may_come_early_or_last() {
                #[generator($($pinned,)? len = 2)]
                fn failing(items: usize) -> impl Iterator<Item = Result<usize, ()>> {
                    yield_from!((0..items).map(Ok));
                    raise!(());
                }
                assert!(failing(0).eq([Err(())]));
                assert_eq!(failing(2).collect::<Vec<_>>(), [Ok(0), Ok(1), Err(())]);
                assert!(panic_message(|| failing(3).count()).contains("at least 3"));
            }

            #[test]
            fn it_is_evaluated_at_the_call_and_sees_into_patterns() {
                #[generator($($pinned,)? len = { note("len"); words.len() * times })]
                fn repeated((words, mut times): (Vec<String>, usize)) -> impl Iterator<Item = String> {
                    while times > 0 {
                        times -= 1;
                        yield_from!(words.clone());
                    }
                }
                let g = repeated((vec!["a".into(), "b".into()], 3));
                assert_eq!((notes(), g.size_hint()), ("len".into(), (6, Some(6))));
                assert_eq!(g.count(), 6);
            }

            #[test]
            fn a_close_ends_it_early() {
                #[generator($($pinned,)? len = 5)]
                fn boxed() -> BoxGenerator<'static, u8> {
                    yield_from!(0..5);
                }
                let mut g = boxed();
                assert_eq!((g.next(), g.size_hint()), (Some(0), (4, Some(4))));
                assert_eq!((g.close(), g.size_hint(), g.status()), (Ok(None), (0, Some(0)), Status::Finished));
            }

            #[test]
            fn without_it_only_the_end_is_known() {
                #[generator($($pinned)?)]
                fn one() -> impl Iterator<Item = Result<u8, ()>> {
                    yield_!(Ok(1));
                    raise!(());
                }
                #[generator($($pinned)?)]
                fn nested(depth: u8) -> impl Iterator<Item = Result<u8, ()>> {
                    if depth > 0 {
                        yield_from!(nested(depth - 1));
                    }
                    raise!(());
                }
                for g in [&mut one() as &mut dyn Iterator<Item = _>, &mut nested(1)] {
                    assert_eq!((g.next().is_some(), g.size_hint()), (true, (0, None)));
                    assert_eq!((g.next(), g.size_hint()), (Some(Err(())), (0, Some(0))));
                }
            }
        }
    };
}

suite!(plain);
suite!(pinned, pinned);

#[tokio::test]
async fn a_stream_counts_too() {
    use futures_util::StreamExt;
    use gen_runtime::{Stream, generator};

    #[generator(len = 2)]
    async fn ticks(items: u8) -> impl Stream<Item = u8> + Unpin {
        for item in 0..items {
            tokio::task::yield_now().await;
            yield_!(item);
        }
    }
    let mut two = ticks(2);
    assert_eq!((two.next().await, two.size_hint()), (Some(0), (1, Some(1))));
    assert_eq!(two.count().await, 1);
    assert!(tokio::spawn(ticks(1).count()).await.unwrap_err().is_panic());
}
