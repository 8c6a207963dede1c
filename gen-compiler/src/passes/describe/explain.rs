//! Writes the outline as a person would write the machine: the enum, and one `match` with an arm for each state.
//!
//! A block that one place leads to is written there. One that several lead to is written once, under a label, unless it
//! is very short. So each statement of the body appears once, or once for each copy that desugaring made of it.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::layout::{self, words};
use super::table;
use crate::description::{Description, Paragraph, State};
use crate::ir::marks::Way;
use crate::ir::outline::{Block, BlockId, Branch, BranchKind, End, Outline, Piece, Text};

/// The longest `enum` that is written on one line.
const MAX_ENUM_CHARS: usize = 100;
/// The longest code that is repeated wherever it is reached.
const MAX_COPIED_CHARS: usize = 32;

/// The statements of an arm, or those under a label.
type Body = Vec<Text>;

/// The explanation of a compiled generator.
pub fn explain(description: &Description) -> Vec<Paragraph> {
    let Some(outline) = &description.outline else { return Vec::new() };
    let is_reached = |&state: &u32| {
        let leads_here = |row: &State| row.next.iter().any(|next| next.state() == Some(state));
        state == 0 || description.states.iter().any(leads_here)
    };
    let states: Vec<u32> = (0..description.states.len() as u32).filter(is_reached).collect();
    let variants = variants(description, outline);
    let mut writer = Writer::new(outline, &variants);
    let (arms, shared) = writer.settle(&states);

    let paragraph = |statement: &Text, depth: usize, states: Vec<u32>| {
        let mut text = String::new();
        layout::write(statement, depth, &mut text);
        Paragraph { text, arm_of: None, states }
    };
    let plain = |text: String| Paragraph { text, arm_of: None, states: Vec::new() };
    let mut paragraphs = vec![plain(enumeration(description, &states, &variants)), plain("\nmatch state {\n".into())];
    for (&state, body) in states.iter().zip(arms) {
        let arm = paragraph(&arm(words(&variants[state as usize]), body), 1, vec![state]);
        paragraphs.push(Paragraph { arm_of: Some(state), ..arm });
    }
    paragraphs.push(plain("}\n".into()));
    let reached: Vec<HashSet<BlockId>> =
        states.iter().map(|&state| table::reach(outline, state, true).into_iter().collect()).collect();
    for (block, mut body) in shared {
        let body = if body.len() == 1 { body.remove(0) } else { vec![Piece::Braces(body)] };
        let running = states.iter().zip(&reached).filter(|(_, reached)| reached.contains(&block));
        let labeled = [words(format!("{}: ", writer.labels[&block])), body].concat();
        paragraphs.push(paragraph(&labeled, 0, running.map(|(&state, _)| state).collect()));
    }
    paragraphs
}

fn enumeration(description: &Description, states: &[u32], variants: &[String]) -> String {
    let capitalised =
        |word: &str| word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect::<String>();
    let name: String = description.name.split(['_', '<', '>']).map(capitalised).collect();
    let variant = |&state: &u32| {
        let kept = description.states[state as usize].stores.iter().flatten();
        let kept: Vec<&str> = kept.filter(|field| field.only_for_drop).map(|field| field.name.as_str()).collect();
        let comment =
            if kept.is_empty() { String::new() } else { format!(" // and for any drop: {}", kept.join(", ")) };
        format!("{},{comment}", variants[state as usize])
    };
    let variants: Vec<String> = states.iter().map(variant).collect();
    let mut text = format!("enum {name} {{ {} Done }}\n", variants.join(" "));
    if text.chars().count() > MAX_ENUM_CHARS || text.contains("//") {
        text = format!("enum {name} {{\n    {}\n    Done,\n}}\n", variants.join("\n    "));
    }
    let is_pinned = description.states[0].stores.is_none();
    if is_pinned {
        format!("// Pinned: the locals stay where they are from one state to the next.\n{text}")
    } else {
        text
    }
}

/// Each state with its fields: the locals that it stores to use again, and the temporaries that the code after it reads.
fn variants(description: &Description, outline: &Outline) -> Vec<String> {
    let temporaries = live_temporaries(outline);
    let variant = |(number, state): (usize, &State)| {
        let Some(stores) = &state.stores else { return format!("S{number}") };
        let locals =
            stores.iter().filter(|field| field.is_local && !field.only_for_drop).map(|field| field.name.as_str());
        let fields: Vec<&str> = locals.chain(temporaries[outline.resumes[number]].iter().copied()).collect();
        if fields.is_empty() { format!("S{number}") } else { format!("S{number} {{ {} }}", fields.join(", ")) }
    };
    description.states.iter().enumerate().map(variant).collect()
}

