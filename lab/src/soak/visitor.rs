//! A visitor is one of a soak's clients. It comes again and again, and behaves well or badly at
//! random.

use std::time::Duration;

use anyhow::{Context, ensure};
use hordehall_link::survivor::Play;
use hordehall_link::{Identity, Link, ServerAddress, Status};
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{ClientMessage, Payload, RoomSummary, wire};
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use tokio::io::AsyncWriteExt;
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::raw::RawClient;
use super::tally::Tally;
use crate::autoplay::GAMES;
use crate::autoplay::survivor::choose_input;

const SLOT: &str = "soak";
const PAUSE_BETWEEN_VISITS: Duration = Duration::from_millis(200);
const LOBBY_TIMEOUT: Duration = Duration::from_secs(30);
/// A visitor who plays or stalls sends something this often.
const SEND_PERIOD: Duration = Duration::from_millis(50);

const MAX_PLAY_SECONDS: f32 = 20.0;
const MAX_STALL_WRITING_SECONDS: f32 = 10.0;
const MAX_STALL_SILENT_SECONDS: f32 = 25.0;
const MAX_UNGREETED_SECONDS: f32 = 15.0;
const MAX_NOISE_BYTES: usize = 40_000;

const GARBLED_REQUESTS: usize = 200;
const GARBLE_PERIOD: Duration = Duration::from_millis(5);
/// A garbled payload has one of these tags, which survivor matches and tables expect of clients.
const GARBLED_TAGS: [u16; 7] = [102, 103, 104, 105, 201, 202, 203];

#[derive(Clone, Copy)]
enum Behaviour {
    PlayAndLeave,
    PlayAndVanish,
    Stall,
    NeverGreet,
    SendNoise,
    SendGarbledRequests,
}

impl Behaviour {
    fn random(rng: &mut StdRng) -> Self {
        match rng.random_range(0..10) {
            0..3 => Self::PlayAndLeave,
            3..5 => Self::PlayAndVanish,
            5 => Self::Stall,
            6 => Self::NeverGreet,
            7 => Self::SendNoise,
            _ => Self::SendGarbledRequests,
        }
    }

    fn description(self) -> &'static str {
        match self {
            Self::PlayAndLeave => "plays and leaves",
            Self::PlayAndVanish => "plays and vanishes",
            Self::Stall => "stalls",
            Self::NeverGreet => "never says hello",
            Self::SendNoise => "sends noise",
            Self::SendGarbledRequests => "sends garbled requests",
        }
    }

    fn is_polite(self) -> bool {
        matches!(self, Self::PlayAndLeave | Self::PlayAndVanish)
    }
}

pub(super) struct Visitor {
    pub address: ServerAddress,
    pub identity: Identity,
    pub rng: StdRng,
    pub until: Instant,
}

impl Visitor {
    pub(super) async fn keep_visiting(mut self) -> Tally {
        let mut tally = Tally::default();
        while Instant::now() < self.until {
            let behaviour = Behaviour::random(&mut self.rng);
            let outcome = self.visit(behaviour).await;

            // The server may treat a rude client as it likes, so only a polite one can fail.
            let outcome = if behaviour.is_polite() {
                outcome
            } else {
                Ok(())
            };
            tally.count(behaviour.description(), outcome);
            sleep(PAUSE_BETWEEN_VISITS).await;
        }
        tally
    }

    async fn visit(&mut self, behaviour: Behaviour) -> anyhow::Result<()> {
        match behaviour {
            Behaviour::PlayAndLeave => {
                let link = self.play().await?;
                link.send(ClientMessage::LeaveRoom);
            }
            Behaviour::PlayAndVanish => {
                self.play().await?;
            }
            Behaviour::Stall => self.stall().await?,
            Behaviour::NeverGreet => self.never_greet().await?,
            Behaviour::SendNoise => self.send_noise().await?,
            Behaviour::SendGarbledRequests => self.send_garbled_requests().await?,
        }
        Ok(())
    }

    /// Plays in some room for a while, and returns the link, which is still online.
    async fn play(&mut self) -> anyhow::Result<Link> {
        let link = Link::connect(self.address.clone(), self.identity.clone()).await?;
        let lobby = link.until(|state| state.rooms.clone());
        let rooms = timeout(LOBBY_TIMEOUT, lobby)
            .await
            .context("the lobby did not come")??;
        for request in self.requests_for_some_game(&rooms) {
            link.send(request);
        }

        let end = self.random_deadline(MAX_PLAY_SECONDS);
        let mut play = Play::default();
        while Instant::now() < end {
            let input = choose_input(&link.state()).unwrap_or_default();
            play.steer(&link, std::time::Instant::now(), input);
            if let Some(request) = self.occasional_request() {
                link.send(request);
            }
            sleep(SEND_PERIOD).await;
        }

        let status = link.state().status.clone();
        ensure!(status == Status::Online, "it ended {status:?}");
        let interruption = link.state().interruption.clone();
        ensure!(interruption.is_none(), "it was cut off on the way");
        Ok(link)
    }

