//! The modes and maps that a room's owner can choose from.

use std::sync::Arc;

use hordehall_shared::protocol::{Label, MapCard, Role, ServerMessage};
use hordehall_shared::survivor::{Campaign, CampaignError, MapSource, Sources};
use tokio::sync::watch;

use crate::connection::Encoded;

const THUMBNAIL_SIDE: u32 = 48;

#[derive(Clone)]
pub(super) struct Mode {
    pub card: MapCard,
    campaign: Arc<Campaign>,
}

impl Mode {
    fn new(label: Label, campaign: Campaign) -> Self {
        let map = &campaign.maps()[0];
        let levels = campaign.maps().len() as u8;
        let card = MapCard {
            label,
            levels,
            size: [map.width(), map.height()],
            thumbnail: map.shrunk(THUMBNAIL_SIDE),
        };
        Self {
            card,
            campaign: campaign.into(),
        }
    }

    /// A match of one level.
    pub(super) fn of_map(map: MapSource) -> Result<Self, CampaignError> {
        let id = format!("map:{}", map.name);
        let campaign = Campaign::new(Sources::one_level(map))?;
        Ok(Self::new(
            Label::new(id, campaign.maps()[0].name()),
            campaign,
        ))
    }
}

/// Of two with the same id, the one from the later source counts.
#[derive(Default)]
pub(crate) struct Shelves {
    built_in: Vec<Mode>,
    folder: Vec<Mode>,
    /// By a window on this computer.
    added: Vec<Mode>,
}

impl Shelves {
    fn modes(&self) -> Vec<&Mode> {
        let mut modes: Vec<&Mode> = Vec::new();
        for mode in self.built_in.iter().chain(&self.folder).chain(&self.added) {
            match modes
                .iter_mut()
                .find(|known| known.card.label.id == mode.card.label.id)
            {
                Some(known) => *known = mode,
                None => modes.push(mode),
            }
        }
        modes
    }
}

pub(crate) struct MapLibrary {
    shelves: watch::Sender<Shelves>,
    /// All modes have the same.
    pub(crate) heroes: Vec<Role>,
    pub(crate) difficulties: Vec<Label>,
}

impl MapLibrary {
    pub(crate) fn built_in() -> Result<Self, CampaignError> {
        let built_in: Vec<Mode> = Campaign::built_in_modes()?
            .into_iter()
            .map(|(label, mode)| Mode::new(label, mode))
            .collect();
        Ok(Self {
            heroes: built_in[0].campaign.heroes(),
            difficulties: built_in[0].campaign.difficulties(),
            shelves: watch::Sender::new(Shelves {
                built_in,
                ..Shelves::default()
            }),
        })
    }

    /// Adds a map, in place of one from a file of the same name, and returns its id.
    pub(crate) fn add(&self, map: MapSource) -> Result<String, CampaignError> {
        let mode = Mode::of_map(map)?;
        let id = mode.card.label.id.clone();
        self.shelves.send_modify(|shelves| {
            shelves.added.retain(|older| older.card.label.id != id);
            shelves.added.push(mode);
        });
        Ok(id)
    }

    pub(super) fn set_folder(&self, modes: Vec<Mode>) {
        self.shelves.send_modify(|shelves| shelves.folder = modes);
    }

    pub(crate) fn changes(&self) -> watch::Receiver<Shelves> {
        self.shelves.subscribe()
    }

    /// The first is the campaign.
    pub(crate) fn choices(&self) -> Vec<Label> {
        self.shelves
            .borrow()
            .modes()
            .iter()
            .map(|mode| mode.card.label.clone())
            .collect()
    }

    pub(crate) fn cards(&self) -> Encoded {
        ServerMessage::Maps(
            self.shelves
                .borrow()
                .modes()
                .iter()
                .map(|mode| mode.card.clone())
                .collect(),
        )
        .into()
    }

    pub(crate) fn get(&self, id: &str) -> Option<(Label, Arc<Campaign>)> {
        let shelves = self.shelves.borrow();
        let mode = shelves
            .modes()
            .into_iter()
            .find(|mode| mode.card.label.id == id)?;
        Some((mode.card.label.clone(), mode.campaign.clone()))
    }
}
