//! The horde in a few bits an enemy: what brings the other end's [`Track`]s up to date.
//!
//! Each known track costs one symbol, for its nudge or for its end. The section begins with how
//! often each size of nudge occurs in it, so the range coder suits a calm horde and a wild one.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::EnemyView;
use super::packing::{Odds, Packed, Packer, Unpacker, garbled};
use super::tracks::{Drift, GRAIN, Nudge, Track, bounded, in_units_of, times};
use crate::protocol::wire::WireError;
use crate::survivor::horde::MAX_ENEMIES;
use crate::survivor::space::{PIXEL, Point};

/// Nudges up to this ring have symbols of their own.
const REACH: usize = 3;
/// The first two symbols. The nudge of a leap is among the section's rows.
const GONE: u8 = 0;
const LEAP: u8 = 1;
/// Symbols that are taken to be equally likely: those two, and each ring.
const CLASSES: usize = 2 + REACH + 1;
const SIDE: usize = 2 * REACH + 1;

struct Alphabet {
    /// By symbol: its class and its nudge.
    meanings: Vec<(usize, Nudge)>,
    symbols: [[u8; SIDE]; SIDE],
}

static ALPHABET: LazyLock<Alphabet> = LazyLock::new(|| {
    let mut alphabet = Alphabet {
        meanings: vec![(0, Nudge(0, 0)), (1, Nudge(0, 0))],
        symbols: [[LEAP; SIDE]; SIDE],
    };
    for (across, down) in (0..SIDE).flat_map(|across| (0..SIDE).map(move |down| (across, down))) {
        let nudge = Nudge(across as i32 - REACH as i32, down as i32 - REACH as i32);
        if nudge.ring() <= REACH {
            alphabet.symbols[across][down] = alphabet.meanings.len() as u8;
            alphabet.meanings.push((2 + nudge.ring(), nudge));
        }
    }
    alphabet
});

impl Alphabet {
    fn symbol(&self, Nudge(across, down): Nudge) -> u8 {
        let [across, down] = [across, down].map(|cells| cells.wrapping_add(REACH as i32) as usize);
        self.symbols
            .get(across)
            .and_then(|row| row.get(down))
            .copied()
            .unwrap_or(LEAP)
    }

    fn odds(&self, counts: [usize; CLASSES]) -> Odds {
        let members = |class: usize| (6 * class.saturating_sub(2)).max(1);
        let weight = |&(class, _): &(usize, Nudge)| (counts[class] * 36 / members(class)) as u32;
        Odds::new(&self.meanings.iter().map(weight).collect::<Vec<_>>())
    }
}

/// The counts of each class, a symbol for each known track, and rows of leaps, wounds and arrivals.
/// In a keyframe the arrivals have velocities, and places in grains rather than pixels.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct HordeSection(Packed);

#[derive(Default)]
struct Changes {
    symbols: Vec<u8>,
    leaps: Vec<[i32; 2]>,
    /// How far on it is among the tracks that stay, and the health that it has lost.
    wounds: Vec<[i32; 2]>,
    velocities: Vec<[i32; 2]>,
}

impl HordeSection {
    /// Every track, for a viewer who has none. Arrivals are placed from `origin`.
    pub(super) fn whole(tracks: &[Track], origin: Point) -> Self {
        let velocities = tracks
            .iter()
            .map(|track| [track.velocity.x, track.velocity.y])
            .collect();
        Self::pack(
            Changes {
                velocities,
                ..Changes::default()
            },
            tracks,
            origin,
        )
    }

    /// Brings `tracks` up to `now`, and returns what does the same at the other end.
    pub(super) fn advance(tracks: &mut Vec<Track>, now: &[EnemyView], origin: Point) -> Self {
        let mut changes = Changes {
            symbols: Vec::with_capacity(tracks.len()),
            ..Changes::default()
        };
        let alphabet = &*ALPHABET;
        let mut drift = Drift::of(tracks);
        let mut arrivals = Vec::new();
        let mut now = now.iter().peekable();
        let mut since_wound = 0;
        tracks.retain_mut(|track| {
            while let Some(&new) = now.next_if(|new| new.id < track.enemy.id) {
                arrivals.push(Track::new(new));
            }
            let Some(new) = now.next_if(|new| new.id == track.enemy.id) else {
                changes.symbols.push(GONE);
                return false;
            };
            let nudge = track.follow(&mut drift, |expected| Nudge::to_cover(new.at - expected));
            let symbol = alphabet.symbol(nudge);
            changes.symbols.push(symbol);
            if symbol == LEAP {
                changes.leaps.push([nudge.0, nudge.1]);
            }
            let lost = i32::from(std::mem::replace(&mut track.enemy.health, new.health))
                - i32::from(new.health);
            if lost != 0 {
                changes
                    .wounds
                    .push([std::mem::take(&mut since_wound), lost]);
            }
            since_wound += 1;
            true
        });
        arrivals.extend(now.map(|&new| Track::new(new)));
        let section = Self::pack(changes, &arrivals, origin);
        for arrival in &mut arrivals {
            drift.welcome(arrival);
        }
        admit(tracks, arrivals);
        section
    }

