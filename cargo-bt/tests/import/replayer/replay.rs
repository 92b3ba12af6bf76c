//! Drives an imported tree by a trace, and panics at the first line that it does not reproduce.
//!
//! `traces.rs` builds this into a crate with the imported modules.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::panic::{self, AssertUnwindSafe};
use std::time::Duration;

use bt_core::prelude::*;

thread_local! {
    /// What is left of the trace, with line numbers.
    static LINES: RefCell<VecDeque<(usize, &'static str)>> = RefCell::default();
    /// The nodes that a timer has halted between ticks, and that a tick has yet to halt here.
    static TIMED_OUT: RefCell<Vec<&'static str>> = RefCell::default();
}

/// Tells a failure of the replay from a panic of the tree.
pub struct Mismatch(pub String);

/// A value of a key or port, as a trace writes it.
pub trait Value: Sized {
    fn show(&self) -> String;
    fn parse(text: &'static str) -> Self;
}

/// BehaviorTree.CPP converts freely between texts, booleans and numbers, so traces do too.
fn canonical(text: &str) -> String {
    match (text, text.parse::<f64>()) {
        ("true" | "True" | "TRUE", _) => "1".into(),
        ("false" | "False" | "FALSE", _) => "0".into(),
        (_, Ok(number)) if number.is_finite() => {
            let digits = format!("{number:.4}");
            let digits = digits.trim_end_matches('0').trim_end_matches('.');
            if digits == "-0" { "0" } else { digits }.into()
        }
        (_, Ok(number)) => number.to_string(),
        _ => text.replace(['\n', '\t'], " "),
    }
}

macro_rules! values {
    ($($ty:ty),* => |$text:ident| $parse:expr) => {$(
        impl Value for $ty {
            fn show(&self) -> String {
                canonical(&self.to_string())
            }
            fn parse($text: &'static str) -> Self {
                $parse
            }
        }
    )*};
}
values!(i8, i16, i32, i64, u8, u16, u32, u64, f64 => |text| text.parse().unwrap());
values!(&'static str, String => |text| text.into());
values!(bool => |text| text == "1");

impl Value for f32 {
    fn show(&self) -> String {
        f64::from(*self).show()
    }
    fn parse(text: &'static str) -> Self {
        text.parse().unwrap()
    }
}

impl Value for Duration {
    fn show(&self) -> String {
        self.as_millis().to_string()
    }
    fn parse(text: &'static str) -> Self {
        Self::from_millis(Value::parse(text))
    }
}

impl<T: Value> Value for VecDeque<T> {
    fn show(&self) -> String {
        self.iter().map(|item| item.show() + ";").collect()
    }
    fn parse(text: &'static str) -> Self {
        text.split_terminator(';').map(T::parse).collect()
    }
}

impl<T: Value> Value for Option<T> {
    fn show(&self) -> String {
        self.as_ref().map_or("?".into(), T::show)
    }
    fn parse(text: &'static str) -> Self {
        Some(T::parse(text))
    }
}

/// Makes a placeholder a value.
macro_rules! placeholder {
    ($name:ident) => {
        impl crate::replay::Value for $name {
            fn show(&self) -> String {
                crate::replay::Value::show(&self.0)
            }
            fn parse(text: &'static str) -> Self {
                Self(text)
            }
        }
    };
}

/// Makes a key whose updates count a value.
macro_rules! tracked {
    () => {
        impl<T: crate::replay::Value> crate::replay::Value for Tracked<T> {
            fn show(&self) -> String {
                crate::replay::Value::show(&**self)
            }
            fn parse(text: &'static str) -> Self {
                T::parse(text).into()
            }
        }
    };
}

/// Takes the step that a line names. Only a tick has a result.
pub type Root<C> = Box<dyn FnMut(&str, &mut C) -> Option<Status>>;

macro_rules! root {
    ($tree:ty) => {{
        let mut tree = <$tree>::new();
        Box::new(move |step, context| {
            match step {
                "tick" => return Some(bt_core::Tree::tick(&mut tree, context)),
                "halt" => bt_core::Tree::halt(&mut tree, context),
                _ => tree.halt_tree(context),
            }
            None
        })
    }};
}

/// The keys of the root's blackboard.
pub trait Board: Default {
    fn set_time(&mut self, millis: u32);
    fn set(&mut self, key: &str, value: &'static str);
    fn keys(&self) -> BTreeMap<&'static str, String>;
}

macro_rules! board {
    ($($key:ident)*) => {
        impl crate::replay::Board for Context {
            fn set_time(&mut self, millis: u32) {
                self.now_ms = millis;
            }
            fn set(&mut self, key: &str, value: &'static str) {
                $(if key == stringify!($key) {
                    self.$key = crate::replay::Value::parse(value);
                })*
            }
            fn keys(&self) -> std::collections::BTreeMap<&'static str, String> {
                [$((stringify!($key), crate::replay::Value::show(&self.$key))),*].into()
            }
        }
    };
}

/// Fills in a stub. A leaf does what the trace says, and a parent is a sequence.
macro_rules! scripted {
    (@call $event:literal $name:ident $node:ident $context:ident [$($input:ident)*]) => {
        crate::replay::call($event, stringify!($name), &[$(
            (stringify!($input), $node.$input.get($context).map(crate::replay::Value::show))
        ),*])
    };
    (@leaf $event:literal $name:ident $node:ident $context:ident $inputs:tt [$($output:ident)*]) => {{
        let (status, writes) = scripted!(@call $event $name $node $context $inputs);
        for (port, value) in writes {
            $(if port == stringify!($output) {
                $node.$output.set($context, crate::replay::Value::parse(value));
            })*
        }
        status
    }};
    (Condition $name:ident [$($t:ident)*] $inputs:tt $outputs:tt) => {
        impl<$($t: crate::replay::Value),*> Condition<Context> for $name<$($t),*> {
            fn check(&self, context: &Context) -> bool {
                scripted!(@call "start" $name self context $inputs).0 == Status::Success
            }
        }
    };
    (Action $name:ident [$($t:ident)*] $inputs:tt $outputs:tt) => {
        impl<$($t: crate::replay::Value),*> Action<Context> for $name<$($t),*> {
            fn on_start(&mut self, context: &mut Context) -> Status {
                scripted!(@leaf "start" $name self context $inputs $outputs)
            }
            fn on_running(&mut self, context: &mut Context) -> Status {
                scripted!(@leaf "resume" $name self context $inputs $outputs)
            }
            fn on_halted(&mut self, context: &mut Context) {
                let _ = scripted!(@call "halted" $name self context []);
            }
        }
    };
    (Decorator $name:ident [$($t:ident)*] $inputs:tt $outputs:tt) => {
        impl<$($t: crate::replay::Value),*> Decorator<Context> for $name<$($t),*> {
            fn on_running(&mut self, child: &mut impl Child<Context>, context: &mut Context) -> Status {
                if !child.is_running() {
                    let _ = scripted!(@call "enter" $name self context $inputs);
                }
                child.tick(context)
            }
            fn on_halted(&mut self, context: &mut Context) {
                let _ = scripted!(@call "halted" $name self context []);
            }
        }
    };
    (Control $name:ident [$($t:ident)*] $inputs:tt $outputs:tt) => {
        impl<$($t: crate::replay::Value),*> Control<Context> for $name<$($t),*> {
            fn on_running(&mut self, children: &mut impl Children<Context>, context: &mut Context) -> Status {
                let running = (0..children.len()).find(|index| children.is_running(*index));
                if running.is_none() {
                    let _ = scripted!(@call "enter" $name self context $inputs);
                }
                let mut results = (running.unwrap_or(0)..children.len()).map(|i| children.tick(i, context));
                results.find(|status| *status != Status::Success).unwrap_or(Status::Success)
            }
            fn on_halted(&mut self, context: &mut Context) {
                let _ = scripted!(@call "halted" $name self context []);
            }
        }
    };
}

fn next_line() -> Option<(usize, &'static str)> {
    LINES.with_borrow_mut(VecDeque::pop_front)
}

/// The next line must be `made`. Gives the fields after its arrow.
fn expect(made: &str) -> impl Iterator<Item = &'static str> + use<> {
    let (number, line) = next_line().unwrap_or((0, "the end"));
    let (recorded, reply) = line.split_once("\t->\t").unwrap_or((line, ""));
    // The import warns that a skipped root succeeds.
    let recorded = recorded.strip_prefix("SKIPPED").map_or(recorded.into(), |keys| format!("SUCCESS{keys}"));
    if recorded != made {
        panic::panic_any(Mismatch(format!("line {number}: recorded {line:?}, but made {made:?}")));
    }
    reply.split('\t')
}

/// The import warns that a `Timeout` acts at a tick, so such a halt may come later.
fn note_timeouts() {
    while let Some(node) = LINES.with_borrow(|lines| lines.front()?.1.strip_prefix("timed out\t")) {
        TIMED_OUT.with_borrow_mut(|nodes| nodes.push(node));
        next_line();
    }
}

fn has_timed_out(node: &str) -> bool {
    TIMED_OUT.with_borrow_mut(|nodes| nodes.iter().position(|it| *it == node).map(|at| nodes.remove(at)).is_some())
}

fn pair(field: &'static str) -> (&'static str, &'static str) {
    field.split_once('=').unwrap()
}

/// Gives the recorded status, and what was written to the outputs.
pub fn call(
    event: &str,
    node: &str,
    inputs: &[(&str, Option<String>)],
) -> (Status, Vec<(&'static str, &'static str)>) {
    if event == "halted" && has_timed_out(node) {
        return (Status::Running, Vec::new());
    }
    let mut made = format!("{event}\t{node}");
    for (port, value) in inputs {
        if let Some(value) = value.as_ref().filter(|value| !value.is_empty()) {
            made += &format!("\t{port}={value}");
        }
    }
    let mut reply = expect(&made);
    let status = match reply.next() {
        Some("SUCCESS") => Status::Success,
        Some("FAILURE") => Status::Failure,
        _ => Status::Running,
    };
    (status, reply.map(pair).collect())
}

/// Gives the number of ticks.
pub fn replay<C: Board>(path: &str, new_tree: fn(&str) -> Root<C>) -> usize {
    let trace: &'static str = std::fs::read_to_string(path).unwrap().leak();
    LINES.set((1..).zip(trace.lines()).skip(1).collect());
    let (mut run, mut ticks) = (None, 0);
    while let Some((number, line)) = next_line() {
        let mut fields = line.split('\t');
        let step = fields.next().unwrap();
        if step == "run" {
            run = Some((new_tree(fields.next().unwrap()), C::default()));
            TIMED_OUT.take();
            continue;
        }
        if !["tick", "halt", "halt_tree"].contains(&step) {
            panic::panic_any(Mismatch(format!("line {number}: recorded {line:?}, which is no step")));
        }
        let (tree, context) = run.as_mut().unwrap();
        fields.next().into_iter().for_each(|time| context.set_time(Value::parse(time)));
        fields.map(pair).for_each(|(key, value)| context.set(key, value));
        let before = context.keys();
        note_timeouts();
        let result = panic::catch_unwind(AssertUnwindSafe(|| {
            tree(step, context).map_or("IDLE".into(), |status| format!("{status:?}").to_uppercase())
        }));
        let mut made = match result {
            Ok(made) => made,
            Err(payload) if payload.is::<Mismatch>() => panic::resume_unwind(payload),
            Err(payload) => {
                let threw = LINES.with_borrow(|lines| lines.front().is_some_and(|(_, it)| it.starts_with("THROW")));
                let _ = expect(&if threw { "THROW".into() } else { format!("{:?}", payload.downcast::<String>()) });
                ticks += 1;
                continue;
            }
        };
        if made != "RUNNING" && !TIMED_OUT.take().is_empty() {
            panic::panic_any(Mismatch(format!("line {number}: a node that timed out was never halted")));
        }
        // A field that is no `Option` may have had its first value all along.
        let recorded = LINES.with_borrow(|lines| lines.front().map_or("", |(_, line)| *line));
        for (key, value) in context.keys() {
            let change = format!("{key}={value}");
            if before[key] != value || recorded.split('\t').any(|field| field == change) {
                made += &format!("\t{change}");
            }
        }
        let _ = expect(&made);
        ticks += usize::from(step == "tick");
    }
    ticks
}
