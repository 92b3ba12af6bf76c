//! Weighs what models, scripts and literals say of each key's type.

use std::collections::HashSet;

use super::ports::{Typed, guess};
use crate::import::program::{
    Expr, Key, KeyId, Kind, Node, Origin, Port, Program, Value, is_comparison,
    looks_like_enumerator,
};
use crate::import::source::{Direction, Format};
use crate::import::types::{F64, I64, LARGE, Type};

/// Types pass from key to key once a round. A longer chain ends in a placeholder.
pub const MAX_ROUNDS: usize = 32;

/// Why a key has its type, best first. A worse reason is heard only once the better have settled.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reason {
    WrittenByPort,
    ReadByPort,
    Assigned,
    Used,
    Literal,
    SharesPort,
    PortLiteral,
    Arithmetic,
}

/// What the trees give a key.
#[derive(Clone, Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a fact of its own")]
struct Given {
    /// Each with whether it is text to BehaviorTree.CPP, which a typed port then parses.
    literals: Vec<(String, bool)>,
    is_computed: bool,
    /// A `SetBlackboard` gives it a literal.
    is_set_to_text: bool,
    is_enumerator: bool,
    is_on_port: bool,
    has_words: bool,
}

pub struct Facts {
    types: Vec<Option<(Type, Reason)>>,
    given: Vec<Given>,
    /// The names in capitals that scripts only read.
    enumerators: HashSet<String>,
    /// The worst reason that counts yet.
    heard: Reason,
    changed: bool,
}

