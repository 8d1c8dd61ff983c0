//! What every game's rooms and slots look like from outside.

use serde::{Deserialize, Serialize};

use crate::games::{GameKind, Seat};
use crate::map::Map;

/// An id for programs, with text to show where the id is not known.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    pub id: String,
    pub text: String,
}

impl Label {
    pub fn new(id: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            id: id.into(),
            text: text.into(),
        }
    }

    /// A later release's game goes by its id.
    pub fn of_game(id: &str) -> Self {
        GameKind::from_id(id).map_or_else(|| Self::new(id, id), Self::from)
    }
}

impl From<GameKind> for Label {
    fn from(game: GameKind) -> Self {
        Self::new(game.id(), game.title())
    }
}

/// A line in the lobby's list.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomSummary {
    pub code: String,
    pub game: Label,
    /// Such as "Gathering" or "Level 2".
    pub status: String,
    pub players: Vec<String>,
    pub free_seats: u8,
    pub spectators: u32,
    /// A seat is kept for whoever gets this list. Only they are shown a room that is private.
    pub kept_for_you: bool,
    pub access: Access,
}

/// Who may come into a room.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Access {
    /// It is not listed, so only its code leads there.
    pub private: bool,
    pub no_spectators: bool,
}

/// A room as its members see it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomView {
    pub code: String,
    pub game: Label,
    pub phase: Phase,
    /// `None` while no player is in the room.
    pub owner: Option<Seat>,
    pub seats: Vec<SeatView>,
    pub free_seats: u8,
    /// The first few, in order of arrival.
    pub spectator_names: Vec<String>,
    pub spectators: u32,
    pub options: Vec<RoomOption>,
    /// The kinds that the owner can add.
    pub bots: Vec<Label>,
    /// What a player can be in this game.
    pub roles: Vec<Role>,
    /// Whether this game lets its owner pause others. If not, any player can resume it.
    pub owner_may_pause: bool,
    /// Whether the owner can give away the seat of someone who is absent.
    pub owner_may_give: bool,
    pub access: Access,
    /// It has come back after the server stopped, and any player may resume it.
    pub recovered: bool,
    /// Seconds until a paused game goes on.
    pub countdown: Option<u8>,
    /// The latest autosave has failed.
    pub unsaved: bool,
    /// It is paused for as long as the server cannot store its moves.
    pub stalled: bool,
}

impl RoomView {
    /// The seat that `name` is playing in now.
    pub fn seat_of(&self, name: &str) -> Option<Seat> {
        let mut seats = Seat::all().zip(&self.seats);
        let (seat, _) = seats.find(|(_, seat)| seat.present && seat.is_held_by(name))?;
        Some(seat)
    }

    pub fn holder(&self, seat: Seat) -> Option<&str> {
        self.seats.get(seat.index())?.holder.as_deref()
    }

    /// How many people are playing now.
    pub fn players(&self) -> usize {
        self.seats
            .iter()
            .filter(|seat| seat.present && seat.bot.is_none())
            .count()
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Gathering,
    Playing,
    Paused,
    Finished(Outcome),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatView {
    /// `None` for a seat in a running game that anyone may take.
    pub holder: Option<String>,
    pub present: bool,
    /// Its kind, if the holder is a bot. A bot is always present.
    pub bot: Option<Label>,
    /// The id of the role that its holder has asked for.
    pub role: Option<String>,
}

/// Such as one of the survivor game's heroes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Role {
    pub label: Label,
    pub blurb: String,
}

impl SeatView {
    /// Whether it is this person's. A bot of the same name does not count.
    pub fn is_held_by(&self, name: &str) -> bool {
        self.bot.is_none() && self.holder.as_deref() == Some(name)
    }
}

/// Something that the owner picks before the start, such as the map.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomOption {
    pub label: Label,
    pub choices: Vec<Label>,
    /// The id of one of `choices`, or else what has been typed.
    pub chosen: String,
    /// The owner may type any text, which the server then checks. Nothing typed is the first choice.
    pub takes_text: bool,
}

