//! This module gets a swarm's clients into one room, which it creates, loads or joins.

use std::sync::Arc;

use anyhow::{Context, ensure};
use futures_util::future::try_join_all;
use hordehall_link::Link;
use hordehall_shared::protocol::{ClientMessage, RoomView};

use super::args::{OptionChoice, SwarmArgs};
use crate::online::enter;

/// These options are chosen wherever a room offers them. They ask for single hands and no pauses.
const QUICK_CHOICES: [(&str, &str); 2] = [("length", "1"), ("pace", "instant")];

/// Brings the players and then the spectators in, and returns the room's code.
pub(super) async fn enter_room(
    args: &SwarmArgs,
    links: &[Arc<Link>],
    uses_slots: bool,
) -> anyhow::Result<String> {
    let (players, spectators) = links.split_at(args.players.into());
    let code;
    let joiners;
    if let Some(existing) = args.room() {
        code = existing.to_string();
        joiners = players;
    } else {
        code = open_room(&players[0], args, uses_slots).await?;
        joiners = &players[1..];
    }

    let join = |watch: bool| ClientMessage::JoinRoom {
        code: code.clone(),
        watch,
    };
    // Players go in one by one, so that they get the same seats on every run.
    for link in joiners {
        enter(link, join(false)).await?;
    }
    try_join_all(spectators.iter().map(|link| enter(link, join(true)))).await?;
    Ok(code)
}

pub(super) fn room_of(link: &Link) -> anyhow::Result<RoomView> {
    link.state().room.clone().context("The room has closed.")
}

async fn open_room(owner: &Link, args: &SwarmArgs, uses_slots: bool) -> anyhow::Result<String> {
    match &args.load {
        Some(slot) if uses_slots => {
            let slot = slot.to_string();
            enter(owner, ClientMessage::Load { slot }).await
        }
        _ => create_room(owner, args).await,
    }
}

async fn create_room(owner: &Link, args: &SwarmArgs) -> anyhow::Result<String> {
    let game = args.game.kind;
    let request = ClientMessage::CreateRoom {
        game: game.id().into(),
    };
    let code = enter(owner, request).await?;

    let room = room_of(owner)?;
    let seats = usize::from(room.free_seats) + 1;
    ensure!(
        usize::from(args.players) <= seats,
        "{} has room for {seats} players; give --players no more than that.",
        game.title()
    );

    choose_options(owner, &room, args);
    if let Some(kind) = bot_to_add(&room, args) {
        owner.send(ClientMessage::AddBot { kind });
    }
    Ok(code)
}

fn choose_options(owner: &Link, room: &RoomView, args: &SwarmArgs) {
    for (option, choice) in QUICK_CHOICES {
        let is_offered = room
            .options
            .iter()
            .any(|offered| offered.label.id == option);
        if is_offered {
            owner.send(ClientMessage::Choose {
                option: option.into(),
                choice: choice.into(),
            });
        }
    }
    for OptionChoice { option, choice } in args.choose.iter().cloned() {
        owner.send(ClientMessage::Choose { option, choice });
    }
}

/// Returns the bot that was asked for. Otherwise a player who would be alone gets one for company.
fn bot_to_add(room: &RoomView, args: &SwarmArgs) -> Option<String> {
    match &args.bot {
        Some(id) => Some(id.clone()),
        None if args.players == 1 => room.bots.first().map(|bot| bot.id.clone()),
        None => None,
    }
}
