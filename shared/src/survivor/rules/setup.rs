//! This module writes the setup, which a client needs once in order to draw and predict a match.

use super::Match;
use crate::protocol::Label;
use crate::survivor::cards;
use crate::survivor::messages::{EnemySetup, LevelSetup, Setup};
use crate::survivor::space::whole_pixels;
use crate::survivor::tuning::{HeroKind, SetPiece, SetPieceKind, Tuning};

impl Match {
    pub fn setup(&self) -> Setup {
        let tuning = &self.campaign.tuning;
        let enemy_kinds = tuning.enemies.iter().map(|kind| EnemySetup {
            label: Label::new(&kind.id, &kind.name),
            elite: kind.elite,
        });
        let pickup_kinds = tuning
            .pickups
            .iter()
            .map(|kind| Label::new(&kind.id, &kind.name));
        let levels = (0..self.campaign.maps.len()).map(|index| self.level_setup(index));

        Setup {
            view: [
                whole_pixels(tuning.view.width.0),
                whole_pixels(tuning.view.height.0),
            ],
            hero_radius: tuning.body.radius.0 as u16,
            revival_reach: whole_pixels(tuning.revival.reach.0),
            hero_kinds: tuning.heroes.iter().map(HeroKind::label).collect(),
            enemy_kinds: enemy_kinds.collect(),
            pickup_kinds: pickup_kinds.collect(),
            upgrades: cards::upgrades(tuning),
            levels: levels.collect(),
        }
    }

    fn level_setup(&self, index: usize) -> LevelSetup {
        let level = self.campaign.level(index);
        let mut heralds = Vec::new();
        for piece in &level.set_pieces {
            heralds.push((piece.step(), announcement(piece, &self.campaign.tuning)));
        }
        LevelSetup {
            map: self.campaign.maps[index].clone(),
            steps: level.length.0,
            endless: level.is_endless(),
            heralds,
        }
    }
}

fn announcement(piece: &SetPiece, tuning: &Tuning) -> String {
    let kind = tuning
        .find_enemy(&piece.enemy)
        .expect("the tuning's check has found every enemy that is named");
    let name = &tuning.enemy(kind).name;
    match piece.kind {
        SetPieceKind::Ring => "A ring closes in!".into(),
        SetPieceKind::Stampede => "Stampede!".into(),
        SetPieceKind::Elite if piece.count == 1 => format!("An elite {}!", name.to_lowercase()),
        SetPieceKind::Elite => "Elites approach!".into(),
        SetPieceKind::Boss => format!("{name} wakes!"),
    }
}
