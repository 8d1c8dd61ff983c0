//! This module turns a design into a drawing: it fills the cards, places them and adds the arrows.

use super::arrows::draw_arrows;
use super::card_contents::CardContents;
use super::drawing::{Drawing, Size};
use super::layout::lay_out;
use super::model::Design;

impl Design {
    pub fn draw(&self, with_members: bool) -> Drawing {
        let with_packages = self.has_several_packages();
        let mut all_contents = Vec::new();
        for declared in &self.types {
            let mut contents = CardContents::with_heading(declared, with_packages);
            if with_members {
                contents.add_members(declared);
            }
            all_contents.push(contents);
        }

        let sizes: Vec<Size> = all_contents.iter().map(CardContents::size).collect();
        let layout = lay_out(&sizes, &self.relations);

        let mut cards = Vec::new();
        for (index, contents) in all_contents.into_iter().enumerate() {
            cards.push(contents.into_card(layout.areas[&index]));
        }
        Drawing {
            size: [layout.size.width, layout.size.height],
            arrows: draw_arrows(&layout, &self.relations),
            cards,
        }
    }
}
