//! Plays a table's updates one event at a time, and keeps the log of them.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hordehall_link::table::Arrival;
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::Tagged;
use hordehall_shared::table::Table;
use hordehall_shared::table::messages::{SeatEvent, Update};

use super::{Board, Event, View};
use crate::game_screen::RoomContext;
use crate::sound::Sound;

const LOG_LENGTH: usize = 100;
/// With more updates than this waiting, the older ones go straight to the log.
const MAX_BACKLOG: usize = 4;

/// Each line has the seat whose name begins it, and the rest.
pub(crate) type Log = VecDeque<(Option<Seat>, String)>;

pub(super) struct Playback<B: Board> {
    /// Tells this game from the next.
    began: u64,
    waiting: VecDeque<Arc<Arrival>>,
    current: Arc<Arrival>,
    view: View<B>,
    /// The view and the seat in turn before `events`.
    before: (View<B>, Option<Seat>),
    /// Those of the current update that are still to be shown. The first is showing.
    events: Vec<Event<B>>,
    progress: f32,
    /// Whether what is showing has had its sound.
    cued: bool,
    last_frame: Instant,
    settled_at: Instant,
    pub log: Log,
}

impl<B: Board> Playback<B> {
    /// Takes in what has come, starting afresh for a new game, and moves on to `now`.
    pub(super) fn follow(playback: &mut Option<Self>, context: &RoomContext<'_>, now: Instant) {
        let Some(feed) = &context.server.state.table else {
            *playback = None;
            return;
        };
        let began = feed.began();
        playback.take_if(|playback| playback.began != began);
        let seen = playback.as_ref().map_or(0, |playback| {
            playback.waiting.back().unwrap_or(&playback.current).serial
        });
        let mut news: VecDeque<_> = feed.after(seen).cloned().collect();
        if playback.is_none() {
            *playback = news
                .pop_front()
                .and_then(|first| Self::new(began, first, context, now));
        }
        if let Some(playback) = playback {
            playback.waiting.extend(news);
            playback.advance(context, now);
        }
    }

    fn new(
        began: u64,
        first: Arc<Arrival>,
        context: &RoomContext<'_>,
        now: Instant,
    ) -> Option<Self> {
        let view: View<B> = first.update.view.read().ok()?;
        let mut playback = Self {
            began,
            waiting: VecDeque::new(),
            current: first.clone(),
            before: (view.clone(), None),
            view,
            events: Vec::new(),
            progress: 0.0,
            cued: false,
            last_frame: now,
            settled_at: now,
            log: VecDeque::new(),
        };
        playback.begin(first, context, false);
        Some(playback)
    }

    fn advance(&mut self, context: &RoomContext<'_>, now: Instant) {
        // Faster while others are ahead of what we show.
        let pace = 1.0 + self.waiting.len() as f32;
        let mut seconds = (now - std::mem::replace(&mut self.last_frame, now)).as_secs_f32() * pace;
        loop {
            if let Some(event) = self.events.first() {
                self.progress +=
                    std::mem::take(&mut seconds) / B::Game::showing_time(event).as_secs_f32();
                if self.progress < 1.0 && self.waiting.len() <= MAX_BACKLOG {
                    return;
                }
                self.note(B::Game::describe(event, |seat| context.name_of(seat)));
                self.events.remove(0);
                self.progress = 0.0;
                self.settled_at = now;
                self.cued = false;
            } else if let Some(next) = self.waiting.pop_front() {
                self.begin(next, context, true);
            } else {
                return;
            }
        }
    }

    fn begin(&mut self, arrival: Arc<Arrival>, context: &RoomContext<'_>, animated: bool) {
        let view = arrival
            .update
            .view
            .read()
            .unwrap_or_else(|_| self.view.clone());
        self.before = (
            std::mem::replace(&mut self.view, view),
            self.current.update.waiting_for,
        );
        for payload in &arrival.update.events {
            match (payload.tag, payload.read::<Event<B>>()) {
                (_, Ok(event)) if animated => self.events.push(event),
                (_, Ok(event)) => {
                    self.note(B::Game::describe(&event, |seat| context.name_of(seat)));
                }
                (SeatEvent::TAG, _) => {
                    if let Ok(event) = payload.read() {
                        self.note(describe(event));
                    }
                }
                _ => {}
            }
        }
        self.cued &= self.events.is_empty();
        self.current = arrival;
    }

    fn note(&mut self, line: (Option<Seat>, String)) {
        if self.log.len() == LOG_LENGTH {
            self.log.pop_front();
        }
        self.log.push_back(line);
    }

    /// The sound of the event that has just begun, or of our turn having come.
    pub(super) fn cue(&mut self, context: &RoomContext<'_>) -> Option<Sound> {
        match self.events.first() {
            _ if std::mem::replace(&mut self.cued, true) => None,
            Some(event) => B::sound(event),
            None => {
                let has_come = self.in_turn() == context.seat && self.before.1 != context.seat;
                context.seat.filter(|_| has_come).map(|_| Sound::Turn)
            }
        }
    }

    pub(super) fn began(&self) -> u64 {
        self.began
    }

    /// How much of the table's time has passed since the view was made.
    pub(super) fn age(&self, now: Instant, running: bool) -> Duration {
        if running {
            now.saturating_duration_since(self.current.at)
        } else {
            Duration::ZERO
        }
    }

    pub(super) fn update(&self) -> &Update {
        &self.current.update
    }

    pub(super) fn view(&self) -> &View<B> {
        &self.view
    }

    /// The same as [`Self::view`] once every event has been shown.
    pub(super) fn before(&self) -> &View<B> {
        if self.events.is_empty() {
            &self.view
        } else {
            &self.before.0
        }
    }

    pub(super) fn events(&self) -> &[Event<B>] {
        &self.events
    }

    pub(super) fn progress(&self) -> f32 {
        self.progress
    }

    /// Seconds since the last event was shown; `None` while one is showing.
    pub(super) fn settled_for(&self, now: Instant) -> Option<f32> {
        self.events
            .is_empty()
            .then(|| (now - self.settled_at).as_secs_f32())
    }

    /// The turn passes only when the move has been seen.
    pub(super) fn in_turn(&self) -> Option<Seat> {
        if self.events.is_empty() {
            self.update().waiting_for
        } else {
            self.before.1
        }
    }

    /// Seconds left and seconds allowed.
    pub(super) fn timer(&self, now: Instant, running: bool) -> Option<(f32, f32)> {
        let timer = self.update().timer.filter(|_| self.events.is_empty())?;
        let passed = self.age(now, running).as_secs_f32();
        let allowed = timer.allowed as f32 / 1000.0;
        Some((
            (timer.left as f32 / 1000.0 - passed).clamp(0.0, allowed),
            allowed,
        ))
    }
}

fn describe(event: SeatEvent) -> (Option<Seat>, String) {
    let (seat, text) = match event {
        SeatEvent::BotTookOver(seat) => (seat, "is away, so a bot plays"),
        SeatEvent::CameBack(seat) => (seat, "is back"),
        SeatEvent::RanOutOfTime(seat) => (seat, "runs out of time"),
    };
    (Some(seat), text.into())
}
