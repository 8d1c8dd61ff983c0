//! A clip is a stretch of a replay as a GIF, which is filmed on a thread of its own.

mod film;
mod gif_writer;

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use hordehall_link::replay::Reel;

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
/// A table's last frame stays for this long before the clip begins again.
const LAST_LOOK: Duration = Duration::from_secs(1);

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
            let film = Film::new(&make_easel, preferences);
            let gif = shoot(&order, games, film, &shared)?;
            let saved = shelf.save_clip(&order.reel.opening().game.id, &gif);
            saved.map_err(|error| anyhow!("The clip cannot be saved: {error}."))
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
    progress: &Progress,
) -> anyhow::Result<Vec<u8>> {
    let Range { start, end } = order.span;
    let mut bytes = Vec::new();
    let mut gif = GifWriter::new(&mut bytes, CLIP_SIZE)?;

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
            if let Some(quality) = gif.quality_at(share) {
                gif.add(&film.develop()?, shown_at, quality)?;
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
    let is_match = projector.player().state().has_match();
    let hold = if is_match { Duration::ZERO } else { LAST_LOOK };
    gif.finish(at - start + hold)?;
    Ok(bytes)
}
