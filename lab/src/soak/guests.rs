//! The ways in which a soak's clients behave.

use std::time::Duration;

use anyhow::{Context, ensure};
use hordehall_link::survivor::Play;
use hordehall_link::{Identity, Link, ServerAddress, Status};
use hordehall_shared::chess::Chess;
use hordehall_shared::games::{GameKind, Seat};
use hordehall_shared::protocol::{ClientMessage, Payload, wire};
use hordehall_shared::table::{Bot, Table};
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use tokio::io::AsyncWriteExt;
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::RawClient;
use crate::swarm::survivor::choose_input;

pub(super) struct Guest {
    pub address: ServerAddress,
    pub identity: Identity,
    pub rng: StdRng,
    pub until: Instant,
}

impl Guest {
    /// The server may treat a rude client as it likes, so only a polite one can fail.
    pub(super) async fn visit(&mut self) -> (&'static str, anyhow::Result<()>) {
        let (what, _rudeness) = match self.rng.random_range(0..10) {
            0..3 => return ("plays and leaves", self.play(true).await),
            3..5 => return ("plays and vanishes", self.play(false).await),
            5 => ("stalls", self.stall().await),
            6 => ("never says hello", self.loiter().await),
            7 => ("sends noise", self.send_noise().await),
            _ => ("sends garbled requests", self.garble().await),
        };
        (what, Ok(()))
    }

    fn some_time(&mut self, most_seconds: f32) -> Instant {
        (Instant::now() + Duration::from_secs_f32(self.rng.random_range(0.0..most_seconds)))
            .min(self.until)
    }

    fn new_game(&mut self) -> Vec<ClientMessage> {
        let game = GameKind::ALL[self.rng.random_range(0..GameKind::ALL.len())];
        let bot = match game {
            GameKind::Survivor => "knight".into(),
            GameKind::Greed | GameKind::Uno => "best".into(),
            GameKind::Chess => <Chess as Table>::Bot::ALL[0].label().id,
        };
        vec![
            ClientMessage::CreateRoom {
                game: game.id().into(),
            },
            ClientMessage::AddBot { kind: bot },
            ClientMessage::Start,
        ]
    }

    async fn play(&mut self, says_goodbye: bool) -> anyhow::Result<()> {
        let link = Link::connect(self.address.clone(), self.identity.clone()).await?;
        let rooms = timeout(
            Duration::from_secs(30),
            link.until(|state| state.rooms.clone()),
        )
        .await;
        let rooms = rooms.context("the lobby did not come")??;
        let requests = match (self.rng.random_range(0..5), rooms.choose(&mut self.rng)) {
            (0..3, Some(room)) => vec![
                ClientMessage::JoinRoom {
                    code: room.code.clone(),
                    watch: self.rng.random(),
                },
                ClientMessage::Start,
            ],
            (3, _) => vec![
                ClientMessage::Load {
                    slot: "soak".into(),
                },
                ClientMessage::Start,
            ],
            _ => self.new_game(),
        };
        for request in requests {
            link.send(request);
        }

        let end = self.some_time(20.0);
        let mut play = Play::default();
        while Instant::now() < end {
            let input = choose_input(&link.state());
            play.steer(&link, std::time::Instant::now(), input.unwrap_or_default());
            match self.rng.random_range(0..200) {
                0 => link.send(ClientMessage::Save {
                    slot: "soak".into(),
                    overwrite: true,
                }),
                1 => link.send(ClientMessage::Say {
                    text: "still here".into(),
                }),
                _ => {}
            }
            sleep(Duration::from_millis(50)).await;
        }
        let status = link.state().status.clone();
        ensure!(status == Status::Online, "it ended {status:?}");
        if says_goodbye {
            link.send(ClientMessage::LeaveRoom);
        }
        Ok(())
    }

    async fn in_a_game(&mut self) -> anyhow::Result<RawClient> {
        let mut client = RawClient::open(&self.address, &[]).await?;
        client.greet(&self.identity).await?;
        for request in self.new_game() {
            client.send(&request).await?;
        }
        Ok(client)
    }

    /// It never reads, and after a while stops writing too.
    async fn stall(&mut self) -> anyhow::Result<()> {
        let mut client = self.in_a_game().await?;
        let falls_silent = self.some_time(10.0);
        while Instant::now() < falls_silent {
            client.send(&ClientMessage::ListBoards).await?;
            sleep(Duration::from_millis(50)).await;
        }
        sleep_until(self.some_time(25.0)).await;
        Ok(())
    }

    async fn loiter(&mut self) -> anyhow::Result<()> {
        let _client = RawClient::open(&self.address, &[]).await?;
        sleep_until(self.some_time(15.0)).await;
        Ok(())
    }

    fn noise(&mut self, most: usize) -> Vec<u8> {
        (0..self.rng.random_range(1..most))
            .map(|_| self.rng.random::<u8>())
            .collect()
    }

    async fn send_noise(&mut self) -> anyhow::Result<()> {
        let mut client = self.in_a_game().await?;
        let noise = self.noise(40_000);
        if self.rng.random() {
            client.send_bytes(noise).await
        } else {
            Ok(client.stream().write_all(&noise).await?)
        }
    }

    /// Real requests with odd values, so that they get past the first check.
    async fn garble(&mut self) -> anyhow::Result<()> {
        let mut client = self.in_a_game().await?;
        for _ in 0..200 {
            let seat = Seat(self.rng.random());
            let text = String::from_utf8_lossy(&self.noise(8)).into_owned();
            let tag = [102, 103, 104, 105, 201, 202, 203][self.rng.random_range(0..7)];
            let mut bytes = wire::encode(&match self.rng.random_range(0..12) {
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
                _ => ClientMessage::Game(Payload {
                    tag,
                    bytes: self
                        .noise(12)
                        .into_iter()
                        .map(|byte| byte >> (byte % 8))
                        .collect(),
                }),
            });
            if self.rng.random_ratio(1, 100) {
                bytes[0] = self.rng.random();
            }
            client.send_bytes(bytes).await?;
            sleep(Duration::from_millis(5)).await;
        }
        Ok(())
    }
}