impl RoomOption {
    pub const MAX_TYPED_CHARS: usize = 120;

    /// From pairs of id and text. The first choice is the default.
    pub fn new((id, text): (&str, &str), choices: &[(&str, &str)]) -> Self {
        Self::among(
            Label::new(id, text),
            choices
                .iter()
                .map(|&(id, text)| Label::new(id, text))
                .collect(),
        )
    }

    pub fn among(label: Label, choices: Vec<Label>) -> Self {
        Self {
            label,
            chosen: choices
                .first()
                .map(|first| first.id.clone())
                .unwrap_or_default(),
            choices,
            takes_text: false,
        }
    }

    /// `usual` says what it means to type nothing.
    pub fn typed(label: Label, usual: &str) -> Self {
        Self {
            takes_text: true,
            ..Self::among(label, vec![Label::new("", usual)])
        }
    }

    /// Returns whether `choice` is on offer. If it is not, nothing changes.
    pub fn choose(&mut self, choice: &str) -> bool {
        let is_fit_text =
            choice.chars().count() <= Self::MAX_TYPED_CHARS && !choice.contains(char::is_control);
        let offered =
            self.choices.iter().any(|each| each.id == choice) || self.takes_text && is_fit_text;
        if offered {
            self.chosen = choice.into();
        }
        offered
    }
}

/// A survivor mode or map, as it is shown to those who choose.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct MapCard {
    pub label: Label,
    pub levels: u8,
    /// In tiles. Like the thumbnail, it is of the first level.
    pub size: [u32; 2],
    pub thumbnail: Map,
}

/// A room's options as the owner has set them.
#[derive(Debug, Default, Clone, Copy)]
pub struct Choices<'a>(pub &'a [RoomOption]);

impl<'a> Choices<'a> {
    /// The id of what is chosen, or nothing if there is no such option.
    pub fn get(self, option: &str) -> &'a str {
        self.0
            .iter()
            .find(|each| each.label.id == option)
            .map_or("", |each| &each.chosen)
    }
}

/// How a game ended.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// Such as `won` or `lost`, with a headline.
    pub verdict: Label,
    pub detail: String,
    /// In a game that is played together.
    pub team_score: Option<u64>,
    /// The mode of the [`Board`] that it counts for.
    pub mode: Option<Label>,
    /// Best first.
    pub standings: Vec<Standing>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub seat: Seat,
    pub name: String,
    pub score: u64,
    pub note: String,
    pub role: Option<Label>,
    /// Such as the damage dealt with each weapon.
    pub figures: Vec<(Label, u64)>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChatLine {
    pub name: String,
    /// `None` for a spectator.
    pub seat: Option<Seat>,
    pub text: String,
}

/// The best games of one sort on a server, best first.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    pub game: Label,
    /// Such as "Campaign, normal".
    pub mode: Label,
    /// 0 for a board of ratings, where each row is one player.
    pub team_size: u8,
    pub rows: Vec<BoardRow>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoardRow {
    pub names: Vec<String>,
    pub score: u64,
    /// Such as "Won in 10:00".
    pub note: String,
    /// It went on from a save slot, so parts may have been tried many times.
    pub loaded: bool,
}

/// How a player has done at one game on a server.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub game: Label,
    pub rating: u32,
    /// By their latest game.
    pub change: i32,
    /// The ids of the bots that they have beaten in a game of two.
    pub beaten: Vec<String>,
}

/// A line in a player's list of slots.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SlotSummary {
    pub name: String,
    pub game: Label,
    /// How far the game had come, such as "Level 2: Sunken Keep".
    pub level: String,
    pub seconds_played: u64,
    pub players: Vec<String>,
    /// Seconds since 1970, UTC.
    pub saved_at: i64,
    /// Left by a room that was abandoned. The server prunes these.
    pub automatic: bool,
}
