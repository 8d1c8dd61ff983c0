//! What a screen full of enemies costs on the wire, through the real encoder and decoder.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{Payload, ServerMessage, wire};
use hordehall_shared::survivor::messages::Frame;
use hordehall_shared::survivor::snapshot::{Decoder, Encoder, Pulse, Receipt, Snapshot};
use hordehall_shared::survivor::space::PIXEL;
use hordehall_shared::survivor::time::{STEPS_PER_SECOND, STEPS_PER_SNAPSHOT};
use hordehall_shared::survivor::{Campaign, Event, Trial};
use serde::Serialize;

use super::Samples;

/// The last, as only its enemies are tough enough to fill the view of heroes who have weapons.
const LEVEL: &str = "map:cinder";
const HEROES: usize = 8;
const IN_VIEW: usize = 2000;
const CAMERA: Seat = Seat(0);
const SNAPSHOTS_PER_SECOND: u32 = STEPS_PER_SECOND / STEPS_PER_SNAPSHOT;
const SETTLING_SECONDS: u32 = 40;
/// A viewer who keeps up needs only the first. This is one who falls behind now and then.
const KEYFRAME_SECONDS: u32 = 10;

#[derive(Debug, Clone, clap::Args)]
pub struct Plan {
    /// How much play to record
    #[arg(long, value_name = "S", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..=3600))]
    pub seconds: u32,
}

#[derive(Debug, Serialize)]
pub struct Report {
    /// On average. Snapshots also hold those just outside the view, which are not counted.
    pub enemies_in_view: f64,
    /// That were seen, bosses included. An elite counts as its kind.
    pub enemy_kinds: usize,
    pub deaths_per_second: f64,
    pub keyframes: u32,
    /// All bytes of all messages, for each enemy in view in each snapshot.
    pub bits_per_enemy: f64,
    /// Where those bits go: by the tag of the section, with all of every keyframe under 0.
    pub bits_by_section: BTreeMap<u16, f64>,
    pub plain_bits_per_enemy: f64,
    pub kilobytes_per_second: f64,
    pub max_error_px: f64,
    /// Medians. From the match to the message, picking out the view included.
    pub encode_us: f64,
    pub decode_us: f64,
    /// Of the enemies in the match, scaled to as many as are in view.
    pub crowd_step_us: f64,
}

pub fn run(plan: &Plan) -> anyhow::Result<Report> {
    let level = Campaign::built_in_modes()?
        .into_iter()
        .find(|(mode, _)| mode.id == LEVEL);
    let campaign = Arc::new(level.context("The level to record is missing.")?.1);
    let [mut trial, mut copy] = [(); 2].map(|()| Trial::new(campaign.clone(), HEROES));
    for _ in 0..SETTLING_SECONDS * SNAPSHOTS_PER_SECOND {
        play_to_next_snapshot(&mut trial);
    }

    let mut encoder = Encoder::new(0, snapshot(&trial, &[]));
    let mut decoder = Decoder::default();
    let [mut encoding, mut decoding, mut crowd] = [(); 3].map(|()| Samples::default());
    let mut bytes = 0;
    let mut plain_bytes = 0;
    let mut seen = 0;
    let mut deaths = 0;
    let mut keyframes = 0;
    let mut kinds = HashSet::new();
    let mut worst_error = 0;
    let mut by_section = BTreeMap::new();
    let setup = trial.game().setup();
    let frames = plan.seconds * SNAPSHOTS_PER_SECOND;
    for number in 1..=frames {
        let is_key = (number - 1).is_multiple_of(KEYFRAME_SECONDS * SNAPSHOTS_PER_SECOND);
        if is_key {
            // All at first, and then again those that fell before they came into view.
            trial.stage_set_pieces(|kind| !kinds.contains(kind));
        }
        let events = play_to_next_snapshot(&mut trial);
        let message = encoding.time(|| {
            encoder.advance(number, snapshot(&trial, &events));
            wire::encode(&ServerMessage::Game(Payload::of(&if is_key {
                encoder.keyframe()
            } else {
                encoder.delta()
            })))
        });
        let received = decoding.time(|| match wire::decode(&message)? {
            ServerMessage::Game(payload) => {
                let frame: Frame = payload.read()?;
                for section in &frame.sections {
                    *by_section
                        .entry(if is_key { 0 } else { section.tag })
                        .or_insert(0) += section.bytes.len();
                }
                Ok(decoder.decode(&frame)?)
            }
            _ => bail!("Another message came out than went in."),
        })?;
        ensure!(
            snapshot(&trial, &events).is_shown_by(&received),
            "Another snapshot came out than went in."
        );

        let view = trial.view_of(CAMERA);
        let in_view: Vec<_> = trial
            .enemies()
            .filter(|&(_, at)| view.contains(at))
            .collect();
        for &(id, at) in &in_view {
            let index = received
                .enemies
                .binary_search_by_key(&id, |enemy| enemy.id)
                .ok()
                .context("An enemy in view was not sent.")?;
            worst_error = worst_error.max((received.enemies[index].at - at).length_squared());
            kinds.insert(
                setup.enemy_kinds[usize::from(received.enemies[index].kind)]
                    .label
                    .id
                    .as_str(),
            );
        }
        bytes += message.len();
        plain_bytes += wire::encode(&received).len();
        seen += in_view.len();
        deaths += received.effects.deaths.len();
        keyframes += u32::from(is_key);

        copy.copy_crowd(&trial);
        let mut whole = Samples::default();
        whole.time(|| copy.step_crowd());
        crowd.add(whole.median() * in_view.len() as f64 / trial.enemies().count() as f64);
    }

    let seconds = f64::from(plan.seconds);
    let seen = seen as f64;
    Ok(Report {
        enemies_in_view: seen / f64::from(frames),
        enemy_kinds: kinds.len(),
        deaths_per_second: deaths as f64 / seconds,
        keyframes,
        bits_per_enemy: bytes as f64 * 8.0 / seen,
        bits_by_section: by_section
            .into_iter()
            .map(|(tag, bytes)| (tag, (bytes as f64 * 800.0 / seen).round() / 100.0))
            .collect(),
        plain_bits_per_enemy: plain_bytes as f64 * 8.0 / seen,
        kilobytes_per_second: bytes as f64 / 1000.0 / seconds,
        max_error_px: (worst_error as f64).sqrt() / f64::from(PIXEL),
        encode_us: encoding.median() * 1000.0,
        decode_us: decoding.median() * 1000.0,
        crowd_step_us: crowd.median() * 1000.0,
    })
}

/// Spawns faster the emptier the view is, which holds it near its mark.
fn play_to_next_snapshot(trial: &mut Trial) -> Vec<Event> {
    let view = trial.view_of(CAMERA);
    let in_view = trial.enemies().filter(|&(_, at)| view.contains(at)).count();
    trial.reinforce(((IN_VIEW + 330).saturating_sub(in_view) / 30).min(16));
    (0..STEPS_PER_SNAPSHOT)
        .flat_map(|_| trial.step().to_vec())
        .collect()
}

/// With the parts that the server adds, at sizes that they have in a long match.
fn snapshot(trial: &Trial, events: &[Event]) -> Snapshot {
    let snapshot = trial.game().snapshot(CAMERA, events);
    let steps = trial.game().tick().0;
    let pulse = Pulse {
        steps,
        late_steps: 3,
        slowed: false,
        waiting: false,
        enemies: 2500,
        taken_at_ms: u32::MAX,
    };
    Snapshot {
        receipts: vec![
            Receipt {
                applied: steps,
                queued: 1
            };
            HEROES
        ],
        pulse,
        ..snapshot
    }
}
