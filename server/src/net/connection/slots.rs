//! This module serves a member's requests about their save slots.
//!
//! They are served in order on a task of their own. So a slow disk does not hold up the player's
//! inputs, and a save that was asked for is finished even if the connection is not.

use std::sync::Arc;

use hordehall_shared::names::{PlayerName, SlotName};
use hordehall_shared::protocol::{Payload, Reason, Refusal, ServerMessage};
use tokio::sync::mpsc;
use tokio_util::task::TaskTracker;

use crate::game::GameCatalog;
use crate::members::{Member, Outbox};
use crate::metrics::{METRICS, SaveKind};
use crate::rooms::{PendingCapture, RoomOrigin};
use crate::shares::{Shares, Worker};
use crate::store::{Capture, PackedSave, Store, StoreError};

const MAX_QUEUED_JOBS: usize = 8;

pub(crate) struct SlotService {
    pub store: Arc<Store>,
    pub games: Arc<GameCatalog>,
    pub shares: Shares,
    /// The server waits for these before it stops.
    pub tasks: TaskTracker,
}

pub(super) enum SlotJob {
    List,
    Save {
        slot: SlotName,
        overwrite: bool,
        capture: PendingCapture,
    },
    Rename {
        from: SlotName,
        to: SlotName,
    },
    Delete(SlotName),
    Picture(SlotName),
}

/// This holds one member's jobs. Their worker ends when this is dropped and all of them are done.
pub(super) struct SlotQueue(mpsc::Sender<SlotJob>);

struct SlotWorker {
    store: Arc<Store>,
    games: Arc<GameCatalog>,
    owner: PlayerName,
    outbox: Outbox,
    packer: Worker,
}

impl SlotService {
    pub(super) fn start_queue(&self, member: &Member) -> SlotQueue {
        let (sender, jobs) = mpsc::channel(MAX_QUEUED_JOBS);
        let worker = SlotWorker {
            store: self.store.clone(),
            games: self.games.clone(),
            owner: member.name.clone(),
            outbox: member.outbox.clone(),
            packer: self.shares.for_saves(member.address),
        };
        self.tasks.spawn(worker.run(jobs));
        SlotQueue(sender)
    }

    pub(super) async fn load(
        &self,
        member: &Member,
        slot: &SlotName,
    ) -> Result<RoomOrigin, Refusal> {
        let owner = &member.name;
        let packed = self.store.read_slot(owner, slot).await?;
        let store = self.store.clone();
        let games = self.games.clone();
        let loader = member.clone();
        let load = move || RoomOrigin::from_slot(store.unpack(&packed)?, &games, &loader);
        let unpacker = self.shares.for_saves(member.address);
        let loaded = unpacker.run(load).await.map_err(StoreError::from)?;

        loaded.map_err(|damage| {
            tracing::warn!(
                name = owner.as_str(),
                slot = slot.as_str(),
                %damage,
                "a saved game cannot be loaded"
            );
            let text = format!("The saved game \"{slot}\" {damage}. It has been left as it is.");
            Reason::SLOT_UNREADABLE.because(text)
        })
    }
}

impl SlotQueue {
    pub(super) fn submit(&self, job: SlotJob) -> Result<(), Refusal> {
        self.reserve()?.send(job);
        Ok(())
    }

    /// A save takes its place first, so that no game is copied for a save that is then refused.
    pub(super) fn reserve(&self) -> Result<mpsc::Permit<'_, SlotJob>, Refusal> {
        self.0.try_reserve().map_err(|_| {
            let text = "Your earlier saves are still being written; try again in a moment.";
            Reason::NOT_NOW.because(text)
        })
    }
}

impl SlotWorker {
    async fn run(self, mut jobs: mpsc::Receiver<SlotJob>) {
        while let Some(job) = jobs.recv().await {
            // The job is boxed, so that an idle connection does not carry the space for one.
            if let Err(refusal) = Box::pin(self.do_job(job)).await {
                self.outbox.refuse(refusal);
            }
        }
    }

    /// Every job that succeeds, but for a picture, is answered with the list of slots as it then is.
    async fn do_job(&self, job: SlotJob) -> Result<(), Refusal> {
        match job {
            SlotJob::List => {}
            SlotJob::Picture(slot) => {
                let picture = self.picture(&slot).await;
                let slot = slot.to_string();
                self.outbox
                    .send(ServerMessage::SlotPicture { slot, picture });
                return Ok(());
            }
            SlotJob::Save {
                slot,
                overwrite,
                capture,
            } => {
                let capture = capture.wait().await?;
                self.save(&slot, capture, overwrite).await?;
            }
            SlotJob::Rename { from, to } => self.store.rename_slot(&self.owner, &from, &to).await?,
            SlotJob::Delete(slot) => self.store.delete_slot(&self.owner, &slot).await?,
        }

        let slots = self.store.slots(Some(&self.owner)).await?;
        let summaries = slots.into_iter().map(|slot| slot.summary).collect();
        self.outbox.send(ServerMessage::Slots(summaries));
        Ok(())
    }

    /// It is made from the save itself, so that slots of every release have one.
    async fn picture(&self, slot: &SlotName) -> Option<Payload> {
        let packed = self.store.read_slot(&self.owner, slot).await.ok()?;
        let store = self.store.clone();
        let games = self.games.clone();
        let draw = move || {
            RoomOrigin::from_save(store.unpack(&packed).ok()?, &games)
                .ok()?
                .picture()
        };
        self.packer.run(draw).await.ok()?
    }

    async fn save(
        &self,
        slot: &SlotName,
        capture: Capture,
        overwrite: bool,
    ) -> Result<(), Refusal> {
        let tick = capture.progress.tick;
        let packing = self.packer.run(move || PackedSave::new(capture));
        let packed = packing.await.map_err(StoreError::from)??;

        match self
            .store
            .save_slot(&self.owner, slot, packed, overwrite)
            .await
        {
            Ok(()) => {}
            Err(StoreError::Failed(cause)) => {
                METRICS.count_save(SaveKind::Slot, false);
                tracing::error!(cause, "a save failed");
                return Err(self.write_failed(&cause));
            }
            Err(error) => return Err(error.into()),
        }

        METRICS.count_save(SaveKind::Slot, true);
        tracing::info!(
            name = self.owner.as_str(),
            slot = slot.as_str(),
            tick,
            "saved"
        );
        let slot = slot.to_string();
        self.outbox.send(ServerMessage::Saved { slot, tick });
        Ok(())
    }

    fn write_failed(&self, cause: &str) -> Refusal {
        let place = if self.store.database.is_shared() {
            "the hall's database"
        } else {
            "its disk"
        };
        Reason::STORE_FAILED.because(format!(
            "The save failed: the server cannot write to {place} ({cause}). Your saved games are as they were."
        ))
    }
}
