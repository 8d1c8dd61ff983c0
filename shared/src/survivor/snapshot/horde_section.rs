//! The horde as a difference from the snapshot before.
//!
//! Both ends hold enemies in order of id, so those that stay need no id, and their small moves
//! fit bincode's one-byte integers.

use serde::{Deserialize, Serialize};

use super::{EnemyView, Pixel};
use crate::protocol::wire::WireError;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct HordeSection {
    /// Rising indices, among the known enemies, of those that died or left the view.
    gone: Vec<u32>,
    /// For each enemy that stays, in order.
    moves: Vec<Pixel>,
    /// An index into `moves`, and that enemy's new health.
    wounds: Vec<(u32, u16)>,
    arrivals: Vec<Arrival>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Arrival {
    id: u32,
    kind: u8,
    at: Pixel,
    health: u16,
}

impl HordeSection {
    pub(super) fn between(known: &[EnemyView], now: &[EnemyView]) -> Self {
        let mut section = Self::default();
        let mut known = (0..).zip(known).peekable();
        for &EnemyView { id, kind, at, health } in now {
            while let Some((index, _)) = known.next_if(|(_, old)| old.id < id) {
                section.gone.push(index);
            }
            let Some((_, old)) = known.next_if(|(_, old)| old.id == id) else {
                section.arrivals.push(Arrival { id, kind, at, health });
                continue;
            };
            if health != old.health {
                section.wounds.push((section.moves.len() as u32, health));
            }
            section.moves.push(Pixel { x: at.x - old.at.x, y: at.y - old.at.y });
        }
        section.gone.extend(known.map(|(index, _)| index));
        section
    }

    pub(super) fn apply_to(self, known: &[EnemyView]) -> Result<Vec<EnemyView>, WireError> {
        let misfit = || WireError("the horde's delta does not fit the frame before".into());
        let mut gone = self.gone.into_iter().peekable();
        let staying = (0..).zip(known).filter(|(index, _)| gone.next_if_eq(index).is_none());
        let mut enemies: Vec<EnemyView> = staying.map(|(_, &enemy)| enemy).collect();
        if enemies.len() != self.moves.len() {
            return Err(misfit());
        }
        for (enemy, moved) in enemies.iter_mut().zip(self.moves) {
            enemy.at = Pixel { x: enemy.at.x.wrapping_add(moved.x), y: enemy.at.y.wrapping_add(moved.y) };
        }
        for (index, health) in self.wounds {
            enemies.get_mut(index as usize).ok_or_else(misfit)?.health = health;
        }
        let arrivals = self.arrivals.into_iter();
        enemies.extend(arrivals.map(|Arrival { id, kind, at, health }| EnemyView { id, kind, at, health }));
        enemies.sort_by_key(|enemy| enemy.id);
        Ok(enemies)
    }
}
