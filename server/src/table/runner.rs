//! A game at a table. It takes actions from people, prompts bots, and sees that nobody stalls.

use std::time::Duration;

use hordehall_shared::games::{Opening, Seat};
use hordehall_shared::protocol::{Choices, Outcome, Payload, Reason, Refusal, Tagged};
use hordehall_shared::saving::SavedRandom;
use hordehall_shared::table::messages::{Act, SeatEvent, StandIn, TakeBack, Timer, Update};
use hordehall_shared::table::{Bot, Illegal, Table};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};
use tokio::time::Instant;

use super::audience::Audience;
use super::pacing::{Pacing, TableClock};
use super::result;
use super::sitters::{Help, Sitters};
use super::thought::Thought;
use crate::connection::ConnectionId;
use crate::ratings::RatedGame;
use crate::rooms::{Game, GameId, Moment, Roster};
use crate::store::{Capture, Damage, Progress};

/// After this long without a move, a seat can be given to a bot.
pub(super) const IDLE_AFTER: Duration = Duration::from_secs(20);
/// How often a table looks whether its bot has finished thinking.
const GLANCE: Duration = Duration::from_millis(10);

pub(super) struct Runner<T: Table> {
    game: T,
    id: GameId,
    ranked: bool,
    /// Rises with every move, so that an action can say which state it answers.
    number: u32,
    sitters: Sitters<T>,
    audience: Audience,
    /// Not the game's own, which a bot must not see or disturb.
    bots_rng: ChaCha8Rng,
    pacing: Pacing,
    clock: TableClock,
    /// When everyone will have seen the latest events.
    shown_at: Duration,
    /// When the wait for the next move began.
    asked_at: Duration,
    /// When bots next look at the table. `None` if they have, and had nothing to do.
    bots_at: Option<Duration>,
    /// Of the bot in turn, if it is one that searches.
    thought: Option<Thought<T>>,
    idle: bool,
    /// Rises with every change of the game. It is held back for as long as the store is behind.
    revision: u64,
    stored: u64,
}

/// A stored format.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedTable<G> {
    id: GameId,
    number: u32,
    seconds_played: u32,
    pacing: Pacing,
    bots_random: SavedRandom,
    /// As the protocol has them, which never changes.
    log: Vec<Payload>,
    game: G,
}

impl<T: Table> Runner<T> {
    pub(super) fn start(chosen: Choices<'_>, opening: Opening) -> Self {
        let mut events = Vec::new();
        let game = T::start(chosen, opening, &mut |event| events.push(event));
        let bots_rng = ChaCha8Rng::seed_from_u64(opening.seed);
        let mut runner = Self::new(game, Pacing::chosen(chosen), bots_rng, Duration::ZERO);
        runner.announce(&events, true);
        runner
    }

    pub(super) fn load(saved: SavedTable<T::Saved>, from_slot: bool) -> Result<Self, Damage> {
        let game = T::load(saved.game).map_err(Damage::because)?;
        let played = Duration::from_secs(saved.seconds_played.into());
        let fresh = Self::new(game, saved.pacing, saved.bots_random.into(), played);
        Ok(Self {
            id: saved.id,
            // Nobody has seen past a room's own autosave, so going on from that is fair.
            ranked: fresh.ranked && !from_slot,
            number: saved.number,
            audience: Audience::remembering(saved.log),
            ..fresh
        })
    }

    fn new(game: T, pacing: Pacing, mut bots_rng: ChaCha8Rng, played: Duration) -> Self {
        // It has the game's seed, and a save does not keep the stream.
        bots_rng.set_stream(1);
        // Unlike any of the game before in the same room, whose save may still be under way.
        let first = u64::from(rand::random::<u32>()) << 31;
        Self {
            sitters: Sitters::new(game.seats()),
            ranked: game.is_ranked(),
            game,
            id: GameId::random(),
            number: 0,
            audience: Audience::default(),
            bots_rng,
            pacing,
            clock: TableClock::stopped_at(played),
            shown_at: played,
            asked_at: played,
            bots_at: Some(played + pacing.thinking_time()),
            thought: None,
            idle: false,
            revision: first,
            stored: first,
        }
    }

