//! A type as the source writes it, such as `Map<String, List<Card>>[]`, and the names in it.

use serde::Serialize;

use super::model::Multiplicity;

/// Any other generic type may hold any number of its arguments.
const HOLD_ONE_AT_MOST: [&str; 4] = [
    "Optional",
    "AtomicReference",
    "WeakReference",
    "SoftReference",
];

#[derive(Debug, Clone, Default, Serialize)]
#[serde(transparent)]
pub(super) struct Written {
    pub text: String,
    /// Each name, the outermost first, and how many of it a value has.
    #[serde(skip)]
    pub mentions: Vec<(String, Multiplicity)>,
}

impl<'a> FromIterator<&'a str> for Written {
    fn from_iter<T: IntoIterator<Item = &'a str>>(tokens: T) -> Self {
        let Self {
            mut text,
            mut mentions,
        } = Self::default();
        // The mention of the type being read, and how many there are of each between these brackets.
        let mut current = 0;
        let mut each = Multiplicity::ONE;
        let mut outside = Vec::new();
        for token in tokens {
            match token {
                "<" => {
                    outside.push((current, each));
                    let holder = mentions
                        .get(current)
                        .and_then(|(name, _)| name.rsplit('.').next());
                    if holder.is_none_or(|holder| !HOLD_ONE_AT_MOST.contains(&holder)) {
                        each = Multiplicity::MANY;
                    } else if each == Multiplicity::ONE {
                        each = Multiplicity::OPTIONAL;
                    }
                }
                ">" => (current, each) = outside.pop().unwrap_or((current, each)),
                "[" | "..." => {
                    for (_, count) in mentions.iter_mut().skip(current) {
                        *count = Multiplicity::MANY;
                    }
                }
                "]" | "." | "," | "?" | "&" | "extends" | "super" => {}
                name if text.ends_with('.') && current < mentions.len() => {
                    mentions[current].0.extend([".", name]);
                }
                name => {
                    current = mentions.len();
                    mentions.push((name.into(), each));
                }
            }
            match token {
                "," => text += ", ",
                "&" | "extends" | "super" => text.extend([" ", token, " "]),
                _ => text += token,
            }
        }
        Self { text, mentions }
    }
}
