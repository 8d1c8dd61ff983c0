//! The horde's section brings the other end's [`Track`]s up to date, in a few bits an enemy.
//!
//! It has four parts, and each has a function that writes it and one that reads it:
//!
//! 1. The moves give each known track one symbol, for its correction or for its end.
//! 2. The wounds name the tracks whose health has changed.
//! 3. The turns name the tracks whose stance or statuses have changed.
//! 4. The arrivals are the enemies that have come into view. A keyframe has only these.

use serde::{Deserialize, Serialize};

use super::alphabet::{ALPHABET, CLASS_COUNT, GONE, LEAP, Meaning};
use super::correction::{Correction, GRAIN};
use super::packing::{Packed, Packer, Unpacker, garbled};
use super::tracks::{FlowField, Track, clamp_velocity};
use super::views::EnemyView;
use crate::protocol::wire::WireError;
use crate::survivor::ids::{IdSet, MAX_STATUSES};
use crate::survivor::space::{PIXEL, Point};
use crate::survivor::stance::Stance;
use crate::survivor::{MAX_ENEMIES, MAX_ENEMY_KINDS};

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct HordeSection(Packed);

#[derive(Default)]
struct Moves {
    /// Each track of the frame before has one symbol.
    symbols: Vec<u8>,
    /// Each [`LEAP`] among the symbols has its correction here.
    leaps: Vec<Correction>,
}

/// This is a list of changes to a few of the tracks that stay.
#[derive(Default)]
struct SparseChanges {
    /// Each row has how many tracks it comes after the row before, and then its number.
    rows: Vec<[i32; 2]>,
    index_gap: i32,
}

impl SparseChanges {
    /// Takes the change to the next track, where 0 is none.
    fn note(&mut self, change: i32) {
        if change != 0 {
            self.rows.push([self.index_gap, change]);
            self.index_gap = 0;
        }
        self.index_gap += 1;
    }
}

/// This is how the horde in view differs from the frame before.
#[derive(Default)]
struct Changes {
    moves: Moves,
    /// Each wound is the health that is lost.
    wounds: SparseChanges,
    /// Each turn has the bits of the state that have flipped.
    turns: SparseChanges,
    arrivals: Vec<Track>,
}

impl HordeSection {
    /// Returns a section that holds every track, for a viewer who has none.
    pub(super) fn keyframe(tracks: &[Track], origin: Point) -> Self {
        let velocities: Vec<Point> = tracks.iter().map(|track| track.velocity).collect();

        let mut packer = Packer::default();
        write_moves(&mut packer, &Moves::default());
        write_changes(&mut packer, &SparseChanges::default());
        write_changes(&mut packer, &SparseChanges::default());
        write_arrivals(&mut packer, tracks, &velocities, origin);
        Self(packer.finish())
    }

    /// Brings `tracks` up to `enemies`, and returns a section that does the same at the other end.
    pub(super) fn advance(tracks: &mut Vec<Track>, enemies: &[EnemyView], origin: Point) -> Self {
        let mut flow = FlowField::of(tracks);
        let mut changes = follow_enemies(tracks, enemies, &mut flow);

        let mut packer = Packer::default();
        write_moves(&mut packer, &changes.moves);
        write_changes(&mut packer, &changes.wounds);
        write_changes(&mut packer, &changes.turns);
        write_arrivals(&mut packer, &changes.arrivals, &[], origin);

        for arrival in &mut changes.arrivals {
            arrival.velocity = flow.velocity_at(arrival.enemy.at);
        }
        tracks.append(&mut changes.arrivals);
        sort_by_id(tracks);
        Self(packer.finish())
    }

    /// Does to the receiver's tracks what the sender did to its own.
    pub(super) fn apply_to(&self, tracks: &mut Vec<Track>, origin: Point) -> Result<(), WireError> {
        let mut unpacker = Unpacker::new(&self.0);
        let mut flow = FlowField::of(tracks);

        let moves = read_moves(&mut unpacker, tracks.len())?;
        apply_moves(tracks, moves, &mut flow);
        read_changes(&mut unpacker, tracks, |enemy, health_lost| {
            enemy.health = enemy.health.wrapping_sub(health_lost as u32);
        })?;
        read_changes(&mut unpacker, tracks, |enemy, flipped| {
            enemy.set_state(enemy.state() ^ flipped);
        })?;
        read_arrivals(&mut unpacker, tracks, &flow, origin)?;
        sort_by_id(tracks);
        Ok(())
    }
}

