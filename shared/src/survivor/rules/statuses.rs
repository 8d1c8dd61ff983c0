//! A status stays on an enemy for a moment. Two of them may combine, whoever gave each.

use super::Match;
use super::attack::DamageSource;
use super::reactions::Reaction;
use super::tallies::count_one;
use crate::games::Seat;
use crate::survivor::ids::StatusId;
use crate::survivor::stats::Stat;
use crate::survivor::time::STEPS_PER_SECOND;

const STEPS_PER_PULSE: u32 = STEPS_PER_SECOND / 2;
/// Statuses age this often, so each lasts between once and twice this long.
const STEPS_PER_AGE: u32 = 3 * STEPS_PER_PULSE;

impl Match {
    /// Gives an enemy a status, or sets off a combo with one that it has.
    pub(super) fn afflict(&mut self, index: usize, status: StatusId, seat: Seat) {
        let tuning = &self.campaign.tuning;
        let hero = &mut self.heroes[seat.index()];
        let at = self.horde.position(index);
        let afflictions = self.horde.afflictions_mut(index);
        let is_shared = afflictions.giver() != seat;
        afflictions.add(status);
        afflictions.credit(seat);

        let statuses = afflictions.statuses();
        let mut combos = tuning.combos.iter().enumerate();
        let found = combos.find(|(_, combo)| {
            let is_complete = combo
                .statuses
                .iter()
                .all(|id| statuses.contains(id.index()));
            is_complete && combo.statuses.contains(&status)
        });
        let Some((number, combo)) = found.filter(|_| hero.combo_cooldown == 0) else {
            return;
        };

        for used in combo.statuses {
            afflictions.remove(used);
        }
        hero.combo_cooldown = tuning.combining.cooldown.0;
        hero.tallies.combos.add_one(number);
        let mut percent = hero.percent(Stat::Potency);
        if is_shared {
            count_one(&mut hero.tallies.shared_combos);
            percent = tuning.combining.between_friends.of(percent);
        }
        self.queue(Reaction::Combo {
            seat,
            attack: combo.attack,
            at,
            percent,
        });
    }

    /// Lets an enemy's statuses hurt it and age, when that is due. The id staggers the enemies.
    pub(super) fn update_statuses(&mut self, index: usize) {
        let enemy = *self.horde.enemy(index);
        let own_tick = self.tick.0.wrapping_add(enemy.id);
        let is_afflicted = enemy.is_alive() && !enemy.afflictions.statuses().is_empty();
        if !is_afflicted || !own_tick.is_multiple_of(STEPS_PER_PULSE) {
            return;
        }

        let giver = enemy.afflictions.giver();
        for status in StatusId::all().take(self.campaign.tuning.statuses.len()) {
            let damage = self.campaign.tuning.statuses[status.index()].damage;
            if damage > 0 && enemy.afflictions.statuses().contains(status.index()) {
                let hit = self.hit_by(giver, DamageSource::Status(status), damage.into());
                self.wound_enemy(self.target(index), hit);
            }
        }
        if own_tick.is_multiple_of(STEPS_PER_AGE) {
            self.horde.afflictions_mut(index).age();
        }
    }
}
