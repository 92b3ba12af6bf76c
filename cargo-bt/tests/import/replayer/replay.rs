//! Drives an imported tree by a trace, and panics at the first line that it does not reproduce.
//!
//! `traces.rs` builds this into a crate with the imported modules.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use bt_core::prelude::*;

thread_local! {
    /// What is left of the trace, with line numbers.
    static LINES: RefCell<VecDeque<(usize, &'static str)>> = RefCell::default();
}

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
values!(i8, i16, i32, i64, u8, u16, u32, u64, f32, f64 => |text| text.parse().unwrap());
values!(&'static str, String => |text| text.into());
values!(bool => |text| text == "1");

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

/// The keys of the root's blackboard.
pub trait Board: Default {
    fn set_time(&mut self, millis: u32);
    fn set(&mut self, key: &str, value: &'static str);
    fn keys(&self) -> BTreeMap<&'static str, String>;
}

macro_rules! board {
    ($($key:ident [$($flag:ident)*])*) => {
        impl crate::replay::Board for Context {
            fn set_time(&mut self, millis: u32) {
                self.now_ms = millis;
            }
            fn set(&mut self, key: &str, value: &'static str) {
                $(if key == stringify!($key) {
                    self.$key = crate::replay::Value::parse(value);
                    $(self.$flag = true;)*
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
    let recorded = recorded.replacen("SKIPPED", "SUCCESS", 1);
    assert!(recorded == made, "line {number}: recorded {recorded:?}, but made {made:?}");
    reply.split('\t')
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
pub fn replay<C: Board>(path: &str, new_tree: fn(&str) -> Box<dyn Tree<C>>) -> usize {
    let trace: &'static str = std::fs::read_to_string(path).unwrap().leak();
    LINES.set((1..).zip(trace.lines()).skip(1).collect());
    let (mut run, mut ticks) = (None, 0);
    while let Some((number, line)) = next_line() {
        let mut fields = line.split('\t');
        let step = fields.next().unwrap();
        if step == "run" {
            run = Some((new_tree(fields.next().unwrap()), C::default()));
            continue;
        }
        let (tree, context) = run.as_mut().unwrap();
        fields.next().into_iter().for_each(|time| context.set_time(Value::parse(time)));
        fields.map(pair).for_each(|(key, value)| context.set(key, value));
        let before = context.keys();
        let mut made = match step {
            "tick" => format!("{:?}", tree.tick(context)).to_uppercase(),
            "halt" => {
                tree.halt(context);
                "IDLE".into()
            }
            _ => panic!("line {number}: recorded {line:?}, which is no step"),
        };
        for (key, value) in context.keys().into_iter().filter(|(key, value)| before[key] != *value) {
            made += &format!("\t{key}={value}");
        }
        let _ = expect(&made);
        ticks += usize::from(step == "tick");
    }
    ticks
}
