//! This module seats a strategy at a live table. The server sees only a player like any other.

use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use hordehall_link::table::{Arrival, TableFeed};
use hordehall_link::{Link, LinkError, State};
use hordehall_shared::protocol::{ClientMessage, Phase, Reason};
use hordehall_shared::table::messages::{TakeBack, Update};
use hordehall_shared::table::{Bot, TableView};
use hordehall_shared::text::{printable, printable_lines};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::Serialize;

use super::contest::{Contest, event_line};
use super::faults::{Fault, FaultLog};
use super::player::Strategy;
use super::program::{ONLY_TABLE, Program, ProgramOptions, StallCounter};
use crate::online::enter;

/// These count what a strategy has done at a live table.
#[derive(Default, Serialize)]
pub(super) struct LiveTotals {
    pub matches: u64,
    pub moves: u64,
    pub faults: u64,
}

pub(super) async fn take_seat<G: Contest>(link: &Link, code: String) -> anyhow::Result<()> {
    let request = ClientMessage::JoinRoom {
        code: code.clone(),
        watch: false,
    };
    enter(link, request).await?;

    let state = link.state();
    let room = state.room.as_ref().context("The room has closed.")?;
    ensure!(
        room.game.id == G::GAME.id(),
        "Room {code} plays {}, not {}.",
        room.game.text,
        G::GAME.title()
    );
    let name = &state.name;
    if state.seat().is_some() {
        eprintln!("{name} has a seat in room {code}. Ctrl-C leaves it.");
    } else {
        eprintln!("{name} waits in room {code} to be dealt in. Ctrl-C leaves it.");
    }
    Ok(())
}

/// The owner would otherwise wait for a strategy to press the button.
fn say_ready(link: &Link) {
    let phase = link.state().room.as_ref().map(|room| room.phase.clone());
    if phase == Some(Phase::Gathering) {
        link.send(ClientMessage::Ready(true));
    }
}

enum RoomChange {
    Update(Arc<Arrival>),
    ResultShown,
    ResultCleared,
    /// There is nothing more to play, for this reason.
    MustLeave(&'static str),
}

/// A prompt is a state of the table that is answered only once.
#[derive(PartialEq)]
struct Prompt<A> {
    update_number: u32,
    /// An action beside the turn leaves the number as it is, and the turn still to be taken.
    aside: Option<A>,
}

pub(super) struct LivePlayer<'a, G: Contest> {
    link: &'a Link,
    bot: G::Bot,
    program: Option<Program>,
    is_verbose: bool,
    rng: ChaCha8Rng,
    faults: FaultLog,
    totals: &'a mut LiveTotals,
    last_seen_serial: u64,
    last_narrated_serial: u64,
    is_result_shown: bool,
    /// A match that was only watched is not counted.
    has_moved: bool,
    /// This tells one match from the next, even where the owner restarts it.
    match_began: Option<u64>,
    /// The program was last told of the game with this number.
    announced_game: Option<u32>,
    last_answered: Option<Prompt<G::Action>>,
}

impl<'a, G: Contest> LivePlayer<'a, G> {
    /// The caller keeps the `totals`, so that they outlast play that Ctrl-C cuts short.
    pub(super) fn new(
        link: &'a Link,
        strategy: &Strategy<G>,
        options: ProgramOptions,
        totals: &'a mut LiveTotals,
    ) -> Self {
        let program = strategy.launch().map(|launch| {
            let stalls = StallCounter::default();
            Program::new(launch.clone(), G::GAME, options, stalls).without_time_bank()
        });
        Self {
            link,
            bot: strategy.bot(),
            program,
            is_verbose: options.verbose,
            rng: ChaCha8Rng::from_rng(&mut rand::rng()),
            faults: FaultLog::default(),
            totals,
            last_seen_serial: 0,
            last_narrated_serial: 0,
            is_result_shown: false,
            has_moved: false,
            match_began: None,
            announced_game: None,
            last_answered: None,
        }
    }

    /// Plays until `max_matches` are over, or there is nothing more to play.
    pub(super) async fn play(mut self, max_matches: Option<u64>) -> anyhow::Result<()> {
        say_ready(self.link);
        while max_matches.is_none_or(|max| self.totals.matches < max) {
            let change = self.link.until(|state| self.next_change(state)).await;
            if self.is_verbose {
                self.narrate_new_events();
            }

            match change {
                Ok(RoomChange::Update(latest)) => {
                    self.last_seen_serial = latest.serial;
                    self.respond(&latest.update).await?;
                }
                Ok(RoomChange::ResultShown) => {
                    self.is_result_shown = true;
                    self.totals.matches += u64::from(self.has_moved);
                    self.has_moved = false;
                }
                Ok(RoomChange::ResultCleared) => {
                    say_ready(self.link);
                    self.is_result_shown = false;
                }
                Ok(RoomChange::MustLeave(reason)) => {
                    eprintln!("{}", printable(reason));
                    break;
                }
                // A move that crosses someone else's on the wire is nobody's fault.
                Err(LinkError::Refused(refusal)) if refusal.reason == Reason::OUTDATED_ACTION => {}
                Err(LinkError::Refused(refusal)) => eprintln!("{}", printable(refusal)),
                Err(LinkError::Closed(reason)) => bail!(reason),
            }
        }
        Ok(())
    }

