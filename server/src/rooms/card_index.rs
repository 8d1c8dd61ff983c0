//! The index holds the card of every room in the hall. A change to it, or a page of it, costs the
//! same however many rooms there are.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hordehall_shared::names::{PlayerName, RoomCode};
use hordehall_shared::protocol::{RoomPages, RoomSummary};

use super::card::RoomCard;

/// No more of the rooms that keep a seat for someone are added to their page.
const MAX_KEPT_ROOMS: usize = 50;

/// This says whose card it is. A room that is moving has two for a moment, and the first counts.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Holder {
    ThisServer,
    Node(Arc<str>),
}

/// A room has this card now, or with `None` has closed.
pub(crate) struct CardChange {
    pub holder: Holder,
    pub code: RoomCode,
    pub card: Option<Arc<RoomCard>>,
}

#[derive(Default)]
pub(super) struct CardIndex {
    cards: BTreeMap<(RoomCode, Holder), Arc<RoomCard>>,
    public: BTreeSet<RoomCode>,
    /// Each of these is a folded name, and a room that keeps a seat for it.
    kept: BTreeSet<(String, RoomCode)>,
}

/// This is some public rooms that follow each other by code, and any that keep a seat for a viewer.
pub(crate) struct Page {
    pub cards: Vec<Arc<RoomCard>>,
    /// This is `None` if every public room is on the page.
    pub others: Option<RoomPages>,
}

impl Page {
    pub(crate) fn summaries(&self, viewer: Option<&PlayerName>) -> Vec<RoomSummary> {
        let cards = self.cards.iter();
        cards.filter_map(|card| card.listed_for(viewer)).collect()
    }
}

impl CardIndex {
    pub(super) fn len(&self) -> usize {
        self.cards.len()
    }

    pub(super) fn card(&self, code: RoomCode) -> Option<&Arc<RoomCard>> {
        let ((found, _), card) = self.cards.range((code, Holder::ThisServer)..).next()?;
        (*found == code).then_some(card)
    }

    /// Returns the private rooms too.
    pub(super) fn all(&self) -> Vec<Arc<RoomCard>> {
        let mut cards: Vec<_> = self.cards.iter().collect();
        cards.dedup_by_key(|((code, _), _)| *code);
        cards.into_iter().map(|(_, card)| card.clone()).collect()
    }

    pub(super) fn apply(&mut self, CardChange { holder, code, card }: CardChange) {
        if let Some(old) = self.card(code).cloned() {
            self.public.remove(&code);
            for name in old.awaited() {
                self.kept.remove(&(name.clone(), code));
            }
        }
        match card {
            Some(card) => self.cards.insert((code, holder), card),
            None => self.cards.remove(&(code, holder)),
        };
        if let Some(new) = self.card(code).cloned() {
            if !new.summary().access.private {
                self.public.insert(code);
            }
            let names = new.awaited().iter();
            self.kept.extend(names.map(|name| (name.clone(), code)));
        }
    }

    /// This looks at every card, but a node goes seldom.
    pub(super) fn forget(&mut self, gone: &[Holder]) {
        let keys = self.cards.keys().filter(|(_, each)| gone.contains(each));
        for (code, holder) in keys.cloned().collect::<Vec<_>>() {
            let card = None;
            self.apply(CardChange { holder, code, card });
        }
    }

    pub(super) fn page(&self, from: RoomCode, length: usize, viewer: Option<&PlayerName>) -> Page {
        let mut onwards = self.public.range(from..).copied();
        let mut codes: BTreeSet<RoomCode> = onwards.by_ref().take(length).collect();
        let next = onwards.next();
        let previous = self.start_of_page_before(from, length);
        if let Some(viewer) = viewer {
            codes.extend(self.kept_for(viewer).take(MAX_KEPT_ROOMS));
        }

        let cards = codes.into_iter().filter_map(|code| self.card(code));
        Page {
            cards: cards.cloned().collect(),
            others: previous.or(next).map(|_| RoomPages {
                rooms: self.public.len() as u32,
                previous: previous.map(|code| code.to_string()),
                next: next.map(|code| code.to_string()),
            }),
        }
    }

