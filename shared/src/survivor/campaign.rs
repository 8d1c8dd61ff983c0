//! Everything about a run that never changes during it: the tuning and each level's map.

use std::sync::Arc;

use super::tuning::{self, Level, Tuning};
use crate::map::{self, Map, MapError};

/// The texts that a campaign was made from. A save keeps these, as their formats are stable.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sources {
    pub tuning: Arc<str>,
    /// One for each level that is played, in order.
    pub maps: Vec<MapSource>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct MapSource {
    /// The map's name unless its text gives one.
    pub name: String,
    pub text: Arc<str>,
}

impl Sources {
    /// The built-in tuning's first level, on another map.
    pub fn one_level(map: MapSource) -> Self {
        Self { tuning: tuning::BUILT_IN.into(), maps: vec![map] }
    }

    /// The built-in maps, each of which can also be played alone.
    pub fn built_in_maps() -> impl Iterator<Item = MapSource> {
        map::BUILT_IN.into_iter().map(|(name, text)| MapSource { name: name.into(), text: text.into() })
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
        if !(1..=tuning.levels.len()).contains(&sources.maps.len()) {
            return Err(CampaignError::Tuning("its levels do not match the maps".into()));
        }
        let parse = |source: &MapSource| match Map::parse(&source.text, &source.name) {
            Ok(parsed) => Ok(parsed.map),
            Err(error) => Err(CampaignError::Map(source.name.clone(), error)),
        };
        let maps = sources.maps.iter().map(parse).collect::<Result<_, _>>()?;
        Ok(Self { tuning, maps, sources })
    }

    /// Every level of the built-in tuning, each on the built-in map that it names.
    pub fn built_in() -> Result<Self, CampaignError> {
        let tuning = Tuning::parse(tuning::BUILT_IN).map_err(CampaignError::Tuning)?;
        let source = |level: &Level| {
            Sources::built_in_maps()
                .find(|map| map.name == level.map)
                .ok_or_else(|| CampaignError::Tuning(format!("there is no map {:?}", level.map)))
        };
        let maps = tuning.levels.iter().map(source).collect::<Result<_, _>>()?;
        Self::new(Sources { tuning: tuning::BUILT_IN.into(), maps })
    }

    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    pub fn maps(&self) -> &[Map] {
        &self.maps
    }
}
