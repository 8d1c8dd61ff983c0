//! Whom a room lets in, and whom its owner puts out.

use std::time::Duration;

use hordehall_shared::names::PlayerName;
use hordehall_shared::protocol::{Access, Reason, Refusal};

use super::{Room, Roster};
use crate::connection::{ConnectionId, Member};
use crate::store::Barred;

/// Beyond this many, the first who was kicked is forgotten.
const MAX_BARRED: usize = 200;

impl Room {
    pub(super) fn admit(&self, member: &Member, watch: bool) -> Result<(), Refusal> {
        if self
            .barred
            .iter()
            .any(|barred| barred.name == member.name.folded() || barred.key == Some(member.key))
        {
            return Err(kicked());
        }
        if watch && self.access.no_spectators {
            Err(no_spectators())
        } else {
            Ok(())
        }
    }

    pub(super) fn set_access(&mut self, access: Access) {
        self.access = access;
        self.see_spectators_out();
    }

    pub(super) fn see_spectators_out(&mut self) {
        let unwanted = self
            .roster
            .spectators()
            .filter(|_| self.access.no_spectators);
        for id in unwanted.map(|member| member.id).collect::<Vec<_>>() {
            self.put_out(id, no_spectators());
        }
    }

    pub(super) fn kick(&mut self, name: &PlayerName) -> Result<(), Refusal> {
        let member = self
            .roster
            .named(name)
            .filter(|member| !self.roster.is_owner(member.id));
        let &Member { id, key, .. } = member.ok_or_else(|| {
            Reason::NOT_NOW.because(format!("Nobody else in this room is called {name}."))
        })?;
        if self.roster.seat_of(id).is_some()
            && self
                .stage
                .running()
                .is_some_and(|game| game.punishes_absence())
        {
            return Err(Reason::NOT_NOW
                .because("Your opponent in a ranked game cannot be kicked until it is over."));
        }
        self.put_out(id, kicked());
        // A hand of cards is left to a bot, or the next to come in could read it.
        if self
            .stage
            .running()
            .is_none_or(|game| game.secret_id().is_none())
        {
            self.roster.vacate(name);
        }
        let is_shared = self.roster.members().any(|other| other.key == key);
        self.barred
            .drain(..self.barred.len().saturating_sub(MAX_BARRED - 1));
        self.barred.push(Barred {
            name: name.folded().into(),
            key: (!is_shared).then_some(key),
        });
        Ok(())
    }

    /// Those whose seats are still kept for them.
    pub(super) fn kicked_players(&self) -> Vec<PlayerName> {
        let is_barred = |name: &&PlayerName| {
            self.barred
                .iter()
                .any(|barred| barred.name == name.folded())
        };
        self.roster.holders().filter(is_barred).cloned().collect()
    }

    fn put_out(&mut self, id: ConnectionId, why: Refusal) {
        let exit = self.exits.remove(&id);
        self.part(id, Roster::leave, Duration::ZERO);
        // They may have gone meanwhile.
        let _ = exit.map(|exit| exit.send(why));
    }
}

fn kicked() -> Refusal {
    Reason::UNWELCOME.because("The room's owner has put you out of that room.")
}

fn no_spectators() -> Refusal {
    Reason::NO_SPECTATORS.because("That room takes no spectators.")
}
