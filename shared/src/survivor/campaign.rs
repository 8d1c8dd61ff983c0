//! A campaign is everything about a match that never changes during it: the tuning, and each
//! level's map.

use std::ops::Range;
use std::sync::Arc;

use super::ENDLESS_MODE;
use super::tuning::{self, Level, Tuning};
use crate::map::{Map, MapError, MapSource};
use crate::protocol::{Label, Role};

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
    pub(super) maps: Vec<Map>,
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
            maps,
            sources,
        })
    }

    /// Returns every level of the built-in tuning but the endless one, each on the built-in map
    /// that it names.
    pub fn built_in() -> Result<Self, CampaignError> {
        let tuning = Tuning::parse(tuning::BUILT_IN).map_err(CampaignError::Tuning)?;
        let timed_levels = tuning.levels.iter().take_while(|level| !level.is_endless());
        Self::built_in_levels(&tuning, 0..timed_levels.count())
    }

    /// Returns the campaign, the endless mode, and then each level as a quick match.
    pub fn built_in_modes() -> Result<Vec<(Label, Self)>, CampaignError> {
        let whole = Self::built_in()?;
        let mut modes = Vec::new();
        for (index, level) in whole.tuning.levels.iter().enumerate() {
            let single = Self::built_in_levels(&whole.tuning, index..index + 1)?;
            if level.is_endless() {
                modes.insert(0, (Label::new(ENDLESS_MODE, "Endless"), single));
            } else {
                let label = Label::new(format!("map:{}", level.map), single.maps[0].name());
                modes.push((label, single));
            }
        }
        modes.insert(0, (Label::new("campaign", "Campaign"), whole));
        Ok(modes)
    }

    fn built_in_levels(tuning: &Tuning, levels: Range<usize>) -> Result<Self, CampaignError> {
        let first_level = levels.start as u8;
        let mut maps = Vec::new();
        for level in &tuning.levels[levels] {
            maps.push(built_in_map(&level.map)?);
        }
        Self::new(Sources {
            tuning: tuning::BUILT_IN.into(),
            maps,
            first_level,
        })
    }

    /// Returns the tuning of the level that is played on the map with this index.
    pub(super) fn level(&self, index: usize) -> &Level {
        &self.tuning.levels[usize::from(self.sources.first_level) + index]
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

    pub fn maps(&self) -> &[Map] {
        &self.maps
    }
}
