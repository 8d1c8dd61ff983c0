//! A sender pairs each of its tracks with the enemy as that now is.

use std::cell::RefCell;

use super::crowd::Crowd;
use super::forces::Throw;
use super::halves::refill;
use super::tracks::Track;
use super::views::EnemyView;

thread_local! {
    /// One pairing serves every stream that the thread encodes, and so stays in the cache.
    static PAIRING: RefCell<Pairing> = RefCell::default();
}

#[derive(Clone, Copy)]
pub(super) struct Partner {
    pub enemy: EnemyView,
    /// This is the index of the latest throw that has come with a blow to it.
    pub throw: Option<u32>,
}

/// Each list has an entry for each track, which is `None` if its enemy has gone.
#[derive(Default)]
pub(super) struct Pairing {
    by_track: Vec<Option<Partner>>,
    by_member: Vec<Option<Partner>>,
}

impl Pairing {
    pub(super) fn lend(work: impl FnOnce(&mut Self)) {
        PAIRING.with_borrow_mut(work);
    }

    /// All three lists are in order of id, so one pass pairs them up. Writes over `arrivals` with the
    /// enemies that have no track.
    pub(super) fn pair(
        &mut self,
        tracks: &[Track],
        enemies: &[EnemyView],
        throws: &[Throw],
        arrivals: &mut Vec<Track>,
    ) {
        arrivals.clear();
        refill(&mut self.by_track, tracks.iter().map(|_| None));
        let mut tracks = tracks.iter().zip(&mut self.by_track).peekable();
        let mut throws = (0..).zip(throws).peekable();

        for &enemy in enemies {
            let mut throw = None;
            while let Some((index, each)) = throws.next_if(|(_, each)| each.enemy <= enemy.id) {
                throw = (each.enemy == enemy.id && enemy.is_struck).then_some(index);
            }
            while tracks
                .next_if(|(track, _)| track.enemy.id < enemy.id)
                .is_some()
            {}
            match tracks.next_if(|(track, _)| track.enemy.id == enemy.id) {
                Some((_, partner)) => *partner = Some(Partner { enemy, throw }),
                None => arrivals.push(Track::new(enemy)),
            }
        }
    }

    /// Says for each track whether its enemy is still there.
    pub(super) fn stays(&self) -> impl Iterator<Item = bool> {
        self.by_track.iter().map(Option::is_some)
    }

    /// A loop that does nothing else can wait for many places in memory at once, which the loop that
    /// writes the reports cannot.
    pub(super) fn in_order_of(&mut self, crowd: &Crowd) -> &[Option<Partner>] {
        let partners = crowd.members().map(|member| self.by_track[member.index]);
        refill(&mut self.by_member, partners);
        &self.by_member
    }
}
