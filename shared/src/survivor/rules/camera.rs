//! This module takes snapshots, which hold what one camera may know of a match. A snapshot is built
//! up field by field, so the random state and far-off enemies have no way into it.

use super::Match;
use super::attack::Side;
use super::event::{Event, Happenings};
use super::experience::Gem;
use super::lens::{Panorama, add_outskirts, show_enemies};
use super::pickups::Pickup;
use super::shots::Shot;
use super::zones::Zone;
use crate::games::Seat;
use crate::survivor::snapshot::{
    Field, GemView, MAX_LIST_LENGTH, PickupView, ShotView, Snapshot, Status, Team, ZoneView, refill,
};
use crate::survivor::space::{PIXEL, Point, Rect, whole_pixels};

/// Snapshots reach this far past the view: half a sprite, and a predicted camera's lead of 0.3 s.
const VIEW_MARGIN: i32 = 48 * PIXEL;
/// Each size of gem is worth this many times the one before.
const GEM_SIZE_RATIO: u32 = 5;

/// A camera looks at a hero, or at `roaming` if that is given.
#[derive(Debug, Default, Clone, Copy)]
pub struct Aim {
    pub hero: Seat,
    pub roaming: Option<Point>,
}

impl Match {
    /// Returns the match as the hero in seat `camera` sees it, with those of `events` that are
    /// near.
    pub fn snapshot(&self, camera: Seat, events: &[Event]) -> Snapshot {
        let mut team = Team::default();
        let mut field = Field::default();
        self.show_team(&mut team);
        let mut happenings = Happenings::default();
        happenings.set(events);
        let aim = Aim {
            hero: camera,
            roaming: None,
        };
        self.show_field(aim, &happenings, &Panorama::default(), &mut field);
        Snapshot::of_halves(team, field)
    }

    /// Writes over `field` with what a camera sees.
    pub(in crate::survivor) fn show_field(
        &self,
        aim: Aim,
        happenings: &Happenings,
        panorama: &Panorama,
        field: &mut Field,
    ) {
        let roaming = aim.roaming.map(|at| Rect::of_map(self.map()).clamp(at));
        let area = self.show_things(aim.hero, roaming, field);
        happenings.show(area, aim.hero, &mut field.effects);
        if panorama.crop(area, &mut field.enemies).is_none() {
            show_enemies(&self.horde, area, happenings, &mut field.enemies);
        }
        if roaming.is_some() {
            add_outskirts(&self.horde, area, &mut field.enemies);
        }
    }

    /// Writes over `panorama` with what the cameras on some heroes see, if that spares them work.
    pub(in crate::survivor) fn show_panorama(
        &self,
        heroes: impl Iterator<Item = Seat> + Clone,
        happenings: &Happenings,
        panorama: &mut Panorama,
    ) {
        let areas = heroes.map(|hero| self.area_seen(hero, None));
        let one_by_one: u64 = areas.clone().map(Rect::area).sum();
        let together = areas.reduce(Rect::union);
        panorama.area = together.filter(|together| together.area() < one_by_one * 2 / 3);
        if let Some(area) = panorama.area {
            show_enemies(&self.horde, area, happenings, &mut panorama.enemies);
        }
    }

    fn area_seen(&self, camera: Seat, roaming: Option<Point>) -> Rect {
        Rect::around(self.camera_centre(camera, roaming), self.snapshot_reach())
    }

    /// Returns how far a snapshot reaches across and down from its camera.
    pub(super) fn snapshot_reach(&self) -> Point {
        let view = self.campaign.tuning.view_from(Point::ZERO);
        view.grown(VIEW_MARGIN).max
    }

    /// Returns how many enemies a hero can see.
    pub fn enemies_in_view(&self, seat: Seat) -> usize {
        let view = self
            .campaign
            .tuning
            .view_from(self.camera_centre(seat, None));
        self.horde.all_within(view).count()
    }

    /// Writes over all of `field` but its enemies and effects, and returns the area that it covers.
    pub(super) fn show_things(
        &self,
        camera: Seat,
        roaming: Option<Point>,
        field: &mut Field,
    ) -> Rect {
        let area = self.area_seen(camera, roaming);
        let shots = self.shots.iter().filter(|shot| area.contains(shot.at));
        let pickups = self
            .pickups
            .iter()
            .filter(|pickup| area.contains(pickup.at));
        let gems = self.gems.iter().filter(|gem| area.contains(gem.at));
        let zones = self
            .zones
            .iter()
            .filter(|zone| area.grown(zone.radius).contains(zone.at));

        field.status = self.status(camera, roaming);
        refill(&mut field.shots, shots.take(MAX_LIST_LENGTH).map(shot_view));
        refill(&mut field.pickups, pickups.map(pickup_view));
        refill(&mut field.gems, gems.map(gem_view));
        refill(&mut field.zones, zones.map(zone_view));
        area
    }

    fn camera_centre(&self, camera: Seat, roaming: Option<Point>) -> Point {
        if let Some(at) = roaming {
            return at;
        }
        match self.heroes.get(camera.index()) {
            Some(hero) => hero.at,
            None => self.spawn_point(),
        }
    }

    fn status(&self, camera: Seat, roaming: Option<Point>) -> Status {
        let in_256ths = self.experience.saturating_mul(256) / self.experience_needed();
        Status {
            tick: self.tick,
            level: self.level as u8,
            level_step: self.level_step,
            road: self.road,
            camera,
            roaming,
            level_ups: self.prizes.level_ups,
            experience: u8::try_from(in_256ths).unwrap_or(u8::MAX),
            chests: self.prizes.chests.saturating_add(self.prizes.relics),
        }
    }
}

fn shot_view(shot: &Shot) -> ShotView {
    let mut view = ShotView {
        hero: None,
        attack: None,
        at: shot.at,
        velocity: shot.velocity,
    };
    if let Side::Hero(attacker) = shot.side {
        view.hero = Some(attacker.seat);
        view.attack = attacker.source.attack();
    }
    view
}

fn pickup_view(pickup: &Pickup) -> PickupView {
    PickupView {
        kind: pickup.kind,
        at: pickup.at.into(),
        steps_left: pickup.steps_left,
    }
}

fn gem_view(gem: &Gem) -> GemView {
    GemView {
        at: gem.at.into(),
        size: gem.worth.max(1).ilog(GEM_SIZE_RATIO) as u8,
    }
}

fn zone_view(zone: &Zone) -> ZoneView {
    ZoneView {
        cause: zone.cause(),
        at: zone.at.into(),
        from: zone.from.into(),
        radius: whole_pixels(zone.radius),
        steps: zone.steps,
        steps_left: zone.steps_left,
    }
}
