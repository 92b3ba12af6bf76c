//! Whether a node can come to a result without starting a command. It picks an error's advice, and
//! never decides whether a tree compiles.

use bt_syntax::catalog::Kind;

use crate::model::ValidNode;

/// The best way to one result.
#[derive(Clone, Copy)]
pub enum Path<'a> {
    Free,
    Through(&'a ValidNode),
    Never,
}

impl Path<'_> {
    fn then(self, next: Self) -> Self {
        match (self, next) {
            (Self::Free, _) | (_, Self::Never) => next,
            _ => self,
        }
    }

    fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Never, _) | (_, Self::Free) => other,
            _ => self,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Paths<'a> {
    success: Path<'a>,
    failure: Path<'a>,
}

impl<'a> Paths<'a> {
    const SUCCESS: Self = Self { success: Path::Free, failure: Path::Never };
    const FAILURE: Self = Self { success: Path::Never, failure: Path::Free };

    /// The path to success or failure, or to either if none is asked for or that one is closed.
    pub fn to(self, success: Option<bool>) -> Path<'a> {
        match success.map(|success| if success { self.success } else { self.failure }) {
            None | Some(Path::Never) => self.either(),
            Some(path) => path,
        }
    }

    fn both(path: Path<'a>) -> Self {
        Self { success: path, failure: path }
    }

    fn either(self) -> Path<'a> {
        self.success.or(self.failure)
    }

    fn or(self, other: Self) -> Self {
        Self { success: self.success.or(other.success), failure: self.failure.or(other.failure) }
    }

    /// Goes on with one of two, by its own result.
    fn branch(self, on_success: Self, on_failure: Self) -> Self {
        let after = |first: Path<'a>, next: Self| Self {
            success: first.then(next.success),
            failure: first.then(next.failure),
        };
        after(self.success, on_success).or(after(self.failure, on_failure))
    }
}

pub fn of(node: &ValidNode) -> Paths<'_> {
    if node.is_command() {
        return Paths::both(Path::Through(node));
    }
    let (success, failure, unknown) = (Paths::SUCCESS, Paths::FAILURE, Paths::both(Path::Free));
    let mut children = node.children.iter().map(of);
    let has = |name| node.arguments.get(name).is_some();
    match node.kind {
        Kind::Parallel if has("success") || has("failure") => {
            Paths::both(children.next().unwrap_or(unknown).either())
        }
        Kind::Sequence
        | Kind::ReactiveSequence
        | Kind::SequenceWithMemory
        | Kind::AsyncSequence
        | Kind::Parallel => children.fold(success, |so_far, child| so_far.branch(child, failure)),
        Kind::Fallback | Kind::ReactiveFallback | Kind::AsyncFallback => {
            children.fold(failure, |so_far, child| so_far.branch(success, child))
        }
        Kind::ParallelAll => {
            Paths::both(children.fold(Path::Free, |so_far, child| so_far.then(child.either())))
        }
        Kind::TryCatch => {
            let catch = children.next_back().unwrap_or(unknown).branch(failure, failure);
            children
                .fold(success, |so_far, child| so_far.branch(child, failure))
                .branch(success, catch)
        }
        Kind::IfThenElse | Kind::WhileDoElse => {
            let [first, then, otherwise] = [(); 3].map(|()| children.next().unwrap_or(failure));
            first.branch(then, otherwise)
        }
        Kind::Switch => children.reduce(Paths::or).unwrap_or(unknown),
        Kind::AlwaysSuccess => success,
        Kind::AlwaysFailure => failure,
        // These may leave their child alone.
        Kind::RunOnce | Kind::Control | Kind::Decorator => unknown,
        Kind::Repeat if has("while") => unknown,
        kind => {
            let child = children.next().unwrap_or(unknown);
            match kind {
                Kind::Inverter => child.branch(failure, success),
                Kind::ForceSuccess => child.branch(success, success),
                Kind::ForceFailure => child.branch(failure, failure),
                _ => child,
            }
        }
    }
}
