//! The bosses, modelled from rounded limbs that are lit from the top left.

use egui::{Color32, Pos2, pos2, vec2};

use super::palette::*;
use super::pixmap::Pixmap;

/// Light, middle and dark.
type Ramp = [Color32; 3];

const FUR: Ramp = [TAN, BARK, SOIL];
const DARK_FUR: Ramp = [BARK, SOIL, LOAM];
const HIDE: Ramp = [SKIN, TAN, BARK];
const IVORY: Ramp = [BONE, BONE, MIST];
const STEEL: Ramp = [BONE, MIST, ASH];
const IRON: Ramp = [ASH, SLATE, DUSK];
const BRASS: Ramp = [GOLD, GOLD, ORANGE];
const CLOTH: Ramp = [RED, WINE, WINE];
const SHELL: Ramp = [LILAC, PURPLE, DUSK];
const VENOM: Ramp = [LIME, LIME, LEAF];
const FIRE: Ramp = [GOLD, ORANGE, EMBER];
const HOLLOW: Ramp = [INK; 3];

/// Each one's name and frames.
pub(super) fn all() -> [(&'static str, Vec<Pixmap>); 3] {
    let frames = |model: fn(f32) -> Model| [1.0, -1.0].map(|stride| model(stride).picture()).into();
    [
        ("minotaur", frames(minotaur)),
        ("broodmother", frames(broodmother)),
        ("lich", frames(lich)),
    ]
}

fn minotaur(stride: f32) -> Model {
    let mut model = Model::new(66, 60);
    for (side, lift) in [(-1.0, stride), (1.0, -stride)] {
        model.limb(
            [6.0 * side, 42.0, 5.5],
            [8.0 * side, 52.0 + lift, 4.0],
            DARK_FUR,
        );
        model.limb(
            [7.0 * side, 55.5 + lift, 3.0],
            [10.0 * side, 56.0 + lift, 2.5],
            IRON,
        );
    }
    model.limb([24.0, 5.0 + stride, 1.3], [24.0, 50.0 + stride, 1.3], FUR);
    model.limb([25.0, 13.0 + stride, 2.5], [28.0, 13.0 + stride, 3.5], IRON);
    model.limb([30.0, 7.0 + stride, 2.2], [30.0, 20.0 + stride, 2.2], STEEL);
    model.limb([0.0, 28.0, 13.5], [0.0, 38.0, 9.5], FUR);
    model.pair([5.5, 30.0, 5.0], [6.0, 30.0, 5.0], HIDE);
    model.pair([15.0, 24.0, 6.0], [21.0, 33.0, 4.5], FUR);
    model.pair([22.0, 35.0, 4.0], [22.0, 35.0, 4.0], IRON);
    model.pair([23.0, 39.5, 3.6], [23.0, 39.5, 3.6], FUR);
    model.limb([0.0, 45.0, 4.5], [0.0, 51.0, 3.0], CLOTH);
    model.limb([-8.0, 42.5, 2.0], [8.0, 42.5, 2.0], CLOTH);
    model.ball([0.0, 42.5, 2.8], BRASS);
    model.pair([6.0, 12.0, 3.0], [14.0, 10.0, 2.6], IVORY);
    model.marks([14.0, 10.0, 2.6], [15.5, 1.0, 0.8], IVORY);
    model.limb([0.0, 15.0, 8.5], [0.0, 19.0, 7.0], DARK_FUR);
    model.limb([-2.0, 22.5, 4.0], [2.0, 22.5, 4.0], HIDE);
    model.marks([2.5, 22.0, 1.0], [2.5, 22.0, 1.0], HOLLOW);
    model.pair([3.0, 16.0, 0.9], [5.5, 14.5, 1.1], BRASS);
    model.ball([0.0, 26.5, 1.8], BRASS);
    model
}

fn broodmother(stride: f32) -> Model {
    let mut model = Model::new(76, 58);
    let legs = [
        ([25.0, 12.0], [35.0, 25.0]),
        ([28.0, 23.0], [36.0, 40.0]),
        ([25.0, 33.0], [30.0, 51.0]),
        ([17.0, 41.0], [18.0, 55.0]),
    ];
    for (nth, ([knee_x, knee_y], [foot_x, foot_y])) in legs.into_iter().enumerate() {
        let step = if nth % 2 == 0 { stride } else { -stride } * 1.5;
        model.pair(
            [7.0, 34.0 + nth as f32 * 2.0, 2.6],
            [knee_x, knee_y + step, 2.2],
            IRON,
        );
        model.pair(
            [knee_x, knee_y + step, 2.6],
            [foot_x, foot_y + step, 0.8],
            SHELL,
        );
    }
    model.ball([0.0, 19.0, 18.0], SHELL);
    model.marks([0.0, 12.0, 1.6], [6.0, 7.0, 1.0], VENOM);
    model.marks([0.0, 19.0, 2.0], [9.0, 13.0, 1.0], VENOM);
    model.marks([0.0, 26.0, 2.0], [12.0, 20.0, 1.0], VENOM);
    model.pair([4.5, 46.0, 2.6], [2.5, 55.0, 0.7], IVORY);
    model.limb([-2.0, 39.0, 9.0], [2.0, 39.0, 9.0], IRON);
    model.pair([3.5, 41.0, 2.2], [3.5, 41.0, 2.2], BRASS);
    model.pair([8.0, 38.0, 1.2], [8.0, 38.0, 1.2], BRASS);
    model.pair([3.0, 35.5, 1.0], [3.0, 35.5, 1.0], BRASS);
    model
}

fn lich(stride: f32) -> Model {
    let mut model = Model::new(58, 66);
    for (nth, x) in [-12.0, 12.0, -6.0, 6.0, 0.0].into_iter().enumerate() {
        let flicker = if nth % 2 == 0 { stride } else { -stride };
        model.limb(
            [x, 53.0, 4.0],
            [x * 1.2 + flicker, 63.0 + flicker, 0.7],
            FIRE,
        );
    }
    model.pair([8.0, 26.0, 4.0], [14.0, 13.0, 1.0], CLOTH);
    model.pair([4.0, 31.0, 7.0], [9.0, 50.0, 6.5], CLOTH);
    model.limb([0.0, 31.0, 6.0], [0.0, 52.0, 4.5], [DUSK, NIGHT, NIGHT]);
    for y in [32.0, 35.0, 38.0] {
        model.marks([1.5, y, 0.6], [4.0, y - 1.0, 0.6], IVORY);
    }
    model.ball([0.0, 43.0, 2.4], FIRE);
    model.limb([22.0, 16.0, 1.2], [22.0, 58.0, 1.2], IRON);
    model.pair([11.0, 30.0, 3.5], [18.0, 39.0, 4.0], CLOTH);
    model.pair([21.5, 39.0, 2.4], [21.5, 40.0, 2.4], IVORY);
    model.pair([8.0, 27.0, 3.6], [13.0, 28.0, 3.0], IRON);
    model.limb([22.0, 12.0, 5.0], [22.0 + stride * 2.0, 2.0, 0.8], FIRE);
    model.limb([-23.0, 33.0, 3.0], [-23.0 - stride, 26.0, 0.7], FIRE);
    model.limb([0.0, 17.0, 7.5], [0.0, 23.0, 4.5], IVORY);
    model.marks([3.2, 18.5, 2.3], [3.2, 18.5, 2.3], HOLLOW);
    model.marks([3.0, 18.5, 0.9], [3.0, 18.5, 0.9], [ORANGE; 3]);
    model.marks([0.5, 22.0, 0.6], [0.5, 22.5, 0.6], HOLLOW);
    model.marks([2.5, 25.0, 0.5], [2.5, 27.0, 0.5], HOLLOW);
    model.pair([6.0, 10.0, 2.0], [8.0, 3.0, 0.7], BRASS);
    model.limb([0.0, 10.0, 2.5], [0.0, 1.0, 0.7], BRASS);
    model.limb([-6.5, 11.5, 1.8], [6.5, 11.5, 1.8], BRASS);
    model
}

/// Pixels right of the middle, pixels from the top, and a radius.
type Joint = [f32; 3];

struct Model {
    width: i32,
    height: i32,
    /// Back to front.
    limbs: Vec<Limb>,
}

struct Limb {
    ends: [Joint; 2],
    ramp: Ramp,
    outlined: bool,
}

impl Model {
    fn new(width: i32, height: i32) -> Self {
        Self {
            width,
            height,
            limbs: Vec::new(),
        }
    }

    fn limb(&mut self, from: Joint, to: Joint, ramp: Ramp) {
        self.limbs.push(Limb {
            ends: [from, to],
            ramp,
            outlined: true,
        });
    }

    fn ball(&mut self, at: Joint, ramp: Ramp) {
        self.limb(at, at, ramp);
    }

    /// One on each side.
    fn pair(&mut self, from: Joint, to: Joint, ramp: Ramp) {
        let mirrored = |[x, y, radius]: Joint| [-x, y, radius];
        self.limb(from, to, ramp);
        self.limb(mirrored(from), mirrored(to), ramp);
    }

    /// A pair that is painted on, with no line round it.
    fn marks(&mut self, from: Joint, to: Joint, ramp: Ramp) {
        self.pair(from, to, ramp);
        for limb in self.limbs.iter_mut().rev().take(2) {
            limb.outlined = false;
        }
    }

    fn picture(&self) -> Pixmap {
        let colour = |x: i32, y: i32| {
            let at = pos2((x - self.width / 2) as f32 + 0.5, y as f32 + 0.5);
            let is_solid = self
                .limbs
                .iter()
                .any(|limb| limb.colour(at, false).is_some_and(|colour| colour != INK));
            self.limbs
                .iter()
                .rev()
                .find_map(|limb| limb.colour(at, (x + y) % 2 == 0))
                .filter(|_| is_solid)
        };
        Pixmap::from_fn(self.width, self.height, colour).outlined()
    }
}

impl Limb {
    fn colour(&self, at: Pos2, dither: bool) -> Option<Color32> {
        let [from, to] = self.ends.map(|[x, y, _]| pos2(x, y));
        let along =
            ((at - from).dot(to - from) / (to - from).length_sq().max(0.001)).clamp(0.0, 1.0);
        let out = at - from.lerp(to, along);
        let radius = egui::lerp(self.ends[0][2]..=self.ends[1][2], along);
        if out.length() > radius {
            return (self.outlined && out.length() < radius + 1.0).then_some(INK);
        }
        let shade = (out.dot(vec2(0.55, 0.83)) + if dither { 0.5 } else { 0.0 }) / radius;
        Some(self.ramp[usize::from(shade > -0.5) + usize::from(shade > 0.42)])
    }
}