    pub(super) fn saved(&self) -> SavedTable<T::Saved> {
        SavedTable {
            id: self.id,
            number: self.number,
            seconds_played: self.clock.now().as_secs() as u32,
            pacing: self.pacing,
            bots_random: (&self.bots_rng).into(),
            log: self.audience.log(),
            game: self.game.save(),
        }
    }

    fn act_for_person(&mut self, seat: Seat, Act { answers, action }: Act) -> Result<(), Refusal> {
        let action = action.read()?;
        if !self.clock.is_running() {
            return Err(Reason::NOT_NOW.because("The game is not running."));
        }
        // This is what makes a double click, or a move that crossed another on the wire, harmless.
        if answers != self.number && !T::is_aside(action) {
            return Err(
                Reason::OUTDATED_ACTION.because("The table had moved on before that move arrived.")
            );
        }
        self.act(seat, action)
            .map_err(|Illegal(why)| Reason::ILLEGAL_ACTION.because(why))?;
        self.sitters.set_help(seat, Help::None);
        Ok(())
    }

    fn act(&mut self, seat: Seat, action: T::Action) -> Result<(), Illegal> {
        let mut events = Vec::new();
        self.game
            .act(seat, action, &mut |event| events.push(event))?;
        self.announce(&events, !T::is_aside(action));
        Ok(())
    }

    /// Notes a change of the game. If it `is_move`, the wait for the next one begins.
    fn announce(&mut self, events: &[T::Event], is_move: bool) {
        for event in events {
            self.audience.tell(event);
        }
        self.audience.mark_stale();
        self.revision += 1;
        let showing = self
            .pacing
            .showing_time(events.iter().map(T::showing_time).sum());
        self.shown_at = self.shown_at.max(self.clock.now() + showing);
        // A bot with a clock to watch cannot afford the whole pause.
        let pause_ends = self.shown_at + self.pacing.thinking_time();
        self.bots_at = Some(self.searcher().map_or(pause_ends, |(.., time)| {
            pause_ends.min(self.clock.now() + time / 2)
        }));
        self.thought
            .take_if(|_| is_move || self.game.waiting_for().is_none());
        if is_move {
            self.number = self.number.wrapping_add(1);
            self.asked_at = self.shown_at;
            self.sitters.turn_is(self.game.waiting_for());
        }
    }

    fn hand_over(&mut self, by: Seat, seat: Seat) -> Result<(), Refusal> {
        if T::Bot::STAND_IN.is_none() {
            return Err(
                Reason::NOT_NOW.because(format!("In {} no bot plays for anyone.", T::GAME.title()))
            );
        }
        if by != seat && !(self.idle && self.game.waiting_for() == Some(seat)) {
            return Err(Reason::NOT_NOW.because("That player has not kept the table waiting."));
        }
        if by != seat && !self.sitters.may_hand_over(by, seat) {
            return Err(Reason::NOT_OWNER.because("Only the table's owner can do that."));
        }
        self.sitters.set_help(seat, Help::UntilBack);
        // At once, so that taking the seat back is no way to go on stalling.
        if by != seat {
            self.publish();
            self.let_a_bot_move();
        }
        Ok(())
    }

    fn pass_time(&mut self, moment: Moment) {
        let was_running = self.clock.is_running();
        let deadline = self.game.deadline();
        let passed = self.clock.catch_up(moment);
        let mut events = Vec::new();
        self.game.elapse(passed, &mut |event| events.push(event));
        if deadline.is_some_and(|deadline| deadline <= passed) {
            self.announce(&events, !events.is_empty());
        }
        if was_running != moment.playing {
            self.audience.mark_stale();
        }
    }

    /// The seat of the person whom play is waiting for.
    fn awaited_person(&self) -> Option<Seat> {
        self.game
            .waiting_for()
            .filter(|&seat| self.sitters.bot(seat).is_none())
    }

