//! The codec needs the enemies of a view in order of id, and the horde has them in order of place.
//! A lens sorts them, by radix and in memory that it keeps.

use std::cell::RefCell;
use std::mem;

use super::event::Happenings;
use crate::survivor::horde::{Enemy, Horde};
use crate::survivor::snapshot::{EnemyView, refill};
use crate::survivor::space::{Point, Rect};

const DIGIT_BITS: u32 = 8;
const DIGIT_VALUES: usize = 1 << DIGIT_BITS;

#[derive(Debug, Default)]
struct Lens {
    keys: Vec<Key>,
    spare_keys: Vec<Key>,
}

/// These are sorted in place of whole views, as they are smaller to move.
#[derive(Debug, Default, Clone, Copy)]
struct Key {
    id: u32,
    index: u32,
}

thread_local! {
    static LENS: RefCell<Lens> = RefCell::default();
}

/// Writes over `views` with each living enemy in an area, and marks those that have been struck.
pub(super) fn show_enemies(
    horde: &Horde,
    area: Rect,
    happenings: &Happenings,
    views: &mut Vec<EnemyView>,
) {
    LENS.with_borrow_mut(|lens| {
        let indices = lens.enemies_by_id(horde, area);
        refill(views, indices.map(|index| enemy_view(horde, index)));
    });
    happenings.mark_struck(views);
}

/// Only a camera that has left the heroes can see any of these.
pub(super) fn add_outskirts(horde: &Horde, area: Rect, views: &mut Vec<EnemyView>) {
    views.extend(
        horde
            .aside_within(area)
            .map(|(at, enemy)| view_of(at, enemy)),
    );
    views.sort_unstable_by_key(|view| view.id);
}

pub(super) fn enemy_view(horde: &Horde, index: usize) -> EnemyView {
    view_of(horde.position(index), horde.enemy(index))
}

fn view_of(at: Point, enemy: &Enemy) -> EnemyView {
    EnemyView {
        id: enemy.id,
        kind: enemy.kind,
        at,
        stance: enemy.stance,
        statuses: enemy.afflictions.statuses(),
        is_struck: false,
    }
}

/// A team mostly stands together. So the enemies that any of it sees are sorted once, and each
/// camera only picks out its own.
#[derive(Debug, Default)]
pub(in crate::survivor) struct Panorama {
    pub(super) area: Option<Rect>,
    pub enemies: Vec<EnemyView>,
}

impl Panorama {
    /// Writes over `views`, unless this does not cover the area.
    pub(super) fn crop(&self, area: Rect, views: &mut Vec<EnemyView>) -> Option<()> {
        self.area.filter(|&own| own.union(area) == own)?;
        views.clone_from(&self.enemies);
        // Who is inside cannot be predicted, so each is written, and only those inside count.
        let mut count = 0;
        for &enemy in &self.enemies {
            views[count] = enemy;
            count += usize::from(area.contains(enemy.at));
        }
        views.truncate(count);
        Some(())
    }
}

impl Lens {
    fn enemies_by_id(&mut self, horde: &Horde, area: Rect) -> impl Iterator<Item = usize> {
        let keys = horde.all_within(area).map(|index| Key {
            id: horde.enemy(index).id,
            index: index as u32,
        });
        refill(&mut self.keys, keys);

        // The enemies of one view were born at about one time, so their ids differ in few digits.
        let ids = self.keys.iter().map(|key| key.id);
        let least = ids.clone().min().unwrap_or(0);
        let spread = ids.max().unwrap_or(0) - least;
        let spread_bits = u32::BITS - spread.leading_zeros();
        for shift in (0..spread_bits).step_by(DIGIT_BITS as usize) {
            self.sort_by_digit(|id| ((id - least) >> shift) as usize % DIGIT_VALUES);
        }
        self.keys.iter().map(|key| key.index as usize)
    }

    /// Keys with the same digit keep their order.
    fn sort_by_digit(&mut self, digit_of: impl Fn(u32) -> usize) {
        let mut places = [0_u32; DIGIT_VALUES];
        for key in &self.keys {
            places[digit_of(key.id)] += 1;
        }
        let mut next = 0;
        for place in &mut places {
            next += mem::replace(place, next);
        }

        self.spare_keys.resize(self.keys.len(), Key::default());
        for &key in &self.keys {
            let place = &mut places[digit_of(key.id)];
            self.spare_keys[*place as usize] = key;
            *place += 1;
        }
        mem::swap(&mut self.keys, &mut self.spare_keys);
    }
}