/// Moves each track to its enemy, or ends it, and notes what the other end must be told.
///
/// Both lists are in order of id, so one pass over them pairs them up.
fn follow_enemies(tracks: &mut Vec<Track>, enemies: &[EnemyView], flow: &mut FlowField) -> Changes {
    let alphabet = &*ALPHABET;
    let mut changes = Changes::default();
    changes.moves.symbols.reserve_exact(tracks.len());
    let mut enemies = enemies.iter().peekable();

    tracks.retain_mut(|track| {
        while let Some(&untracked) = enemies.next_if(|enemy| enemy.id < track.enemy.id) {
            changes.arrivals.push(Track::new(untracked));
        }
        let Some(enemy) = enemies.next_if(|enemy| enemy.id == track.enemy.id) else {
            changes.moves.symbols.push(GONE);
            return false;
        };

        let square = flow.square_at(track.enemy.at);
        track.predict(square);
        let correction = Correction::for_error(enemy.at - track.enemy.at);
        track.correct(correction, square);

        let symbol = alphabet.symbol_for(correction);
        changes.moves.symbols.push(symbol);
        if symbol == LEAP {
            changes.moves.leaps.push(correction);
        }

        let health_lost = track.enemy.health.wrapping_sub(enemy.health);
        changes.wounds.note(health_lost as i32);
        changes.turns.note(track.enemy.state() ^ enemy.state());
        track.enemy = EnemyView {
            at: track.enemy.at,
            ..*enemy
        };
        true
    });

    changes.arrivals.extend(enemies.copied().map(Track::new));
    changes
}

/// Moves or ends each track, just as [`follow_enemies`] did at the other end.
fn apply_moves(tracks: &mut Vec<Track>, moves: Moves, flow: &mut FlowField) {
    let alphabet = &*ALPHABET;
    let mut symbols = moves.symbols.into_iter();
    let mut leaps = moves.leaps.into_iter();

    tracks.retain_mut(|track| {
        let symbol = symbols.next().unwrap_or(GONE);
        let correction = match alphabet.meaning_of(symbol) {
            Meaning::Gone => return false,
            Meaning::Leap => leaps.next().unwrap_or(Correction::ZERO),
            Meaning::Correction(correction) => correction,
        };

        let square = flow.square_at(track.enemy.at);
        track.predict(square);
        track.correct(correction, square);
        true
    });
}

fn write_moves(packer: &mut Packer, moves: &Moves) {
    let counts = ALPHABET.count_classes(&moves.symbols);
    for count in counts {
        packer.write_count(count);
    }

    packer.write_rows(moves.leaps.iter().map(|leap| [leap.across, leap.down]));

    let model = ALPHABET.model(counts);
    for &symbol in &moves.symbols {
        packer.write_symbol(&model, symbol.into());
    }
}

fn read_moves(unpacker: &mut Unpacker, track_count: usize) -> Result<Moves, WireError> {
    let mut counts = [0; CLASS_COUNT];
    for count in &mut counts {
        *count = unpacker.read_count()?;
    }
    if counts.iter().sum::<usize>() != track_count {
        return Err(garbled());
    }

    let leap_rows = unpacker.read_rows(MAX_ENEMIES)?;
    let leaps = leap_rows
        .into_iter()
        .map(|[across, down]| Correction { across, down })
        .collect();

    let model = ALPHABET.model(counts);
    let mut symbols = Vec::with_capacity(track_count);
    for _ in 0..track_count {
        let symbol = unpacker.read_symbol(&model)?;
        symbols.push(symbol as u8);
    }
    Ok(Moves { symbols, leaps })
}

fn write_changes(packer: &mut Packer, changes: &SparseChanges) {
    packer.write_rows(changes.rows.iter().copied());
}