    fn pack(
        Changes {
            symbols,
            leaps,
            wounds,
            velocities,
        }: Changes,
        arrivals: &[Track],
        origin: Point,
    ) -> Self {
        let alphabet = &*ALPHABET;
        let mut packer = Packer::default();
        let mut counts = [0; CLASSES];
        for &symbol in &symbols {
            counts[alphabet.meanings[usize::from(symbol)].0] += 1;
        }
        for count in counts {
            packer.count(count);
        }
        packer.rows(leaps.into_iter());
        let odds = alphabet.odds(counts);
        for symbol in symbols {
            packer.symbol(&odds, symbol.into());
        }
        packer.rows(wounds.into_iter());

        let unit = unit_of(&velocities);
        packer.rows(velocities.into_iter());
        // Ids rise, and most enemies have the health of the last of their kind.
        let mut last_id = 0;
        let mut healths = [0; 256];
        packer.rows(arrivals.iter().map(|&Track { enemy, .. }| {
            let gap = enemy
                .id
                .wrapping_sub(std::mem::replace(&mut last_id, enemy.id))
                as i32;
            let health = i32::from(enemy.health);
            let healthier =
                health - std::mem::replace(&mut healths[usize::from(enemy.kind)], health);
            let place = in_units_of(unit, enemy.at) - in_units_of(unit, origin);
            [gap, enemy.kind.into(), healthier, place.x, place.y]
        }));
        Self(packer.finish())
    }

    pub(super) fn apply_to(&self, tracks: &mut Vec<Track>, origin: Point) -> Result<(), WireError> {
        let alphabet = &*ALPHABET;
        let mut unpacker = Unpacker::new(&self.0);
        let mut counts = [0; CLASSES];
        for count in &mut counts {
            *count = unpacker.count()?;
        }
        if counts.iter().sum::<usize>() != tracks.len() {
            return Err(garbled());
        }
        let mut leaps = unpacker.rows(MAX_ENEMIES)?.into_iter();
        let odds = alphabet.odds(counts);
        let symbols: Vec<usize> = tracks
            .iter()
            .map(|_| unpacker.symbol(&odds))
            .collect::<Result<_, _>>()?;
        let mut symbols = symbols.into_iter();
        let mut drift = Drift::of(tracks);
        tracks.retain_mut(|track| {
            let nudge = match symbols.next().map(|symbol| symbol as u8) {
                None | Some(GONE) => return false,
                Some(LEAP) => leaps
                    .next()
                    .map_or(Nudge(0, 0), |[across, down]| Nudge(across, down)),
                Some(symbol) => alphabet.meanings[usize::from(symbol)].1,
            };
            track.follow(&mut drift, |_| nudge);
            true
        });

        let mut index = 0_usize;
        for [gap, lost] in unpacker.rows(MAX_ENEMIES)? {
            index = index.saturating_add(gap as usize);
            let health = &mut tracks.get_mut(index).ok_or_else(garbled)?.enemy.health;
            *health = health.wrapping_sub(lost as u16);
        }

        let mut id = 0_u32;
        let mut healths = [0_u16; 256];
        let velocities = unpacker.rows(MAX_ENEMIES)?;
        let unit = unit_of(&velocities);
        let mut velocities = velocities.into_iter();
        let arrival = |[gap, kind, healthier, x, y]: [i32; 5]| {
            let kind = kind as u8;
            let at = times(in_units_of(unit, origin) + Point::new(x, y), unit);
            let health = &mut healths[usize::from(kind)];
            id = id.wrapping_add(gap as u32);
            *health = health.wrapping_add(healthier as u16);
            let mut track = Track {
                enemy: EnemyView {
                    id,
                    kind,
                    at,
                    health: *health,
                },
                velocity: Point::ZERO,
            };
            match velocities.next() {
                Some([x, y]) => track.velocity = bounded(Point::new(x, y)),
                None => drift.welcome(&mut track),
            }
            track
        };
        admit(
            tracks,
            unpacker
                .rows(MAX_ENEMIES - tracks.len())?
                .into_iter()
                .map(arrival),
        );
        Ok(())
    }
}

fn unit_of(velocities: &[[i32; 2]]) -> i32 {
    if velocities.is_empty() { PIXEL } else { GRAIN }
}

/// A stable sort finds the two runs that are in order already, and only merges them.
fn admit(tracks: &mut Vec<Track>, arrivals: impl IntoIterator<Item = Track>) {
    tracks.extend(arrivals);
    tracks.sort_by_key(|track| track.enemy.id);
}