impl Facts {
    /// `typed` has the ports of each key that a model types, and `untyped` the others.
    pub fn gather(
        roots: &[Node],
        keys: &[Key],
        typed: &[Vec<Typed<'_>>],
        untyped: &[&Port],
    ) -> Self {
        use Reason::{Arithmetic, Assigned, Literal, PortLiteral, SharesPort, Used};
        let given = given(roots, keys);
        let enumerators = keys.iter().filter(|key| matches!(key.origin, Origin::Enumerator));
        let enumerators = enumerators.map(|key| key.name.clone()).collect();
        let mut facts = Self {
            types: vec![None; keys.len()],
            given,
            enumerators,
            heard: Assigned,
            changed: false,
        };
        for heard in [Assigned, Used, Literal, SharesPort, PortLiteral, Arithmetic] {
            facts.heard = heard;
            for _ in 0..MAX_ROUNDS {
                facts.changed = false;
                for (id, key) in keys.iter().enumerate() {
                    facts.typed_ports(id, key, &typed[id]);
                    facts.key(id, key);
                }
                Program::nodes(roots).for_each(|node| facts.node(node));
                for port in untyped {
                    facts.untyped_port(port);
                }
                if !facts.changed {
                    break;
                }
            }
        }
        facts
    }

    /// Whether the trees give it other values than literals.
    pub fn is_computed(&self, key: KeyId) -> bool {
        self.given[key].is_computed
    }

    pub fn has_literal(&self, key: KeyId) -> bool {
        !self.given[key].literals.is_empty()
    }

    /// Gives the key this type, unless it has one.
    pub fn assume(&mut self, key: KeyId, ty: &Type) -> bool {
        let is_new = self.types[key].is_none();
        self.types[key].get_or_insert_with(|| (ty.clone(), Reason::Used));
        is_new
    }

    pub fn of(&self, key: KeyId) -> Option<Type> {
        self.types[key].as_ref().map(|(ty, _)| ty.clone())
    }

    fn offer(&mut self, key: KeyId, ty: &Type, reason: Reason) {
        let is_script = matches!(reason, Reason::Assigned | Reason::Used);
        let new = match &self.types[key] {
            _ if reason > self.heard => return,
            // A type of C++ that a script takes for a number is an enumeration.
            Some((Type::Placeholder(_), _)) if is_script && ty.is_numeric() => {
                (ty.clone(), Reason::WrittenByPort)
            }
            Some((_, old)) if *old < reason || (*old == reason && reason <= Reason::ReadByPort) => {
                return;
            }
            Some((known, old)) if *old == reason => (known.join(ty), reason),
            _ => (ty.clone(), reason),
        };
        self.changed |= self.types[key].as_ref() != Some(&new);
        self.types[key] = Some(new);
    }

    /// The key is given this literal, so its type must hold it.
    fn hold(&mut self, key: KeyId, literal: &str) {
        match self.types[key].clone() {
            Some((ty, reason)) if !ty.holds(literal) && ty.is_numeric() => {
                let wider = ty.join(&Type::guess(literal));
                self.changed |= wider != ty;
                self.types[key] = Some((wider, reason.min(Reason::Assigned)));
            }
            _ => self.offer(key, &Type::guess(literal), Reason::Literal),
        }
    }

    fn key(&mut self, id: KeyId, key: &Key) {
        let is_text = self.given[id].is_set_to_text && key.is_read_by_script;
        match (&key.origin, &key.initial) {
            (Origin::Flag(_), _) => self.offer(id, &Type::Bool, Reason::WrittenByPort),
            (Origin::Word, _) => self.offer(id, &I64, Reason::WrittenByPort),
            (Origin::Enumerator, _) => self.offer(id, &I64, Reason::Arithmetic),
            // Only a port's type would make a number of it.
            _ if is_text && !key.is_on_port => self.offer(id, &Type::Text, Reason::WrittenByPort),
            _ if is_text => self.offer(id, &Type::Text, Reason::Literal),
            (_, Some(argument)) => match &argument.number {
                Some(number) if key.is_required => {
                    self.offer(id, &Type::guess(number), Reason::Assigned);
                }
                None if key.is_read_by_script && !key.is_written => {
                    self.offer(id, &Type::Text, Reason::WrittenByPort);
                }
                _ if !argument.text().is_empty() || key.is_required => {
                    self.hold(id, argument.text());
                }
                _ if !key.has_field() => self.offer(id, &Type::Text, Reason::Arithmetic),
                _ => {}
            },
            _ => {}
        }
    }

    /// An input converts what it reads, so it types a key only if that changes nothing.
    fn typed_ports(&mut self, id: KeyId, key: &Key, ports: &[Typed<'_>]) {
        if let Some(writer) = ports.iter().find(|port| port.direction != Direction::Input) {
            self.offer(id, writer.ty, Reason::WrittenByPort);
        } else if let Some(Typed { ty, .. }) = ports.first() {
            let fits = |(literal, is_text): &(String, bool)| {
                // Beyond 2⁵³ it matters that C++ holds a whole number as such.
                let is_large =
                    literal.parse::<i64>().is_ok_and(|it| !(1 - LARGE..LARGE).contains(&it))
                        && !is_text;
                let is_kept = ty.holds(literal) && (!is_large || ty.is_integer());
                (*is_text || ty.is_numeric() || key.initial.is_some()) && is_kept
            };
            let Given { literals, is_computed, .. } = &self.given[id];
            let is_same = !is_computed && literals.iter().all(fits);
            self.offer(id, ty, if is_same { Reason::ReadByPort } else { Reason::SharesPort });
        }
    }

    fn untyped_port(&mut self, port: &Port) {
        let literals = port.uses.iter().filter_map(|used| match &used.value {
            Value::Literal(text) => Some(text.as_str()),
            Value::Key(_) => None,
        });
        let shared = port.keys().find_map(|key| self.of(key)).map(|ty| (ty, Reason::SharesPort));
        let guessed = || Some((guess(literals)?, Reason::PortLiteral));
        let Some((ty, reason)) = shared.or_else(guessed) else { return };
        for key in port.keys() {
            if self.of(key).is_none() {
                self.offer(key, &ty, reason);
            }
        }
    }

    fn node(&mut self, node: &Node) {
        node.scripts().for_each(|script| script.visit(&mut |expr| self.expr(expr)));
        node.questions().for_each(|question| self.used_as(question, &Type::Bool));
        let keys = node.values().filter_map(Value::key);
        match &node.kind {
            Kind::Switch { variable, cases, format, .. } => self.switch(variable, cases, *format),
            Kind::Check { ty, .. } => {
                let ty = if ty.is_integer() { &I64 } else { ty };
                keys.for_each(|key| self.offer(key, ty, Reason::Used));
            }
            Kind::Loop { item, value, .. } => {
                for queue in keys {
                    if self.has_literal(queue) {
                        self.offer(queue, &Type::Text, Reason::Assigned);
                    }
                    self.offer(queue, &Type::Queue(Box::new(item.clone())), Reason::Used);
                }
                if let Some(value) = value {
                    self.offer(*value, item, Reason::WrittenByPort);
                }
            }
            _ => keys.for_each(|key| self.offer(key, &I64, Reason::Used)),
        }
    }

    /// It compares texts, and in format 4 then numbers.
    fn switch(&mut self, variable: &Value, cases: &[Value], format: Format) {
        for (value, other) in cases.iter().flat_map(|case| [(variable, case), (case, variable)]) {
            let Value::Key(key) = *value else { continue };
            let ty = match other {
                Value::Key(other) => self.of(*other),
                Value::Literal(text) => Some(match Type::guess(text) {
                    Type::Bool => Type::Text,
                    Type::Real(_) if format == Format::Three => Type::Text,
                    ty => ty,
                }),
            };
            let is_word = matches!(other, Value::Literal(text) if looks_like_enumerator(text));
            match ty {
                _ if self.given[key].is_set_to_text => {
                    self.offer(key, &Type::Text, Reason::Assigned);
                }
                _ if matches!(other, Value::Literal(text) if self.enumerators.contains(text)) => {
                    self.offer(key, &I64, Reason::Used);
                }
                // Text or an enumerator: only something else can tell.
                Some(ty) => {
                    self.offer(key, &ty, if is_word { Reason::Literal } else { Reason::Used });
                }
                None => self.offer(key, &Type::Text, Reason::Arithmetic),
            }
        }
    }

    fn used_as(&mut self, expr: &Expr, ty: &Type) {
        self.offer_to(expr, ty, Reason::Used);
    }

    fn offer_to(&mut self, expr: &Expr, ty: &Type, reason: Reason) {
        match expr {
            Expr::Key(key) => self.offer(*key, ty, reason),
            Expr::Block(all) => {
                all.last().into_iter().for_each(|last| self.offer_to(last, ty, reason));
            }
            Expr::Choose(parts) => {
                parts[1..].iter().for_each(|part| self.offer_to(part, ty, reason));
            }
            _ => {}
        }
    }

    fn expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Assign(key, value) => {
                match (&**value, self.type_of(value)) {
                    (Expr::Untyped(literal), _) => self.hold(*key, literal),
                    // Text is parsed into a key that holds numbers.
                    (Expr::Text(literal), _) if Type::guess(literal).is_numeric() => {
                        self.offer(*key, &Type::Text, Reason::Literal);
                    }
                    (_, Some(ty)) => self.offer(*key, &ty, Reason::Assigned),
                    (_, None) => value.reads(&mut |read| {
                        if self.given[read].is_enumerator {
                            self.offer(read, &F64, Reason::PortLiteral);
                        }
                    }),
                }
                if let (Some(ty), None) = (self.of(*key), self.type_of(value)) {
                    self.used_as(value, &ty);
                }
            }
            Expr::Not(operand) => self.used_as(operand, &Type::Bool),
            Expr::Negate(operand) => self.used_as(operand, &F64),
            Expr::Complement(operand) => self.used_as(operand, &I64),
            Expr::Choose(parts) => {
                self.used_as(&parts[0], &Type::Bool);
                if let Some(ty) = self.type_of(expr) {
                    self.offer_to(expr, &ty, Reason::Arithmetic);
                }
            }
            Expr::Binary(a, operator, b) => {
                self.operand(a, operator, b);
                self.operand(b, operator, a);
            }
            _ => {}
        }
    }

