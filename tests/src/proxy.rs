//! A bad connection on loopback: it delays, jitters, throttles, stalls and cuts.

use std::net::SocketAddr;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{mpsc, watch};
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep, sleep_until};

/// What the line does to each direction.
#[derive(Debug, Default, Clone, Copy)]
pub struct Line {
    pub delay: Duration,
    /// Up to this much more, at random.
    pub jitter: Duration,
    pub bytes_a_second: Option<u32>,
    /// Nothing gets through, and nothing is lost.
    pub stalled: bool,
}

pub struct Proxy {
    pub address: SocketAddr,
    line: watch::Sender<Line>,
    cuts: watch::Sender<()>,
    accepting: JoinHandle<()>,
}

impl Proxy {
    pub async fn to(server: SocketAddr) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let line = watch::Sender::default();
        let cuts = watch::Sender::new(());
        let weather = line.subscribe();
        let signal = cuts.clone();
        let accepting = tokio::spawn(async move {
            while let Ok((near, _)) = listener.accept().await {
                let far = TcpStream::connect(server).await.unwrap();
                let weather = weather.clone();
                let mut cut = signal.subscribe();
                let [(near_in, mut near_out), (far_in, mut far_out)] = [near, far].map(|stream| {
                    stream.set_nodelay(true).unwrap();
                    stream.into_split()
                });
                tokio::spawn(async move {
                    tokio::select! {
                        () = carry(near_in, &mut far_out, weather.clone()) => {}
                        () = carry(far_in, &mut near_out, weather) => {}
                        _ = cut.changed() => {
                            drop(near_out);
                            // Holding `far_out` open is what keeps the server believing.
                            std::future::pending::<()>().await;
                        }
                    }
                });
            }
        });
        Self {
            address,
            line,
            cuts,
            accepting,
        }
    }

    pub fn set(&self, line: Line) {
        self.line.send_replace(line);
    }

    /// Drops the client's side of every connection, and leaves the server believing in its own.
    pub fn cut(&self) {
        self.cuts.send_replace(());
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.accepting.abort();
    }
}

async fn carry(mut from: OwnedReadHalf, to: &mut OwnedWriteHalf, mut line: watch::Receiver<Line>) {
    let (in_flight, mut arriving) = mpsc::unbounded_channel();
    let at_entry = line.clone();
    let reading = async move {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut buffer = [0; 1400];
        while let Ok(length @ 1..) = from.read(&mut buffer).await {
            let Line { delay, jitter, .. } = *at_entry.borrow();
            let due = Instant::now() + delay + jitter.mul_f64(rng.random());
            in_flight
                .send((due, buffer[..length].to_vec()))
                .unwrap_or_default();
        }
    };
    let writing = async {
        while let Some((due, bytes)) = arriving.recv().await {
            sleep_until(due).await;
            let rate = line
                .wait_for(|line| !line.stalled)
                .await
                .ok()?
                .bytes_a_second;
            if let Some(rate) = rate {
                sleep(Duration::from_secs(bytes.len() as u64) / rate).await;
            }
            to.write_all(&bytes).await.ok()?;
        }
        Some(())
    };
    tokio::join!(reading, writing);
}
