//! A proxy makes a bad connection on loopback: it delays, jitters, throttles, stalls and cuts.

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

const MAX_PACKET_BYTES: usize = 1400;

/// These apply to each direction by itself. The default is a perfect connection.
#[derive(Debug, Default, Clone, Copy)]
pub struct NetworkConditions {
    pub delay: Duration,
    /// Up to this much is added to the delay, at random.
    pub jitter: Duration,
    pub bytes_per_second: Option<u32>,
    /// While it is stalled nothing gets through, and nothing is lost.
    pub stalled: bool,
}

pub struct Proxy {
    pub address: SocketAddr,
    conditions: watch::Sender<NetworkConditions>,
    cuts: watch::Sender<()>,
    accept_task: JoinHandle<()>,
}

struct Packet {
    due: Instant,
    bytes: Vec<u8>,
}

impl Proxy {
    pub async fn to(server: SocketAddr) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let conditions = watch::Sender::default();
        let cuts = watch::Sender::new(());
        let accepting = accept(listener, server, conditions.subscribe(), cuts.clone());
        Self {
            address,
            conditions,
            cuts,
            accept_task: tokio::spawn(accepting),
        }
    }

    pub fn set(&self, conditions: NetworkConditions) {
        self.conditions.send_replace(conditions);
    }

    /// Drops the client's side of every connection, and leaves the server's side open.
    pub fn cut(&self) {
        self.cuts.send_replace(());
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.accept_task.abort();
    }
}

async fn accept(
    listener: TcpListener,
    server_address: SocketAddr,
    conditions: watch::Receiver<NetworkConditions>,
    cuts: watch::Sender<()>,
) {
    while let Ok((client, _)) = listener.accept().await {
        let server = TcpStream::connect(server_address).await.unwrap();
        client.set_nodelay(true).unwrap();
        server.set_nodelay(true).unwrap();
        tokio::spawn(relay(client, server, conditions.clone(), cuts.subscribe()));
    }
}

/// Forwards both directions of a connection, until one of them ends or the connection is cut.
async fn relay(
    client: TcpStream,
    server: TcpStream,
    conditions: watch::Receiver<NetworkConditions>,
    mut cut: watch::Receiver<()>,
) {
    let (from_client, mut to_client) = client.into_split();
    let (from_server, mut to_server) = server.into_split();
    tokio::select! {
        () = forward(from_client, &mut to_server, conditions.clone()) => {}
        () = forward(from_server, &mut to_client, conditions) => {}
        _ = cut.changed() => {
            drop(to_client);
            // As long as `to_server` is held open, the server believes in the connection.
            std::future::pending::<()>().await;
        }
    }
}

async fn forward(
    from: OwnedReadHalf,
    to: &mut OwnedWriteHalf,
    conditions: watch::Receiver<NetworkConditions>,
) {
    let (sender, receiver) = mpsc::unbounded_channel();
    let reading = read_packets(from, sender, conditions.clone());
    let writing = write_packets(receiver, to, conditions);
    tokio::join!(reading, writing);
}

/// Reads without a pause, and notes when each packet is due at the other end.
async fn read_packets(
    mut from: OwnedReadHalf,
    in_flight: mpsc::UnboundedSender<Packet>,
    conditions: watch::Receiver<NetworkConditions>,
) {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut buffer = [0; MAX_PACKET_BYTES];
    while let Ok(length @ 1..) = from.read(&mut buffer).await {
        let NetworkConditions { delay, jitter, .. } = *conditions.borrow();
        let packet = Packet {
            due: Instant::now() + delay + jitter.mul_f64(rng.random()),
            bytes: buffer[..length].to_vec(),
        };
        // What arrives after the writer has ended is thrown away.
        let _ = in_flight.send(packet);
    }
}

async fn write_packets(
    mut in_flight: mpsc::UnboundedReceiver<Packet>,
    to: &mut OwnedWriteHalf,
    mut conditions: watch::Receiver<NetworkConditions>,
) {
    while let Some(packet) = in_flight.recv().await {
        sleep_until(packet.due).await;
        let rate = match conditions.wait_for(|now| !now.stalled).await {
            Ok(now) => now.bytes_per_second,
            Err(_) => return,
        };
        if let Some(rate) = rate {
            sleep(Duration::from_secs(packet.bytes.len() as u64) / rate).await;
        }
        let written = to.write_all(&packet.bytes).await;
        if written.is_err() {
            return;
        }
    }
}
