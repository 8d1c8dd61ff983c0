//! A studio turns one match into the frames of all its cameras.
//!
//! What every camera shows alike is taken and encoded once. All buffers are kept, so a steady
//! stream of deltas allocates nothing.

use super::messages::Frame;
use super::rules::{Aim, Event, Happenings, Match, Panorama};
use super::snapshot::{FieldEncoder, HeroView, Pulse, Receipt, TeamEncoder, refill};
use crate::games::Seat;

#[derive(Default)]
pub struct Studio {
    frame_number: u32,
    team: TeamEncoder,
    followed_heroes: Vec<Seat>,
    panorama: Panorama,
    /// These have happened since the current frame was begun.
    new_events: Vec<Event>,
    /// The current frame shows these.
    happenings: Happenings,
}

/// A camera remembers what it has sent, so each frame need hold only what is new.
#[derive(Default)]
pub struct Camera {
    aim: Aim,
    encoder: FieldEncoder,
}

impl Camera {
    /// Returns the number of the frame that a viewer must have in order to use a delta.
    pub fn base(&self) -> Option<u32> {
        self.encoder.base()
    }
}

impl Studio {
    /// Keeps events for the next frame.
    pub fn note(&mut self, events: &[Event]) {
        self.new_events.extend_from_slice(events);
    }

    /// Begins the next frame, with a receipt for each seat.
    pub fn begin_frame(
        &mut self,
        game: &Match,
        receipts: impl IntoIterator<Item = Receipt>,
        pulse: Pulse,
    ) {
        self.frame_number += 1;
        self.happenings.set(&self.new_events);
        self.followed_heroes.clear();
        self.team.advance(self.frame_number, |team| {
            game.show_team(team);
            refill(&mut team.receipts, receipts);
            team.pulse = pulse;
            game.show_forces(&self.new_events, &mut team.forces);
        });
        self.new_events.clear();
    }

    pub fn frame_number(&self) -> u32 {
        self.frame_number
    }

    /// Returns the heroes as the current frame shows them.
    pub fn heroes(&self) -> &[HeroView] {
        &self.team.current().heroes
    }

    /// Says where a camera looks in the current frame. All are aimed before any is filmed.
    pub fn aim(&mut self, camera: &mut Camera, aim: Aim) {
        camera.aim = aim;
        if aim.roaming.is_none() {
            self.followed_heroes.push(aim.hero);
        }
    }

    /// Brings the cameras to the current frame, on as many threads as the match has.
    pub fn film<'a>(&mut self, game: &Match, cameras: impl Iterator<Item = &'a mut Camera> + Send) {
        let followed = self.followed_heroes.iter().copied();
        game.show_panorama(followed, &self.happenings, &mut self.panorama);
        game.processor().share_out(cameras, |camera| {
            camera.encoder.advance(&self.team, |field| {
                game.show_field(camera.aim, &self.happenings, &self.panorama, field);
            });
        });
    }

    /// Encodes a camera's current frame for a viewer who has the one before.
    pub fn delta(&mut self, camera: &Camera) -> &Frame {
        camera.encoder.delta(&mut self.team)
    }

    /// Encodes it for a viewer who has nothing. Later deltas follow on from it.
    pub fn keyframe(&mut self, camera: &Camera) -> &Frame {
        camera.encoder.keyframe(&mut self.team)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::survivor::snapshot::Decoder;
    use crate::survivor::{BenchMatch, Campaign, Processor};

    #[test]
    fn each_camera_shows_its_own_snapshot_whether_the_team_is_together_or_apart() {
        for (square_pixels_each, threads) in [(200, 1), (200, 3), (9000, 2)] {
            let mut bench = BenchMatch::new(Arc::new(Campaign::built_in().unwrap()), 4);
            bench.fill(3000, square_pixels_each, false);
            bench.run_on(Processor::default().with_threads(threads));
            let mut studio = Studio::default();
            let mut cameras: [Camera; 4] = Default::default();
            let mut decoders: [Decoder; 4] = Default::default();

            for _ in 0..40 {
                studio.note(bench.step());
                let game = bench.game();
                studio.begin_frame(game, [], Pulse::default());
                for (hero, camera) in Seat::all().zip(&mut cameras) {
                    let roaming = None;
                    studio.aim(camera, Aim { hero, roaming });
                }
                studio.film(game, cameras.iter_mut());
                for ((hero, camera), decoder) in Seat::all().zip(&cameras).zip(&mut decoders) {
                    let received = decoder.decode(studio.delta(camera)).unwrap();
                    assert!(game.snapshot(hero, game.events()).is_shown_by(&received));
                }
            }
            let is_shared = !studio.panorama.enemies.is_empty();
            assert_eq!(is_shared, square_pixels_each == 200);
        }
    }
}
