//! Each pass keeps its promises for the random bodies.

use gen_compiler::Edition;
use gen_compiler::stages::{Pass, Stages};
use quote::{ToTokens, quote};

use crate::body::{Form, Function};
use crate::coverage::with_groups;
use crate::seeded::{self, Failure};

#[test]
fn each_pass_keeps_its_contract() {
    let functions = seeded::seeds(120).map(|seed| Function::random(seed, seed % 8 < 2));
    let (mut failures, mut planned) = (Vec::new(), 0);
    for function in functions.filter(|function| function.setting.form != Form::Block) {
        let mut item: syn::ItemFn = syn::parse2(with_groups(function.generator().parse().unwrap())).unwrap();
        item.attrs.clear();
        let options = if function.setting.pinned { quote!(pinned) } else { quote!() };
        let edition = if function.setting.edition == 2021 { Edition::E2021 } else { Edition::E2024 };
        let mut stages = Stages::recording();
        // Before a refusal, a pass may leave what the next one is to refuse.
        if gen_compiler::compile_in_stages(options, item.to_token_stream(), edition, &|_| true, &mut stages).is_err() {
            continue;
        }
        for mut stage in stages.into_vec() {
            planned += usize::from(stage.pass == Pass::Plan);
            stage.faults.extend(syn::parse2::<syn::Block>(stage.body).err().map(|error| error.to_string()));
            let problems = stage.faults.iter().map(|fault| format!("after {}: {fault}", stage.pass.name()));
            failures.extend(problems.map(|problem| Failure {
                seed: function.seed,
                source: function.generator(),
                problem,
            }));
        }
    }
    seeded::assert_none(failures);
    assert!(planned > 0, "no body reached the last pass");
}
