//! Everything about a run that never changes during it: the tuning and each level's map.

use std::ops::Range;
use std::sync::Arc;

use super::tuning::{self, HeroKind, Level, Tuning};
use crate::map::{self, Map, MapError};
use crate::protocol::{Label, Role};

/// The texts that a campaign was made from. A save keeps these, as their formats are stable.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sources {
    pub tuning: Arc<str>,
    /// One for each level that is played, in order.
    pub maps: Vec<MapSource>,
    /// Which of the tuning's levels is played on the first map.
    pub first_level: u8,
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
        Self {
            tuning: tuning::BUILT_IN.into(),
            maps: vec![map],
            first_level: 0,
        }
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
        if sources.maps.is_empty()
            || usize::from(sources.first_level) + sources.maps.len() > tuning.levels.len()
        {
            return Err(CampaignError::Tuning(
                "its levels do not match the maps".into(),
            ));
        }
        let parse = |source: &MapSource| match Map::parse(&source.text, &source.name) {
            Ok(parsed) => Ok(parsed.map),
            Err(error) => Err(CampaignError::Map(source.name.clone(), error)),
        };
        let maps = sources.maps.iter().map(parse).collect::<Result<_, _>>()?;
        Ok(Self {
            tuning,
            maps,
            sources,
        })
    }

    /// Every level of the built-in tuning but the endless one, each on the built-in map that it names.
    pub fn built_in() -> Result<Self, CampaignError> {
        let tuning = Tuning::parse(tuning::BUILT_IN).map_err(CampaignError::Tuning)?;
        Self::built_in_levels(
            &tuning,
            0..tuning
                .levels
                .iter()
                .take_while(|level| level.endless.is_none())
                .count(),
        )
    }

    /// The campaign, the endless mode, and then each level as a quick match.
    pub fn built_in_modes() -> Result<Vec<(Label, Self)>, CampaignError> {
        let whole = Self::built_in()?;
        let mut modes = Vec::new();
        for (index, level) in whole.tuning.levels.iter().enumerate() {
            let alone = Self::built_in_levels(&whole.tuning, index..index + 1)?;
            match level.endless {
                Some(_) => modes.insert(0, (Label::new("endless", "Endless"), alone)),
                None => modes.push((
                    Label::new(format!("map:{}", level.map), alone.maps[0].name()),
                    alone,
                )),
            }
        }
        modes.insert(0, (Label::new("campaign", "Campaign"), whole));
        Ok(modes)
    }

    fn built_in_levels(tuning: &Tuning, levels: Range<usize>) -> Result<Self, CampaignError> {
        let source = |level: &Level| match map::BUILT_IN
            .into_iter()
            .find(|&(name, _)| name == level.map)
        {
            Some((name, text)) => Ok(MapSource {
                name: name.into(),
                text: text.into(),
            }),
            None => Err(CampaignError::Tuning(format!(
                "there is no map {:?}",
                level.map
            ))),
        };
        let maps = tuning.levels[levels.clone()]
            .iter()
            .map(source)
            .collect::<Result<_, _>>()?;
        Self::new(Sources {
            tuning: tuning::BUILT_IN.into(),
            maps,
            first_level: levels.start as u8,
        })
    }

    /// The figures of the level that is played on one of the maps.
    pub(super) fn level(&self, map: usize) -> &Level {
        &self.tuning.levels[usize::from(self.sources.first_level) + map]
    }

    /// The first is the default.
    pub fn difficulties(&self) -> Vec<Label> {
        self.tuning
            .difficulties
            .iter()
            .map(|each| Label::new(&each.id, &each.name))
            .collect()
    }

    pub fn heroes(&self) -> Vec<Role> {
        let role = |hero: &HeroKind| Role {
            label: Label::new(&hero.id, &hero.name),
            blurb: hero.blurb.clone(),
        };
        self.tuning.heroes.iter().map(role).collect()
    }

    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    pub fn maps(&self) -> &[Map] {
        &self.maps
    }
}