/// For each block, the temporaries that hold a value at its start which may be read later.
fn live_temporaries(outline: &Outline) -> Vec<BTreeSet<&str>> {
    let mut predecessors = vec![Vec::new(); outline.blocks.len()];
    let mut pending = Vec::new();
    for (id, block) in outline.blocks.iter().enumerate() {
        let resumed =
            if let End::Yield { state, .. } = block.end { Some(outline.resumes[state as usize]) } else { None };
        block.successors(|_| true).into_iter().chain(resumed).for_each(|next| predecessors[next].push(id));
        pending.extend(block.reads.iter().map(|name| (id, name)));
    }
    let mut live = vec![BTreeSet::new(); outline.blocks.len()];
    while let Some((block, name)) = pending.pop() {
        if live[block].insert(name.as_str()) {
            let carrying = predecessors[block].iter().filter(|&&earlier| !outline.blocks[earlier].sets.contains(name));
            pending.extend(carrying.map(|&earlier| (earlier, name)));
        }
    }
    live
}

/// `pattern => body`
fn arm(pattern: Text, body: Vec<Text>) -> Text {
    let line = match &body[..] {
        [only] if only.iter().all(|piece| matches!(piece, Piece::Words(_))) => Some(layout::flat(only)),
        _ => None,
    };
    let body = match line {
        Some(line) if !line.contains("; ") => words(format!("{},", line.trim_end_matches(';'))),
        Some(line) if line.len() <= 2 * MAX_COPIED_CHARS => words(format!("{{ {line} }}")),
        _ => vec![Piece::Braces(body)],
    };
    [pattern, words(" => "), body].concat()
}

struct Writer<'a> {
    outline: &'a Outline,
    variants: &'a [String],
    /// The blocks that are written under a label.
    shared: HashSet<BlockId>,
    /// The blocks that have been written in this attempt.
    written: HashSet<BlockId>,
    labels: HashMap<BlockId, String>,
    /// The blocks that have been given a label and are yet to be written.
    pending: Vec<BlockId>,
    /// The branches after which some arm goes on, by their joins.
    joined: HashSet<BlockId>,
}

impl<'a> Writer<'a> {
    fn new(outline: &'a Outline, variants: &'a [String]) -> Self {
        let (shared, written, labels, pending, joined) = Default::default();
        Self { outline, variants, shared, written, labels, pending, joined }
    }

    /// The arms and the labeled blocks. Moving a block under a label may make another shared, so this takes a few tries.
    fn settle(&mut self, states: &[u32]) -> (Vec<Body>, Vec<(BlockId, Body)>) {
        loop {
            let known = self.shared.len();
            (self.written, self.labels) = Default::default();
            let arms = states.iter().map(|&state| self.sequence(self.outline.resumes[state as usize], None)).collect();
            let mut shared = Vec::new();
            while let Some(block) = self.pending.pop() {
                if !self.written.insert(block) {
                    continue;
                }
                let mut body = Vec::new();
                let next = self.write(block, &mut body);
                body.extend(next.map(|next| self.sequence(next, None)).unwrap_or_default());
                shared.push((block, body));
            }
            if self.shared.len() == known {
                shared.sort_by_key(|&(block, _)| self.outline.blocks[block].position);
                return (arms, shared);
            }
        }
    }

    /// The first block from `block` on that does anything.
    fn skip_empty(&self, mut block: BlockId) -> BlockId {
        for _ in 0..self.outline.blocks.len() {
            match &self.outline.blocks[block] {
                Block { code, end: End::Goto(next), .. } if code.is_empty() => block = *next,
                _ => break,
            }
        }
        block
    }

    /// Whether a copy of it reads better than a jump to it.
    fn is_short(&self, id: BlockId) -> bool {
        let is_brief = |text: &Text, more: usize| matches!(&text[..], [Piece::Words(words)] if words.len() + more <= MAX_COPIED_CHARS);
        let is_step =
            |block: &Block| matches!((&block.code[..], &block.end), ([only], End::Goto(_)) if is_brief(only, 0));
        let block = &self.outline.blocks[id];
        match &block.end {
            _ if block.is_exit => true,
            // Steps may form a cycle, so only the last of several is copied.
            End::Goto(next) => {
                let next = &self.outline.blocks[self.skip_empty(*next)];
                is_step(block) && !is_step(next)
            }
            _ if !block.code.is_empty() => false,
            End::Yield { state, value } => block.loop_end > 0 && is_brief(value, self.variants[*state as usize].len()),
            End::Finish(_, value) => is_brief(value, 0),
            End::Diverge => true,
            End::Branch(_) => false,
        }
    }

    fn goto(&mut self, block: BlockId) -> Text {
        self.shared.insert(block);
        if !self.labels.contains_key(&block) {
            let name = &self.outline.blocks[block].name;
            let mut candidates =
                (1..).map(|number| if number == 1 { format!("'{name}") } else { format!("'{name}_{number}") });
            let label = candidates.find(|label| self.labels.values().all(|taken| taken != label));
            self.labels.insert(block, label.unwrap_or_default());
            self.pending.push(block);
        }
        words(format!("goto {};", self.labels[&block]))
    }

