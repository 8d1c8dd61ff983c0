//! `saves`: the host's view of everyone's slots.

use hordehall_server::folder::DataFolder;
use hordehall_server::store::{Slot, Store};
use hordehall_shared::names::{PlayerName, SlotName};
use hordehall_shared::text::minutes_and_seconds;
use jiff::Timestamp;
use serde_json::json;

use super::say;
use crate::DataArg;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// List every player's slots, newest first
    #[command(after_help = "Example:\n  hordehall-server saves list --data ./hall --json")]
    List {
        #[command(flatten)]
        data: DataArg,
        /// Print a JSON array
        #[arg(long)]
        json: bool,
    },
    /// Delete one slot, for good
    #[command(after_help = "Example:\n  hordehall-server saves delete Ada \"Friday night\"")]
    Delete {
        /// The player whose slot it is
        owner: PlayerName,
        /// The slot's name
        slot: SlotName,
        #[command(flatten)]
        data: DataArg,
    },
}

#[tokio::main(flavor = "current_thread")]
pub(crate) async fn run(command: Command) -> anyhow::Result<()> {
    let (Command::List { data, .. } | Command::Delete { data, .. }) = &command;
    let store = Store::open_existing(&DataFolder::new(data.data.clone())?).await?;
    let outcome = match command {
        Command::List { json: true, .. } => store.slots(None).await.map(|slots| print_json(&slots)),
        Command::List { .. } => store.slots(None).await.map(|slots| print_table(&slots)),
        Command::Delete { owner, slot, .. } => store.delete_slot(&owner, &slot).await,
    };
    store.close().await;
    Ok(outcome?)
}

fn saved_at(slot: &Slot) -> Timestamp {
    Timestamp::from_second(slot.summary.saved_at).unwrap_or_default()
}

fn print_json(slots: &[Slot]) {
    let slots = slots.iter().map(|slot| {
        json!({
            "owner": slot.owner,
            "name": slot.summary.name,
            "game": slot.summary.game.id,
            "level": slot.summary.level,
            "tick": slot.tick,
            "seconds_played": slot.summary.seconds_played,
            "players": slot.summary.players,
            "saved_at": saved_at(slot).to_string(),
        })
    });
    say(format_args!("{:#}", serde_json::Value::from_iter(slots)));
}

fn print_table(slots: &[Slot]) {
    if slots.is_empty() {
        return say("Nobody has saved yet.");
    }
    let mut rows = vec![["OWNER", "SLOT", "GAME", "LEVEL", "TIME", "SAVED", "PLAYERS"].map(String::from)];
    rows.extend(slots.iter().map(|slot| {
        [
            slot.owner.clone(),
            slot.summary.name.clone(),
            slot.summary.game.text.clone(),
            slot.summary.level.clone(),
            minutes_and_seconds(slot.summary.seconds_played),
            saved_at(slot).to_zoned(jiff::tz::TimeZone::system()).strftime("%Y-%m-%d %H:%M").to_string(),
            slot.summary.players.join(", "),
        ]
    }));
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    for row in &rows {
        let cells: Vec<String> =
            row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}")).collect();
        say(cells.join("  ").trim_end());
    }
}