    fn next_change(&self, state: &State) -> Option<RoomChange> {
        let Some(room) = &state.room else {
            let reason = "The strategy is no longer in the room.";
            return Some(RoomChange::MustLeave(reason));
        };

        let is_finished = matches!(room.phase, Phase::Finished(_));
        if is_finished && !self.is_result_shown {
            return Some(RoomChange::ResultShown);
        }
        if !is_finished && self.is_result_shown {
            return Some(RoomChange::ResultCleared);
        }

        if room.game.id != G::GAME.id() {
            let reason = "The room has switched to another game.";
            return Some(RoomChange::MustLeave(reason));
        }
        // As the owner it would never start the next game, and so would keep everyone waiting.
        let waits_for_owner = is_finished || room.phase == Phase::Gathering;
        if waits_for_owner && room.owner.is_some() && room.owner == state.seat() {
            let reason = "The room's owner has left, so the strategy leaves too.";
            return Some(RoomChange::MustLeave(reason));
        }

        let latest = state.table.as_ref()?.latest();
        if room.phase == Phase::Playing && latest.serial > self.last_seen_serial {
            return Some(RoomChange::Update(latest.clone()));
        }
        None
    }

    /// Makes a move, if the update calls for one.
    async fn respond(&mut self, update: &Update) -> anyhow::Result<()> {
        let match_began = self.link.state().table.as_ref().map(TableFeed::began);
        if match_began != self.match_began {
            self.match_began = match_began;
            self.announced_game = None;
            self.last_answered = None;
        }
        let own_seat = self.link.state().seat();
        if own_seat.is_some_and(|seat| update.stood_in.contains(&seat)) {
            self.link.send_to_game(&TakeBack);
            return Ok(());
        }

        let view = G::View::from_payload(&update.view)
            .context("The server sent a table that cannot be read.")?;
        let Some(bot_action) = self.bot.choose(&view, &mut self.rng) else {
            return Ok(());
        };

        // An update can come between our move and its effect, and must not prompt it again.
        let prompt = Prompt {
            update_number: update.number,
            aside: G::is_aside(bot_action).then_some(bot_action),
        };
        if self.last_answered.as_ref() == Some(&prompt) {
            return Ok(());
        }
        self.last_answered = Some(prompt);

        let action = self.choose_action(&view, bot_action).await;
        self.link.act::<G>(update, action);
        self.totals.moves += 1;
        self.has_moved = true;
        Ok(())
    }

    /// Returns the program's choice, or `bot_action` if no program is asked or it faults.
    async fn choose_action(&mut self, view: &G::View, bot_action: G::Action) -> G::Action {
        let Some(program) = &mut self.program else {
            return bot_action;
        };
        if !G::asks_strategy(view, bot_action) {
            return bot_action;
        }

        let game_number = G::game_number(view);
        if self.announced_game != Some(game_number) {
            self.announced_game = Some(game_number);
            program.new_game(ONLY_TABLE);
        }
        match program.ask::<G>(view).await {
            Ok(action) => action,
            Err(fault) => {
                self.record_fault(fault, view);
                bot_action
            }
        }
    }

    /// Counts a fault, and prints it if it is the first of its kind.
    fn record_fault(&mut self, fault: Fault, view: &G::View) {
        self.totals.faults += 1;
        let kind = fault.kind;
        // Faults come in order here, so their games need no numbers.
        self.faults.record(0, fault, || G::describe_situation(view));
        if let Some(example) = self.faults.example(kind)
            && example.count == 1
        {
            eprintln!("{}", printable_lines(example));
        }
    }

    fn narrate_new_events(&mut self) {
        let state = self.link.state();
        let Some(table) = &state.table else { return };
        let Some(room) = &state.room else { return };

        let name_of = |seat| room.holder(seat).unwrap_or("Nobody");
        for arrival in table.after(self.last_narrated_serial) {
            for payload in &arrival.update.events {
                if let Ok(event) = payload.read() {
                    eprintln!("{}", printable(event_line::<G>(&event, name_of)));
                }
            }
        }
        self.last_narrated_serial = table.latest().serial;
    }
}
