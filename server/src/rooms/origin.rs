//! A room begins either empty or from a save, and its origin holds what it begins with.

use std::sync::Arc;

use hordehall_shared::protocol::{Access, Payload};

use crate::game::{Game, GameCatalog, GameDefinition};
use crate::members::Member;
use crate::store::{Damage, Packed, PackedSave, Save, SavedRoom};

pub(crate) struct RoomOrigin {
    pub definition: Arc<dyn GameDefinition>,
    /// A game begins paused, with every seat waiting for its holder. This is `None` for a new
    /// room, and for one that was between games when the server stopped.
    pub(super) game: Option<Box<dyn Game>>,
    pub(super) room: SavedRoom,
}

impl RoomOrigin {
    pub(crate) fn new(definition: Arc<dyn GameDefinition>, access: Access) -> Self {
        let room = SavedRoom {
            access,
            ..SavedRoom::default()
        };
        Self {
            definition,
            game: None,
            room,
        }
    }

    pub(crate) fn from_save(save: Save, games: &GameCatalog) -> Result<Self, Damage> {
        let definition = games.find(save.game.id()).ok_or(Damage::TooNew)?;
        Self::of_kind(definition, save)
    }

    pub(super) fn of_kind(definition: Arc<dyn GameDefinition>, save: Save) -> Result<Self, Damage> {
        let game = if save.room.between_games {
            None
        } else {
            let game = definition.load(&save)?;
            if game.seat_count() != save.room.seats.len() {
                return Err(Damage::because("its seats do not match its players"));
            }
            Some(game)
        };
        Ok(Self {
            definition,
            game,
            room: save.room,
        })
    }

    /// Makes a room in which nothing can refuse the slot's owner, and no game elsewhere is touched.
    pub(crate) fn from_slot(
        save: Save,
        games: &GameCatalog,
        loader: &Member,
    ) -> Result<Self, Damage> {
        let mut origin = Self::from_save(save, games)?;
        if let Some(game) = &mut origin.game {
            game.become_copy();
            origin.room.end_visits(|seat| game.is_visit(seat));
            let is_full = game.seat_count() == *origin.definition.seat_range().end();
            if is_full || !game.seating().takes_latecomers() {
                origin.room.ensure_seat_for(&loader.name);
            }
        }
        origin.room.open_for(&loader.name, loader.public_key);
        Ok(origin)
    }

    pub(crate) fn picture(&self) -> Option<Payload> {
        self.game.as_ref().map(|game| game.picture())
    }

    /// Adds what the list of slots shows to the save that this came from.
    pub(crate) fn describe(&self, packed: Packed) -> Result<PackedSave, Damage> {
        let Some(game) = &self.game else {
            return Err(Damage::because("it holds no game"));
        };
        let kind = self.definition.kind();
        Ok(PackedSave::of_packed(
            packed,
            kind,
            game.progress(),
            &self.room,
        ))
    }
}