    /// When the awaited person's time runs out or, with no timer, when they count as idle.
    fn patience_ends(&self) -> Option<Duration> {
        T::Bot::STAND_IN
            .and(self.awaited_person())
            .map(|_| self.asked_at + self.pacing.timer().unwrap_or(IDLE_AFTER))
    }

    fn do_what_is_due(&mut self) {
        let now = self.clock.now();
        if let (Some(seat), Some(_)) = (self.awaited_person(), self.pacing.timer())
            && self.patience_ends().is_some_and(|end| end <= now)
        {
            self.sitters.set_help(seat, Help::ThisTurn);
            self.audience.tell(&SeatEvent::RanOutOfTime(seat));
            self.bots_at = Some(now);
        }
        if self.bots_at.is_some_and(|at| at <= now) {
            self.let_a_bot_move();
        }
    }

    /// The bot in turn, its view and its time, if it is one that searches.
    fn searcher(&self) -> Option<(T::Bot, T::View, Duration)> {
        let seat = self.game.waiting_for()?;
        let bot = self.sitters.bot(seat)?;
        let view = self.game.view(Some(seat));
        bot.time_to_think(&view).map(|time| (bot, view, time))
    }

    /// Begins a search if one is due. `None` while it goes on, and then what it has found, if there was one.
    fn think_on(&mut self) -> Option<Option<T::Action>> {
        if self.thought.is_none()
            && let Some((bot, view, time)) = self.searcher()
        {
            self.thought = Some(Thought::begin(
                bot,
                view,
                ChaCha8Rng::from_rng(&mut self.bots_rng),
                time,
            ));
        }
        let outcome = self.thought.as_ref().map_or(Some(None), Thought::outcome);
        self.thought.take_if(|_| outcome.is_some());
        outcome
    }

    /// The seat in turn is asked last, as its move could end the others' chance for an aside.
    fn let_a_bot_move(&mut self) {
        let seats = self.game.seats();
        let in_turn = self.game.waiting_for().unwrap_or(Seat(0));
        let Some(considered) = self.think_on() else {
            self.bots_at = Some(self.clock.now() + GLANCE);
            return;
        };
        self.bots_at = None;
        let order = std::iter::successors(Some(in_turn.next(seats)), |seat| Some(seat.next(seats)));
        let choice = order.take(seats).find_map(|seat| {
            let choose = || {
                self.sitters
                    .bot(seat)?
                    .choose(&self.game.view(Some(seat)), &mut self.bots_rng)
            };
            Some((
                seat,
                considered.filter(|_| seat == in_turn).or_else(choose)?,
            ))
        });
        if let Some((seat, action)) = choice
            && let Err(error) = self.act(seat, action)
        {
            tracing::error!(?action, %error, "a bot chose an illegal action");
        }
    }

    fn is_held_back(&self) -> bool {
        self.stored != self.revision
    }

    fn publish(&mut self) {
        if self.is_held_back() {
            return;
        }
        let now = self.clock.now();
        if self.clock.is_running() && self.game.finish().is_none() {
            for change in self.sitters.changes() {
                self.audience.tell(&change);
                self.bots_at
                    .get_or_insert(self.shown_at.max(now) + self.pacing.thinking_time());
            }
        }
        let patience_ends = self.patience_ends();
        let idle = self.pacing.timer().is_none() && patience_ends.is_some_and(|end| end <= now);
        if std::mem::replace(&mut self.idle, idle) != idle {
            self.audience.mark_stale();
        }
        let timer = patience_ends
            .zip(self.pacing.timer())
            .map(|(end, allowed)| Timer {
                left: end.saturating_sub(now).as_millis() as u32,
                allowed: allowed.as_millis() as u32,
            });
        self.audience.publish(|viewer| Update {
            number: self.number,
            first: false,
            events: Vec::new(),
            view: Payload::of(&self.game.view(viewer)),
            waiting_for: self.game.waiting_for(),
            timer,
            idle,
            stood_in: self.sitters.stood_in().into(),
            ranked: self.ranked,
        });
    }
}

impl<T: Table> Game for Runner<T> {
    fn seats(&self) -> usize {
        self.game.seats()
    }

