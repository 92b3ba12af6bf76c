//! A tree that is known to be well formed.

use std::time::Duration;

use bt_syntax::catalog::{FIRST, Kind, Start};
use bt_syntax::parse::Arm;
use bt_syntax::snippet::Snippet;
use proc_macro2::{Ident, Span, TokenStream};

pub struct ValidNode {
    pub kind: Kind,
    pub span: Span,
    pub arguments: Arguments,
    /// As many as the kind takes.
    pub children: Vec<ValidNode>,
    /// False after an error, when rustc must not ask for the missing arms of a `Switch`.
    pub has_every_child: bool,
    pub arm: Option<Arm>,
    pub label: String,
    /// The name of the user's type or function, or empty.
    pub type_name: String,
    /// The arguments as an outline shows them.
    pub caption: String,
}

/// What a node's arguments say, by their names in the catalogue. Those that it needs are there.
#[derive(Default)]
pub struct Arguments(pub Vec<(&'static str, Argument)>);

/// One variant for each thing that the catalogue says an argument takes.
pub enum Argument {
    Flag(bool),
    /// A function or an expression.
    Snippet(Snippet),
    Operand(Operand),
    Value(Value),
    Handler(Handler),
    Future(Future),
    Threshold(Threshold),
    Count(Count),
    Time(Time),
    /// From the first duration up to the second.
    Doubling(Time, Time),
    Local(Local),
    /// In place of a `Value`, for a `SubTree` that is made at each start.
    Maker(Maker),
    /// A `Watch` has one for each value.
    Watched(Watched),
}

macro_rules! accessors {
    ($($method:ident: $variant:ident($type:ty),)*) => {
        impl Arguments {$(
            pub fn $method(&self, name: &str) -> Option<&$type> {
                if let Argument::$variant(value) = self.get(name)? { Some(value) } else { None }
            }
        )*}
    };
}

accessors! {
    flag: Flag(bool),
    code: Snippet(Snippet),
    operand: Operand(Operand),
    value: Value(Value),
    handler: Handler(Handler),
    future: Future(Future),
    threshold: Threshold(Threshold),
    count: Count(Count),
    time: Time(Time),
    local: Local(Local),
    maker: Maker(Maker),
}

impl Arguments {
    pub fn get(&self, name: &str) -> Option<&Argument> {
        self.0.iter().find(|(given, _)| *given == name).map(|(_, argument)| argument)
    }

    /// The values of a `Watch`, in order.
    pub fn watched(&self) -> impl Iterator<Item = &Watched> {
        self.0.iter().filter_map(|(_, argument)| match argument {
            Argument::Watched(value) => Some(value),
            _ => None,
        })
    }

    pub fn preempts(&self) -> bool {
        self.flag("preempts") != Some(&false)
    }
}

pub struct Handler {
    pub code: Snippet,
    /// The type of the error, which a named tree reads off a closure.
    pub error: Option<TokenStream>,
}

pub struct Future {
    pub make: Snippet,
    /// That of `Async::<Type>`.
    pub ty: Option<Snippet>,
}

/// `name: Type = make`
pub struct Local {
    pub name: Ident,
    pub ty: Snippet,
    pub make: Snippet,
}

pub struct Maker {
    /// A closure.
    pub make: Snippet,
    /// `_` where an anonymous tree leaves it to inference.
    pub ty: TokenStream,
    /// The closure is `Type::new(…)` and nothing else.
    pub is_new: bool,
}

pub struct Watched {
    /// Without `r#`.
    pub name: String,
    pub read: Snippet,
}

pub enum Operand {
    /// A closure, or in a named tree a function.
    Function(Snippet),
    Value(Value),
}

pub struct Value {
    /// `_` where an anonymous tree leaves it to inference.
    pub ty: TokenStream,
    pub expression: TokenStream,
    pub span: Span,
    pub guess: Option<Guess>,
    /// It is written `Type::new(…)`, and has that type.
    pub is_new: bool,
}

/// A name in capitals, which a named tree takes for a unit struct although it may be a constant.
pub struct Guess {
    pub path: TokenStream,
    /// What the tree calls the type. It is in error if the guess is.
    pub alias: Ident,
}

pub enum Threshold {
    Literal(u8),
    Constant(Snippet),
}

pub enum Count {
    Forever,
    Literal(u32),
    Constant(Snippet),
    Runtime(Snippet),
}

pub enum Time {
    Literal(Duration, Snippet),
    Constant(Snippet),
    Runtime(Snippet),
}

impl Time {
    /// Whether it is known at compile time.
    pub fn is_fixed(&self) -> bool {
        !matches!(self, Self::Runtime(_))
    }
}

impl ValidNode {
    /// For a `Parallel` that needs no counters, since each threshold is met by the first child or
    /// only by all of them: whether the first success ends it, and whether the first failure does.
    pub fn first_to_finish(&self) -> Option<[bool; 2]> {
        use Threshold::Literal;

        let all = |threshold: &u8| usize::from(*threshold) == self.children.len();
        match ["success", "failure"].map(|name| self.arguments.threshold(name)) {
            [Some(Literal(1)), Some(Literal(1))] => Some([true, true]),
            [None, None | Some(Literal(1))] => Some([false, true]),
            [Some(Literal(needed)), None | Some(Literal(_))] if all(needed) => Some([false, true]),
            [Some(Literal(1)), None] => Some([true, false]),
            [None | Some(Literal(1)), Some(Literal(needed))] if all(needed) => Some([true, false]),
            _ => None,
        }
    }

    /// Whether it or a node below it is of this kind.
    pub fn contains(&self, kind: Kind) -> bool {
        self.kind == kind || self.children.iter().any(|child| child.contains(kind))
    }

    /// The first that is `wanted`, of it and the nodes below it.
    pub fn find(&self, wanted: &impl Fn(&Self) -> bool) -> Option<&Self> {
        if wanted(self) {
            Some(self)
        } else {
            self.children.iter().find_map(|child| child.find(wanted))
        }
    }

    /// Whether it is a `Finally` that can never be resumed: some of its work may have finished while
    /// the rest has not, and its wind-down may undo that.
    pub fn undoes_steps(&self) -> bool {
        let has_steps = |node: &Self| node.children.len() > 1 || node.kind == Kind::SubTree;
        let work = self.children.first().filter(|_| self.kind == Kind::Finally);
        work.is_some_and(|work| work.find(&has_steps).is_some())
    }

    /// Whether its own start preempts under `halt_first`.
    pub fn is_command(&self) -> bool {
        match self.kind.row().start {
            Start::Quiet => false,
            Start::Command | Start::Preempting => self.arguments.preempts(),
            Start::CommandWith(name) => {
                self.arguments.get(name).is_some() || self.arguments.maker(FIRST).is_some()
            }
        }
    }

    /// Takes the place of a node that has a mistake, so that the rest is still checked.
    pub fn stand_in(span: Span, mut children: Vec<Self>) -> Self {
        let kind = if children.is_empty() { Kind::AlwaysFailure } else { Kind::Sequence };
        if children.len() == 1 {
            children.push(Self::stand_in(span, Vec::new()));
        }
        let (arguments, arm, label, type_name, caption) = Default::default();
        Self {
            kind,
            span,
            arguments,
            children,
            has_every_child: true,
            arm,
            label,
            type_name,
            caption,
        }
    }
}
