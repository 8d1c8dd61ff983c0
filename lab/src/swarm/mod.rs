//! A swarm is a crowd of real clients with nobody at the keys, for load tests and for company.

mod args;
mod entry;
mod party;
mod report;

use std::time::Instant;

use anyhow::bail;
use futures_util::future::{join_all, try_join_all};
use hordehall_link::replay::{Recorder, Tap};
use hordehall_link::{Identity, Link};
use hordehall_shared::protocol::Vitals;
use hordehall_shared::text::printable;

use crate::online::open_keys;
use crate::replay::OneFile;
use crate::vitals::ask_vitals;
pub use args::SwarmArgs;
use party::Party;
pub use report::SwarmReport;
use report::{ServerLoad, VitalsReadings};

pub async fn run(args: &SwarmArgs) -> anyhow::Result<SwarmReport> {
    let only_watches = args.room().is_some() && args.spectators > 0 && args.save.is_none();
    if args.players == 0 && !only_watches {
        bail!(
            "With no players a swarm can only watch: give --room and --spectators, and leave out --save."
        );
    }
    if args.join.room.is_some() && (args.rooms > 1 || args.load.is_some()) {
        bail!("That invite leads into a room; for --rooms or --load, leave out its #CODE.");
    }
    let file = args.record.as_deref().map(OneFile::at).transpose()?;
    let recorder = file.map(Recorder::start);
    let first = first_player(args)?.with_password(args.password.as_deref());
    let before_joining = vitals_before_joining(args, &first).await?;

    // Every room fills before any starts, so that all of them play under the whole load.
    let parties = gather_parties(args, &first, recorder.as_ref().map(Recorder::tap)).await?;
    let observer = parties[0].first_link();
    let before_play = ask_vitals(observer).await?;

    let began = Instant::now();
    let mut rooms = try_join_all(parties.iter().map(|party| party.play(args.seconds))).await?;
    let server = match ask_vitals(observer).await {
        Ok(after_play) => {
            let readings = VitalsReadings {
                before_joining,
                before_play,
                after_play,
            };
            Some(ServerLoad::new(&readings, began.elapsed()))
        }
        // A server that has gone has been counted among the errors already.
        Err(_) => None,
    };

    join_all(parties.iter().map(Party::leave)).await;
    if let Some(recorder) = recorder {
        recorder.finish();
        if let Some(problem) = recorder.take_problem() {
            eprintln!("{}", printable(problem));
            rooms[0].errors += 1;
        }
    }
    Ok(SwarmReport::new(args, rooms, server))
}

fn first_player(args: &SwarmArgs) -> anyhow::Result<Identity> {
    let keys = open_keys(args.data.clone())?;
    if let Some(name) = &args.name {
        return Ok(keys.claim(name)?);
    }
    // This name is the same on every run, so that slots are found again, and unlike any other
    // key's.
    let name = format!("Bot {}", keys.fingerprint()).parse()?;
    Ok(keys.claim_like(&name)?)
}

async fn vitals_before_joining(args: &SwarmArgs, identity: &Identity) -> anyhow::Result<Vitals> {
    let link = Link::connect(args.join.server.clone(), identity.clone()).await?;
    ask_vitals(&link).await
}

async fn gather_parties(
    args: &SwarmArgs,
    first: &Identity,
    mut tap: Option<Tap>,
) -> anyhow::Result<Vec<Party>> {
    let per_room = usize::from(args.players) + usize::from(args.spectators);
    let mut parties = Vec::new();
    for room in 0..usize::from(args.rooms) {
        let clients = room * per_room..(room + 1) * per_room;
        let identities = clients.map(|client| identity_of(client, first)).collect();
        // The slots are the first player's, so only that player's room loads and saves.
        let uses_slots = room == 0;
        parties.push(Party::gather(args, identities, uses_slots, tap.take()).await?);
    }
    Ok(parties)
}

/// Names the clients "Ada", "Ada #2" and so on. A second window or swarm would be called "Ada 2".
fn identity_of(client: usize, first: &Identity) -> Identity {
    if client == 0 {
        return first.clone();
    }
    let suffix = format!(" #{}", client + 1);
    first.alias(first.name().with_suffix(&suffix))
}
