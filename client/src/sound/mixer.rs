//! Adds the music and the effects that are sounding into one endless stream.

use std::sync::mpsc::Receiver;

use super::effects::{self, Effect, Sound};
use super::music;
use super::synth::samples_in;
use crate::art::scatter;

/// Orders are read once in this many samples, which is 3 ms.
const BLOCK: usize = 128;
/// The share of the way to a new volume that each sample goes, so that it never clicks.
const EASING: f32 = 0.001;

pub(super) enum Order {
    Play(Sound),
    /// Of the effects and of the music, from 0 to 1.
    Volumes([f32; 2]),
}

pub(crate) struct Mixer {
    orders: Receiver<Order>,
    effects: Vec<Effect>,
    /// By sound: the sample before which it is not begun again.
    resting_until: Vec<usize>,
    voices: Vec<Voice>,
    music: Vec<f32>,
    now: usize,
    volumes: [f32; 2],
    wanted_volumes: [f32; 2],
}

struct Voice {
    effect: usize,
    at: f32,
    speed: f32,
}

impl Mixer {
    pub(super) fn new(orders: Receiver<Order>) -> Self {
        let effects = effects::all();
        Self {
            orders,
            resting_until: vec![0; effects.len()],
            effects,
            voices: Vec::new(),
            music: music::the_loop(),
            now: 0,
            volumes: [0.0; 2],
            wanted_volumes: [0.0; 2],
        }
    }

    /// A hundred at once sound as one, and a stream of them as a patter.
    fn begin(&mut self, sound: Sound) {
        let effect = sound as usize;
        if self.now < self.resting_until[effect] {
            return;
        }
        self.resting_until[effect] = self.now + samples_in(self.effects[effect].gap);
        let wobble = if matches!(sound, Sound::Hit | Sound::Kill | Sound::Bomb | Sound::Card) {
            0.002
        } else {
            0.0
        };
        let speed = 1.0 + wobble * ((scatter(self.now as i32, 0, 3) % 101) as f32 - 50.0);
        self.voices.push(Voice {
            effect,
            at: 0.0,
            speed,
        });
    }
}

impl Iterator for Mixer {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        while self.now.is_multiple_of(BLOCK)
            && let Ok(order) = self.orders.try_recv()
        {
            match order {
                Order::Play(sound) => self.begin(sound),
                Order::Volumes(volumes) => self.wanted_volumes = volumes,
            }
        }
        let mut effects = 0.0;
        self.voices.retain_mut(|voice| {
            let sample = self.effects[voice.effect].samples.get(voice.at as usize);
            effects += sample.unwrap_or(&0.0);
            voice.at += voice.speed;
            sample.is_some()
        });
        for (volume, wanted) in self.volumes.iter_mut().zip(self.wanted_volumes) {
            *volume += (wanted - *volume).clamp(-EASING, EASING);
        }
        self.now += 1;
        // The curve squeezes a loud moment, where clipping would crackle.
        Some(
            (effects * self.volumes[0] + self.music[self.now % self.music.len()] * self.volumes[1])
                .tanh(),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives each frame's orders in turn, and returns the peak of the last `heard` frames.
    fn peak(
        volumes: [f32; 2],
        frames: usize,
        heard: usize,
        orders: impl Fn(usize) -> Vec<Order>,
    ) -> f32 {
        let (sender, queue) = std::sync::mpsc::channel();
        let mut mixer = Mixer::new(queue);
        mixer.volumes = volumes;
        mixer.wanted_volumes = volumes;
        let peaks = (0..frames).map(|frame| {
            for order in orders(frame) {
                sender.send(order).unwrap();
            }
            mixer
                .by_ref()
                .take(samples_in(1.0 / 60.0))
                .map(f32::abs)
                .fold(0.0, f32::max)
        });
        peaks.collect::<Vec<_>>()[frames - heard..]
            .iter()
            .copied()
            .fold(0.0, f32::max)
    }

    #[test]
    fn a_hundred_hits_in_every_frame_are_hardly_louder_than_one() {
        let hits = |count| {
            (0..count)
                .flat_map(|_| [Sound::Hit, Sound::Kill].map(Order::Play))
                .collect()
        };
        let one = peak([1.0, 0.0], 60, 60, |frame| hits(usize::from(frame == 0)));
        let many = peak([1.0, 0.0], 60, 60, |_| hits(100));
        assert!(one > 0.1 && many < one * 1.5, "{one} and {many}");
    }

    #[test]
    fn muting_silences_the_music_and_what_is_already_sounding() {
        let storm = |frame| {
            if frame == 0 {
                vec![Order::Play(Sound::Storm)]
            } else {
                Vec::new()
            }
        };
        assert!(peak([1.0; 2], 10, 5, storm) > 0.1);
        let muted = |frame| {
            if frame == 1 {
                vec![Order::Volumes([0.0; 2])]
            } else {
                storm(frame)
            }
        };
        assert_eq!(peak([1.0; 2], 10, 5, muted), 0.0);
    }
}
