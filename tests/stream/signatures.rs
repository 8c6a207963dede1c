//! The return types, and the inline form.

use std::fmt::Display;
use std::fs;
use std::pin::Pin;
use std::process::Command;
use std::rc::Rc;

use futures_util::stream::{BoxStream, FusedStream};
use gen_runtime::gen_block;

use crate::prelude::*;

#[tokio::test]
async fn a_stream_is_lazy_and_fused() {
    #[generator]
    async fn once() -> impl FusedStream<Item = u32> {
        note("started");
        yield_!(1);
    }

    let mut stream = pin!(once());
    assert_eq!((stream.is_terminated(), &*notes()), (false, ""));
    assert_eq!([stream.next().await, stream.next().await, stream.next().await], [Some(1), None, None]);
    assert_eq!((stream.is_terminated(), stream.size_hint()), (true, (0, Some(0))));
}

#[tokio::test]
async fn any_box_around_a_stream_will_do() {
    type Parsed<'a> = BoxStream<'a, Result<u8, std::num::ParseIntError>>;

    #[generator]
    async fn aliased(text: &str) -> Parsed<'_> {
        for word in text.split(' ') {
            yield_!(Ok(word.parse()?));
        }
    }

    #[generator]
    async fn spelled_out<T: Display + 'static>(item: T) -> Pin<Box<dyn Stream<Item = Box<dyn Display>>>> {
        yield_!(Box::new(item));
    }

    #[generator]
    async fn unpin() -> impl Stream<Item = u8> + Unpin {
        yield_from!([1, 2]);
    }

    #[generator]
    async fn dynamic() -> Box<dyn AsyncGenerator<Yield = u8> + Send> {
        yield_!(3);
    }

    assert!(matches!(items(aliased("1 x 2")).await[..], [Ok(1), Err(_)]));
    assert_eq!(spelled_out('a').next().await.unwrap().to_string(), "a");
    assert_eq!((unpin().next().await, dynamic().resume().await), (Some(1), Yielded(3)));
}

#[tokio::test]
async fn it_is_send_when_its_locals_are_whatever_it_yields() {
    #[generator]
    async fn shared(start: u32) -> impl Stream<Item = Rc<u32>> + Send {
        finally!({
            note("cleanup");
        });
        let n = *ready(Box::new(start)).await;
        yield_!(Rc::new(n));
        yield_!(Rc::new(ready(2).await));
    }

    #[generator]
    async fn full() -> impl AsyncGenerator<Yield = u32, Input = u32> {
        yield_!(1);
    }

    assert_eq!(items(shared(1)).await, [Rc::new(1), Rc::new(2)]);
    let calls = async {
        let mut g = full();
        (g.resume().await, g.send(1).await, g.close().await)
    };
    assert_eq!(tokio::spawn(calls).await.unwrap(), (Yielded(1), Ok(Returned(())), Ok(None)));
}

#[tokio::test]
async fn it_may_be_a_traits_method() {
    trait Source {
        fn rows(&mut self) -> impl Stream<Item = u32>;
    }

    impl Source for Vec<u32> {
        #[generator]
        async fn rows(&mut self) -> impl Stream<Item = u32> {
            while let Some(row) = self.pop() {
                yield_!(row);
            }
        }
    }

    assert_eq!(items(vec![1, 2].rows()).await, [2, 1]);
}

#[tokio::test]
async fn a_block_takes_its_variables_and_may_end_in_an_error() {
    let words = vec!["1", "two"];
    let parsed = gen_block!(async {
        for word in &words {
            yield_now().await;
            yield Ok::<u8, std::num::ParseIntError>(word.parse()?);
        }
    });
    let kinds = gen_block!(async move {
        yield_from!(parsed.map(|item| item.is_ok()));
    });
    assert_eq!(items(kinds).await, [true, false]);
}

#[tokio::test]
async fn it_prints_where_it_stands() {
    #[generator]
    async fn brief() -> impl AsyncGenerator {
        yield_!();
    }

    let mut g = brief();
    assert_eq!((g.next().await, &*format!("{g:?}")), (Some(()), "brief@S1"));
    assert_eq!((g.next().await, &*format!("{g:?}")), (None, "brief@Done"));
}

#[test]
fn without_the_feature_one_error_names_it() {
    let project = tempfile::tempdir().unwrap();
    let runtime = concat!(env!("CARGO_MANIFEST_DIR"), "/gen-runtime");
    let manifest = format!(
        "[package]\nname = 'user'\nedition = '2024'\n[lib]\npath = 'lib.rs'\n\
         [dependencies]\nfutures-core = '0.3'\ngen-runtime.path = '{runtime}'"
    );
    let source = "#[gen_runtime::generator] pub async fn one() -> impl futures_core::Stream<Item = u8> { yield_!(1); }";
    fs::write(project.path().join("Cargo.toml"), manifest).unwrap();
    fs::write(project.path().join("lib.rs"), source).unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["check", "--offline", "--message-format=short", "--target-dir", env!("CARGO_TARGET_TMPDIR")]);
    let printed = String::from_utf8(cargo.current_dir(&project).output().unwrap().stderr).unwrap();
    assert!(
        printed.contains(r#"add `features = ["stream"]`"#) && printed.contains("due to 1 previous error"),
        "{printed}"
    );
}
