//! A machine as a graph of blocks of text. The state table and the explanation are both read from it.
//!
//! Only what holds a yield or a cleanup is taken apart. Any other statement is whole, and may jump out of its block.

use proc_macro2::Span;

use super::marks::Way;

pub type BlockId = usize;

/// A statement, before it is broken into lines.
pub type Text = Vec<Piece>;

#[derive(Debug, Clone, PartialEq)]
pub enum Piece {
    Words(String),
    /// Statements or arms, in braces.
    Braces(Vec<Text>),
    /// A jump out of the midst of a statement.
    Jump(BlockId),
}

#[derive(Debug, Clone, Default)]
pub struct Outline {
    pub blocks: Vec<Block>,
    /// The block from which each state goes on, by its number.
    pub resumes: Vec<BlockId>,
}

#[derive(Debug, Clone, Default)]
pub struct Block {
    /// What to call it if it needs a label.
    pub name: String,
    /// Its place among the blocks, in source order.
    pub position: usize,
    /// For the head of a loop, the position of that loop's last block.
    pub loop_end: usize,
    /// Its code as the table shows it.
    pub shown: Vec<Shown>,
    /// Its code as the explanation shows it. This is empty if no explanation was asked for.
    pub code: Vec<Text>,
    /// The temporaries that it sets, and those that it reads before it sets them.
    pub sets: Vec<String>,
    pub reads: Vec<String>,
    /// The blocks to which its code may jump before its end.
    pub exits: Vec<BlockId>,
    /// The exit that the body itself starts here, as opposed to one that it passes on.
    pub starts: Option<Way>,
    /// Whether it does nothing but take one of another block's `exits`.
    pub is_exit: bool,
    pub end: End,
}

/// A statement, or the head of a branch or a loop, as it was written.
#[derive(Debug, Clone)]
pub struct Shown {
    pub text: String,
    pub depth: usize,
    pub extent: (Span, Span),
    /// For a part of a cleanup, what its copies have in common.
    pub original: Option<(usize, usize)>,
}

#[derive(Debug, Clone, Default)]
pub enum End {
    /// Control does not get here.
    #[default]
    Diverge,
    Goto(BlockId),
    Branch(Branch),
    Yield {
        state: u32,
        value: Text,
    },
    Finish(Way, Text),
}

#[derive(Debug, Clone)]
pub struct Branch {
    pub kind: BranchKind,
    /// All that comes before its first brace.
    pub head: Text,
    pub arms: Vec<Arm>,
    /// The code that follows it in the source.
    pub join: BlockId,
}

/// But for `Match`, each has two arms, and the first is the one in its braces.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BranchKind {
    If,
    LoopHead,
    LetElse,
    Match,
}

#[derive(Debug, Clone)]
pub struct Arm {
    pub pattern: Text,
    pub to: BlockId,
    /// The state at which a throw or a close takes this arm, if nothing else does.
    pub signalled_at: Option<u32>,
}

impl Arm {
    pub fn to(block: BlockId) -> Self {
        Self { pattern: Text::new(), to: block, signalled_at: None }
    }
}

impl Block {
    /// The blocks that may run next, those that come first in the source first. `is_taken` chooses among arms.
    pub fn successors(&self, is_taken: impl Fn(&Arm) -> bool) -> Vec<BlockId> {
        let mut successors = match &self.end {
            End::Goto(next) => vec![*next],
            End::Branch(branch) => branch.arms.iter().filter(|arm| is_taken(arm)).map(|arm| arm.to).collect(),
            End::Diverge | End::Yield { .. } | End::Finish(..) => Vec::new(),
        };
        successors.extend(&self.exits);
        successors
    }
}
