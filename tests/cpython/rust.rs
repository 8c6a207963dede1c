//! Writes a program in Rust.

use crate::program::{Expression, Program, Signature, Statement};

pub fn source(program: &Program, pinned: bool) -> String {
    let (functions, last, scripts) =
        (functions(program, pinned).concat(), program.functions.len() - 1, &program.scripts);
    let drive = if program.is_async { "drive_async" } else { "drive" };
    format!("{functions}pub fn run() {{ {drive}(|| f{last}(2), &{scripts:?}); }}")
}

pub fn functions(program: &Program, pinned: bool) -> Vec<String> {
    let options = if pinned { "(pinned)" } else { "" };
    let (keyword, interface) = if program.is_async { ("async ", "AsyncGenerator") } else { ("", "Generator") };
    let functions = program.functions.iter().enumerate().map(|(index, function)| {
        let Signature { has_input, error } = function.signature;
        let input = if has_input { ", Input = u32" } else { "" };
        let error = error.map(|error| format!(", Error = {error:?}")).unwrap_or_default();
        let body = Printer { index, has_input }.block(&function.body);
        format!(
            "#[gen_runtime::generator{options}]
{keyword}fn f{index}(depth: u32) -> impl {interface}<Yield = u32{input}, Return = u32{error}> {{
let mut x = depth;\n{body}x\n}}\n"
        )
    });
    functions.collect()
}

struct Printer {
    index: usize,
    has_input: bool,
}

impl Printer {
    fn block(&self, block: &[Statement]) -> String {
        block.iter().map(|statement| self.statement(statement) + "\n").collect()
    }

    fn statement(&self, statement: &Statement) -> String {
        match statement {
            Statement::Assign(value) => format!("x = {};", self.expression(value)),
            Statement::Guard(number) => format!("let _guard = Guard({number});"),
            Statement::If(value, then, otherwise) => {
                let (value, then, otherwise) = (self.expression(value), self.block(then), self.block(otherwise));
                format!("if {value} % 2 == 0 {{\n{then}}} else {{\n{otherwise}}}")
            }
            Statement::For(body) => format!("for _ in 0..2 {{\n{}}}", self.block(body)),
            Statement::While(body) => format!("while more() {{\n{}}}", self.block(body)),
            Statement::Break => "break;".into(),
            Statement::Continue => "continue;".into(),
            Statement::Return(value) => format!("return {};", self.expression(value)),
            Statement::Raise(error, code) => format!("raise!({error:?}({}));", self.expression(code)),
            Statement::Check(error, code) => format!("x = check({}).map_err({error:?})?;", self.expression(code)),
            Statement::RaiseExit => "raise!(GeneratorExit);".into(),
            Statement::Try { names, body, handler, otherwise } => {
                let names = names.map(|error| format!("{error:?}, ")).unwrap_or_default();
                let (body, handler, otherwise) = (self.block(body), self.block(handler), self.block(otherwise));
                format!(
                    "match try_!({names}{{\n{body}}}) {{
Ok(()) => {{\n{otherwise}}}\nErr(error) => {{\nx = note(error.0);\n{handler}}}\n}}"
                )
            }
            Statement::CatchExit { body, handler } => {
                format!("if let Err(_) = catch_exit!({{\n{}}}) {{\n{}}}", self.block(body), self.block(handler))
            }
            Statement::Finally(body) => format!("finally!({{\n{}}});", self.block(body)),
            Statement::Delegate(index) => format!("x = yield_from!(f{index}(depth / 2));"),
            Statement::Recurse => format!("if depth > 0 {{ x = yield_from!(f{}(depth - 1)); }}", self.index),
            Statement::YieldRange => "yield_from!(0..2);".into(),
        }
    }

    fn expression(&self, expression: &Expression) -> String {
        match expression {
            Expression::Number(number) => number.to_string(),
            Expression::Local => "x".into(),
            Expression::Note(value) => format!("note({})", self.expression(value)),
            Expression::Sum(left, right) => format!("({} + {}) % 97", self.expression(left), self.expression(right)),
            Expression::Await(value) => format!("wait({}).await", self.expression(value)),
            Expression::Yield(value) if self.has_input => format!("yield_!({}).unwrap_or(0)", self.expression(value)),
            Expression::Yield(value) => format!("zero(yield_!({}))", self.expression(value)),
        }
    }
}
