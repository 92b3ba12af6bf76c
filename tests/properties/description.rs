//! Reads the text of a `bt!` into a plain description, without any code of bt-macros.

use std::collections::HashMap;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

#[derive(Clone, Default)]
pub struct Description {
    pub kind: String,
    /// The arguments without spaces, such as `success=2`.
    arguments: Vec<String>,
    /// The values that pick this arm of a `Switch`. `_` has none.
    pub cases: Vec<i32>,
    /// The type after `else` in the header of the tree whose one node this is.
    pub lets_out: Option<String>,
    pub children: Vec<Description>,
}

impl Description {
    /// Reads a root from `named_trees`, a list of `bt!` items, and the expression `tree`.
    pub fn of(named_trees: &str, tree: &str) -> Self {
        let mut reader = Reader::default();
        for item in lex(named_trees).chunks(3) {
            let name = inside(&item[2])[2].to_string();
            let child = reader.tree(item);
            reader.named.insert(name, child);
        }
        let children = vec![reader.tree(&lex(tree))];
        Self { kind: "Root".into(), children, ..Self::default() }
    }

    /// The first argument, unless it has a name.
    pub fn first_argument(&self) -> Option<&str> {
        self.arguments.first().map(String::as_str).filter(|first| !first.contains('='))
    }

    pub fn argument(&self, name: &str) -> Option<&str> {
        self.arguments.iter().find_map(|argument| argument.strip_prefix(name)?.strip_prefix('='))
    }

    /// Whether it is a leaf whose first argument contains this text.
    pub fn uses(&self, text: &str) -> bool {
        self.children.is_empty() && self.first_argument().is_some_and(|first| first.contains(text))
    }

    /// Whether any argument contains this text.
    pub fn mentions(&self, text: &str) -> bool {
        self.arguments.iter().any(|argument| argument.contains(text))
    }

    /// The 3 of `SubTree(|_| { made(3); … })`.
    pub fn maker(&self) -> Option<usize> {
        digits(self.arguments.first()?.strip_prefix("|_|{made(")?.split_once(')')?.0)
    }

    /// The 3 of `Action(Act(3))`.
    pub fn number(&self) -> usize {
        self.arguments.iter().find_map(|argument| digits(argument)).unwrap()
    }

    /// The 3 of `else = Fault(3)`.
    pub fn number_of(&self, name: &str) -> usize {
        self.argument(name).and_then(digits).unwrap()
    }

    pub fn halts_first(&self) -> bool {
        self.first_argument() == Some("halt_first")
    }

    pub fn is_command(&self) -> bool {
        match self.kind.as_str() {
            "Async" | "Scope" | "Finally" | "Using" => true,
            "Action" | "Control" | "Decorator" | "Let" => self.argument("preempts").is_none(),
            "SubTree" => self.argument("view").is_some() || self.maker().is_some(),
            _ => false,
        }
    }

    pub fn has_commands(&self) -> bool {
        self.is_command() || self.children.iter().any(Self::has_commands)
    }
}

fn digits(text: &str) -> Option<usize> {
    text.replace(|letter: char| !letter.is_ascii_digit(), "").parse().ok()
}

#[derive(Default)]
struct Reader {
    named: HashMap<String, Description>,
}

impl Reader {
    /// The one node of `bt! { … { node } }`, of `Name::new()`, or of a closure that ends in either.
    fn tree(&self, expression: &[TokenTree]) -> Description {
        match expression[0].to_string().as_str() {
            "bt" => {
                let tokens = inside(&expression[2]);
                let mut after_else =
                    tokens.iter().map(ToString::to_string).skip_while(|t| t != "else");
                let node = self.node(&inside(tokens.last().unwrap()));
                Description { lets_out: after_else.nth(1), ..node }
            }
            "|" => {
                let body = inside(expression.last().unwrap());
                self.tree(body.rsplit(|token| is(token, ';')).next().unwrap())
            }
            name => self.named[name].clone(),
        }
    }

    fn node(&self, tokens: &[TokenTree]) -> Description {
        let start = tokens.iter().position(|token| is(token, '>')).map_or(0, |arrow| arrow + 1);
        let (pattern, tokens) = tokens.split_at(start);
        let kind = tokens[0].to_string();
        let arguments = list(tokens, Delimiter::Parenthesis);
        let children = if kind == "SubTree" {
            vec![self.tree(&arguments[0])]
        } else {
            list(tokens, Delimiter::Brace).iter().map(|child| self.node(child)).collect()
        };
        let text = |tokens: &Vec<_>| tokens.iter().map(ToString::to_string).collect::<String>();
        Description {
            kind,
            arguments: arguments
                .iter()
                .map(|tokens| text(tokens).split_whitespace().collect())
                .collect(),
            lets_out: None,
            cases: pattern.iter().filter_map(|token| token.to_string().parse().ok()).collect(),
            children,
        }
    }
}

fn lex(source: &str) -> Vec<TokenTree> {
    source.parse::<TokenStream>().unwrap().into_iter().collect()
}

fn is(token: &TokenTree, character: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == character)
}

fn inside(token: &TokenTree) -> Vec<TokenTree> {
    let TokenTree::Group(group) = token else { panic!("expected a group, found `{token}`") };
    group.stream().into_iter().collect()
}

/// The comma-separated parts of the group with this delimiter, if there is one.
fn list(tokens: &[TokenTree], delimiter: Delimiter) -> Vec<Vec<TokenTree>> {
    let wanted =
        |token: &&_| matches!(token, TokenTree::Group(group) if group.delimiter() == delimiter);
    let tokens = tokens.iter().find(wanted).map(inside).unwrap_or_default();
    tokens.split(|token| is(token, ',')).filter(|part| !part.is_empty()).map(Vec::from).collect()
}
