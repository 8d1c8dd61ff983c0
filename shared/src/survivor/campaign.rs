//! A campaign is everything about a match that never changes during it: the tuning, and each
//! level's map.

use std::ops::Range;
use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::tuning::{self, Level, LevelUse, Tuning};
use super::{CAMPAIGN_MODE, ENDLESS_MODE};
use crate::map::{Map, MapError, MapSource};
use crate::protocol::{Label, Role, wire};

const FINGERPRINT_BYTES: usize = 6;

/// A campaign is made from these texts. A save keeps them, as their formats are stable.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sources {
    pub tuning: Arc<str>,
    /// Each level that is played has one map, in the order of play.
    pub maps: Vec<MapSource>,
    /// This level of the tuning is played on the first map.
    pub first_level: u8,
}

impl Sources {
    /// Returns the built-in tuning's first level, on another map.
    pub fn one_level(map: MapSource) -> Self {
        Self {
            tuning: tuning::BUILT_IN.into(),
            maps: vec![map],
            first_level: 0,
        }
    }
}

/// Returns the id of the mode that is one level on this map.
pub(super) fn mode_of_map(name: &str) -> String {
    format!("map:{name}")
}

fn built_in_map(name: &str) -> Result<MapSource, CampaignError> {
    let missing = || CampaignError::Tuning(format!("there is no map {name:?}"));
    MapSource::built_in(name).ok_or_else(missing)
}

fn parse_map(source: &MapSource) -> Result<Map, CampaignError> {
    match Map::parse(&source.text, &source.name) {
        Ok(parsed) => Ok(parsed.map),
        Err(error) => Err(CampaignError::Map(source.name.clone(), error)),
    }
}

#[derive(Debug, thiserror::Error)]
pub enum CampaignError {
    #[error("the tuning is not valid: {0}")]
    Tuning(String),
    #[error("map {0}, {1}")]
    Map(String, MapError),
}

#[derive(Debug)]
pub struct Campaign {
    pub(super) tuning: Tuning,
    pub(super) maps: Arc<[Map]>,
    /// Each match gets a ground of its own from these maps. Other maps are played as they were
    /// drawn.
    pub(super) varies_ground: bool,
    sources: Sources,
}

impl Campaign {
    pub fn new(sources: Sources) -> Result<Self, CampaignError> {
        let tuning = Tuning::parse(&sources.tuning).map_err(CampaignError::Tuning)?;

        let levels_needed = usize::from(sources.first_level) + sources.maps.len();
        if sources.maps.is_empty() || levels_needed > tuning.levels.len() {
            let reason = "its levels do not match the maps";
            return Err(CampaignError::Tuning(reason.into()));
        }

        let mut maps = Vec::new();
        for source in &sources.maps {
            maps.push(parse_map(source)?);
        }
        Ok(Self {
            tuning,
            maps: maps.into(),
            varies_ground: false,
            sources,
        })
    }

    /// Returns the campaign of the built-in tuning.
    pub fn built_in() -> Result<Self, CampaignError> {
        Self::of_tuning(tuning::BUILT_IN.into())
    }

    /// Returns a tuning's campaign, with each level on the built-in map that it names.
    pub fn of_tuning(text: Arc<str>) -> Result<Self, CampaignError> {
        let tuning = Tuning::parse(&text).map_err(CampaignError::Tuning)?;
        let is_in_campaign = |level: &&Level| level.used() == LevelUse::Campaign;
        let levels = tuning.levels.iter().take_while(is_in_campaign).count();
        Self::of_levels(text, &tuning, 0..levels)
    }

    /// Returns the campaign, the endless mode, and then each level as a quick match.
    pub fn built_in_modes() -> Result<Vec<(Label, Self)>, CampaignError> {
        let whole = Self::built_in()?;
        let text = whole.sources.tuning.clone();
        let mut modes = Vec::new();
        for (index, level) in whole.tuning.levels.iter().enumerate() {
            let single = Self::of_levels(text.clone(), &whole.tuning, index..index + 1)?;
            if level.is_endless() {
                modes.insert(0, (Label::new(ENDLESS_MODE, "Endless"), single));
            } else {
                let label = Label::new(mode_of_map(&level.map), single.maps[0].name());
                modes.push((label, single));
            }
        }
        modes.insert(0, (Label::new(CAMPAIGN_MODE, "Campaign"), whole));
        Ok(modes)
    }

    fn of_levels(
        text: Arc<str>,
        tuning: &Tuning,
        levels: Range<usize>,
    ) -> Result<Self, CampaignError> {
        let first_level = levels.start as u8;
        let mut maps = Vec::new();
        for level in &tuning.levels[levels] {
            maps.push(built_in_map(&level.map)?);
        }
        let mut campaign = Self::new(Sources {
            tuning: text,
            maps,
            first_level,
        })?;
        campaign.varies_ground = true;
        Ok(campaign)
    }

    /// Returns a few letters that differ between campaigns whose maps or figures differ.
    pub fn fingerprint(&self) -> String {
        let mut hash = Sha256::new();
        hash.update(self.tuning.digest);
        hash.update([self.sources.first_level, self.varies_ground.into()]);
        hash.update(wire::encode(&self.maps()));
        data_encoding::HEXLOWER.encode(&hash.finalize()[..FINGERPRINT_BYTES])
    }

    /// Returns the tuning of the level that is played on the map with this index.
    pub(super) fn level(&self, index: usize) -> &Level {
        &self.tuning.levels[usize::from(self.sources.first_level) + index]
    }

    /// Returns the name that a built-in map gives itself.
    pub(super) fn title_of_map(&self, name: &str) -> String {
        match built_in_map(name).and_then(|source| parse_map(&source)) {
            Ok(map) => map.name().into(),
            Err(_) => name.into(),
        }
    }

    /// Lists the difficulties. The first is the default.
    pub fn difficulties(&self) -> Vec<Label> {
        self.tuning
            .difficulties
            .iter()
            .map(|difficulty| Label::new(&difficulty.id, &difficulty.name))
            .collect()
    }

    pub fn heroes(&self) -> Vec<Role> {
        let roles = self.tuning.heroes.iter().map(|hero| Role {
            label: hero.label(),
            blurb: hero.blurb.clone(),
        });
        roles.collect()
    }

    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    pub fn is_endless(&self, level: usize) -> bool {
        self.level(level).is_endless()
    }

    pub fn maps(&self) -> &[Map] {
        &self.maps
    }
}