    fn operand(&mut self, operand: &Expr, operator: &str, other: &Expr) {
        let is_equality = matches!(operator, "==" | "!=");
        let given =
            |expr: &Expr| if let Expr::Key(key) = expr { Some(&self.given[*key]) } else { None };
        let is_word = given(other).is_some_and(|it| it.has_words)
            || matches!(other, Expr::Text(text) if looks_like_enumerator(text));
        let is_enumerator = is_word && given(operand).is_some_and(|it| it.is_enumerator);
        let is_parsed = given(operand).is_some_and(|it| it.is_set_to_text && it.is_on_port);
        match (operator, self.type_of(other)) {
            _ if is_enumerator => self.offer_to(operand, &I64, Reason::Assigned),
            // Only a port that takes numbers makes this work in BehaviorTree.CPP.
            ("-" | "*" | "/", _) | ("+", Some(Type::Integer(_) | Type::Real(_))) if is_parsed => {
                self.used_as(operand, &I64);
            }
            ("&&" | "||" | "and", _) => self.used_as(operand, &Type::Bool),
            ("&" | "|" | "^", _) => self.used_as(operand, &I64),
            ("..", _) => self.offer_to(operand, &Type::Text, Reason::Arithmetic),
            // What comes from outside may have a fraction, unless it is tested for being whole.
            (_, Some(ty)) if ty.is_numeric() && !is_equality => {
                self.offer_to(operand, &F64, Reason::PortLiteral);
            }
            (_, Some(ty)) if operator == "+" || is_comparison(operator) => {
                self.used_as(operand, &ty);
            }
            _ if is_equality => {}
            _ => self.offer_to(operand, &F64, Reason::Arithmetic),
        }
    }

