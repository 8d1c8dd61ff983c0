//! A journal shows a player what they have done and found in one game on a server.

use serde::{Deserialize, Serialize};

use super::label::Label;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Journal {
    pub game: Label,
    pub quests: Vec<QuestView>,
    pub shelves: Vec<Shelf>,
    /// These are the ids of the roles, choices and other things that are yet to be unlocked.
    pub locked: Vec<String>,
}

impl Journal {
    pub fn is_locked(&self, id: &str) -> bool {
        self.locked.iter().any(|locked| locked == id)
    }

    /// Returns what this journal has that an earlier one of the same game lacks.
    pub fn gains_since(&self, earlier: &Self) -> Gains {
        let quests = self.quests.iter().zip(&earlier.quests);
        let done = quests.filter(|(now, before)| now.is_done() && !before.is_done());
        let entries = self.entries().zip(earlier.entries());
        let found = entries
            .filter(|(now, before)| now.finding == Finding::Found && before.finding != now.finding);
        let unlocked = earlier.locked.iter().filter(|id| !self.is_locked(id));
        Gains {
            quests: done.map(|(quest, _)| quest.clone()).collect(),
            unlocked: unlocked.cloned().collect(),
            found: found.map(|(entry, _)| entry.label.clone()).collect(),
        }
    }

    fn entries(&self) -> impl Iterator<Item = &ShelfEntry> {
        self.shelves.iter().flat_map(|shelf| &shelf.entries)
    }

    /// Returns the quests of which any one unlocks a thing.
    pub fn quests_for<'a>(&'a self, id: &str) -> impl Iterator<Item = &'a QuestView> {
        self.quests
            .iter()
            .filter(move |quest| quest.reward.id == id)
    }
}

/// This is what one game has added to a journal.
#[derive(Debug, Default, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gains {
    pub quests: Vec<QuestView>,
    /// These are the ids of those of their rewards that were not open before.
    pub unlocked: Vec<String>,
    pub found: Vec<Label>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct QuestView {
    pub label: Label,
    pub blurb: String,
    pub have: u64,
    pub need: u64,
    pub reward: Label,
}

impl QuestView {
    pub fn is_done(&self) -> bool {
        self.have >= self.need
    }

    /// Returns how much of it is done, from 0 to 1.
    pub fn share(&self) -> f32 {
        self.have as f32 / self.need.max(1) as f32
    }
}

/// A shelf holds one sort of thing in the collection.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shelf {
    pub title: String,
    pub entries: Vec<ShelfEntry>,
}

impl Shelf {
    pub(crate) fn titled(title: &str) -> Self {
        Self {
            title: title.into(),
            entries: Vec::new(),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShelfEntry {
    /// The label's id names a picture.
    pub label: Label,
    pub blurb: String,
    pub finding: Finding,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Finding {
    Locked,
    Unseen,
    Found,
}