    /// Returns requests that mostly join one of `rooms`, and otherwise load a game or create one.
    fn requests_for_some_game(&mut self, rooms: &[RoomSummary]) -> Vec<ClientMessage> {
        let roll = self.rng.random_range(0..5);
        let room = rooms.choose(&mut self.rng);
        let entry = match (roll, room) {
            (0..3, Some(room)) => ClientMessage::JoinRoom {
                code: room.code.clone(),
                watch: self.rng.random(),
            },
            (3, _) => ClientMessage::Load { slot: SLOT.into() },
            _ => return self.requests_for_new_game(),
        };
        vec![entry, ClientMessage::Start]
    }

    fn requests_for_new_game(&mut self) -> Vec<ClientMessage> {
        let game = GAMES[self.rng.random_range(0..GAMES.len())];
        vec![
            ClientMessage::CreateRoom {
                game: game.kind.id().into(),
            },
            ClientMessage::AddBot {
                kind: (game.soak_bot)(),
            },
            ClientMessage::Start,
        ]
    }

    fn occasional_request(&mut self) -> Option<ClientMessage> {
        match self.rng.random_range(0..200) {
            0 => Some(ClientMessage::Save {
                slot: SLOT.into(),
                overwrite: true,
            }),
            1 => Some(ClientMessage::Say {
                text: "still here".into(),
            }),
            _ => None,
        }
    }

    /// Never reads, and after a while stops writing too.
    async fn stall(&mut self) -> anyhow::Result<()> {
        let mut client = self.raw_client_in_new_game().await?;
        let falls_silent = self.random_deadline(MAX_STALL_WRITING_SECONDS);
        while Instant::now() < falls_silent {
            client.send(&ClientMessage::ListBoards).await?;
            sleep(SEND_PERIOD).await;
        }
        sleep_until(self.random_deadline(MAX_STALL_SILENT_SECONDS)).await;
        Ok(())
    }

    async fn never_greet(&mut self) -> anyhow::Result<()> {
        let _client = RawClient::open(&self.address, &self.identity, &[]).await?;
        sleep_until(self.random_deadline(MAX_UNGREETED_SECONDS)).await;
        Ok(())
    }

    async fn send_noise(&mut self) -> anyhow::Result<()> {
        let mut client = self.raw_client_in_new_game().await?;
        let noise = self.random_bytes(MAX_NOISE_BYTES);
        let is_framed: bool = self.rng.random();
        if is_framed {
            client.send_bytes(noise).await?;
        } else {
            client.stream().write_all(&noise).await?;
        }
        Ok(())
    }

    async fn send_garbled_requests(&mut self) -> anyhow::Result<()> {
        let mut client = self.raw_client_in_new_game().await?;
        for _ in 0..GARBLED_REQUESTS {
            let mut bytes = wire::encode(&self.garbled_request());
            if self.rng.random_ratio(1, 100) {
                bytes[0] = self.rng.random();
            }
            client.send_bytes(bytes).await?;
            sleep(GARBLE_PERIOD).await;
        }
        Ok(())
    }

    /// Returns a real request with odd values, so that it gets past the first check.
    fn garbled_request(&mut self) -> ClientMessage {
        let seat = Seat(self.rng.random());
        let text = String::from_utf8_lossy(&self.random_bytes(8)).into_owned();
        let tag = GARBLED_TAGS[self.rng.random_range(0..GARBLED_TAGS.len())];

        match self.rng.random_range(0..12) {
            0 => ClientMessage::GiveSeat {
                seat,
                to: self.identity.name().to_string(),
            },
            1 => ClientMessage::RemoveBot { seat },
            2 => ClientMessage::Say { text },
            3 => ClientMessage::Kick { name: text },
            4 => ClientMessage::Choose {
                option: "map".into(),
                choice: text,
            },
            _ => {
                // The shift makes most of the bytes small, as they are in real payloads.
                let noise = self.random_bytes(12);
                let bytes = noise.into_iter().map(|byte| byte >> (byte % 8)).collect();
                ClientMessage::Game(Payload { tag, bytes })
            }
        }
    }

    async fn raw_client_in_new_game(&mut self) -> anyhow::Result<RawClient> {
        let mut client = RawClient::open(&self.address, &self.identity, &[]).await?;
        client.log_in().await?;
        for request in self.requests_for_new_game() {
            client.send(&request).await?;
        }
        Ok(client)
    }

    /// Returns a moment within `max_seconds` from now, and no later than the end of the soak.
    fn random_deadline(&mut self, max_seconds: f32) -> Instant {
        let wait = Duration::from_secs_f32(self.rng.random_range(0.0..max_seconds));
        (Instant::now() + wait).min(self.until)
    }

    /// Returns at least one byte, and fewer than `limit`.
    fn random_bytes(&mut self, limit: usize) -> Vec<u8> {
        let length = self.rng.random_range(1..limit);
        (0..length).map(|_| self.rng.random::<u8>()).collect()
    }
}
