//! A frame is a list of tagged sections, so that later releases can add sections which older
//! clients pass over. This module names them.

use serde::{Deserialize, Serialize};

use super::horde_section::HordeSection;
use super::news::NewsSection;
use super::packing::Packed;
use super::{Build, Pulse, Status};
use crate::protocol::tags;

tags!(
    Status = 1,
    Pulse = 2,
    TeamSection = 3,
    HordeSection = 4,
    FieldSection = 5,
    BuildSection = 6,
    NewsSection = 7
);

/// This holds the heroes, the receipts, the bosses and the elites, in that order.
#[derive(Serialize, Deserialize)]
pub(super) struct TeamSection(pub Packed);

/// This holds the shots, pickups, gems and zones, and then the effects.
#[derive(Serialize, Deserialize)]
pub(super) struct FieldSection(pub Packed);

/// Each seat has one entry, which is `None` if its build has not changed.
#[derive(Serialize, Deserialize)]
pub(super) struct BuildSection(pub Vec<Option<Build>>);
