//! Random bodies. Each piece of code is written twice: for the generator, and for the plain function.

use fastrand::Rng;

/// The same code in the two spellings.
#[derive(Clone, Default)]
struct Code {
    stream: String,
    plain: String,
}

/// Puts `parts` in place of `$0`, `$1` and so on, in a template for each spelling.
fn both(stream: &str, plain: &str, parts: &[Code]) -> Code {
    let fill = |template: &str, spelling: fn(&Code) -> &str| {
        parts
            .iter()
            .enumerate()
            .fold(template.to_owned(), |text, (at, part)| text.replace(&format!("${at}"), spelling(part)))
    };
    Code { stream: fill(stream, |code| &code.stream), plain: fill(plain, |code| &code.plain) }
}

fn same(template: &str, parts: &[Code]) -> Code {
    both(template, template, parts)
}

/// The source of a module whose `run` compares the two.
pub fn case(seed: u64) -> String {
    let mut maker = Maker { rng: Rng::with_seed(seed), fuel: 12, numbers: 0 };
    let Code { stream, plain } = maker.block(Position { in_loop: false, is_guarded: false }, 3..6);
    let arguments = "first: Guard, _: Guard, (last, _): (Guard, Guard)";
    let values = "Guard(901), Guard(902), (Guard(903), Guard(904))";
    format!(
        "#[gen_runtime::generator]
        async fn stream({arguments}) -> impl Stream<Item = Result<u32, u32>> {{ let mut x = 1_u32; {stream} }}
        async fn plain({arguments}) -> Result<(), u32> {{ let mut x = 1_u32; {plain} Ok(()) }}
        pub fn run() {{ compare(|| stream({values}), || plain({values})); }}"
    )
}

#[derive(Clone, Copy)]
struct Position {
    in_loop: bool,
    /// Whether a `finally!` is pending, so that no macro may hide an await.
    is_guarded: bool,
}

struct Maker {
    rng: Rng,
    /// How many more statements or expressions may hold statements.
    fuel: u32,
    numbers: u32,
}

impl Maker {
    fn number(&mut self) -> u32 {
        self.numbers += 1;
        self.numbers
    }

    fn has_fuel(&mut self) -> bool {
        self.fuel = self.fuel.saturating_sub(1);
        self.fuel > 0
    }

    fn block(&mut self, mut position: Position, length: std::ops::Range<u32>) -> Code {
        let mut block = Code::default();
        for _ in 0..self.rng.u32(length) {
            let statement = self.statement(&mut position);
            block = same("$0$1\n", &[block, statement]);
        }
        block
    }

    fn statement(&mut self, position: &mut Position) -> Code {
        let (n, at) = (self.number(), *position);
        let (value, in_loop) = (self.expression(at, 2), Position { in_loop: true, ..at });
        match self.rng.u32(..20) {
            0 => same(&format!("let _guard = Guard({n});"), &[]),
            1 => same(&format!("let owner = Guard({n}); let _borrower = Borrower(&owner);"), &[]),
            2 => same(&format!("let moved = Guard({n}); if $0 % 2 == 0 {{ drop(moved); }}"), &[value]),
            3 => same(&format!("let _extended = (&Guard({n}), $0);"), &[value]),
            4..7 => {
                position.is_guarded = true;
                both(&format!("finally!({{ drop(Guard({n})); }});"), &format!("let _cleanup = Guard({n});"), &[])
            }
            7 => both("yield_from!(child($0));", "plain_child($0).await;", &[value]),
            8 => both("yield_from!([Ok($0), Ok(7)]);", "for item in [$0, 7] { emit(item).await; }", &[value]),
            9 if at.in_loop => {
                same(["if $0 % 2 == 0 { break; }", "if $0 % 2 == 0 { continue; }"][n as usize % 2], &[value])
            }
            9 => both("if $0 % 4 == 0 { return; }", "if $0 % 4 == 0 { return Ok(()); }", &[value]),
            10 if self.has_fuel() => {
                same("if $0 % 2 == 0 { $1 } else { $2 }", &[value, self.block(at, 1..3), self.block(at, 0..3)])
            }
            11 if self.has_fuel() => {
                same(&format!("for _ in Guard({n}).twice($0) {{ $1 }}"), &[value, self.block(in_loop, 1..4)])
            }
            12 if self.has_fuel() => {
                same(&format!("match Guard({n}).plus($0) {{ _ => {{ $1 }} }};"), &[value, self.block(at, 1..3)])
            }
            13..16 => same("x = $0;", &[value]),
            _ => both("yield_!(Ok($0));", "{ let item = $0; emit(item).await; }", &[value]),
        }
    }

    fn expression(&mut self, at: Position, depth: u32) -> Code {
        let n = self.number();
        if depth == 0 {
            return same(&["x".to_owned(), format!("{n}_u32"), format!("wait({n}).await")][self.rng.usize(..3)], &[]);
        }
        let inner = self.expression(at, depth - 1);
        match self.rng.u32(..14) {
            0 | 1 => same("wait($0).await", &[inner]),
            2 => same(&format!("Guard({n}).plus($0)"), &[inner]),
            3 => same(&format!("consume(Guard({n}), $0)"), &[inner]),
            4 => same(&format!("Guard({n}).wait($0).await"), &[inner]),
            5 => same("(($0 + $1) % 97)", &[inner, self.expression(at, depth - 1)]),
            6 => same("check($0)?", &[inner]),
            7 => both("zero(yield_!(Ok($0)))", "zero({ let item = $0; let () = emit(item).await; })", &[inner]),
            8 => same(&format!("(async {{ let _inner = Guard({n}); wait(x).await }}.await + $0)"), &[inner]),
            9 if !at.is_guarded => same(&format!("(hidden_wait!({n}) + $0)"), &[inner]),
            10 if self.has_fuel() => {
                let statements = self.block(Position { in_loop: false, ..at }, 1..3);
                same("({ $0 x } + $1)", &[statements, inner])
            }
            _ => inner,
        }
    }
}
