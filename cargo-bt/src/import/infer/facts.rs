//! Weighs what models, scripts and literals say of each key's type.

use super::{guess, port_keys, questions, scripts};
use crate::import::program::{
    Key, KeyId, Kind, Node, Origin, Port, Program, Value, looks_like_enumerator,
};
use crate::import::script::{Expr, is_comparison};
use crate::import::source::Direction;
use crate::import::types::{F64, I64, Type};

/// Types pass from key to key once a round. A longer chain ends in a placeholder.
const MAX_ROUNDS: usize = 32;

/// Why a key has its type, best first. A worse reason is heard only once the better have settled.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    WrittenByPort,
    ReadByPort,
    Assigned,
    Used,
    Literal,
    SharesPort,
    PortLiteral,
    Arithmetic,
}

pub struct Facts {
    pub types: Vec<Option<(Type, Reason)>>,
    /// Whether a script does more with the key than give it literals.
    is_computed: Vec<bool>,
    /// The worst reason that counts yet.
    heard: Reason,
    changed: bool,
}

impl Facts {
    /// Each port comes with the type that its model gives it.
    pub fn gather(roots: &[Node], keys: &[Key], ports: &[(&Port, &Option<Type>)]) -> Self {
        use Reason::{Arithmetic, Assigned, Literal, PortLiteral, SharesPort, Used};
        let is_computed = keys.iter().map(|key| key.is_required).collect();
        let mut facts =
            Self { types: vec![None; keys.len()], is_computed, heard: Assigned, changed: false };
        for heard in [Assigned, Used, Literal, SharesPort, PortLiteral, Arithmetic] {
            facts.heard = heard;
            for _ in 0..MAX_ROUNDS {
                facts.changed = false;
                keys.iter().enumerate().for_each(|(id, key)| facts.key(id, key));
                Program::nodes(roots).for_each(|node| facts.node(node));
                for (port, declared) in ports {
                    facts.port(port, declared.as_ref());
                }
                if !facts.changed {
                    break;
                }
            }
        }
        facts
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
            Some((ty, reason)) if ty.literal(literal).is_none() && ty.is_numeric() => {
                let wider = ty.join(&Type::guess(literal));
                self.changed |= wider != ty;
                self.types[key] = Some((wider, reason.min(Reason::Assigned)));
            }
            _ => self.offer(key, &Type::guess(literal), Reason::Literal),
        }
    }

    fn key(&mut self, id: KeyId, key: &Key) {
        match &key.initial {
            _ if matches!(key.origin, Origin::Flag(_)) => {
                self.offer(id, &Type::Bool, Reason::WrittenByPort);
            }
            _ if key.is_enumerator() => self.offer(id, &I64, Reason::WrittenByPort),
            Some(literal) if !literal.is_empty() || key.is_required => self.hold(id, literal),
            Some(_) if !key.has_field() => self.offer(id, &Type::Text, Reason::Arithmetic),
            _ => {}
        }
    }

    fn port(&mut self, port: &Port, declared: Option<&Type>) {
        if let Some(ty) = declared {
            for key in port_keys(port) {
                let is_whole = |ty: &Type| matches!(ty, Type::Bool | Type::Integer(_));
                let fits = |known: Type| match known {
                    Type::Text => *ty == Type::Text || !(ty.is_numeric() || self.is_computed[key]),
                    known => {
                        known.is_numeric() && ty.is_copy() && (is_whole(&known) || !is_whole(ty))
                    }
                };
                if port.direction() != Direction::Input {
                    self.offer(key, ty, Reason::WrittenByPort);
                } else if self.heard > Reason::Assigned && self.of(key).is_none_or(fits) {
                    self.offer(key, ty, Reason::ReadByPort);
                }
            }
        } else if port.model.cpp_type.is_none() {
            let literals = port.uses.iter().filter_map(|(value, _)| match value {
                Value::Literal(text) => Some(text.as_str()),
                Value::Key(_) => None,
            });
            let shared =
                port_keys(port).find_map(|key| self.of(key)).map(|ty| (ty, Reason::SharesPort));
            let guessed =
                || Some((guess(literals.chain(port.literal_default()))?, Reason::PortLiteral));
            let Some((ty, reason)) = shared.or_else(guessed) else { return };
            for key in port_keys(port) {
                if self.of(key).is_none() {
                    self.offer(key, &ty, reason);
                }
            }
        }
    }

    fn node(&mut self, node: &Node) {
        scripts(node).for_each(|script| script.visit(&mut |expr| self.expr(expr)));
        questions(node).for_each(|question| self.used_as(question, &Type::Bool));
        match &node.kind {
            Kind::Again { count: value, .. }
            | Kind::Timeout(value)
            | Kind::Delay(value)
            | Kind::Sleep(value) => {
                self.used_as(&value.to_expr(), &I64);
            }
            Kind::Switch { variable, cases } => {
                for case in cases {
                    match (variable, case) {
                        // Text or an enumerator: only something else can tell.
                        (Value::Key(key), Value::Literal(text)) if looks_like_enumerator(text) => {
                            self.offer(*key, &Type::guess(text), Reason::Literal);
                        }
                        _ => self.expr(&variable.to_expr().binary("==", case.to_expr())),
                    }
                }
            }
            Kind::Loop { item, queue, value, .. } => {
                if let Value::Key(queue) = queue {
                    self.offer(*queue, &Type::Queue(Box::new(item.clone())), Reason::WrittenByPort);
                }
                if let Some(value) = value {
                    self.offer(*value, item, Reason::WrittenByPort);
                }
            }
            _ => {}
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
                self.is_computed[*key] |= !matches!(**value, Expr::Untyped(_) | Expr::Text(_));
                match (&**value, self.type_of(value)) {
                    (Expr::Untyped(literal), _) => self.hold(*key, literal),
                    // Text is parsed into a key that holds numbers.
                    (Expr::Text(literal), _) if Type::guess(literal).is_numeric() => {
                        self.offer(*key, &Type::Text, Reason::Literal);
                    }
                    (_, Some(ty)) => self.offer(*key, &ty, Reason::Assigned),
                    (_, None) => {}
                }
                if let (Some(ty), None) = (self.of(*key), self.type_of(value)) {
                    self.used_as(value, &ty);
                }
            }
            Expr::Not(operand) => self.used_as(operand, &Type::Bool),
            Expr::Negate(operand) => self.used_as(operand, &F64),
            Expr::Complement(operand) => self.used_as(operand, &I64),
            Expr::Choose(parts) => self.used_as(&parts[0], &Type::Bool),
            Expr::Binary(a, operator, b) => {
                self.operand(a, operator, b);
                self.operand(b, operator, a);
            }
            _ => {}
        }
    }

    fn operand(&mut self, operand: &Expr, operator: &str, other: &Expr) {
        let is_equality = matches!(operator, "==" | "!=");
        match (operator, self.type_of(other)) {
            ("&&" | "||", _) => self.used_as(operand, &Type::Bool),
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

    fn type_of(&self, expr: &Expr) -> Option<Type> {
        Some(match expr {
            Expr::Bool(_) | Expr::Take(_) | Expr::Not(_) | Expr::Binary(_, "&&" | "||", _) => {
                Type::Bool
            }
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
