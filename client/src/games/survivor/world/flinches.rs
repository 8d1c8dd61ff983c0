//! This module remembers which enemies are flinching from a blow.

use hordehall_link::survivor::Scene;

const FLINCH_STEPS: f64 = 8.0;
/// An enemy that is hit all the time would otherwise never be seen to walk.
const STEPS_BETWEEN_FLINCHES: f64 = 22.0;
/// Enemies share these by their ids. Two that share one only flinch together now and then.
const SLOTS: usize = 1 << 14;

pub(super) struct Flinches {
    /// This has the tick at which each one's latest flinch began.
    began: Vec<f64>,
    /// So many of the scene's enemies are flinching.
    pub count: usize,
    /// One of them has begun to in this frame.
    pub has_new: bool,
}

impl Default for Flinches {
    fn default() -> Self {
        Self {
            began: vec![f64::MIN; SLOTS],
            count: 0,
            has_new: false,
        }
    }
}

impl Flinches {
    pub(super) fn update(&mut self, scene: &Scene) {
        self.count = 0;
        self.has_new = false;
        for enemy in &scene.enemies {
            let began = &mut self.began[enemy.id as usize % SLOTS];
            if enemy.is_struck && !(0.0..STEPS_BETWEEN_FLINCHES).contains(&(scene.tick - *began)) {
                *began = scene.tick;
                self.has_new = true;
            }
            self.count += usize::from(self.is_flinching(enemy.id, scene.tick));
        }
    }

    pub(super) fn is_flinching(&self, id: u32, tick: f64) -> bool {
        (0.0..FLINCH_STEPS).contains(&(tick - self.began[id as usize % SLOTS]))
    }
}
