//! A clip is a stretch of a replay as a GIF, which is filmed on a thread of its own.

mod film;
mod gif_writer;

use std::fs::File;
use std::io::BufWriter;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use hordehall_link::replay::Reel;
use tempfile::TempPath;

use super::projector::Projector;
use super::shelf::Shelf;
use crate::game_screen::GameEntry;
use crate::profile::Preferences;
use film::{CLIP_SIZE, Film};
pub(crate) use film::{Easel, EaselMaker, Layers};
use gif_writer::GifWriter;

pub(crate) const USUAL_CLIP: Duration = Duration::from_secs(15);
/// A longer one would have too few frames, at a size that chat programs take.
pub(crate) const MAX_CLIP: Duration = Duration::from_secs(30);
const FRAME_TIME: Duration = Duration::from_millis(50);
/// The screen runs unseen for this long first, so that what was under way is in the first frame.
const RUN_UP: Duration = Duration::from_secs(2);

pub(crate) struct ClipOrder {
    pub reel: Arc<Reel>,
    pub span: Range<Duration>,
}

impl ClipOrder {
    /// Orders the seconds that lead up to a moment.
    pub(crate) fn ending_at(reel: Arc<Reel>, end: Duration) -> Self {
        let span = end.saturating_sub(USUAL_CLIP)..end;
        Self { reel, span }
    }
}

#[derive(Default)]
struct Progress {
    percent: AtomicU32,
    is_cancelled: AtomicBool,
}

/// Dropping a job calls it off, and leaves no file behind.
pub(crate) struct ClipJob {
    progress: Arc<Progress>,
    thread: Option<JoinHandle<anyhow::Result<PathBuf>>>,
}

impl ClipJob {
    pub(crate) fn begin(
        order: ClipOrder,
        games: &'static [GameEntry],
        preferences: Preferences,
        make_easel: EaselMaker,
        shelf: Shelf,
    ) -> Self {
        let progress = Arc::<Progress>::default();
        let shared = Arc::clone(&progress);
        let thread = std::thread::spawn(move || {
            let path = shelf.new_clip(&order.reel.opening().game.id);
            let path = path.map_err(|error| anyhow!("The clip cannot be saved: {error}."))?;
            let draft = TempPath::try_from_path(path)?;

            let film = Film::new(&make_easel, preferences);
            shoot(&order, games, film, File::create(&draft)?, &shared)?;
            Ok(draft.keep()?)
        });
        Self {
            progress,
            thread: Some(thread),
        }
    }

    pub(crate) fn share_done(&self) -> f32 {
        self.progress.percent.load(Ordering::Relaxed) as f32 / 100.0
    }

    /// Returns the file once it is whole, or why there is none.
    pub(crate) fn take_outcome(&mut self) -> Option<anyhow::Result<PathBuf>> {
        let outcome = self.thread.take_if(|thread| thread.is_finished())?.join();
        Some(outcome.ok().context("That clip cannot be drawn.").flatten())
    }
}

impl Drop for ClipJob {
    fn drop(&mut self) {
        self.progress.is_cancelled.store(true, Ordering::Relaxed);
        if let Some(thread) = self.thread.take() {
            // Nobody wants to know how it has ended.
            let _ = thread.join();
        }
    }
}

fn shoot(
    order: &ClipOrder,
    games: &[GameEntry],
    mut film: Film,
    file: File,
    progress: &Progress,
) -> anyhow::Result<()> {
    let Range { start, end } = order.span;
    let unwritable = |error| anyhow!("The clip cannot be saved: {error}.");
    let mut gif = GifWriter::new(BufWriter::new(file), CLIP_SIZE).map_err(unwritable)?;

    let mut at = start.saturating_sub(RUN_UP);
    let mut projector = Projector::new(Arc::clone(&order.reel), games, at)?;
    // A new screen takes a few frames to find its layout.
    film.run(&mut projector);
    film.run(&mut projector);

    while at <= end {
        ensure!(
            !progress.is_cancelled.load(Ordering::Relaxed),
            "It was called off."
        );
        projector.play_to(at)?;
        film.run(&mut projector);

        if let Some(shown_at) = at.checked_sub(start) {
            let share = shown_at.div_duration_f32((end - start).max(FRAME_TIME));
            if gif.has_room_at(share) {
                gif.add(&film.develop()?, shown_at).map_err(unwritable)?;
            }
            progress
                .percent
                .store((share * 100.0) as u32, Ordering::Relaxed);
        }
        at = if at < start {
            (at + FRAME_TIME).min(start)
        } else {
            at + FRAME_TIME
        };
    }
    gif.finish(at - start).map_err(unwritable)
}
