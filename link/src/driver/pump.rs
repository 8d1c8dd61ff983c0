//! The pump moves messages both ways for as long as one connection lasts.
//!
//! Reading and writing run side by side. What is read goes into the state, and may call for a
//! reply, such as the acknowledgement of a snapshot. What is written is the program's messages,
//! those replies, and a ping at each heartbeat.
//!
//! Each packet wakes the server. So a reply waits a moment to share one, mostly with the next input.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use hordehall_shared::protocol::{ClientMessage, HEARTBEAT, ServerMessage};
use tokio::sync::{mpsc, watch};
use tokio::time::MissedTickBehavior;

use super::request_log::RequestLog;
use crate::connection::{Connection, Disconnect, Reader, Writer};
use crate::replay::Tap;
use crate::state::State;

/// With this many replies unsent, the server is sending without reading, and we hang up.
const MAX_WAITING_REPLIES: usize = 1024;

/// Replies go out by themselves once this many wait, which is a quarter of the server's window.
const MAX_HELD_REPLIES: usize = 3;
/// So they do after this long, which is a little more than three snapshots take to come.
const MAX_HOLD: Duration = Duration::from_millis(120);

/// The outbox is the sending side of a link, which outlasts each connection.
pub(super) struct Outbox {
    /// This brings the program's messages, and ends when the link is dropped.
    queue: mpsc::UnboundedReceiver<ClientMessage>,
    log: RequestLog,
}

impl Outbox {
    pub(super) fn new(queue: mpsc::UnboundedReceiver<ClientMessage>) -> Self {
        Self {
            queue,
            log: RequestLog::default(),
        }
    }

    /// Returns the last connection's requests, but for the first `handled` of them.
    pub(super) fn unhandled_requests(&self, handled: u32) -> Vec<ClientMessage> {
        self.log.unhandled(handled)
    }

    /// Throws away what is sent while there is no connection, as its moment will have passed.
    pub(super) async fn discard_until_dropped(&mut self) {
        while self.queue.recv().await.is_some() {}
    }
}

/// Runs a connection and returns why it ended, or `None` if the link was dropped.
pub(super) async fn run(
    connection: Connection,
    state: &watch::Sender<State>,
    tap: Option<&mut Tap>,
    outbox: &mut Outbox,
    to_repeat: Vec<ClientMessage>,
) -> Option<Disconnect> {
    let (reply_sender, reply_receiver) = mpsc::channel(MAX_WAITING_REPLIES);
    let clock = PingClock::start();
    let mut receiving = Receiving {
        reader: connection.reader,
        state,
        tap,
        replies: reply_sender,
        clock,
    };
    let mut sending = Sending {
        writer: connection.writer,
        opening: outbox.log.begin_connection(to_repeat),
        outbox,
        replies: reply_receiver,
        held: None,
        clock,
    };

    let disconnect = tokio::select! {
        disconnect = receiving.run() => Some(disconnect),
        () = sending.run() => None,
    };

    // What there was no time to send is unhandled too.
    for message in &sending.opening {
        sending.outbox.log.record(message);
    }
    disconnect
}

/// A ping carries this clock's time and the pong brings it back, so no ping need be remembered.
#[derive(Clone, Copy)]
struct PingClock {
    started: Instant,
}

impl PingClock {
    fn start() -> Self {
        Self {
            started: Instant::now(),
        }
    }

    fn ping(self) -> ClientMessage {
        ClientMessage::Ping(self.started.elapsed().as_micros() as u64)
    }

    /// Returns `None` for a pong that claims to answer a ping from the future.
    fn round_trip(self, sent_micros: u64, now: Instant) -> Option<Duration> {
        (now - self.started).checked_sub(Duration::from_micros(sent_micros))
    }
}

struct Receiving<'a> {
    reader: Reader,
    state: &'a watch::Sender<State>,
    tap: Option<&'a mut Tap>,
    replies: mpsc::Sender<ClientMessage>,
    clock: PingClock,
}

impl Receiving<'_> {
    async fn run(&mut self) -> Disconnect {
        loop {
            if let Err(disconnect) = self.receive_one().await {
                return disconnect;
            }
        }
    }

    async fn receive_one(&mut self) -> Result<(), Disconnect> {
        let message = self.reader.next().await?;
        let now = Instant::now();

        let mut applied = Ok(None);
        self.state.send_modify(|state| {
            state.bytes_received += self.reader.take_byte_count();
            match message {
                ServerMessage::Pong(sent) => {
                    state.round_trip = self.clock.round_trip(sent, now);
                    state.route = self.reader.route().or(state.route);
                }
                message => applied = state.apply(message, now),
            }
        });
        if let Some(tap) = &mut self.tap {
            tap.observe(&self.state.borrow(), now);
        }

        if let Some(reply) = applied.map_err(Disconnect::Unreadable)? {
            let queued = self.replies.send_timeout(reply, HEARTBEAT).await;
            queued.map_err(|_| Disconnect::Cut)?;
        }
        Ok(())
    }
}

struct Sending<'a> {
    writer: Writer,
    /// These go out before anything else.
    opening: VecDeque<ClientMessage>,
    outbox: &'a mut Outbox,
    replies: mpsc::Receiver<ClientMessage>,
    held: Option<Held>,
    clock: PingClock,
}

/// So many replies wait in the writer.
#[derive(Clone, Copy)]
struct Held {
    since: Instant,
    count: usize,
}

enum Write {
    Message(ClientMessage),
    Reply(ClientMessage),
    WhatIsHeld,
}

impl Sending<'_> {
    /// Runs until the link is dropped.
    async fn run(&mut self) {
        let mut heartbeat = tokio::time::interval(HEARTBEAT);
        heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);

        while let Some(write) = self.next_write(&mut heartbeat).await {
            if self.write(write).await.is_err() {
                // The reader will find the cut too, but may first find a farewell that explains it.
                std::future::pending::<()>().await;
            }
        }
    }

    async fn next_write(&mut self, heartbeat: &mut tokio::time::Interval) -> Option<Write> {
        if let Some(message) = self.opening.pop_front() {
            return Some(Write::Message(message));
        }
        let hold_ends = self.held.map(|held| held.since + MAX_HOLD);
        tokio::select! {
            message = self.outbox.queue.recv() => message.map(Write::Message),
            reply = self.replies.recv() => reply.map(Write::Reply),
            _ = heartbeat.tick() => Some(Write::Message(self.clock.ping())),
            () = sleep_until_some(hold_ends) => Some(Write::WhatIsHeld),
        }
    }

    async fn write(&mut self, write: Write) -> Result<(), Disconnect> {
        match write {
            Write::Message(message) => {
                self.outbox.log.record(&message);
                self.writer.hold(&message).await?;
            }
            Write::Reply(reply) => {
                self.writer.hold(&reply).await?;
                let since = Instant::now();
                let held = self.held.get_or_insert(Held { since, count: 0 });
                held.count += 1;
                if held.count < MAX_HELD_REPLIES {
                    return Ok(());
                }
            }
            Write::WhatIsHeld => {}
        }
        self.held = None;
        self.writer.flush().await
    }
}

async fn sleep_until_some(deadline: Option<Instant>) {
    match deadline {
        Some(deadline) => tokio::time::sleep_until(deadline.into()).await,
        None => std::future::pending().await,
    }
}
