//! A playback shows a table's updates one event at a time, and logs each event once it is shown.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hordehall_link::table::{Arrival, TableFeed};
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{Payload, Phase};
use hordehall_shared::table::messages::Update;
use hordehall_shared::table::{Table, TableView};

use super::log::Log;
use crate::game_screen::RoomContext;
use crate::sound::Sound;

/// With more updates than this waiting, the older ones go straight to the log.
const MAX_BACKLOG: usize = 4;

pub(super) struct Playback<T: Table> {
    /// This is the serial of the feed's first update, which tells this game from the next.
    game_id: u64,
    current: Arc<Arrival>,
    backlog: VecDeque<Arc<Arrival>>,
    view: T::View,
    previous_view: T::View,
    previous_turn: Option<Seat>,
    /// These events of the current update are still to be shown. The first is showing.
    events: Vec<T::Event>,
    events_shown: Vec<T::Event>,
    progress: f32,
    /// What is showing has not had its sound yet.
    is_sound_due: bool,
    last_frame: Instant,
    last_event_ended: Instant,
    log: Log,
}

/// This is the timer of a turn.
pub(super) struct Countdown {
    pub seconds_left: f32,
    pub seconds_allowed: f32,
}

impl<T: Table> Playback<T> {
    /// Starts at the oldest update that the feed has. Its events are past, so they are only logged.
    ///
    /// It returns `None` if that update is not of this game.
    pub(super) fn start(feed: &TableFeed, context: &RoomContext<'_>, now: Instant) -> Option<Self> {
        let first = feed.after(0).next()?;
        let view: T::View = TableView::from_payload(&first.update.view).ok()?;
        let mut playback = Self {
            game_id: feed.began(),
            current: Arc::clone(first),
            backlog: VecDeque::new(),
            previous_view: view.clone(),
            view,
            previous_turn: first.update.waiting_for,
            events: Vec::new(),
            events_shown: Vec::new(),
            progress: 0.0,
            is_sound_due: true,
            last_frame: now,
            last_event_ended: now,
            log: Log::default(),
        };

        for payload in &first.update.events {
            match payload.read() {
                Ok(event) => playback.log.add_event::<T>(&event, context),
                Err(_) => playback.log_seat_event(payload),
            }
        }
        if context.is_replay() {
            playback.skip_to_latest(feed, context, now);
        }
        Some(playback)
    }

    /// After a seek the table stands as it then was, and none of the way there is shown.
    fn skip_to_latest(&mut self, feed: &TableFeed, context: &RoomContext<'_>, now: Instant) {
        for arrival in feed.after(self.current.serial) {
            self.begin_update(Arc::clone(arrival));
            while self.is_animating() {
                self.finish_event(context, now);
            }
        }
        self.is_sound_due = false;
    }

    /// Queues the updates that have arrived since the last call.
    pub(super) fn receive(&mut self, feed: &TableFeed) {
        let newest = self.backlog.back().unwrap_or(&self.current);
        let arrivals = feed.after(newest.serial);
        self.backlog.extend(arrivals.cloned());
    }

    /// Moves on to `now`. The more updates are waiting, the faster it goes.
    pub(super) fn advance(&mut self, context: &RoomContext<'_>, now: Instant) {
        let speed = 1.0 + self.backlog.len() as f32;
        let mut seconds = (now - self.last_frame).as_secs_f32() * speed;
        self.last_frame = now;

        loop {
            if let Some(event) = self.events.first() {
                self.progress += seconds / T::showing_time(event).as_secs_f32();
                if self.progress < 1.0 && self.backlog.len() <= MAX_BACKLOG {
                    return;
                }
                self.finish_event(context, now);
                // The next event is shown from its very start.
                seconds = 0.0;
            } else if let Some(next) = self.backlog.pop_front() {
                self.begin_update(next);
            } else {
                return;
            }
        }
    }

    fn finish_event(&mut self, context: &RoomContext<'_>, now: Instant) {
        let event = self.events.remove(0);
        self.log.add_event::<T>(&event, context);
        self.events_shown.push(event);
        self.progress = 0.0;
        self.last_event_ended = now;
        self.is_sound_due = true;
    }

