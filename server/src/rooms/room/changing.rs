//! This module changes a room's game while everyone stays: to a new one, to one that was set aside,
//! or to one from a slot.

use std::sync::Arc;

use hordehall_shared::games::{GameKind, Seat};
use hordehall_shared::protocol::{Choices, Label, Reason, Refusal};
use tokio::time::Instant;

use super::phase::RoomPhase;
use super::{Room, Urgency};
use crate::game::{Game, GameDefinition, Seating};
use crate::ids::{ConnectionId, GameId};
use crate::members::Member;
use crate::rooms::origin::RoomOrigin;
use crate::rooms::roster::Roster;
use crate::rooms::set_aside::SetAsideGame;
use crate::rooms::setup::GameSetup;
use crate::store::{Damage, PackedSave, SavedSetup};

impl Room {
    pub(super) fn start_game(&mut self) -> Result<(), Refusal> {
        let game = self.new_game()?;
        self.begin(game);
        Ok(())
    }

    fn new_game(&mut self) -> Result<Box<dyn Game>, Refusal> {
        let chosen = Choices(&self.setup.options);
        let definition = &self.setup.definition;
        definition.check_unlocked(chosen, self.roster.seats())?;

        let seed = self.settings.seed.unwrap_or_else(rand::random);
        let most_seats = *self.setup.definition.seat_range().end();
        let players = self.roster.filled_seat_count() + self.roster.waiting().count();
        self.setup.start(players.min(most_seats), seed)
    }

    fn begin(&mut self, game: Box<dyn Game>) {
        self.roster.remove_empty_seats();
        let most_seats = *self.setup.definition.seat_range().end();
        self.roster.make_way_for_waiting(most_seats);
        self.roster.seat_waiting(most_seats);
        self.roster.tenures_mut().begin_game();
        self.from_slot = false;
        self.sitting = GameId::random();
        self.enter(RoomPhase::Running {
            game,
            paused: false,
        });
    }

    fn enter(&mut self, phase: RoomPhase) {
        if phase.is_running() {
            self.party.begin_game();
        }
        self.phase = phase;
        self.open_until = Instant::now();
        self.is_abandoned = false;
        self.grace = None;
        self.resumes_itself = false;
        self.forget_pause();
    }

    /// The new game is made first, so that nothing is lost if there cannot be one.
    pub(super) fn restart(&mut self, by: ConnectionId) -> Result<(), Refusal> {
        self.check_running()?;
        let game = self.new_game()?;
        if !self.phase.seating().is_some_and(Seating::is_ranked) {
            self.autosave_for_all();
        } else if let Some(broken_off) = self.break_off(by)? {
            self.settle(&broken_off);
        }
        self.begin(game);
        Ok(())
    }

    pub(super) fn gather(
        &mut self,
        by: ConnectionId,
        definition: Arc<dyn GameDefinition>,
    ) -> Result<(), Refusal> {
        self.set_game_aside(by)?;
        self.remember_setup();
        let kind = definition.kind();
        if kind != self.setup.definition.kind() {
            self.party.ready.clear();
        }
        self.party
            .suggestions
            .retain(|_, suggested| *suggested != kind);

        let setup = self.party.setups.remove(kind.id()).unwrap_or_default();
        self.line_up_for(definition.as_ref(), &setup);
        self.setup = GameSetup::restored(definition, &setup.choices, setup.round);
        self.enter(RoomPhase::Gathering);
        self.eject_outdated_clients();
        Ok(())
    }

    /// A bot is of the kind that it last was in that game, or else about as hard as it is in this.
    fn line_up_for(&mut self, next: &dyn GameDefinition, last_time: &SavedSetup) {
        let kinds = next.bots();
        let kinds_now = self.roster.bot_kinds();
        let easiest_now = self.setup.definition.easiest_bot().map(|kind| kind.id);
        self.roster.line_up(*next.seat_range().end(), |name, nth| {
            let is_remembered = |kind: &&Label| Some(&kind.id) == last_time.bots.get(name);
            let is_easiest = easiest_now.is_some() && kinds_now.get(name) == easiest_now.as_ref();
            let remembered = kinds.iter().find(is_remembered).cloned();
            remembered
                .or(next.easiest_bot().filter(|_| is_easiest))
                .or_else(|| next.usual_bot(nth))
        });
    }

    fn remember_setup(&mut self) {
        let setup = SavedSetup {
            choices: self.setup.choices(),
            round: self.setup.round,
            bots: self.roster.bot_kinds(),
        };
        self.party
            .setups
            .insert(self.setup.definition.kind().id().into(), setup);
    }

    pub(super) fn continue_game(&mut self, by: &Member, kind: GameKind) -> Result<(), Refusal> {
        let Some(index) = self.set_aside.iter().position(|game| game.kind() == kind) else {
            let text = format!(
                "No game of {} has been set aside in this room.",
                kind.title()
            );
            return Err(Reason::NOT_NOW.because(text));
        };
        let origin = self.set_aside[index]
            .unpack(&self.storage)
            .map_err(unreadable)?;
        self.check_players_are_here(by, &origin)?;

        let running = self.break_off(by.id)?;
        let sitting = self.set_aside.remove(index).sitting;
        self.keep_aside(running);
        self.take_up(origin, sitting);
        Ok(())
    }

