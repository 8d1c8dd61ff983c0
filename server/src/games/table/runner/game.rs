//! This is how a table's room drives its runner.

use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{Outcome, Payload, Refusal, Report, Tagged};
use hordehall_shared::table::messages::{Act, StandIn, TakeBack};
use hordehall_shared::table::{Bot, Table, TableView};

use super::{Change, TableRunner};
use crate::game::{Game, GameResult, GameTime, SaveSchedule, Seating, Stakes, Wakeup};
use crate::games::table::controllers::Autoplay;
use crate::games::table::result::{self, Ranking};
use crate::ids::{ConnectionId, GameId};
use crate::seats::Seats;
use crate::shares::Share;
use crate::store::{Capture, Progress};

impl<T: Table> Game for TableRunner<T> {
    fn seat_count(&self) -> usize {
        self.game.seats()
    }

    fn seating(&self) -> Seating {
        let stakes = match self.ranking {
            Ranking::Ranked if T::Bot::STAND_IN.is_some() => Stakes::Ranked,
            Ranking::Ranked => Stakes::RankedWithoutStandIns,
            Ranking::SetUp(_) | Ranking::Loaded => Stakes::Unranked,
        };
        Seating::Fixed(stakes)
    }

    fn seats_changed(&mut self, seats: Seats<'_>) {
        self.controllers.seats_changed(seats);
        self.records.seats_changed(seats, self.clock.now());
        self.audience.seats_changed(seats, self.game.seats());
    }

    /// Bots play on for as long as anyone is there to see it.
    fn can_go_on(&self) -> bool {
        !self.audience.is_empty()
    }

    fn seat_on_the_clock(&self) -> Option<Seat> {
        let has_stand_ins = T::Bot::STAND_IN.is_some();
        self.game.waiting_for().filter(|_| !has_stand_ins)
    }

    fn awaited_seat(&self) -> Option<Seat> {
        self.awaited_person()
    }

    fn add_seat(&mut self) -> bool {
        let is_added = self.game.add_seat();
        if is_added {
            self.controllers.add_seat();
            self.records.add_seat();
            self.game_changed(&[], Change::Aside);
        }
        is_added
    }

    fn take_over(&mut self, seat: Seat, bot: &str) {
        self.records.take_over(seat, bot);
        if self.ranking == Ranking::Loaded {
            self.hide_hand_of(seat);
        }
        self.search = None;
        self.turn_began_at = self.clock.now();
        self.game_changed(&[], Change::Aside);
    }

    fn break_off(&mut self, by: Seat) {
        self.records.break_off(by, self.clock.now());
    }

    fn become_copy(&mut self) {
        self.id = GameId::random();
        self.needs_fresh_deal = true;
    }

    fn oust(&mut self, seat: Seat) {
        self.records.mark_kicked(seat);
        if self.ranking == Ranking::Loaded {
            self.hide_hand_of(seat);
        }
    }

    fn has_lost_a_player(&self) -> bool {
        self.records.departed().next().is_some()
    }

    fn abandon(&mut self) {
        self.play_out();
    }

    fn is_play(&self, payload: &Payload) -> bool {
        [Act::TAG, StandIn::TAG].contains(&payload.tag)
    }

    fn receive(
        &mut self,
        from: ConnectionId,
        payload: &Payload,
        game_time: GameTime,
    ) -> Result<(), Refusal> {
        self.pass_time(game_time);
        match payload.tag {
            Act::TAG => {
                let seat = self.seat_of(from)?;
                self.act_for_person(seat, payload.read()?)?;
            }
            StandIn::TAG => {
                let by = self.seat_of(from)?;
                let StandIn(seat) = payload.read()?;
                self.hand_over(by, seat)?;
            }
            TakeBack::TAG => {
                let seat = self.seat_of(from)?;
                self.controllers.set_autoplay(seat, Autoplay::Off);
            }
            _ => {}
        }
        self.publish();
        Ok(())
    }

    fn advance(&mut self, game_time: GameTime, share: &mut Share) -> Option<Wakeup> {
        self.pass_time(game_time);
        self.publish();
        if game_time.playing && !self.is_waiting_for_store() {
            self.do_what_is_due(share);
            self.publish();
        }

        if self.is_waiting_for_store() {
            return None;
        }
        self.clock
            .wake_at(self.next_deadline())
            .map(Wakeup::Deadline)
    }

    fn progress(&self) -> Progress {
        Progress {
            level: self.game.progress(),
            tick: self.move_number.into(),
            seconds_played: self.clock.now().as_secs(),
        }
    }

    /// The outcome is held back until the last move has been seen.
    fn outcome(&self, seats: Seats<'_>) -> Option<Outcome> {
        let finish = self.game.finish()?;
        if self.clock.now() < self.events_seen_at || self.is_waiting_for_store() {
            return None;
        }
        let rated = result::rated::<T>(&finish, seats, &self.records, self.id);
        let why_unranked = self.ranking.why_unranked(&rated);
        Some(result::outcome::<T>(
            finish,
            seats,
            &self.records,
            why_unranked,
        ))
    }

    fn reports(&self) -> Vec<Report> {
        let winners = self
            .game
            .finish()
            .map(|finish| finish.winners)
            .unwrap_or_default();
        let report = |seat| Report {
            seat,
            has_won: winners.contains(&seat),
            build: Vec::new(),
            felled_by: None,
        };
        Seat::all().take(self.game.seats()).map(report).collect()
    }

    fn picture(&self) -> Payload {
        self.game.view(None).to_payload()
    }

    fn result(&self, outcome: &Outcome, seats: Seats<'_>) -> Option<GameResult> {
        outcome.mode.as_ref()?;
        let finish = self.game.finish()?;
        let rated = result::rated::<T>(&finish, seats, &self.records, self.id);
        Some(GameResult::Rated(rated))
    }

    fn capture(&self) -> Capture {
        Capture::new(T::GAME, self.progress(), self.save(), Vec::new())
    }

    fn save_schedule(&self) -> SaveSchedule {
        SaveSchedule::EveryMove {
            revision: self.revision,
        }
    }

    fn revision_stored(&mut self, revision: u64) {
        // Any other revision is of the game before in the same room.
        if (self.stored_revision..=self.revision).contains(&revision) {
            self.stored_revision = revision;
        }
    }
}
