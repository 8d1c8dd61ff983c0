//! A mode is what a room's owner chooses to play: a built-in campaign, or one map from the library.

use std::sync::Arc;

use hordehall_shared::map::{Map, MapSource};
use hordehall_shared::protocol::{Label, MapCard};
use hordehall_shared::survivor::{Campaign, CampaignError, Sources};

use super::daily::{self, Day};
use crate::maps::{LibraryMap, MapLibrary, PreparedMap};

/// A thumbnail has at most this many tiles each way.
const THUMBNAIL_SIDE: u32 = 48;

/// The daily run is listed after the campaign and the endless mode.
const DAILY_PLACE: usize = 2;

pub(crate) type SurvivorMaps = MapLibrary<ModeContent>;

pub(super) type Mode = LibraryMap<ModeContent>;

pub(crate) struct ModeContent {
    pub(super) campaign: Arc<Campaign>,
    pub(super) fingerprint: String,
    /// The thumbnail shows the first level.
    thumbnail: Map,
}

impl ModeContent {
    fn new(campaign: Campaign) -> Self {
        let thumbnail = campaign.maps()[0].shrunk(THUMBNAIL_SIDE);
        Self {
            fingerprint: campaign.fingerprint(),
            campaign: Arc::new(campaign),
            thumbnail,
        }
    }

    fn first_map(&self) -> &Map {
        &self.campaign.maps()[0]
    }
}

impl PreparedMap for ModeContent {
    /// A map from the library becomes a match of one level.
    fn prepare(source: MapSource) -> Result<Self, String> {
        match Campaign::new(Sources::one_level(source)) {
            Ok(campaign) => Ok(Self::new(campaign)),
            Err(error) => Err(error.to_string()),
        }
    }

    fn title(&self) -> &str {
        self.first_map().name()
    }
}

pub(super) struct Modes {
    built_in: Vec<Mode>,
    library: Arc<SurvivorMaps>,
}

impl Modes {
    pub(super) fn new(library: Arc<SurvivorMaps>) -> Result<Self, CampaignError> {
        let mut built_in = Vec::new();
        for (label, campaign) in Campaign::built_in_modes()? {
            let prepared = Arc::new(ModeContent::new(campaign));
            built_in.push(Mode { label, prepared });
        }
        Ok(Self { built_in, library })
    }

    /// Every mode has the heroes and the difficulties of this campaign.
    pub(super) fn main_campaign(&self) -> &Campaign {
        &self.built_in[0].prepared.campaign
    }

    /// The main campaign comes first.
    pub(super) fn labels(&self) -> Vec<Label> {
        self.all().into_iter().map(|mode| mode.label).collect()
    }

    pub(super) fn cards(&self) -> Vec<MapCard> {
        let mut modes = self.all();
        modes[DAILY_PLACE].label = Day::today().card(self.main_campaign());
        modes.into_iter().map(card).collect()
    }

    pub(super) fn find(&self, id: &str) -> Option<Mode> {
        if id == daily::MODE {
            return Some(self.daily());
        }
        self.library.find(id, &self.built_in)
    }

    /// Returns the fingerprint of what is on offer now for a leaderboard's mode.
    pub(super) fn fingerprint_of(&self, id: &str) -> Option<String> {
        let id = if daily::is_daily_board(id) {
            daily::MODE
        } else {
            id
        };
        Some(self.find(id)?.prepared.fingerprint.clone())
    }

    /// Returns whether a mode is the game's own, and not a host's map that has taken its name.
    pub(super) fn is_built_in(&self, mode: &Mode) -> bool {
        let mut built_in = self.built_in.iter();
        built_in.any(|own| Arc::ptr_eq(&own.prepared, &mode.prepared))
    }

    fn all(&self) -> Vec<Mode> {
        let mut modes = self.library.merged_with(&self.built_in);
        modes.insert(DAILY_PLACE, self.daily());
        modes
    }

    fn daily(&self) -> Mode {
        Mode {
            label: Label::new(daily::MODE, daily::TITLE),
            prepared: Arc::clone(&self.built_in[0].prepared),
        }
    }
}

fn card(mode: Mode) -> MapCard {
    let content = mode.prepared;
    let map = content.first_map();
    MapCard {
        label: mode.label,
        levels: content.campaign.maps().len() as u8,
        size: [map.width(), map.height()],
        thumbnail: content.thumbnail.clone(),
    }
}
