//! A game that its party has left halfway is kept packed, as it is in the store.

use std::sync::Arc;

use hordehall_shared::games::GameKind;
use hordehall_shared::protocol::SetAside;

use super::origin::RoomOrigin;
use super::storage::RoomStorage;
use crate::game::{Game, GameCatalog, GameDefinition};
use crate::ids::GameId;
use crate::store::{Damage, Packed, PackedSave};

pub(super) struct SetAsideGame {
    definition: Arc<dyn GameDefinition>,
    pub save: Arc<PackedSave>,
    pub view: SetAside,
    /// Its players' autosaves are of this sitting, and later ones take their place.
    pub sitting: GameId,
}

impl SetAsideGame {
    pub(super) fn new(
        definition: Arc<dyn GameDefinition>,
        game: &dyn Game,
        save: PackedSave,
        sitting: GameId,
    ) -> Self {
        let view = SetAside {
            game: definition.kind().into(),
            level: game.progress().level,
            is_ranked: game.seating().is_ranked(),
        };
        Self {
            definition,
            save: Arc::new(save),
            view,
            sitting,
        }
    }

    /// This is slow, so it belongs on a thread that may block.
    pub(super) fn recovered(
        packed: Packed,
        storage: &RoomStorage,
        games: &GameCatalog,
    ) -> Result<Self, Damage> {
        let origin = RoomOrigin::from_save(storage.unpack(&packed)?, games)?;
        let save = origin.describe(packed)?;
        let game = origin
            .game
            .ok_or_else(|| Damage::because("it holds no game"))?;
        Ok(Self::new(
            origin.definition,
            game.as_ref(),
            save,
            GameId::random(),
        ))
    }

    pub(super) fn kind(&self) -> GameKind {
        self.definition.kind()
    }

    pub(super) fn unpack(&self, storage: &RoomStorage) -> Result<RoomOrigin, Damage> {
        RoomOrigin::of_kind(self.definition.clone(), storage.unpack(self.save.packed())?)
    }
}
