//! Random programs, in a form that both languages can be written from.

use fastrand::Rng;

/// A few generator functions, of which the last is driven. Each may delegate to itself and to the earlier ones.
pub struct Program {
    pub seed: u64,
    pub is_async: bool,
    pub functions: Vec<Function>,
    /// A letter for each call: `r`esume, `s`end, `t`hrow, `c`lose, or run to the `e`nd. Then it is dropped.
    /// In an async program a capital is a call that is polled only once.
    pub scripts: Vec<String>,
}

#[derive(Clone, Copy)]
pub struct Signature {
    pub has_input: bool,
    pub error: Option<ErrorType>,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum ErrorType {
    Fault,
    Glitch,
}

/// It has a parameter `depth` and a local `x`, and returns `x` at its end.
pub struct Function {
    pub signature: Signature,
    pub body: Block,
}

pub type Block = Vec<Statement>;

pub enum Statement {
    Assign(Expression),
    /// A value that logs its drop, at the end of the block.
    Guard(u32),
    If(Expression, Block, Block),
    For(Block),
    While(Block),
    Break,
    Continue,
    Return(Expression),
    Raise(ErrorType, Expression),
    /// Raises if the value is a multiple of three, by `?`.
    Check(ErrorType, Expression),
    RaiseExit,
    /// A handler that names its error type catches only the block's own errors.
    Try {
        names: Option<ErrorType>,
        body: Block,
        handler: Block,
        otherwise: Block,
    },
    CatchExit {
        body: Block,
        handler: Block,
    },
    /// Runs at the end of the block.
    Finally(Block),
    Delegate(usize),
    Recurse,
    YieldRange,
}

pub enum Expression {
    Number(u32),
    Local,
    Note(Box<Expression>),
    Sum(Box<Expression>, Box<Expression>),
    /// Gives what was sent, or zero.
    Yield(Box<Expression>),
    /// Gives its operand, at once or after one wait.
    Await(Box<Expression>),
}

impl Program {
    pub fn random(seed: u64) -> Self {
        Self::of_kind(seed, false)
    }

    pub fn of_kind(seed: u64, is_async: bool) -> Self {
        let mut maker = Maker { rng: Rng::with_seed(seed), is_async, functions: Vec::new(), fuel: 0, numbers: 0 };
        let count = maker.rng.usize(1..4);
        for index in 1..=count {
            let function = maker.function(index == count);
            maker.functions.push(function);
        }
        let scripts = (0..40).map(|_| maker.script()).collect();
        Self { seed, is_async, functions: maker.functions, scripts }
    }
}

/// What a statement may do where it stands.
#[derive(Clone, Copy)]
struct Position {
    signature: Signature,
    in_loop: bool,
    /// The type that the nearest handler names, if it names one.
    named_error: Option<ErrorType>,
}

struct Maker {
    rng: Rng,
    is_async: bool,
    functions: Vec<Function>,
    /// How many more statements of this function may hold others.
    fuel: u32,
    numbers: u32,
}

impl Maker {
    fn script(&mut self) -> String {
        let warm_up = "r".repeat(self.rng.usize(..4));
        let letters = if self.is_async { "rrRRRRssSStTcCC" } else { "rrrrssssttttcccelfp" };
        let calls = (0..self.rng.usize(..8)).map(|_| self.rng.choice(letters.as_bytes()).unwrap());
        warm_up + &calls.map(|&call| char::from(call)).collect::<String>()
    }

    fn function(&mut self, is_driven: bool) -> Function {
        use ErrorType::{Fault, Glitch};
        let error = if is_driven {
            Some(Fault)
        } else {
            self.rng.choice([Some(Fault), Some(Fault), Some(Glitch), None]).unwrap()
        };
        let signature = Signature { has_input: is_driven || self.rng.u32(..4) > 0, error };
        self.fuel = self.rng.u32(1..7);
        let position = Position { signature, in_loop: false, named_error: None };
        Function { signature, body: (0..self.rng.u32(2..5)).map(|_| self.statement(position)).collect() }
    }

    fn block(&mut self, position: Position) -> Block {
        let mut block: Block = (0..self.rng.u32(1..3)).map(|_| self.statement(position)).collect();
        if self.rng.u32(..4) == 0 {
            block.push(self.jump(position));
        }
        block
    }

    fn statement(&mut self, position: Position) -> Statement {
        if self.fuel > 0 && self.rng.bool() {
            self.fuel -= 1;
            return self.compound(position);
        }
        match (self.rng.u32(..12), position.named_error.or(position.signature.error)) {
            (0, _) => Statement::Guard(self.number()),
            (1, Some(error)) => Statement::Check(error, self.expression()),
            (2, _) if self.rng.bool() => Statement::YieldRange,
            (3, _) if can_delegate(position, position.signature) => Statement::Recurse,
            (4..8, _) if !self.functions.is_empty() => {
                let index = self.rng.usize(..self.functions.len());
                let fits = can_delegate(position, self.functions[index].signature);
                if fits { Statement::Delegate(index) } else { self.statement(position) }
            }
            (4..6 | 8, _) => Statement::Assign(Expression::Note(Box::new(self.expression()))),
            _ => Statement::Assign(Expression::Yield(Box::new(self.expression()))),
        }
    }

    fn compound(&mut self, position: Position) -> Statement {
        let in_loop = Position { in_loop: true, ..position };
        match self.rng.u32(..10) {
            0 => Statement::If(self.expression(), self.block(position), self.block(position)),
            1 => Statement::For(self.block(in_loop)),
            2 => Statement::While(self.block(in_loop)),
            3..6 => {
                let is_named = position.signature.error.is_none() || self.rng.u32(..4) == 0;
                let names = is_named.then(|| self.rng.choice([ErrorType::Fault, ErrorType::Glitch]).unwrap());
                let body = self.block(Position { named_error: names, ..position });
                let otherwise = if self.rng.bool() { self.block(position) } else { Block::new() };
                Statement::Try { names, body, handler: self.block(position), otherwise }
            }
            6 => Statement::CatchExit { body: self.block(position), handler: self.block(position) },
            _ => Statement::Finally(self.block(position)),
        }
    }

    fn jump(&mut self, position: Position) -> Statement {
        match (self.rng.u32(..8), position.named_error.or(position.signature.error)) {
            (0 | 1, _) if position.in_loop => Statement::Break,
            (2 | 3, _) if position.in_loop => Statement::Continue,
            (0 | 4 | 5, Some(error)) => Statement::Raise(error, self.expression()),
            (6, _) => Statement::RaiseExit,
            _ => Statement::Return(self.expression()),
        }
    }

    fn expression(&mut self) -> Expression {
        if self.is_async && self.rng.u32(..4) == 0 {
            return Expression::Await(Box::new(self.expression()));
        }
        match self.rng.u32(..10) {
            0 => Expression::Yield(Box::new(self.expression())),
            1 => Expression::Note(Box::new(self.expression())),
            2 | 3 => Expression::Sum(Box::new(self.expression()), Box::new(self.expression())),
            4..7 => Expression::Local,
            _ => Expression::Number(self.number()),
        }
    }

    fn number(&mut self) -> u32 {
        self.numbers += 1;
        self.numbers
    }
}

/// A delegate's error needs somewhere to go. Under a handler that names its type, the rules do not say whether an error
/// that was thrown through a delegate is still a thrown one, so only delegates with no error go there.
fn can_delegate(position: Position, delegate: Signature) -> bool {
    delegate.error.is_none() || position.signature.error.is_some() && position.named_error.is_none()
}
