//! Writes a program in Python.

use crate::program::{Expression, Program, Signature, Statement};

pub fn source(program: &Program) -> String {
    format!("{}drive(lambda: f{}(2), {:?})\n", functions(program), program.functions.len() - 1, program.scripts)
}

pub fn functions(program: &Program) -> String {
    let functions = program.functions.iter().enumerate().map(|(index, function)| {
        let printer = Printer { program, index };
        let (body, keyword) =
            (printer.block(&function.body, &printer.finish("x")), if program.is_async { "async " } else { "" });
        // The last yield is never reached. It makes a generator of a function that has no other.
        suite(&format!("{keyword}def f{index}(depth)"), &format!("x = depth\n{body}yield\n"))
    });
    functions.collect()
}

fn suite(head: &str, body: &str) -> String {
    let body = if body.is_empty() { "pass" } else { body };
    body.lines().fold(format!("{head}:\n"), |text, line| text + "    " + line + "\n")
}

struct Printer<'a> {
    program: &'a Program,
    index: usize,
}

impl Printer<'_> {
    fn finish(&self, value: &str) -> String {
        if self.program.is_async { format!("raise Return({value})\n") } else { format!("return {value}\n") }
    }

    /// A guard or a cleanup covers the rest of its block, down to `tail`.
    fn block(&self, block: &[Statement], tail: &str) -> String {
        let Some((first, rest)) = block.split_first() else { return tail.into() };
        let rest = self.block(rest, tail);
        let nested = |head: &str, block| suite(head, &self.block(block, ""));
        let first = match first {
            Statement::Guard(number) => return suite(&format!("with Guard({number})"), &rest),
            Statement::Finally(body) => {
                return suite("try", &rest) + &suite("finally", &nested("if cleans_up()", body));
            }
            Statement::Assign(value) => format!("x = {}\n", expression(value)),
            Statement::If(value, then, otherwise) => {
                nested(&format!("if {} % 2 == 0", expression(value)), then) + &nested("else", otherwise)
            }
            Statement::For(body) => nested("for _ in range(2)", body),
            Statement::While(body) => nested("while more()", body),
            Statement::Break => "break\n".into(),
            Statement::Continue => "continue\n".into(),
            Statement::Return(value) => self.finish(&expression(value)),
            Statement::Raise(_, code) => format!("raise Own({})\n", expression(code)),
            Statement::Check(_, code) => format!("x = check({})\n", expression(code)),
            Statement::RaiseExit => "raise GeneratorExit\n".into(),
            Statement::Try { names, body, handler, otherwise } => {
                let head = if names.is_some() { "except Own as error" } else { "except Error as error" };
                let handler = format!("x = note(error.code)\n{}", self.block(handler, ""));
                nested("try", body) + &suite(head, &handler) + &nested("else", otherwise)
            }
            Statement::CatchExit { body, handler } => nested("try", body) + &nested("except GeneratorExit", handler),
            Statement::Delegate(index) => self.delegation(*index, "depth // 2"),
            Statement::Recurse => suite("if depth > 0", &self.delegation(self.index, "depth - 1")),
            Statement::YieldRange => suite("for item in range(2)", "yield offer(item)"),
        };
        first + &rest
    }

    /// In a plain generator it is a real `yield from`, which starts again whenever the delegate yields while it is being closed.
    fn delegation(&self, index: usize, depth: &str) -> String {
        let Signature { has_input, error } = self.program.functions[index].signature;
        let parent = self.program.functions[self.index].signature;
        let sends = u8::from(has_input && parent.has_input);
        let same_error = u8::from(error.is_some() && error == parent.error);
        let arguments = format!("f{index}({depth}), sends={sends}, same_error={same_error}");
        if self.program.is_async {
            let suspend = suite("try", "sent = await Pause() if link.item is WAITING else (yield link.item)")
                + &suite("except BaseException as interrupt", "link.advance(None, interrupt)")
                + &suite("else", "link.advance(sent, None)");
            let passing = suite("while link.result is None", &suspend);
            return format!("link = AsyncLink({arguments})\nlink.advance(None, None)\n{passing}x = link.result\n");
        }
        let attempt = suite("try", "x = yield from link\nbreak") + &suite("except Ignored", "");
        format!("link = Link({arguments})\n") + &suite("while True", &attempt)
    }
}

fn expression(value: &Expression) -> String {
    match value {
        Expression::Number(number) => number.to_string(),
        Expression::Local => "x".into(),
        Expression::Note(value) => format!("note({})", expression(value)),
        Expression::Sum(left, right) => format!("({} + {}) % 97", expression(left), expression(right)),
        Expression::Await(value) => format!("(await wait({}))", expression(value)),
        Expression::Yield(value) => format!("((yield offer({})) or 0)", expression(value)),
    }
}
