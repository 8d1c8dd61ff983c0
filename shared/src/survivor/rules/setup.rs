//! This module writes the setup, which a client needs once in order to draw and predict a match.

use rand::RngExt;

use super::Match;
use super::random::Plan;
use crate::protocol::{Label, Role};
use crate::survivor::cards;
use crate::survivor::ids::AttackId;
use crate::survivor::messages::{
    AttackSetup, ComboSetup, EnemySetup, HeroSetup, LevelSetup, ObjectiveSetup, Prices,
    RaritySetup, Setup, Slots, StatusSetup,
};
use crate::survivor::space::whole_pixels;
use crate::survivor::tuning::{EnemyKind, Goal, HeroKind, ObjectiveKind, Tuning};

impl Match {
    pub fn setup(&self) -> Setup {
        let tuning = &self.campaign.tuning;
        let pickup_kinds = tuning
            .pickups
            .iter()
            .map(|kind| Label::new(&kind.id, &kind.name));
        let rarities = tuning.rarities.iter().map(|rarity| RaritySetup {
            name: rarity.name.clone(),
            colour: rarity.colour.clone(),
        });
        let statuses = tuning.statuses.iter().map(|status| StatusSetup {
            label: Label::new(&status.id, &status.name),
            colour: status.colour.clone(),
        });
        let combos = tuning.combos.iter().map(|combo| ComboSetup {
            statuses: combo.statuses,
            attack: combo.attack,
        });
        let twists = tuning.twists.iter().map(|twist| Role {
            label: Label::new(&twist.id, &twist.name),
            blurb: twist.blurb.clone(),
        });
        let attacks = AttackId::all().take(tuning.attack_count());
        let levels = (0..self.grounds.len()).map(|index| self.level_setup(index));

        Setup {
            view: [
                whole_pixels(tuning.view.width.0),
                whole_pixels(tuning.view.height.0),
            ],
            hero_radius: tuning.body.radius.0 as u16,
            revival_reach: whole_pixels(tuning.revival.reach.0),
            has_ghosts: tuning.revival.ghost.is_some(),
            slots: Slots {
                weapons: tuning.experience.weapon_slots,
                passives: tuning.experience.passive_slots,
                relics: tuning.cards.relic_slots,
            },
            prices: prices(tuning),
            run_twists: self.run_twists().collect(),
            hero_kinds: tuning.heroes.iter().map(hero_setup).collect(),
            enemy_kinds: tuning.enemies.iter().map(enemy_setup).collect(),
            pickup_kinds: pickup_kinds.collect(),
            upgrades: cards::upgrades(tuning),
            rarities: rarities.collect(),
            attacks: attacks.map(|id| attack_setup(id, tuning)).collect(),
            statuses: statuses.collect(),
            combos: combos.collect(),
            traits: tuning.traits.iter().map(|each| each.name.clone()).collect(),
            objectives: tuning.objectives.iter().map(objective_setup).collect(),
            twists: twists.collect(),
            levels: levels.collect(),
        }
    }

    fn level_setup(&self, index: usize) -> LevelSetup {
        let level = self.campaign.level(index);
        LevelSetup {
            map: self.grounds[index].clone(),
            steps: level.length.0,
            endless: level.is_endless(),
            scenery_seed: Plan::Scenery.generator(self.seed, index).random(),
        }
    }
}

fn prices(tuning: &Tuning) -> Prices {
    let camp = tuning.camp.as_ref();
    Prices {
        restock: camp.map_or(0, |camp| camp.restock_price),
        gift: camp.map_or(0, |camp| camp.gift),
        skip: tuning.cards.gold_for_skip,
    }
}

fn hero_setup(kind: &HeroKind) -> HeroSetup {
    let dash = kind.dash.as_ref();
    HeroSetup {
        label: kind.label(),
        blurb: kind.blurb.clone(),
        dash_name: dash.map(|dash| dash.name.clone()).unwrap_or_default(),
        dash_blurb: dash.map(|dash| dash.blurb.clone()).unwrap_or_default(),
    }
}

fn enemy_setup(kind: &EnemyKind) -> EnemySetup {
    EnemySetup {
        label: Label::new(&kind.id, &kind.name),
        elite: kind.elite,
        is_boss: kind.boss.is_some(),
        acts: kind.acts(),
        demise: kind.demise,
    }
}

fn attack_setup(id: AttackId, tuning: &Tuning) -> AttackSetup {
    let look = match tuning.attack(id) {
        Some(attack) => &attack.look,
        None => &tuning.weapons[id.index()].look,
    };
    AttackSetup {
        label: tuning.attack_label(id),
        action: tuning.style(id).action,
        look: look.clone(),
    }
}

fn objective_setup(kind: &ObjectiveKind) -> ObjectiveSetup {
    ObjectiveSetup {
        label: Label::new(&kind.id, &kind.name),
        blurb: kind.blurb.clone(),
        radius: match kind.goal {
            Goal::Hold { radius, .. } | Goal::Escort { radius, .. } => Some(whole_pixels(radius.0)),
            Goal::Destroy { .. } => None,
        },
    }
}
