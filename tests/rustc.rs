//! What generated code relies on rustc for, though rustc does not document it. If one of these fails, or fails to
//! compile, `docs/architecture.md` says what depends on it.

use std::any::type_name_of_val;
use std::cell::RefCell;
use std::convert::Infallible;
use std::hint::black_box;

#[test]
#[allow(unreachable_code, unused_variables, clippy::empty_loop)]
fn the_borrow_checker_skips_what_cannot_run() {
    fn cut<T>() -> T {
        unreachable!()
    }
    let text = String::from("moved");
    let moved = text;
    if black_box(false) {
        cut::<Infallible>();
        drop(text);
    }
    if false {
        loop {}
        drop(text);
    }
    assert_eq!(moved, "moved");
}

#[test]
#[allow(clippy::needless_borrow)]
fn a_method_whose_bounds_fail_is_passed_over() {
    struct Subject<T>(T);
    trait IfCopy {
        fn is_copy(&self) -> bool {
            true
        }
    }
    trait Otherwise {
        fn is_copy(&self) -> bool {
            false
        }
    }
    impl<T: Copy> IfCopy for &Subject<T> {}
    impl<T> Otherwise for Subject<T> {}

    assert!((&&Subject(1_u8)).is_copy());
    assert!(!(&&Subject(String::new())).is_copy());
}

#[test]
#[allow(clippy::match_single_binding)]
fn the_values_of_a_labeled_block_are_coerced_to_one_type() {
    let owned = String::new();
    let text = match () {
        () => 'value: {
            if black_box(true) {
                break 'value &owned;
            }
            break 'value "borrowed";
        }
    };
    assert_eq!(type_name_of_val(&text), "&str");
}

#[test]
fn a_closure_is_named_after_its_function() {
    fn function() -> impl Fn() -> &'static str {
        || type_name_of_val(&|| ())
    }
    assert_eq!(function()().strip_suffix("::{{closure}}::{{closure}}"), Some(type_name_of_val(&function)));
}

#[test]
fn debug_information_stops_at_a_struct_that_seems_to_expand() {
    let is_described = |inner_tag: &str| {
        let source = format!(
            "pub struct Layer<Tag, T>(pub T, pub Tag);
            pub struct Between<Tag>(pub Layer<{inner_tag}, Innermost>, pub Tag);
            pub struct Innermost(pub u8);
            #[unsafe(no_mangle)] pub fn takes(_: &Layer<(), Between<()>>) {{}}"
        );
        let file = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("expanding.rs");
        std::fs::write(&file, source).unwrap();
        let arguments = ["-g", "--crate-type=lib", "--emit=llvm-ir=-"];
        let output = std::process::Command::new("rustc").args(arguments).arg(file).output().unwrap();
        assert!(output.status.success());
        String::from_utf8(output.stdout).unwrap().contains(r#"name: "Innermost""#)
    };
    assert!(is_described("u8"));
    assert!(!is_described("((),)"));
}

#[test]
fn the_bindings_after_the_rest_of_an_array_are_declared_last_first() {
    struct Logged<'a>(u8, &'a RefCell<Vec<u8>>);
    impl Drop for Logged<'_> {
        fn drop(&mut self) {
            self.1.borrow_mut().push(self.0);
        }
    }
    let dropped = RefCell::default();
    {
        let [_first, .., _second, _third] = [1, 2, 3].map(|number| Logged(number, &dropped));
    }
    assert_eq!(dropped.take(), [2, 3, 1]);
}
