//! The enemies are nearly all of a snapshot, so a replay keeps them as columns of small numbers.
//!
//! Nothing is lost. A place is stored as how far it is from where its enemy was heading. The other
//! columns hardly change from one snapshot to the next, which zstd sees by itself.

use hordehall_shared::survivor::ids::IdSet;
use hordehall_shared::survivor::snapshot::{EnemyView, GRAIN};
use hordehall_shared::survivor::space::Point;
use hordehall_shared::survivor::{MAX_ENEMIES, Stance};
use serde::{Deserialize, Serialize};

use super::error::ReplayError;

/// Each column has an entry for each enemy, in order of id.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct HordeColumns {
    /// Each id is this much more than the one before it.
    id_gaps: Vec<u32>,
    /// The two columns of places count in this many world units.
    unit: i32,
    x: Vec<i32>,
    y: Vec<i32>,
    #[serde(with = "serde_bytes")]
    kinds: Vec<u8>,
    /// These are indices into `Stance::ALL`.
    #[serde(with = "serde_bytes")]
    stances: Vec<u8>,
    #[serde(with = "serde_bytes")]
    statuses: Vec<u8>,
    #[serde(with = "serde_bytes")]
    struck: Vec<u8>,
}

#[derive(Clone, Copy)]
struct Course {
    id: u32,
    at: Point,
    velocity: Point,
}

/// This is what the writer and the reader both remember of the snapshot before.
#[derive(Default)]
pub(super) struct Courses(Vec<Course>);

impl Courses {
    pub(super) fn pack(&mut self, enemies: &[EnemyView]) -> HordeColumns {
        let mut surprises = Vec::with_capacity(enemies.len());
        self.follow(enemies.iter().map(|enemy| enemy.id), |index, expected| {
            surprises.push(enemies[index].at - expected);
            enemies[index].at
        });
        // The wire leaves every place on a whole grain.
        let is_usual = |offset: &Point| offset.x % GRAIN == 0 && offset.y % GRAIN == 0;
        let unit = if surprises.iter().all(is_usual) {
            GRAIN
        } else {
            1
        };

        let mut last_id = 0;
        let gap_to = |enemy: &EnemyView| {
            enemy
                .id
                .wrapping_sub(std::mem::replace(&mut last_id, enemy.id))
        };
        let column = |of: fn(&EnemyView) -> u8| enemies.iter().map(of).collect();
        HordeColumns {
            id_gaps: enemies.iter().map(gap_to).collect(),
            unit,
            x: surprises.iter().map(|offset| offset.x / unit).collect(),
            y: surprises.iter().map(|offset| offset.y / unit).collect(),
            kinds: column(|enemy| enemy.kind),
            stances: column(|enemy| enemy.stance as u8),
            statuses: column(|enemy| enemy.statuses.0),
            struck: column(|enemy| enemy.is_struck.into()),
        }
    }

    pub(super) fn unpack(&mut self, columns: &HordeColumns) -> Result<Vec<EnemyView>, ReplayError> {
        columns.check()?;
        let ids = columns.id_gaps.iter().scan(0_u32, |id, &gap| {
            *id = id.wrapping_add(gap);
            Some(*id)
        });
        self.follow(ids, |index, expected| {
            expected + Point::new(columns.x[index], columns.y[index]).times(columns.unit)
        });

        let enemies = self.0.iter().enumerate().map(|(index, course)| {
            let stance = Stance::ALL.get(usize::from(columns.stances[index]));
            EnemyView {
                id: course.id,
                kind: columns.kinds[index],
                at: course.at,
                stance: stance.copied().unwrap_or_default(),
                statuses: IdSet(columns.statuses[index]),
                is_struck: columns.struck[index] != 0,
            }
        });
        Ok(enemies.collect())
    }

    /// Moves on to the enemies with these ids. `place` is told where each is expected, by its index,
    /// and answers where it is. A newcomer is expected where the one before it is.
    fn follow(
        &mut self,
        ids: impl Iterator<Item = u32>,
        mut place: impl FnMut(usize, Point) -> Point,
    ) {
        let room = Vec::with_capacity(self.0.len());
        let mut earlier = std::mem::replace(&mut self.0, room).into_iter().peekable();
        let mut last_place = Point::ZERO;
        for (index, id) in ids.enumerate() {
            while earlier.next_if(|course| course.id < id).is_some() {}
            let known = earlier.next_if(|course| course.id == id);
            let expected = known.map_or(last_place, |course| course.at + course.velocity);

            let at = place(index, expected);
            let velocity = known.map_or(Point::ZERO, |course| at - course.at);
            self.0.push(Course { id, at, velocity });
            last_place = at;
        }
    }
}

impl HordeColumns {
    fn check(&self) -> Result<(), ReplayError> {
        let count = self.id_gaps.len();
        if count > MAX_ENEMIES {
            return Err(ReplayError::TooLarge(
                "it has more enemies than a match can",
            ));
        }
        let places = [&self.x, &self.y].map(Vec::len);
        let others = [&self.kinds, &self.stances, &self.statuses, &self.struck].map(Vec::len);
        if places.iter().chain(&others).any(|&length| length != count) {
            return Err(ReplayError::damaged(
                "its lists of enemies differ in length",
            ));
        }
        Ok(())
    }
}
