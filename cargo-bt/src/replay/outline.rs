//! The nodes of a recorded tree, with their texts made safe to show.

use std::collections::HashMap;
use std::{fmt, iter, str};

use anyhow::{Context, Result, ensure};

use super::input::{Fnv, Input};
use crate::escape::visible;

const END_OF_TEXT: u8 = 0xff;
const END_OF_NODE: u8 = 0xfe;
const NOT_ITS_OUTLINE: &str = "its outline is not that of the recorded tree";

/// What tells one recorded tree from another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Identity {
    pub fingerprint: u32,
    pub nodes: usize,
    pub values: usize,
    /// Counts a second, above zero.
    pub hz: u32,
}

#[derive(Clone)]
pub struct Outline {
    nodes: Vec<Node>,
    /// Each value's `Watch` node and name.
    values: Vec<(usize, String)>,
    /// As it was read.
    bytes: Vec<u8>,
    /// The fingerprint that version 1 gives the same tree.
    first_fingerprint: u32,
}

#[derive(Clone)]
pub struct Node {
    pub parent: Option<usize>,
    /// The `SubTree` node that it was written below.
    pub subtree: Option<usize>,
    pub kind: String,
    pub label: String,
    /// The last step of its path, as `bt_core::outline::Path` writes it.
    pub step: String,
    /// Its kind with its type and arguments, such as `Retry(3)`.
    pub description: String,
    /// That of the `Switch` arm that it is, or empty.
    pub pattern: String,
    /// The value of its `else`, or empty.
    pub else_text: String,
}

/// A node as a dump has it.
struct Entry<'a> {
    depth: u16,
    kind: &'a str,
    label: &'a str,
    type_name: &'a str,
    arguments: &'a str,
    pattern: &'a str,
    else_text: &'a str,
    value_names: Vec<&'a str>,
}

impl<'a> Entry<'a> {
    /// Gives `None` where the input ends.
    fn read(input: &mut Input<'a>, version: u32) -> Option<Result<Self>> {
        let depth = u16::from_le_bytes(input.array()?);
        let texts: Vec<_> = if version == 1 {
            let mut text = || input.until(END_OF_TEXT);
            let [kind, label, arguments, pattern, ty] = [text(), text(), text(), text(), text()];
            vec![kind?, label?, ty?, arguments?, pattern?]
        } else {
            let mut texts = Input(input.until(END_OF_NODE)?);
            iter::from_fn(|| texts.until(END_OF_TEXT)).collect()
        };
        let texts = texts.into_iter().map(str::from_utf8).collect::<Result<Vec<_>, _>>();
        Some(texts.context("a label is not text").map(|texts| {
            let mut texts = texts.into_iter();
            let [kind, label, type_name, arguments, pattern, else_text] =
                [(); 6].map(|()| texts.next().unwrap_or_default());
            let value_names = texts.collect();
            Self { depth, kind, label, type_name, arguments, pattern, else_text, value_names }
        }))
    }

    fn description(&self) -> String {
        let type_name = if self.type_name == self.label { "" } else { self.type_name };
        let mut parts = [&[type_name, self.arguments], &*self.value_names].concat();
        parts.retain(|part| !part.is_empty());
        let kind = self.kind;
        if parts.is_empty() { kind.to_owned() } else { format!("{kind}({})", parts.join(", ")) }
    }

    fn hash_as_version_1(&self, hash: Fnv) -> Fnv {
        let texts = [self.kind, self.label, self.arguments, self.pattern, self.type_name];
        let add = |hash: Fnv, text: &str| hash.and(text.as_bytes()).and(&[END_OF_TEXT]);
        texts.into_iter().fold(hash.and(&self.depth.to_le_bytes()), add)
    }
}

impl Outline {
    /// Gives `None` where the input ends.
    pub fn read(input: &mut Input<'_>, version: u32, identity: Identity) -> Result<Option<Self>> {
        let before = input.0;
        let entries = (0..identity.nodes).map_while(|_| Entry::read(input, version));
        let entries = entries.collect::<Result<Vec<_>>>()?;
        if entries.len() < identity.nodes {
            return Ok(None);
        }
        let bytes = &before[..before.len() - input.0.len()];
        ensure!(Fnv::of(bytes) == identity.fingerprint, NOT_ITS_OUTLINE);
        let outline = Self::new(&entries, bytes)?;
        ensure!(outline.values.len() == identity.values, NOT_ITS_OUTLINE);
        Ok(Some(outline))
    }

    fn new(entries: &[Entry<'_>], bytes: &[u8]) -> Result<Self> {
        let (mut nodes, mut values) = (Vec::<Node>::new(), Vec::new());
        let mut ancestors: Vec<usize> = Vec::new();
        let mut namesakes = HashMap::new();
        for (index, entry) in entries.iter().enumerate() {
            let (depth, label) = (usize::from(entry.depth), entry.label);
            ensure!(
                depth <= ancestors.len() && (depth == 0) == (index == 0),
                "node {index} has no parent"
            );
            ancestors.truncate(depth);
            let parent = ancestors.last().copied();
            ancestors.push(index);
            let subtree = parent.and_then(|parent| {
                if nodes[parent].kind == "SubTree" { Some(parent) } else { nodes[parent].subtree }
            });

            let count = namesakes.entry((subtree, label)).and_modify(|n| *n += 1).or_insert(1_u32);
            let number = if *count > 1 { format!("[{count}]") } else { String::new() };
            let step = label.replace('\\', r"\\").replace('/', r"\/").replace('[', r"\[") + &number;
            let [kind, label, step, description, pattern, else_text] =
                [entry.kind, label, &step, &entry.description(), entry.pattern, entry.else_text]
                    .map(visible);
            nodes.push(Node {
                parent,
                subtree,
                kind,
                label,
                step,
                description,
                pattern,
                else_text,
            });
            values.extend(entry.value_names.iter().map(|name| (index, visible(name))));
        }
        let first = entries.iter().fold(Fnv::EMPTY, |hash, entry| entry.hash_as_version_1(hash));
        Ok(Self { nodes, values, bytes: bytes.to_vec(), first_fingerprint: first.0 })
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn values(&self) -> &[(usize, String)] {
        &self.values
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn fingerprint(&self) -> u32 {
        Fnv::of(&self.bytes)
    }

    /// Whether it is the outline of that tree, in whichever version the tree was recorded.
    pub fn describes(&self, tree: Identity) -> bool {
        (self.nodes.len(), self.values.len()) == (tree.nodes, tree.values)
            && [self.fingerprint(), self.first_fingerprint].contains(&tree.fingerprint)
    }

    /// `Fetch/Grip/Squeeze`. A path is not stored, as a deep tree's are long.
    pub fn path(&self, index: usize) -> impl fmt::Display {
        Path(&self.nodes, index)
    }

    /// `Fetch/Grip/Squeeze: Action`.
    pub fn name(&self, index: usize) -> String {
        let (path, node) = (self.path(index), &self.nodes[index]);
        if node.description == node.label {
            path.to_string()
        } else {
            format!("{path}: {}", node.description)
        }
    }
}

struct Path<'a>(&'a [Node], usize);

impl fmt::Display for Path<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let &Self(nodes, index) = self;
        let subtrees = iter::successors(nodes[index].subtree, |&at| nodes[at].subtree);
        for subtree in subtrees.collect::<Vec<_>>().into_iter().rev() {
            write!(out, "{}/", nodes[subtree].step)?;
        }
        out.write_str(&nodes[index].step)
    }
}