    fn takes_latecomers(&self) -> bool {
        false
    }

    /// Otherwise an owner could take an absent player's seat away, or read their hand.
    fn seats_may_be_given(&self) -> bool {
        !self.ranked
    }

    fn punishes_absence(&self) -> bool {
        self.ranked && T::Bot::STAND_IN.is_none()
    }

    fn secret_id(&self) -> Option<GameId> {
        Some(self.id)
    }

    fn attend(&mut self, roster: &Roster) {
        self.sitters.attend(roster);
        self.audience.attend(roster, self.game.seats());
    }

    /// Bots play on for as long as anyone is there to see it.
    fn can_go_on(&self) -> bool {
        !self.audience.is_empty()
    }

    fn receive(
        &mut self,
        from: ConnectionId,
        payload: &Payload,
        moment: Moment,
    ) -> Result<(), Refusal> {
        self.pass_time(moment);
        let seat = || {
            self.sitters
                .seat_of(from)
                .ok_or_else(|| Reason::NOT_NOW.because("Spectators cannot play."))
        };
        match payload.tag {
            Act::TAG => self.act_for_person(seat()?, payload.read()?)?,
            StandIn::TAG => self.hand_over(seat()?, payload.read::<StandIn>()?.0)?,
            TakeBack::TAG => self.sitters.set_help(seat()?, Help::None),
            _ => {}
        }
        self.publish();
        Ok(())
    }

    fn advance(&mut self, moment: Moment) -> Option<Instant> {
        self.pass_time(moment);
        self.publish();
        if moment.playing && !self.is_held_back() {
            self.do_what_is_due();
            self.publish();
        }
        if self.is_held_back() {
            return None;
        }

        let now = self.clock.now();
        let games_own = self.game.deadline().map(|deadline| now + deadline);
        let result = self.game.finish().map(|_| self.shown_at);
        let patience_ends = self.patience_ends().filter(|_| !self.idle);
        self.clock.instant_of(
            [games_own, result, patience_ends, self.bots_at]
                .into_iter()
                .flatten()
                .min()
                .unwrap_or(Duration::MAX),
        )
    }

    fn progress(&self) -> Progress {
        Progress {
            level: self.game.progress(),
            tick: self.number.into(),
            seconds_played: self.clock.now().as_secs(),
        }
    }

    /// Held back until the last move has been seen.
    fn outcome(&self, roster: &Roster) -> Option<Outcome> {
        let finish = self
            .game
            .finish()
            .filter(|_| self.clock.now() >= self.shown_at && !self.is_held_back())?;
        let why = if self.game.is_ranked() {
            "loaded"
        } else {
            "set up"
        };
        Some(result::outcome::<T>(
            finish,
            roster,
            (!self.ranked).then_some(why),
        ))
    }

    fn rated(&self, roster: &Roster) -> Option<RatedGame> {
        result::rated::<T>(
            &self.game.finish().filter(|_| self.ranked)?,
            roster,
            self.id,
        )
    }

    fn capture(&self) -> Capture {
        Capture::new(T::GAME, self.progress(), self.saved(), Vec::new())
    }

    fn revision(&self) -> Option<u64> {
        Some(self.revision)
    }

    fn stored(&mut self, revision: u64) {
        if (self.stored..=self.revision).contains(&revision) {
            self.stored = revision;
        }
    }
}

#[cfg(test)]
mod tests {
    use hordehall_shared::greed::Greed;
    use rand::RngExt;

    use super::*;

    #[test]
    fn bots_draw_after_a_load_what_they_would_have_drawn_without_one() {
        let mut live = Runner::<Greed>::start(
            Choices(&[]),
            Opening {
                seats: 2,
                round: 0,
                seed: 1,
            },
        );
        live.bots_rng.random::<u32>();
        let mut loaded = Runner::<Greed>::load(live.saved(), false).unwrap();
        assert_eq!(
            loaded.bots_rng.random::<[u64; 4]>(),
            live.bots_rng.random::<[u64; 4]>()
        );
    }
}
