//! These ways are tried on the server as a whole.

use std::time::Duration;

use anyhow::{Context, bail, ensure};
use hordehall_link::ConnectError;
use hordehall_link::survivor::Play;
use hordehall_shared::protocol::Reason;
use hordehall_shared::survivor;
use tokio::time::{Instant, sleep};

use super::cast::Cast;
use super::matches::{fill_with_bots, take_any_upgrade};
use super::player::Player;
use crate::autoplay::survivor::choose_input;

const HOGS_MATCHES: usize = 48;
const MEASURED_FOR: Duration = Duration::from_secs(60);
const STEER_PERIOD: Duration = Duration::from_millis(50);
const LEAST_ON_TIME: f64 = 0.99;
/// No sensible limit on names is higher than this.
const MOST_NAMES: usize = 1000;

pub(super) async fn hog_processors(cast: &Cast) -> anyhow::Result<()> {
    let mut hogs = Vec::new();
    for number in 0..HOGS_MATCHES {
        let hog = cast.rogue_number(number).await?;
        hog.create(survivor::GAME.id()).await?;
        hog.choose("map", "endless");
        fill_with_bots(&hog).await?;
        hog.start().await?;
        hogs.push((hog, Play::default()));
    }

    let victim = cast.victim().await?;
    victim.create(survivor::GAME.id()).await?;
    victim.start().await?;
    let mut play = Play::default();
    let end = Instant::now() + MEASURED_FOR;
    while Instant::now() < end {
        let input = choose_input(&victim.link.state()).unwrap_or_default();
        play.steer(&victim.link, std::time::Instant::now(), input);
        for (hog, play) in &mut hogs {
            take_any_upgrade(hog, play);
        }
        sleep(STEER_PERIOD).await;
    }

    let on_time = share_on_time(&victim);
    victim.leave().await;
    for (hog, _) in &hogs {
        hog.leave().await;
    }
    let on_time = on_time.context("an ordinary match never began")?;
    ensure!(
        on_time >= LEAST_ON_TIME,
        "an ordinary match had {:.1}% of its steps on time",
        on_time * 100.0
    );
    Ok(())
}

fn share_on_time(player: &Player) -> Option<f64> {
    let pulse = player.link.state().survivor.as_ref()?.latest()?.pulse;
    Some(1.0 - f64::from(pulse.late_steps) / f64::from(pulse.steps.max(1)))
}

pub(super) async fn hoard_names(cast: &Cast) -> anyhow::Result<()> {
    for number in 0..MOST_NAMES {
        let Err(error) = cast.rogue_number(number).await else {
            continue;
        };
        ensure!(refusal_in(&error) == Some(Reason::OVER_LIMIT), error);

        let victim = cast.victim().await?;
        victim.create(survivor::GAME.id()).await?;
        victim.start().await?;
        victim.save("beside a hoarder").await?;
        victim.leave().await;
        return Ok(());
    }
    bail!("one key has {MOST_NAMES} names")
}

pub(super) async fn impersonate(cast: &Cast) -> anyhow::Result<()> {
    let victim = cast.victim().await?;
    let with_cyrillic_letter = victim.name().replacen('A', "\u{410}", 1);
    for name in [&with_cyrillic_letter, "\u{301}", "Cog"] {
        let Err(error) = cast.rogue_called(name).await else {
            bail!("the name {name:?} was allowed");
        };
        let reason = refusal_in(&error);
        ensure!(
            matches!(reason, Some(Reason::BAD_NAME | Reason::NAME_TAKEN)),
            error
        );
    }
    victim.check_never_cut_off().await
}

fn refusal_in(error: &anyhow::Error) -> Option<Reason> {
    match error.downcast_ref()? {
        ConnectError::Refused(refusal) => Some(refusal.reason),
        _ => None,
    }
}
