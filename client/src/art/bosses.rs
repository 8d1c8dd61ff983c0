//! The bosses are too large to write as grids, so each is modelled from limbs, back to front.

use super::model::{Model, Ramp};
use super::palette::{
    ASH, BARK, BONE, DUSK, EMBER, GOLD, INK, LEAF, LILAC, LIME, LOAM, MIST, NIGHT, ORANGE, PURPLE,
    RED, SKIN, SLATE, SOIL, TAN, WINE,
};
use super::pixmap::Pixmap;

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
const SHADOW: Ramp = [DUSK, NIGHT, NIGHT];
const GLOW: Ramp = [ORANGE; 3];
const HOLLOW: Ramp = [INK; 3];

/// Returns each boss's name and frames.
pub(super) fn all() -> [(&'static str, Vec<Pixmap>); 3] {
    [
        ("minotaur", frames(minotaur)),
        ("broodmother", frames(broodmother)),
        ("lich", frames(lich)),
    ]
}

/// A boss walks in two frames. Its moving parts shift by the stride, which is 1 and then -1.
fn frames(model: fn(f32) -> Model) -> Vec<Pixmap> {
    vec![model(1.0).picture(), model(-1.0).picture()]
}

/// Returns the stride of one part in a row, where each moves against its neighbours.
fn alternating(stride: f32, index: usize) -> f32 {
    if index.is_multiple_of(2) {
        stride
    } else {
        -stride
    }
}

fn minotaur(stride: f32) -> Model {
    let mut model = Model::new(66, 60);

    // One leg lifts as the other falls.
    for (side, lift) in [(-1.0, stride), (1.0, -stride)] {
        let hip = [6.0 * side, 42.0, 5.5];
        let ankle = [8.0 * side, 52.0 + lift, 4.0];
        let heel = [7.0 * side, 55.5 + lift, 3.0];
        let toe = [10.0 * side, 56.0 + lift, 2.5];
        model.limb(hip, ankle, DARK_FUR);
        model.limb(heel, toe, IRON);
    }

    // The axe has a shaft, a head and an edge.
    model.limb([24.0, 5.0 + stride, 1.3], [24.0, 50.0 + stride, 1.3], FUR);
    model.limb([25.0, 13.0 + stride, 2.5], [28.0, 13.0 + stride, 3.5], IRON);
    model.limb([30.0, 7.0 + stride, 2.2], [30.0, 20.0 + stride, 2.2], STEEL);

    // The trunk has a bare chest, and the arms end in cuffs and fists.
    model.limb([0.0, 28.0, 13.5], [0.0, 38.0, 9.5], FUR);
    model.pair([5.5, 30.0, 5.0], [6.0, 30.0, 5.0], HIDE);
    model.pair([15.0, 24.0, 6.0], [21.0, 33.0, 4.5], FUR);
    model.pair([22.0, 35.0, 4.0], [22.0, 35.0, 4.0], IRON);
    model.pair([23.0, 39.5, 3.6], [23.0, 39.5, 3.6], FUR);

    // A loincloth hangs from a belt with a buckle.
    model.limb([0.0, 45.0, 4.5], [0.0, 51.0, 3.0], CLOTH);
    model.limb([-8.0, 42.5, 2.0], [8.0, 42.5, 2.0], CLOTH);
    model.ball([0.0, 42.5, 2.8], BRASS);

    // The horns lie behind the head, which has a muzzle, nostrils, eyes and a nose ring.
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

    // Four pairs of legs step in turn.
    let knees = [[25.0, 12.0], [28.0, 23.0], [25.0, 33.0], [17.0, 41.0]];
    let feet = [[35.0, 25.0], [36.0, 40.0], [30.0, 51.0], [18.0, 55.0]];
    for leg in 0..knees.len() {
        let [knee_x, knee_y] = knees[leg];
        let [foot_x, foot_y] = feet[leg];
        let step = alternating(stride, leg) * 1.5;

        let hip = [7.0, 34.0 + leg as f32 * 2.0, 2.6];
        let thigh_end = [knee_x, knee_y + step, 2.2];
        let shin_top = [knee_x, knee_y + step, 2.6];
        let foot = [foot_x, foot_y + step, 0.8];
        model.pair(hip, thigh_end, IRON);
        model.pair(shin_top, foot, SHELL);
    }

    // The abdomen has three stripes.
    model.ball([0.0, 19.0, 18.0], SHELL);
    model.marks([0.0, 12.0, 1.6], [6.0, 7.0, 1.0], VENOM);
    model.marks([0.0, 19.0, 2.0], [9.0, 13.0, 1.0], VENOM);
    model.marks([0.0, 26.0, 2.0], [12.0, 20.0, 1.0], VENOM);

    // The fangs lie behind the head, which has three pairs of eyes.
    model.pair([4.5, 46.0, 2.6], [2.5, 55.0, 0.7], IVORY);
    model.limb([-2.0, 39.0, 9.0], [2.0, 39.0, 9.0], IRON);
    model.pair([3.5, 41.0, 2.2], [3.5, 41.0, 2.2], BRASS);
    model.pair([8.0, 38.0, 1.2], [8.0, 38.0, 1.2], BRASS);
    model.pair([3.0, 35.5, 1.0], [3.0, 35.5, 1.0], BRASS);
    model
}

fn lich(stride: f32) -> Model {
    let mut model = Model::new(58, 66);

    // It floats on five flames.
    for (flame, x) in [-12.0, 12.0, -6.0, 6.0, 0.0].into_iter().enumerate() {
        let flicker = alternating(stride, flame);
        let base = [x, 53.0, 4.0];
        let tip = [x * 1.2 + flicker, 63.0 + flicker, 0.7];
        model.limb(base, tip, FIRE);
    }

    // The robe has a high collar, and hangs open on ribs and a burning heart.
    model.pair([8.0, 26.0, 4.0], [14.0, 13.0, 1.0], CLOTH);
    model.pair([4.0, 31.0, 7.0], [9.0, 50.0, 6.5], CLOTH);
    model.limb([0.0, 31.0, 6.0], [0.0, 52.0, 4.5], SHADOW);
    for y in [32.0, 35.0, 38.0] {
        model.marks([1.5, y, 0.6], [4.0, y - 1.0, 0.6], IVORY);
    }
    model.ball([0.0, 43.0, 2.4], FIRE);

    // The staff lies behind the sleeves, hands and shoulder plates.
    model.limb([22.0, 16.0, 1.2], [22.0, 58.0, 1.2], IRON);
    model.pair([11.0, 30.0, 3.5], [18.0, 39.0, 4.0], CLOTH);
    model.pair([21.5, 39.0, 2.4], [21.5, 40.0, 2.4], IVORY);
    model.pair([8.0, 27.0, 3.6], [13.0, 28.0, 3.0], IRON);

    // One flame burns on the staff, and one over the free hand.
    model.limb([22.0, 12.0, 5.0], [22.0 + stride * 2.0, 2.0, 0.8], FIRE);
    model.limb([-23.0, 33.0, 3.0], [-23.0 - stride, 26.0, 0.7], FIRE);

    // The skull has sockets with glowing eyes, a nose and gaps between its teeth.
    model.limb([0.0, 17.0, 7.5], [0.0, 23.0, 4.5], IVORY);
    model.marks([3.2, 18.5, 2.3], [3.2, 18.5, 2.3], HOLLOW);
    model.marks([3.0, 18.5, 0.9], [3.0, 18.5, 0.9], GLOW);
    model.marks([0.5, 22.0, 0.6], [0.5, 22.5, 0.6], HOLLOW);
    model.marks([2.5, 25.0, 0.5], [2.5, 27.0, 0.5], HOLLOW);

    // The crown has three points on a band.
    model.pair([6.0, 10.0, 2.0], [8.0, 3.0, 0.7], BRASS);
    model.limb([0.0, 10.0, 2.5], [0.0, 1.0, 0.7], BRASS);
    model.limb([-6.5, 11.5, 1.8], [6.5, 11.5, 1.8], BRASS);
    model
}
