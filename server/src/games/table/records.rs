//! A table keeps a record of each seat's part in the game, by which it is rated.

use std::time::Duration;

use hordehall_shared::games::Seat;
use serde::{Deserialize, Serialize};

use crate::ratings::Part;
use crate::seats::{SeatState, Seats};

/// This is a stored format, so its fields keep their names.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct SeatRecords {
    by_seat: Vec<SeatRecord>,
    /// These people are away, in the order that they went. A restart is nobody's doing, and so
    /// adds none.
    departures: Vec<Departure>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct SeatRecord {
    activity: Activity,
    was_kicked: bool,
    /// This is the public key of the seat's person.
    key: Option<[u8; 32]>,
    #[serde(skip)]
    is_present: bool,
    #[serde(default)]
    arrival: Arrival,
    /// These are what the results show, each under its name.
    #[serde(default)]
    figures: Vec<(String, u64)>,
}

/// This says how a seat's player has come into the game.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Arrival {
    #[default]
    AtStart,
    /// They have taken the seat of a bot of this kind.
    ForBot(String),
    /// The seat was added for them.
    Late,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Activity {
    NoTurnYet,
    /// Their turn has come, and they have never done anything.
    Idle,
    /// This is also what a save from before these records counts as.
    #[default]
    Played,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Departure {
    seat: u8,
    /// This is a reading of the table's clock.
    at: Duration,
}

impl SeatRecords {
    pub(super) fn new(seat_count: usize) -> Self {
        let record = SeatRecord {
            activity: Activity::NoTurnYet,
            ..SeatRecord::default()
        };
        Self {
            by_seat: vec![record; seat_count],
            departures: Vec::new(),
        }
    }

    pub(super) fn restored(mut self, seat_count: usize) -> Self {
        self.by_seat.resize(seat_count, SeatRecord::default());
        self
    }

    pub(super) fn seats_changed(&mut self, seats: Seats<'_>, now: Duration) {
        for (record, (seat, state)) in self.by_seat.iter_mut().zip(seats.iter()) {
            if let SeatState::Taken(member) = state {
                record.key = Some(member.public_key);
                record.is_present = true;
                self.departures.retain(|gone| gone.seat != seat.0);
            } else if record.is_present {
                record.is_present = false;
                self.departures.push(Departure {
                    seat: seat.0,
                    at: now,
                });
            }
        }
    }

    pub(super) fn add_seat(&mut self) {
        self.by_seat.push(SeatRecord {
            arrival: Arrival::Late,
            ..SeatRecord::default()
        });
    }

    pub(super) fn take_over(&mut self, seat: Seat, bot: &str) {
        self.by_seat[seat.index()].arrival = Arrival::ForBot(bot.into());
    }

    pub(super) fn arrival(&self, seat: Seat) -> &Arrival {
        &self.by_seat[seat.index()].arrival
    }

    /// Whoever breaks a game off has left it, as far as its result goes.
    pub(super) fn break_off(&mut self, by: Seat, now: Duration) {
        self.departures.push(Departure {
            seat: by.0,
            at: now,
        });
    }

    pub(super) fn count_figure(&mut self, seat: Seat, name: &str, amount: u32) {
        let figures = &mut self.by_seat[seat.index()].figures;
        match figures.iter_mut().find(|(known, _)| known == name) {
            Some((_, total)) => *total = total.saturating_add(amount.into()),
            None => figures.push((name.into(), amount.into())),
        }
    }

    pub(super) fn figures(&self, seat: Seat) -> &[(String, u64)] {
        &self.by_seat[seat.index()].figures
    }

    pub(super) fn turn_passed_to(&mut self, seat: Seat) {
        let record = &mut self.by_seat[seat.index()];
        if record.activity == Activity::NoTurnYet {
            record.activity = Activity::Idle;
        }
    }

    pub(super) fn mark_played(&mut self, seat: Seat) {
        self.by_seat[seat.index()].activity = Activity::Played;
    }

    /// Whoever resigns takes the loss, even to someone who has had no time to move.
    pub(super) fn excuse_idleness(&mut self) {
        for record in &mut self.by_seat {
            record.activity = Activity::Played;
        }
    }

    pub(super) fn mark_kicked(&mut self, seat: Seat) {
        self.by_seat[seat.index()].was_kicked = true;
    }

    /// Returns when someone who is away left, if they did.
    pub(super) fn left_at(&self, seat: Seat) -> Option<Duration> {
        let departure = self.departures.iter().find(|gone| gone.seat == seat.0)?;
        Some(departure.at)
    }

    /// Returns those who have left, the first one first.
    pub(super) fn departed(&self) -> impl Iterator<Item = (Seat, Duration)> {
        let departures = self.departures.iter();
        departures.map(|gone| (Seat(gone.seat), gone.at))
    }

    pub(super) fn key(&self, seat: Seat) -> Option<[u8; 32]> {
        self.by_seat[seat.index()].key
    }

    pub(super) fn part(&self, seat: Seat) -> Part {
        let record = &self.by_seat[seat.index()];
        if record.activity == Activity::Idle {
            Part::SatIdle
        } else if record.was_kicked {
            Part::Kicked
        } else {
            Part::Played
        }
    }
}