    /// The code from `start` on. It ends with no jump where it comes to `join`, which its caller writes next.
    fn sequence(&mut self, start: BlockId, join: Option<BlockId>) -> Vec<Text> {
        let (mut statements, mut next) = (Vec::new(), Some(start));
        while let Some(block) = next.map(|block| self.skip_empty(block)) {
            if Some(block) == join {
                self.joined.insert(block);
                break;
            }
            if !self.is_short(block) && (self.shared.contains(&block) || !self.written.insert(block)) {
                statements.push(self.goto(block));
                break;
            }
            next = self.write(block, &mut statements);
        }
        statements
    }

    /// Writes one block, and gives the one that comes next.
    fn write(&mut self, block: BlockId, out: &mut Vec<Text>) -> Option<BlockId> {
        let block = &self.outline.blocks[block];
        out.extend(self.statements(&block.code));
        let stop = |state: &str, step: &str| words(format!("state = {state}; return {step}("));
        match &block.end {
            End::Diverge => {}
            End::Goto(next) => return Some(*next),
            End::Branch(branch) => return self.branch(branch, out),
            End::Yield { state, value } => {
                out.push(words(format!("state = {};", self.variants[*state as usize])));
                out.push([words("return Yielded("), self.text(value), words(");")].concat());
            }
            End::Finish(Way::Close, _) => out.push(words("state = Done; return Closed;")),
            End::Finish(Way::Raise, error) => {
                out.push([stop("Done", "Raised"), self.text(error), words(");")].concat())
            }
            End::Finish(_, value) => out.push([stop("Done", "Returned"), self.text(value), words(");")].concat()),
        }
        None
    }

    fn branch(&mut self, branch: &Branch, out: &mut Vec<Text>) -> Option<BlockId> {
        let join = self.skip_empty(branch.join);
        // A branch around this one may have the same join.
        let was_joined = self.joined.remove(&join);
        let mut text = self.text(&branch.head);
        let mut bodies = Vec::new();
        for arm in &branch.arms {
            // A loop that is left only at its head shows its short way out there.
            let ends_loop =
                branch.kind == BranchKind::LoopHead && arm.to == branch.join && !self.joined.contains(&join);
            let is_shown_here = ends_loop && (self.shared.contains(&join) || self.is_short(join));
            bodies.push(self.sequence(arm.to, Some(join).filter(|_| !is_shown_here)));
        }
        let next = self.joined.remove(&join).then_some(join);
        self.joined.extend(was_joined.then_some(join));

        if branch.kind == BranchKind::Match {
            let arms = branch.arms.iter().zip(bodies).map(|(it, body)| arm(self.text(&it.pattern), body));
            text.extend([Piece::Words(" ".into()), Piece::Braces(arms.collect())]);
        } else if let [first, second] = &mut bodies[..] {
            text.extend([Piece::Words(" ".into()), Piece::Braces(std::mem::take(first))]);
            let is_if = |text: &Text| matches!(text.first(), Some(Piece::Words(words)) if words.starts_with("if "));
            match &mut second[..] {
                _ if branch.kind == BranchKind::LetElse => text.extend(words(";")),
                [] => {}
                [only] if is_if(only) => text.extend([words(" else "), std::mem::take(only)].concat()),
                [only] if branch.kind == BranchKind::LoopHead => {
                    text.extend(words(format!(" else {{ {} }}", layout::flat(only))));
                }
                _ => text.extend([Piece::Words(" else ".into()), Piece::Braces(std::mem::take(second))]),
            }
        }
        out.push(text);
        next
    }

    /// Statements, with their jumps written out.
    fn statements(&mut self, statements: &[Text]) -> Vec<Text> {
        let mut out = Vec::new();
        for statement in statements {
            match &statement[..] {
                [Piece::Jump(block)] => out.extend(self.exit(*block)),
                [Piece::Jump(block), Piece::Words(end)] if end == ";" => out.extend(self.exit(*block)),
                [Piece::Words(comment), Piece::Jump(block)] if comment.starts_with("//") => {
                    let exit: Vec<String> = self.exit(*block).iter().map(layout::flat).collect();
                    out.push(words(format!("{comment}{}", exit.join(" "))));
                }
                _ => out.push(self.text(statement)),
            }
        }
        out
    }

    fn text(&mut self, text: &Text) -> Text {
        let piece = |piece: &Piece| match piece {
            Piece::Words(_) => piece.clone(),
            Piece::Braces(inner) => Piece::Braces(self.statements(inner)),
            Piece::Jump(block) => match self.exit(*block) {
                exit if exit.len() == 1 => match layout::flat(&exit[0]) {
                    line if line.starts_with("goto") => Piece::Words(line.replace(';', "")),
                    line => Piece::Words(format!("{{ {line} }}")),
                },
                exit => Piece::Braces(exit),
            },
        };
        text.iter().map(piece).collect()
    }

    /// A jump out of the midst of a statement. What it leads to is not written there, unless that is short.
    fn exit(&mut self, block: BlockId) -> Vec<Text> {
        let mut statements = Vec::new();
        if let Some(next) = self.write(block, &mut statements).map(|next| self.skip_empty(next)) {
            let rest = if self.is_short(next) { self.sequence(next, None) } else { vec![self.goto(next)] };
            statements.extend(rest);
        }
        statements
    }
}
