//! This module makes class diagrams of Java programs. `docs/diagrams.md` is the manual.
//!
//! `source` reads what each file declares, `scope` works out which type each name means, and
//! `relations` joins the types into a [`Design`]. `notation` writes a design as text. `picture`
//! turns it into the plain shapes of `drawing`, for `svg` and for the window, with the help of
//! `card_contents`, `layout`, `arrows` and `labels`.

mod arrows;
mod card_contents;
mod command;
pub mod drawing;
mod format;
mod labels;
mod layout;
mod model;
mod multiplicity;
mod notation;
mod picture;
mod ports;
mod reading;
mod relations;
mod scope;
mod source;
mod svg;
mod type_expression;

pub use command::Command;
pub use format::Format;
pub use model::Design;

#[cfg(test)]
mod tests;
