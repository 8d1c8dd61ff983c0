//! A slot file carries one slot to another server.
//!
//! The file is `HHSL`, a 16-bit little-endian format number, a SHA-256 of that number and the rest,
//! and CBOR.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{anyhow, bail};
use hordehall_shared::envelope::SLOT_FILE;
use hordehall_shared::names::{PlayerName, SlotName};
use serde::{Deserialize, Serialize};

use crate::game::GameCatalog;
use crate::rooms::RoomOrigin;
use crate::store::{
    Claimant, CountsByGame, Damage, Packed, PackedSave, Store, StoreError, cbor, from_cbor,
};

/// This is a stored format, so its fields keep their names.
#[derive(Serialize, Deserialize)]
pub struct SlotFile {
    owner: String,
    /// The owner's public key comes along, so that nobody else can take the name on the other
    /// server first.
    #[serde(with = "serde_bytes")]
    key: [u8; 32],
    name: String,
    save: Packed,
    /// So does their progress.
    #[serde(default)]
    progress: CountsByGame,
}

pub struct ImportOptions {
    /// Without this, the slot goes to whoever it belonged to.
    pub owner: Option<PlayerName>,
    /// Without this, the slot keeps its name.
    pub name: Option<SlotName>,
    pub overwrite: bool,
}

pub struct ImportedSlot {
    pub owner: PlayerName,
    pub name: SlotName,
}

impl SlotFile {
    /// Returns the bytes of a slot's file. A damaged slot is not exported, so that nobody finds
    /// that out only on the other server.
    pub async fn export(
        store: &Store,
        owner: &PlayerName,
        name: &SlotName,
    ) -> anyhow::Result<Vec<u8>> {
        let key = store.key_of(owner).await?;
        let save = store.read_slot(owner, name).await?;
        if let Err(damage) = store.unpack(&save) {
            bail!("The saved game \"{name}\" {damage}.");
        }
        let mut file = Self {
            owner: owner.to_string(),
            key,
            name: name.to_string(),
            save,
            progress: store.counts(owner).await?,
        };

        // The file has the names as the store spells them, not as they were typed.
        let slots = store.slots(Some(owner)).await?;
        let stored = slots
            .into_iter()
            .find(|slot| slot.summary.name.parse().as_ref() == Ok(name));
        if let Some(slot) = stored {
            file.owner = slot.owner;
            file.name = slot.summary.name;
        }
        Ok(SLOT_FILE.seal(&cbor(&file)?))
    }

    /// Returns whether a file looks like an exported slot, and so is no great loss if another
    /// replaces it.
    pub fn is_at(path: &Path) -> bool {
        let Ok(mut file) = File::open(path) else {
            return false;
        };
        let mut magic = [0; 4];
        file.read_exact(&mut magic).is_ok() && magic == *SLOT_FILE.magic
    }

    pub async fn import(
        store: &Store,
        games: &GameCatalog,
        path: &Path,
        options: ImportOptions,
    ) -> anyhow::Result<ImportedSlot> {
        let damaged = |damage: Damage| anyhow!("The saved game in {} {damage}.", path.display());
        let bytes = read_file(path, store.limits.save_megabytes.0)?;
        let body = SLOT_FILE
            .open(&bytes)
            .map_err(|cause| damaged(cause.into()))?;
        let mut file: Self = from_cbor(body).map_err(damaged)?;

        if let Some(new_owner) = &options.owner {
            let old_owner = file.owner.parse()?;
            store
                .hand_over(&mut file.save, &old_owner, new_owner)
                .map_err(damaged)?;
        }
        let save = check_loads(file.save, store, games).map_err(damaged)?;

        let name = match options.name {
            Some(name) => name,
            None => file.name.parse()?,
        };
        let owner = match options.owner {
            Some(owner) => {
                // This fails unless they have joined this server.
                store.key_of(&owner).await?;
                owner
            }
            None => claim_name(store, file.owner.parse()?, file.key).await?,
        };

        let is_same_name = file.owner.parse().as_ref() == Ok(&owner);
        match store
            .save_slot(&owner, &name, save, options.overwrite)
            .await
        {
            Ok(()) => {
                if is_same_name {
                    store.import_counts(owner.clone(), file.progress).await?;
                }
                Ok(ImportedSlot { owner, name })
            }
            Err(StoreError::SlotExists(_)) => {
                bail!(
                    "{owner} has a saved game called \"{name}\" already; add --name or --overwrite."
                )
            }
            Err(error) => Err(error.into()),
        }
    }
}

fn read_file(path: &Path, max_megabytes: usize) -> anyhow::Result<Vec<u8>> {
    let shown = path.display();
    let unreadable = |error| anyhow!("{shown} cannot be read: {error}.");

    let length = fs::metadata(path).map_err(unreadable)?.len();
    if length > (max_megabytes as u64) << 20 {
        bail!("{shown} is larger than any saved game that this server loads.");
    }
    let bytes = fs::read(path).map_err(unreadable)?;
    if !bytes.starts_with(SLOT_FILE.magic) {
        bail!("{shown} is not a file that `saves export` wrote.");
    }
    Ok(bytes)
}

/// Loads a save as a room would, and adds what the list of slots shows of it.
fn check_loads(packed: Packed, store: &Store, games: &GameCatalog) -> Result<PackedSave, Damage> {
    let save = store.unpack_imported(&packed)?;
    let origin = RoomOrigin::from_save(save, games)?;
    origin.describe(packed)
}

async fn claim_name(store: &Store, owner: PlayerName, key: [u8; 32]) -> anyhow::Result<PlayerName> {
    match store.claim_name(&owner, key, Claimant::Host).await? {
        Some(name) => Ok(name),
        None => bail!(
            "On this server the name {owner} has another key; if it is the same person, add --owner \"{owner}\"."
        ),
    }
}
