//! A type expression is a type as the source writes it, such as `Map<String, List<Card>>[]`.

use serde::Serialize;

use super::multiplicity::Multiplicity;

/// Any other generic type may hold any number of its arguments.
const HOLDERS_OF_AT_MOST_ONE: [&str; 4] = [
    "Optional",
    "AtomicReference",
    "WeakReference",
    "SoftReference",
];

#[derive(Debug, Clone, Default, Serialize)]
#[serde(transparent)]
pub(super) struct TypeExpression {
    pub text: String,
    /// The outermost name comes first.
    #[serde(skip)]
    pub mentions: Vec<Mention>,
}

/// A mention is one name in a type expression, with how many of that type a value holds.
#[derive(Debug, Clone)]
pub(super) struct Mention {
    pub name: String,
    pub multiplicity: Multiplicity,
}

impl TypeExpression {
    pub(super) fn from_tokens(tokens: &[&str]) -> Self {
        let mut parser = Parser {
            expression: Self::default(),
            level: Level {
                current_mention: 0,
                multiplicity: Multiplicity::ONE,
            },
            outer_levels: Vec::new(),
        };
        for token in tokens {
            parser.note_mentions(token);
            parser.append_text(token);
        }
        parser.expression
    }
}

/// A level is the whole expression, or the inside of one pair of angle brackets.
#[derive(Clone, Copy)]
struct Level {
    /// This is the index of the mention of the type that is being read.
    current_mention: usize,
    /// A value holds this many of each type that is named at this level.
    multiplicity: Multiplicity,
}

struct Parser {
    expression: TypeExpression,
    level: Level,
    outer_levels: Vec<Level>,
}

impl Parser {
    fn note_mentions(&mut self, token: &str) {
        match token {
            "<" => self.enter_type_arguments(),
            ">" => self.leave_type_arguments(),
            "[" | "..." => self.make_current_an_array(),
            "]" | "." | "," | "?" | "&" | "extends" | "super" => {}
            name => self.add_name(name),
        }
    }

    fn append_text(&mut self, token: &str) {
        let text = &mut self.expression.text;
        match token {
            "," => text.push_str(", "),
            "&" | "extends" | "super" => text.push_str(&format!(" {token} ")),
            _ => text.push_str(token),
        }
    }

    fn enter_type_arguments(&mut self) {
        self.outer_levels.push(self.level);
        if !self.current_holds_at_most_one() {
            self.level.multiplicity = Multiplicity::MANY;
        } else if self.level.multiplicity == Multiplicity::ONE {
            self.level.multiplicity = Multiplicity::OPTIONAL;
        }
    }

    fn leave_type_arguments(&mut self) {
        if let Some(outer) = self.outer_levels.pop() {
            self.level = outer;
        }
    }

    fn current_holds_at_most_one(&self) -> bool {
        let Some(holder) = self.expression.mentions.get(self.level.current_mention) else {
            return false;
        };
        let simple_name = holder.name.rsplit('.').next().unwrap_or_default();
        HOLDERS_OF_AT_MOST_ONE.contains(&simple_name)
    }

    /// An array has many of the current type, and so of each of that type's arguments too.
    fn make_current_an_array(&mut self) {
        let mentions = self.expression.mentions.iter_mut();
        for mention in mentions.skip(self.level.current_mention) {
            mention.multiplicity = Multiplicity::MANY;
        }
    }

    fn add_name(&mut self, name: &str) {
        let TypeExpression { text, mentions } = &mut self.expression;
        let continues_name = text.ends_with('.');
        if continues_name && let Some(current) = mentions.get_mut(self.level.current_mention) {
            current.name.push('.');
            current.name.push_str(name);
            return;
        }

        self.level.current_mention = mentions.len();
        mentions.push(Mention {
            name: name.into(),
            multiplicity: self.level.multiplicity,
        });
    }
}
