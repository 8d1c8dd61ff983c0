//! A player's requests about their save slots.
//!
//! They are served in order on a task of their own. So a slow disk does not hold up the player's
//! inputs, and a save that was asked for is finished even if the connection is not.

use std::sync::Arc;

use hordehall_shared::names::{PlayerName, SlotName};
use hordehall_shared::protocol::{Reason, Refusal, ServerMessage};
use tokio::sync::mpsc;
use tokio::task::spawn_blocking;

use super::Member;
use crate::hall::Hall;
use crate::metrics::METRICS;
use crate::rooms::{self, Origin, PendingCapture};
use crate::store::{PackedSave, StoreError};

const MAX_WAITING: usize = 8;

enum Job {
    List,
    Save {
        slot: SlotName,
        overwrite: bool,
        state: PendingCapture,
    },
    Rename {
        from: SlotName,
        to: SlotName,
    },
    Delete(SlotName),
}

pub(super) struct SlotDesk(mpsc::Sender<Job>);

impl SlotDesk {
    pub(super) fn new(hall: Arc<Hall>, member: Member) -> Self {
        let (sender, mut jobs) = mpsc::channel(MAX_WAITING);
        hall.tasks.clone().spawn(async move {
            while let Some(job) = jobs.recv().await {
                // Boxed, so that an idle connection does not carry the space for a job.
                if let Err(refusal) = Box::pin(work(&hall, &member, job)).await {
                    member.outbox.refuse(refusal);
                }
            }
        });
        Self(sender)
    }

    pub(super) fn list(&self) -> Result<(), Refusal> {
        self.submit(Job::List)
    }

    pub(super) fn save(
        &self,
        slot: SlotName,
        overwrite: bool,
        state: PendingCapture,
    ) -> Result<(), Refusal> {
        self.submit(Job::Save {
            slot,
            overwrite,
            state,
        })
    }

    pub(super) fn rename(&self, from: SlotName, to: SlotName) -> Result<(), Refusal> {
        self.submit(Job::Rename { from, to })
    }

    pub(super) fn delete(&self, slot: SlotName) -> Result<(), Refusal> {
        self.submit(Job::Delete(slot))
    }

    fn submit(&self, job: Job) -> Result<(), Refusal> {
        let busy = |_| {
            Reason::NOT_NOW
                .because("Your earlier saves are still being written; try again in a moment.")
        };
        self.0.try_send(job).map_err(busy)
    }
}

/// Every job that succeeds is answered with the list as it now is.
async fn work(hall: &Hall, member: &Member, job: Job) -> Result<(), Refusal> {
    let store = &hall.store;
    let owner = &member.name;
    match job {
        Job::List => {}
        Job::Save {
            slot,
            overwrite,
            state,
        } => {
            let capture = state.await.unwrap_or_else(|_| Err(rooms::failed()))?;
            let tick = capture.progress.tick;
            let packed = spawn_blocking(move || PackedSave::new(capture))
                .await
                .map_err(StoreError::from)??;
            match store.save_slot(owner, &slot, packed, overwrite).await {
                Err(StoreError::Failed(cause)) => {
                    METRICS.saved("slot", false);
                    tracing::error!(cause, "a save failed");
                    let place = if hall.node.is_some() {
                        "the hall's database"
                    } else {
                        "its disk"
                    };
                    let text = format!(
                        "The save failed: the server cannot write to {place} ({cause}). Your slots are as they were."
                    );
                    return Err(Reason::STORE_FAILED.because(text));
                }
                outcome => outcome?,
            }
            METRICS.saved("slot", true);
            tracing::info!(name = owner.as_str(), slot = slot.as_str(), tick, "saved");
            member.outbox.send(ServerMessage::Saved {
                slot: slot.to_string(),
                tick,
            });
        }
        Job::Rename { from, to } => store.rename_slot(owner, &from, &to).await?,
        Job::Delete(slot) => store.delete_slot(owner, &slot).await?,
    }
    let slots = store.slots(Some(owner)).await?;
    member.outbox.send(ServerMessage::Slots(
        slots.into_iter().map(|slot| slot.summary).collect(),
    ));
    Ok(())
}

pub(super) async fn load(
    hall: &Hall,
    owner: &PlayerName,
    slot: &SlotName,
) -> Result<Origin, Refusal> {
    let packed = hall.store.read_slot(owner, slot).await?;
    let pace = hall.policy.pace;
    let limits = hall.policy.limits;
    let loaded = spawn_blocking(move || Origin::from_save(packed.unpack(limits)?, pace))
        .await
        .map_err(StoreError::from)?;
    loaded.map_err(|damage| {
        tracing::warn!(name = owner.as_str(), slot = slot.as_str(), %damage, "a slot cannot be loaded");
        Reason::SLOT_UNREADABLE.because(format!("The slot \"{slot}\" {damage}. It has been left as it is."))
    })
}