    /// The first page begins before any code, so that it also gets the rooms that open later.
    fn start_of_page_before(&self, from: RoomCode, length: usize) -> Option<RoomCode> {
        let mut backwards = self.public.range(..from).rev();
        let start = *backwards.by_ref().take(length).last()?;
        Some(backwards.next().map_or(RoomCode::FIRST, |_| start))
    }

    fn kept_for(&self, viewer: &PlayerName) -> impl Iterator<Item = RoomCode> {
        let name = viewer.folded();
        let onwards = self.kept.range((name.to_owned(), RoomCode::FIRST)..);
        onwards.map_while(move |(each, code)| (each == name).then_some(*code))
    }
}

#[cfg(test)]
mod tests {
    use hordehall_shared::protocol::{Access, Label};

    use super::*;

    fn change(holder: Holder, code: &str, private: bool, awaited: &[&str]) -> CardChange {
        let summary = RoomSummary {
            code: code.into(),
            game: Label::new("game", "Game"),
            status: String::new(),
            players: Vec::new(),
            free_seats: 0,
            spectators: 0,
            kept_for_you: false,
            access: Access {
                private,
                ..Access::default()
            },
        };
        let awaited: Vec<PlayerName> = awaited.iter().map(|name| name.parse().unwrap()).collect();
        CardChange {
            holder,
            code: code.parse().unwrap(),
            card: Some(RoomCard::new(summary, &awaited).into()),
        }
    }

    fn codes(page: &Page) -> Vec<&str> {
        let cards = page.cards.iter();
        cards.map(|card| card.summary().code.as_str()).collect()
    }

    #[test]
    fn pages_lead_through_every_public_room_and_each_has_those_kept_for_its_viewer() {
        let mut index = CardIndex::default();
        for code in ["BBBB", "BBBBB", "CCCC", "DDDD", "FFFF"] {
            index.apply(change(Holder::ThisServer, code, false, &[]));
        }
        index.apply(change(Holder::ThisServer, "CDCD", true, &["Ada"]));
        index.apply(change(Holder::ThisServer, "CFCF", true, &["Adam"]));
        let ada = "ADA".parse().unwrap();
        let page = |from: &str| index.page(from.parse().unwrap(), 2, Some(&ada));
        let links = |page: &Page| {
            let others = page.others.clone().unwrap();
            assert_eq!(others.rooms, 5);
            [others.previous, others.next].map(Option::unwrap_or_default)
        };

        assert_eq!(codes(&page("AAAA")), ["BBBB", "BBBBB", "CDCD"]);
        assert_eq!(links(&page("AAAA")), ["", "CCCC"]);
        assert_eq!(codes(&page("CCCC")), ["CCCC", "CDCD", "DDDD"]);
        assert_eq!(links(&page("CCCC")), ["AAAA", "FFFF"]);
        assert_eq!(links(&page("FFFF")), ["CCCC", ""]);
        assert!(index.page(RoomCode::FIRST, 5, None).others.is_none());
    }

    #[test]
    fn a_room_that_has_moved_is_listed_once_and_outlasts_its_old_node() {
        let old = Holder::Node("old".into());
        let mut index = CardIndex::default();
        index.apply(change(old.clone(), "BBBB", false, &[]));
        index.apply(change(old.clone(), "CCCC", false, &[]));
        index.apply(change(Holder::ThisServer, "BBBB", true, &["Ada"]));
        assert_eq!(codes(&index.page(RoomCode::FIRST, 9, None)), ["CCCC"]);
        assert_eq!(index.all().len(), 2);

        index.forget(&[old]);
        let ada = "Ada".parse().unwrap();
        assert_eq!(codes(&index.page(RoomCode::FIRST, 9, Some(&ada))), ["BBBB"]);
    }
}