    fn begin_update(&mut self, arrival: Arc<Arrival>) {
        let update = &arrival.update;
        let view = T::View::from_payload(&update.view).unwrap_or_else(|_| self.view.clone());
        self.previous_view = std::mem::replace(&mut self.view, view);
        self.events_shown.clear();
        self.previous_turn = self.current.update.waiting_for;

        for payload in &update.events {
            match payload.read() {
                Ok(event) => self.events.push(event),
                Err(_) => self.log_seat_event(payload),
            }
        }
        if self.is_animating() {
            self.is_sound_due = true;
        }
        self.current = arrival;
    }

    /// Logs a payload if it is an event of the table itself. Those take no time to show.
    fn log_seat_event(&mut self, payload: &Payload) {
        if let Ok(event) = payload.read() {
            self.log.add_seat_event(event);
        }
    }

    /// Returns, only once, the sound of the event that has just begun or of our turn having come.
    pub(super) fn take_sound(
        &mut self,
        own_seat: Option<Seat>,
        sound_of: fn(&T::Event) -> Option<Sound>,
    ) -> Option<Sound> {
        if !self.is_sound_due {
            return None;
        }
        self.is_sound_due = false;

        if let Some(event) = self.events.first() {
            return sound_of(event);
        }
        let is_our_turn = own_seat.is_some() && self.seat_in_turn() == own_seat;
        let was_our_turn = self.previous_turn == own_seat;
        (is_our_turn && !was_our_turn).then_some(Sound::Turn)
    }

    fn is_animating(&self) -> bool {
        !self.events.is_empty()
    }

    pub(super) fn game_id(&self) -> u64 {
        self.game_id
    }

    pub(super) fn update(&self) -> &Update {
        &self.current.update
    }

    pub(super) fn view(&self) -> &T::View {
        &self.view
    }

    /// Returns the view from before the events that are left, or [`Self::view`] if none are.
    pub(super) fn view_before(&self) -> &T::View {
        if self.is_animating() {
            &self.previous_view
        } else {
            &self.view
        }
    }

    /// Returns how much of the table's time has passed since the view was made.
    pub(super) fn view_age(&self, phase: &Phase, now: Instant) -> Duration {
        if *phase == Phase::Playing {
            now.saturating_duration_since(self.current.at)
        } else {
            Duration::ZERO
        }
    }

    pub(super) fn events(&self) -> &[T::Event] {
        &self.events
    }

    pub(super) fn events_shown(&self) -> &[T::Event] {
        &self.events_shown
    }

    pub(super) fn progress(&self) -> f32 {
        self.progress
    }

    pub(super) fn log(&self) -> &Log {
        &self.log
    }

    /// Returns `None` while an event is showing.
    pub(super) fn seconds_since_last_event(&self, now: Instant) -> Option<f32> {
        if self.is_animating() {
            return None;
        }
        Some((now - self.last_event_ended).as_secs_f32())
    }

    /// Returns for how long the table has shown nothing new.
    pub(super) fn waited(&self, now: Instant) -> Duration {
        if self.is_animating() {
            return Duration::ZERO;
        }
        now.saturating_duration_since(self.last_event_ended)
    }

    /// Returns whose turn it is on screen, where the turn passes only once the move has been seen.
    pub(super) fn seat_in_turn(&self) -> Option<Seat> {
        if self.is_animating() {
            self.previous_turn
        } else {
            self.update().waiting_for
        }
    }

    /// Returns `None` if turns are not timed, and while an event is showing.
    pub(super) fn countdown(&self, view_age: Duration) -> Option<Countdown> {
        if self.is_animating() {
            return None;
        }
        let timer = self.update().timer?;
        let seconds_allowed = timer.allowed as f32 / 1000.0;
        let seconds_left = timer.left as f32 / 1000.0 - view_age.as_secs_f32();
        Some(Countdown {
            seconds_left: seconds_left.clamp(0.0, seconds_allowed),
            seconds_allowed,
        })
    }
}
