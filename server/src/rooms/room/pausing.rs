//! This module pauses a game, and counts down before it goes on, so that nobody is caught unready.

use std::time::Duration;

use hordehall_shared::protocol::{PAUSE_REQUEST_TIME, Reason, Refusal, SignalKind};
use tokio::time::Instant;

use super::phase::RoomPhase;
use super::{Room, Urgency};
use crate::game::{PauseRule, Seating};
use crate::ids::ConnectionId;
use crate::members::Member;
use crate::settings::Pace;

const COUNTDOWN_SECONDS: u8 = 3;
/// Someone who has a table to themselves needs no more warning than this.
const SHORT_COUNTDOWN_SECONDS: u8 = 1;
const SECOND: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub(super) struct Countdown {
    pub seconds_left: u8,
    next_at: Instant,
}

#[derive(Clone, Copy)]
pub(super) struct PauseRequest {
    by: ConnectionId,
    until: Instant,
}

impl Room {
    /// Pauses if this player may or if another has just asked to, and otherwise asks the others.
    pub(super) fn ask_for_pause(&mut self, member: &Member) -> Result<(), Refusal> {
        if self.pause(member.id).is_ok() {
            self.publish_change(Urgency::Urgent);
            return Ok(());
        }
        self.check_running()?;
        self.signal(member, SignalKind::AskedForPause)?;
        self.pause_request = Some(PauseRequest {
            by: member.id,
            until: Instant::now() + PAUSE_REQUEST_TIME,
        });
        Ok(())
    }

    pub(super) fn pause(&mut self, by: ConnectionId) -> Result<(), Refusal> {
        let is_allowed = match self.pause_rule() {
            PauseRule::ByOwner => self.roster.is_owner(by),
            PauseRule::ByConsent => self.is_played_alone() || self.has_another_asked(by),
        };
        let RoomPhase::Running { paused, .. } = &mut self.phase else {
            return Err(Reason::NOT_NOW.because("There is no game to pause."));
        };
        if !is_allowed {
            let text =
                "This game cannot be paused while others are playing, unless one of them agrees.";
            return Err(Reason::NOT_NOW.because(text));
        }
        *paused = true;
        self.countdown = None;
        self.pause_request = None;
        Ok(())
    }

    /// An opponent who is away has a clock that runs, so nobody else's may stop.
    fn is_played_alone(&self) -> bool {
        let has_opponent = self.phase.seating().is_some_and(Seating::punishes_absence)
            && self.roster.holders().count() > 1;
        self.roster.seated_member_count() == 1 && !has_opponent
    }

    fn has_another_asked(&self, than: ConnectionId) -> bool {
        self.pause_request
            .is_some_and(|request| request.by != than && Instant::now() < request.until)
    }

    /// Returns whether a member may resume the game without being the owner.
    pub(super) fn may_resume(&self, id: ConnectionId) -> bool {
        let any_player_may = self.pause_rule() == PauseRule::ByConsent || self.is_recovered;
        self.phase.is_running() && any_player_may && self.roster.is_seated(id)
    }

    pub(super) fn resume(&mut self) -> Result<(), Refusal> {
        if self
            .phase
            .running_game()
            .is_some_and(|game| !game.can_go_on())
        {
            let text = "Nobody here is left standing; wait for a player who is to come back.";
            return Err(Reason::NOT_NOW.because(text));
        }
        self.check_not_held()?;
        if self.phase.is_playing() {
            return Ok(());
        }
        // In lockstep the players are programs, and nothing moves before they do.
        if self.settings.pace == Pace::Lockstep && !self.is_recovered {
            self.go_on();
        } else {
            self.begin_countdown();
        }
        Ok(())
    }

    pub(super) fn begin_countdown(&mut self) {
        let is_short = self.pause_rule() == PauseRule::ByConsent
            && self.is_played_alone()
            && !self.is_recovered;
        let seconds_left = if is_short {
            SHORT_COUNTDOWN_SECONDS
        } else {
            COUNTDOWN_SECONDS
        };
        self.countdown.get_or_insert(Countdown {
            seconds_left,
            next_at: Instant::now() + SECOND,
        });
    }

    /// Returns when to call again.
    pub(super) fn advance_countdown(&mut self) -> Option<Instant> {
        let countdown = self.countdown.as_mut()?;
        if countdown.next_at > Instant::now() {
            return Some(countdown.next_at);
        }

        countdown.seconds_left -= 1;
        countdown.next_at += SECOND;
        if countdown.seconds_left == 0 {
            self.go_on();
        }
        self.publish_change(Urgency::Urgent);
        self.countdown.map(|countdown| countdown.next_at)
    }

    fn go_on(&mut self) {
        if self.is_recovered {
            // From here on the room closes like any other.
            self.open_until = Instant::now();
        }
        self.forget_pause();
        if let RoomPhase::Running { game, paused } = &mut self.phase {
            *paused = !game.can_go_on();
        }
    }

    pub(super) fn forget_pause(&mut self) {
        self.is_recovered = false;
        self.countdown = None;
        self.pause_request = None;
    }
}
