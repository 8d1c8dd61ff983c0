//! This module saves a roster's seats, and restores them.

use hordehall_shared::names::PlayerName;
use hordehall_shared::protocol::Label;

use super::Roster;
use super::tenure::Tenures;
use crate::seats::SeatState;
use crate::store::SavedSeat;

impl Roster {
    /// Keeps every person's seat for them, and the room for its `owner`. A bot whose kind is not
    /// among `bots` leaves a vacancy.
    pub(in crate::rooms) fn restored(
        saved: Vec<Option<SavedSeat>>,
        owner: Option<PlayerName>,
        bots: &[Label],
        benched_bots: Vec<String>,
    ) -> Self {
        let mut tenures = Tenures::default();
        for seat in saved.iter().flatten().filter(|seat| seat.bot.is_none()) {
            if let Ok(name) = seat.name.parse() {
                tenures.set(&name, seat.tenure);
            }
        }

        let seats: Vec<SeatState> = saved
            .into_iter()
            .map(|seat| restore_seat(seat, bots))
            .collect();
        let names = seats.iter().filter_map(SeatState::name);
        let saved_order = names.map(String::from).collect();
        Self {
            seats,
            tenures,
            disconnected_owner: owner,
            saved_order,
            benched_bots,
            ..Self::default()
        }
    }

    pub(in crate::rooms) fn saved_seats(&self) -> Vec<Option<SavedSeat>> {
        let save = |seat| save_seat(seat, &self.tenures);
        self.seats.iter().map(save).collect()
    }
}

fn restore_seat(saved: Option<SavedSeat>, bots: &[Label]) -> SeatState {
    let Some(SavedSeat {
        name, bot, role, ..
    }) = saved
    else {
        return SeatState::Vacant;
    };
    let Some(bot) = bot else {
        return name
            .parse()
            .map_or(SeatState::Vacant, |name| SeatState::Kept { name, role });
    };
    match bots.iter().find(|kind| kind.id == bot).cloned() {
        Some(kind) => SeatState::Bot { name, kind },
        None => SeatState::Vacant,
    }
}

fn save_seat(seat: &SeatState, tenures: &Tenures) -> Option<SavedSeat> {
    Some(SavedSeat {
        name: seat.name()?.into(),
        bot: seat.bot_kind().map(|kind| kind.id.clone()),
        tenure: seat
            .holder()
            .map(|name| tenures.of(name))
            .unwrap_or_default(),
        role: seat.holder().and(seat.role()).map(String::from),
    })
}

#[cfg(test)]
mod tests {
    use hordehall_shared::games::Seat;

    use super::*;

    fn bot_named(name: &str) -> Option<SavedSeat> {
        Some(SavedSeat {
            name: name.into(),
            bot: Some("best".into()),
            tenure: Default::default(),
            role: None,
        })
    }

    #[test]
    fn a_restored_gathering_keeps_its_order_whoever_comes_back_first() {
        let kind = Label::new("best", "Best");
        let saved = vec![bot_named("Cog"), bot_named("Rivet")];
        let mut roster = Roster::restored(saved, None, std::slice::from_ref(&kind), Vec::new());

        roster.remove_bot(Seat(0)).unwrap();
        roster.add_bot(kind, 2).unwrap();
        roster.remove_empty_seats();

        assert_eq!(roster.seats().name_at(Seat(0)), Some("Cog"));
        assert_eq!(roster.seats().name_at(Seat(1)), Some("Rivet"));
    }
}
