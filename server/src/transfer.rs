//! One slot as a file, to be carried to another server.
//!
//! The file is `HHSL`, a 16-bit little-endian format number, a SHA-256 of that number and the rest, and CBOR.

use std::path::Path;

use anyhow::{anyhow, bail};
use hordehall_shared::names::{PlayerName, SlotName};
use serde::{Deserialize, Serialize};

use crate::Pace;
use crate::rooms::Origin;
use crate::store::{Damage, Envelope, Packed, Store, StoreError, cbor, from_cbor};

const ENVELOPE: Envelope = Envelope {
    magic: b"HHSL",
    format: 1,
};

/// A stored format.
#[derive(Serialize, Deserialize)]
pub struct SlotFile {
    owner: String,
    /// The owner's public key, so that nobody else can take the name on the other server first.
    #[serde(with = "serde_bytes")]
    key: [u8; 32],
    name: String,
    save: Packed,
}

impl SlotFile {
    /// A damaged slot is not exported, so that nobody finds that out only after moving house.
    pub async fn export(
        store: &Store,
        owner: &PlayerName,
        name: &SlotName,
    ) -> anyhow::Result<Vec<u8>> {
        let key = store.key_of(owner).await?;
        let save = store.read_slot(owner, name).await?;
        save.unpack(store.limits)
            .map_err(|damage| anyhow!("The slot \"{name}\" {damage}."))?;
        // As they are spelled here, not as they were typed.
        let slots = store.slots(Some(owner)).await?;
        let slot = slots
            .into_iter()
            .find(|slot| slot.summary.name.parse().as_ref() == Ok(name));
        let (owner, name) = slot.map_or_else(
            || (owner.to_string(), name.to_string()),
            |slot| (slot.owner, slot.summary.name),
        );
        Ok(ENVELOPE.seal(&cbor(&Self {
            owner,
            key,
            name,
            save,
        })?))
    }

    /// Whether a file looks like one of these, and so is no great loss if another replaces it.
    pub fn is_at(path: &Path) -> bool {
        let mut start = [0; 4];
        std::fs::File::open(path)
            .and_then(|mut file| std::io::Read::read_exact(&mut file, &mut start))
            .is_ok()
            && start == *ENVELOPE.magic
    }

    /// Returns whose slot it now is, and its name.
    pub async fn import(
        store: &Store,
        path: &Path,
        owner: Option<PlayerName>,
        name: Option<SlotName>,
        overwrite: bool,
    ) -> anyhow::Result<(PlayerName, SlotName)> {
        let unreadable = |error| anyhow!("{} cannot be read: {error}.", path.display());
        if std::fs::metadata(path).map_err(unreadable)?.len()
            > (store.limits.save_megabytes.0 as u64) << 20
        {
            bail!(
                "{} is larger than any slot that this server loads.",
                path.display()
            );
        }
        let bytes = std::fs::read(path).map_err(unreadable)?;
        if !bytes.starts_with(ENVELOPE.magic) {
            bail!(
                "{} is not a file that `saves export` wrote.",
                path.display()
            );
        }
        let damaged = |damage: Damage| anyhow!("The slot in {} {damage}.", path.display());
        let mut file: Self = ENVELOPE.open(&bytes).and_then(from_cbor).map_err(damaged)?;
        if let Some(owner) = &owner {
            file.save
                .hand_over(&file.owner.parse()?, owner, store.limits)
                .map_err(damaged)?;
        }
        let origin = file
            .save
            .unpack(store.limits)
            .and_then(|save| Origin::from_save(save, Pace::Clock));
        let save = origin
            .and_then(|origin| origin.describe(file.save))
            .map_err(damaged)?;

        let name = name.map_or_else(|| file.name.parse(), Ok)?;
        let owner = match owner {
            Some(owner) => store.key_of(&owner).await.map(|_| owner)?,
            None => {
                let owner = file.owner.parse()?;
                let taken = || {
                    anyhow!(
                        "On this server the name {owner} has another key; if it is the same person, add --owner \"{owner}\"."
                    )
                };
                store
                    .claim_name(&owner, file.key)
                    .await?
                    .ok_or_else(taken)?
            }
        };
        match store.save_slot(&owner, &name, save, overwrite).await {
            Err(StoreError::SlotExists(_)) => {
                bail!("{owner} has a slot called \"{name}\" already; add --name or --overwrite.")
            }
            outcome => Ok(outcome.map(|()| (owner, name))?),
        }
    }
}