    pub fn type_of(&self, expr: &Expr) -> Option<Type> {
        Some(match expr {
            Expr::Bool(_)
            | Expr::TakeUpdate(..)
            | Expr::Exists(_)
            | Expr::Fails(_)
            | Expr::Not(_)
            | Expr::Binary(_, "&&" | "||" | "and", _) => Type::Bool,
            Expr::Binary(_, operator, _) if is_comparison(operator) => Type::Bool,
            Expr::Integer(_) | Expr::Complement(_) | Expr::Binary(_, "&" | "|" | "^", _) => I64,
            Expr::Real(_) | Expr::Binary(_, "/", _) => F64,
            Expr::Text(_) | Expr::Binary(_, "..", _) => Type::Text,
            Expr::Untyped(text) => Type::guess(text),
            Expr::Key(key) | Expr::Assign(key, _) => self.of(*key)?,
            Expr::Negate(operand) => self.type_of(operand)?.join(&I64),
            Expr::Binary(a, _, b) => match (self.type_of(a), self.type_of(b)) {
                (Some(Type::Text), Some(Type::Text) | None) | (None, Some(Type::Text)) => {
                    Type::Text
                }
                (a, b) if [&a, &b].into_iter().flatten().any(|ty| !ty.is_numeric()) => F64,
                (Some(a), Some(b)) => a.join(&b).join(&I64),
                (a, b) => a.or(b)?.join(&I64),
            },
            Expr::Choose(parts) => {
                parts[1..].iter().filter_map(|part| self.type_of(part)).reduce(|a, b| a.join(&b))?
            }
            Expr::Block(all) => self.type_of(all.last()?)?,
        })
    }
}

fn given(roots: &[Node], keys: &[Key]) -> Vec<Given> {
    let from_outside = keys.iter().map(|key| Given {
        literals: key
            .initial
            .iter()
            .map(|it| (it.text().to_owned(), it.number.is_none()))
            .collect(),
        is_enumerator: matches!(key.origin, Origin::Enumerator),
        is_on_port: key.is_on_port,
        has_words: !key.words.is_empty(),
        ..Given::default()
    });
    let mut given: Vec<_> = from_outside.collect();
    for script in Program::nodes(roots).flat_map(Node::scripts) {
        script.assignments(&mut |key, value| {
            let given = &mut given[key];
            given.is_set_to_text |= matches!(value, Expr::Untyped(_));
            match value {
                Expr::Untyped(text) | Expr::Text(text) => given.literals.push((text.clone(), true)),
                Expr::Bool(value) => given.literals.push((value.to_string(), false)),
                Expr::Integer(value) => given.literals.push((value.to_string(), false)),
                Expr::Real(value) => given.literals.push((format!("{value:?}"), false)),
                _ => given.is_computed = true,
            }
        });
    }
    given
}
