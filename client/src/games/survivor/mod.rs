//! This module is the survivor game in the window: its match screen, its maps and the backdrop of
//! the menus.

mod backdrop;
mod bench;
mod camera;
mod camera_control;
mod cast;
mod hud;
mod land;
mod looks;
mod maps;
mod milestones;
mod pictures;
mod rehearsal;
mod screen;
mod shake;
mod show;
mod sounds;
mod stats_panel;
mod world;

use hordehall_link::State;
use hordehall_shared::games::{Counts, Seat};
use hordehall_shared::protocol::ClientMessage;
use hordehall_shared::survivor::{self, Campaign};

use crate::game_screen::{FeaturedGame, GameEntry, OptionsLayout};
use crate::profile::Control;
use backdrop::ChaseBackdrop;
pub(crate) use bench::HordeBench;
use maps::MapsPage;
pub(crate) use maps::choose_map;
use screen::MatchScreen;

pub(crate) const ENTRY: GameEntry = GameEntry {
    kind: survivor::GAME,
    new_screen: || Box::<MatchScreen>::default(),
    new_lobby_page: Some(|| Box::new(MapsPage)),
    subscriptions: &[ClientMessage::WatchMaps, ClientMessage::ListJournals],
    blurb: "Outlast the horde, together. For 1 to 16 players.",
    draw_cover: pictures::draw_cover,
    draw_moment: pictures::draw_moment,
    take_moment: pictures::take_moment,
    is_down,
    options: OptionsLayout {
        pictured: maps::MAP_OPTION,
        draw_choice: maps::draw_choice,
        describe_choice: maps::describe_choice,
        favourite: None,
        in_view: &["difficulty"],
    },
    controls: &[
        Control::UP,
        Control::DOWN,
        Control::LEFT,
        Control::RIGHT,
        Control::STORM,
        Control::DASH,
        Control::PING,
        Control::BUILD,
        Control::NEXT_HERO,
        Control::CARDS[0],
        Control::CARDS[1],
        Control::CARDS[2],
        Control::REROLL,
        Control::SKIP,
        Control::BANISH,
        Control::LATER,
        Control::AUTO_PICK,
    ],
    role_in_play: hero_in_play,
    figures_title: Some("Damage"),
};

/// Returns what the title screen shows of this game, before there is a server to ask.
pub(crate) fn featured() -> anyhow::Result<FeaturedGame> {
    let campaign = Campaign::built_in()?;
    Ok(FeaturedGame {
        roles: campaign.heroes(),
        locked_at_first: campaign.locked(&Counts::new()),
        backdrop: Box::new(ChaseBackdrop::new()?),
    })
}

/// Returns the id of the kind of hero that a seat has in the running match.
fn hero_in_play(state: &State, seat: Seat) -> Option<&str> {
    let feed = state.survivor.as_ref()?;
    let build = feed.latest()?.build(seat)?;
    Some(&feed.setup().hero_kind(build)?.label.id)
}

fn is_down(state: &State) -> bool {
    let latest = state.survivor.as_ref().and_then(|feed| feed.latest());
    let hero = latest
        .zip(state.seat())
        .and_then(|(latest, seat)| latest.hero(seat));
    hero.is_some_and(|hero| hero.health == 0)
}
