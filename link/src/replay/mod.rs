//! A replay is what one client saw of one game, kept so that it can be seen again.
//!
//! It holds [`Sight`]s, which are the views that the link had decoded. So it knows no more than its
//! recorder did, and needs neither the rules nor the wire's codec to be shown.
//!
//! A [`Recorder`] is told of each sight by the link, and has a [`ReplayWriter`] pack them on a
//! thread of its own. A [`Reel`] is such a file, open for reading, perhaps while it still grows. A
//! [`Player`] puts a reel's sights back into a [`State`](crate::State), which the screens then show
//! as they would a live one. `docs/formats.md` has the format.

mod archivist;
mod blocks;
mod chunk;
mod error;
mod format;
mod horde;
mod marks;
mod player;
mod recorder;
mod reel;
mod sight;
mod summary;
mod tables;
mod take;
mod tap;
#[cfg(test)]
mod tests;
mod writer;

pub use archivist::Destination;
pub use chunk::{ChunkDraft, ChunkReader};
pub use error::ReplayError;
pub use format::{EXTENSION, MAGIC, Mark, MarkKind, Opening};
pub use player::Player;
pub use recorder::Recorder;
pub use reel::Reel;
pub use sight::Sight;
pub use summary::Summary;
pub use tap::Tap;
pub use writer::ReplayWriter;