fn read_changes(
    unpacker: &mut Unpacker,
    tracks: &mut [Track],
    apply: impl Fn(&mut EnemyView, i32),
) -> Result<(), WireError> {
    let mut index = 0_usize;
    for [index_gap, change] in unpacker.read_rows(MAX_ENEMIES)? {
        index = index.saturating_add(index_gap as usize);
        let track = tracks.get_mut(index).ok_or_else(garbled)?;
        apply(&mut track.enemy, change);
    }
    Ok(())
}

impl EnemyView {
    /// Returns the statuses and the stance as one number, which is 0 for most enemies.
    fn state(&self) -> i32 {
        i32::from(self.statuses.0) | (self.stance as i32) << MAX_STATUSES
    }

    fn set_state(&mut self, state: i32) {
        let stance = Stance::ALL.get((state >> MAX_STATUSES) as usize);
        self.stance = stance.copied().unwrap_or_default();
        self.statuses = IdSet(state as u8 % (1 << MAX_STATUSES));
    }
}

/// Only a keyframe gives `velocities`. In a delta, both ends take them from the flow field.
fn write_arrivals(packer: &mut Packer, arrivals: &[Track], velocities: &[Point], origin: Point) {
    packer.write_rows(velocities.iter().map(|velocity| [velocity.x, velocity.y]));

    let unit = position_unit(velocities.len());
    let origin = origin.in_units_of(unit);
    // Ids rise, and most enemies have the health of the last of their kind, so differences are
    // small.
    let mut last_id = 0;
    let mut last_healths = [0; MAX_ENEMY_KINDS];

    let rows = arrivals.iter().map(|arrival| {
        let enemy = arrival.enemy;
        let id_gap = enemy.id.wrapping_sub(last_id) as i32;
        last_id = enemy.id;

        let last_health = &mut last_healths[usize::from(enemy.kind)];
        let health_change = enemy.health.wrapping_sub(*last_health) as i32;
        *last_health = enemy.health;

        let offset = enemy.at.in_units_of(unit) - origin;
        let kind = enemy.kind.into();
        [
            id_gap,
            kind,
            health_change,
            offset.x,
            offset.y,
            enemy.state(),
        ]
    });
    packer.write_rows(rows);
}

/// Reads the arrivals, and adds a track for each to the end of `tracks`.
fn read_arrivals(
    unpacker: &mut Unpacker,
    tracks: &mut Vec<Track>,
    flow: &FlowField,
    origin: Point,
) -> Result<(), WireError> {
    let velocities = unpacker.read_rows(MAX_ENEMIES)?;
    let rows = unpacker.read_rows(MAX_ENEMIES - tracks.len())?;
    tracks.reserve(rows.len());

    let unit = position_unit(velocities.len());
    let origin = origin.in_units_of(unit);
    let mut id = 0_u32;
    let mut last_healths = [0_u32; MAX_ENEMY_KINDS];

    for (index, [id_gap, kind, health_change, x, y, state]) in rows.into_iter().enumerate() {
        id = id.wrapping_add(id_gap as u32);
        let kind = kind as u8;

        let last_health = &mut last_healths[usize::from(kind)];
        let health = last_health.wrapping_add(health_change as u32);
        *last_health = health;

        let at = (origin + Point::new(x, y)).times(unit);
        let velocity = match velocities.get(index) {
            Some(&[x, y]) => clamp_velocity(Point::new(x, y)),
            None => flow.velocity_at(at),
        };
        let mut enemy = EnemyView {
            id,
            kind,
            at,
            health,
            stance: Stance::default(),
            statuses: IdSet::default(),
        };
        enemy.set_state(state);
        tracks.push(Track { enemy, velocity });
    }
    Ok(())
}

/// A new track starts on a whole pixel. A keyframe, which alone has velocities, must give the
/// tracks exactly as the sender has them, and that takes grains.
fn position_unit(velocity_count: usize) -> i32 {
    if velocity_count == 0 { PIXEL } else { GRAIN }
}

/// The old tracks and the arrivals are each in order already, so a stable sort only merges them.
fn sort_by_id(tracks: &mut [Track]) {
    tracks.sort_by_key(|track| track.enemy.id);
}