    /// Nobody's rating may be played for behind their back, and the room needs its owner seated.
    fn check_players_are_here(&self, by: &Member, origin: &RoomOrigin) -> Result<(), Refusal> {
        let Some(seating) = origin.game.as_ref().map(|game| game.seating()) else {
            return Ok(());
        };
        let people = || {
            origin
                .room
                .seats
                .iter()
                .flatten()
                .filter(|seat| seat.bot.is_none())
        };
        if !seating.takes_latecomers() && !people().any(|seat| seat.is_held_by(&by.name)) {
            return Err(
                Reason::NOT_NOW.because("Only one of its players can take that game up again.")
            );
        }
        let is_in_party = |member: &&Member| {
            self.roster.is_seated(member.id) || self.roster.is_waiting(member.id)
        };
        let party: Vec<&Member> = self.roster.members().filter(is_in_party).collect();
        let absent =
            people().find(|seat| !party.iter().any(|member| seat.is_held_by(&member.name)));
        match absent {
            Some(seat) if seating.is_ranked() => {
                let text = format!(
                    "That game is ranked, so it goes on only with {}.",
                    seat.name
                );
                Err(Reason::NOT_NOW.because(text))
            }
            _ => Ok(()),
        }
    }

    /// Takes up a game from a slot if the owner has loaded it in company, and else hands it back.
    pub(super) fn load_for_party(
        &mut self,
        by: ConnectionId,
        origin: Box<RoomOrigin>,
    ) -> Option<Box<RoomOrigin>> {
        let has_company = self.roster.members().count() > 1;
        if !self.roster.is_owner(by) || !has_company || self.is_stalled() {
            return Some(origin);
        }
        if self.check_may_break_off(by).is_err() || self.set_game_aside(by).is_err() {
            return Some(origin);
        }
        // The slot may be a copy of a game here, and playing it would show that one's hands.
        self.settle_set_aside(|game| {
            game.kind() == origin.definition.kind() && game.view.is_ranked
        });
        self.take_up(*origin, GameId::random());
        self.publish_change(Urgency::Urgent);
        None
    }

    fn take_up(&mut self, origin: RoomOrigin, sitting: GameId) {
        self.remember_setup();
        let saved = origin.room;
        self.roster
            .line_up_as_saved(saved.seats, &origin.definition.bots());
        self.setup = GameSetup::restored(origin.definition, &saved.choices, saved.round);
        self.from_slot = saved.from_slot;
        self.sitting = sitting;
        self.enter(match origin.game {
            Some(game) => RoomPhase::Running { game, paused: true },
            None => RoomPhase::Gathering,
        });
        self.eject_outdated_clients();
    }

    fn set_game_aside(&mut self, by: ConnectionId) -> Result<(), Refusal> {
        if let Some(game) = self.break_off(by)? {
            self.keep_aside(Some(game));
        }
        Ok(())
    }

    /// An earlier game of the same kind makes way.
    fn keep_aside(&mut self, game: Option<SetAsideGame>) {
        self.autosave.mark_set_aside_changed();
        if let Some(game) = game {
            self.settle_set_aside(|earlier| earlier.kind() == game.kind());
            self.set_aside.push(game);
        }
    }

    /// Packs the running game, if there is one, and gives it to its players as an autosave.
    fn break_off(&mut self, by: ConnectionId) -> Result<Option<SetAsideGame>, Refusal> {
        let seat = self.roster.seats().seat_of(by).unwrap_or(Seat(0));
        self.autosave_for_all();
        let RoomPhase::Running { game, .. } = &mut self.phase else {
            return Ok(None);
        };
        game.break_off(seat);

        let mut capture = self.capture_slot();
        capture.room.from_slot = self.from_slot;
        let save = PackedSave::new(capture)?;
        let definition = self.setup.definition.clone();
        let game = self.phase.running_game();
        Ok(game.map(|game| SetAsideGame::new(definition, game, save, self.sitting)))
    }

    pub(super) fn settle_set_aside(&mut self, is_given_up: impl Fn(&SetAsideGame) -> bool) {
        let given_up: Vec<SetAsideGame> = self
            .set_aside
            .extract_if(.., |game| is_given_up(game))
            .collect();
        for game in given_up {
            self.autosave.mark_set_aside_changed();
            self.settle(&game);
        }
    }

    /// Gives a ranked game that will not go on the result that it would get if everyone left it.
    fn settle(&self, game: &SetAsideGame) {
        if !game.view.is_ranked {
            return;
        }
        let Ok(RoomOrigin {
            definition,
            game: Some(mut game),
            room,
        }) = game.unpack(&self.storage)
        else {
            tracing::error!(room = %self.code(), "a game that was set aside is not rated");
            return;
        };
        let roster = Roster::restored(room.seats, None, &definition.bots(), Vec::new());
        game.seats_changed(roster.seats());
        game.abandon();
        if let Some(revision) = game.save_schedule().revision() {
            game.revision_stored(revision);
        }
        if let Some(outcome) = game.outcome(roster.seats())
            && let Some(result) = game.result(&outcome, roster.seats())
        {
            self.results.record(definition.kind(), result);
        }
    }
}

fn unreadable(damage: Damage) -> Refusal {
    Reason::SLOT_UNREADABLE.because(format!("The game that was set aside {damage}."))
}
