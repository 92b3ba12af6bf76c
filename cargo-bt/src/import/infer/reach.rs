//! Bounds the numbers that the trees give each key.

use crate::import::program::{Expr, Key, KeyId, Node, Program, Reach, is_comparison};

pub fn settle(roots: &[Node], keys: &mut [Key]) {
    for key in &mut *keys {
        key.reach = match &key.initial {
            _ if key.is_written_by_port => Reach::Given,
            Some(argument) => of_text(argument.text()),
            None => Reach::Flag,
        };
    }
    for script in Program::nodes(roots).flat_map(Node::scripts) {
        script.assignments(&mut |key, value| keys[key].reach = keys[key].reach.max(of(value, key)));
    }
}

/// Of a value that is given to `key`.
fn of(value: &Expr, key: KeyId) -> Reach {
    match value {
        Expr::Integer(0 | 1)
        | Expr::Bool(_)
        | Expr::Not(_)
        | Expr::Binary(_, "&&" | "||" | "and", _) => Reach::Flag,
        Expr::Integer(number) => of_text(&number.to_string()),
        Expr::Real(number) => of_text(&number.to_string()),
        Expr::Text(text) | Expr::Untyped(text) => of_text(text),
        Expr::Key(other) if *other == key => Reach::Flag,
        Expr::Key(_) | Expr::Assign(..) => Reach::Given,
        Expr::Binary(_, operator, _) if is_comparison(operator) => Reach::Flag,
        Expr::Binary(start, "+" | "-", step) if step.is_step() => of(start, key).max(Reach::Small),
        Expr::Negate(operand) => of(operand, key).max(Reach::Small),
        Expr::Choose(parts) => of(&parts[1], key).max(of(&parts[2], key)),
        Expr::Block(all) => all.last().map_or(Reach::Flag, |last| of(last, key)),
        _ => Reach::Any,
    }
}

fn of_text(text: &str) -> Reach {
    match text.parse::<f64>() {
        _ if ["0", "1"].contains(&text) => Reach::Flag,
        Ok(number) if number.abs() <= u32::MAX.into() => Reach::Small,
        Ok(_) => Reach::Any,
        Err(_) => Reach::Given,
    }
}
