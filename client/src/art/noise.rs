//! A hash stands in for random numbers, so that pictures and sounds are the same in every run.

/// Returns a number that looks random, but is always the same for the same place and salt.
pub(crate) fn hash_at(x: i32, y: i32, salt: u32) -> u32 {
    let mut hash = salt;
    // The last round adds nothing new, and only mixes `y` in better.
    for part in [x as u32, y as u32, 0] {
        hash ^= part;
        hash = hash.wrapping_add(0x9e37_79b9);
        hash = hash.wrapping_mul(0x2c1b_3c6d);
        hash ^= hash >> 15;
    }
    hash
}

/// Does the same as [`hash_at`], with a number from 0 to 1.
pub(crate) fn share_at(x: i32, y: i32, salt: u32) -> f32 {
    (hash_at(x, y, salt) % 1000) as f32 / 1000.0
}
