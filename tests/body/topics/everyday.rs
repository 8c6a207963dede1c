//! Small programs, written with no thought for the macro.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet, VecDeque};
use std::io::{self, BufRead};

use super::prelude::*;

#[test]
fn settings_from_an_ini_file() {
    #[apply(generator!)]
    fn settings(reader: impl BufRead) -> impl Iterator<Item = io::Result<(String, String)>> {
        let mut section = String::new();
        for (index, line) in reader.lines().enumerate() {
            let line = line?;
            let line = line.trim();
            if line.is_empty() || line.starts_with(';') {
                continue;
            }
            if let Some(name) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
                section = name.to_owned();
                continue;
            }
            let (key, value) = line.split_once('=').ok_or_else(|| io::Error::other(format!("line {}", index + 1)))?;
            yield_!(Ok((format!("{section}.{}", key.trim()), value.trim().to_owned())));
        }
    }

    let read = settings(&b"; note\n[net]\nport = 80\n\noops\nlate = 1"[..]).map(|item| item.map_err(|e| e.to_string()));
    assert_eq!(read.collect::<Vec<_>>(), [Ok(("net.port".into(), "80".into())), Err("line 5".into())]);
}

#[test]
fn breadth_first_search() {
    #[apply(generator!)]
    fn reachable(edges: &HashMap<char, Vec<char>>, start: char) -> impl Iterator<Item = (char, u32)> + '_ {
        let mut visited = HashSet::from([start]);
        let mut queue = VecDeque::from([(start, 0)]);
        while let Some((node, distance)) = queue.pop_front() {
            yield_!((node, distance));
            for &next in edges.get(&node).into_iter().flatten() {
                if visited.insert(next) {
                    queue.push_back((next, distance + 1));
                }
            }
        }
    }

    let edges = HashMap::from([('a', vec!['b', 'c']), ('b', vec!['a', 'd']), ('c', vec!['d'])]);
    assert!(reachable(&edges, 'a').eq([('a', 0), ('b', 1), ('c', 1), ('d', 2)]));
}

#[test]
fn merging_sorted_runs() {
    #[apply(generator!)]
    fn merged<I: Iterator<Item: Ord>>(mut runs: Vec<I>) -> impl Iterator<Item = I::Item> {
        let mut heap: BinaryHeap<_> =
            runs.iter_mut().enumerate().filter_map(|(index, run)| Some(Reverse((run.next()?, index)))).collect();
        while let Some(Reverse((item, index))) = heap.pop() {
            yield_!(item);
            heap.extend(runs[index].next().map(|next| Reverse((next, index))));
        }
    }

    assert!(merged(vec![1..4, 0..0, 2..6]).eq([1, 2, 2, 3, 3, 4, 5]));
}

#[test]
fn a_tokenizer() {
    #[apply(generator!)]
    fn tokens(source: &str) -> impl Iterator<Item = &str> {
        let mut chars = source.char_indices().peekable();
        while let Some((start, first)) = chars.next() {
            match first {
                ' ' => {}
                _ if first.is_alphanumeric() => {
                    while chars.next_if(|(_, next)| next.is_alphanumeric()).is_some() {}
                    let end = chars.peek().map_or(source.len(), |&(end, _)| end);
                    yield_!(&source[start..end]);
                }
                _ => yield_!(&source[start..start + first.len_utf8()]),
            }
        }
    }

    assert!(tokens("año × (12+x)").eq(["año", "×", "(", "12", "+", "x", ")"]));
}

#[test]
fn batches() {
    #[apply(generator!)]
    fn batched<T>(items: impl IntoIterator<Item = T>, size: usize) -> impl Iterator<Item = Vec<T>> {
        let mut batch = Vec::new();
        for item in items {
            batch.push(item);
            if batch.len() == size {
                yield_!(batch);
                batch = Vec::new();
            }
        }
        if !batch.is_empty() {
            yield_!(batch);
        }
    }

    assert!(batched(1..6, 2).eq([vec![1, 2], vec![3, 4], vec![5]]));
}
