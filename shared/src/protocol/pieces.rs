//! Large messages travel in pieces, because a socket keeps a buffer the size of its largest frame.

use super::messages::ServerMessage;
use super::wire::{self, MAX_MESSAGE_BYTES, WireError};

/// Neither end sends or accepts a WebSocket frame larger than this.
pub const MAX_FRAME_BYTES: usize = 16_000;
/// This leaves room for a piece's own header.
const PIECE_BYTES: usize = MAX_FRAME_BYTES - 16;

/// Returns the WebSocket frames that carry an encoded [`ServerMessage`] too large for one.
pub fn frames(encoded: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let count = encoded.len().div_ceil(PIECE_BYTES);
    encoded
        .chunks(PIECE_BYTES)
        .zip(1..)
        .map(move |(bytes, number)| {
            wire::encode(&ServerMessage::Piece {
                last: number == count,
                bytes: bytes.to_vec(),
            })
        })
}

/// Turns a server's frames back into whole messages.
#[derive(Default)]
pub struct Reassembly {
    so_far: Vec<u8>,
}

impl Reassembly {
    /// Takes in one frame. Returns `None` until the last piece of a message has come.
    pub fn accept(&mut self, frame: &[u8]) -> Result<Option<ServerMessage>, WireError> {
        let message = wire::decode(frame)?;
        let ServerMessage::Piece { last, bytes } = message else {
            return Ok(Some(message));
        };

        if self.so_far.len() + bytes.len() > MAX_MESSAGE_BYTES {
            return Err(WireError("its pieces never end".into()));
        }
        self.so_far.extend(bytes);
        if !last {
            return Ok(None);
        }

        let whole = std::mem::take(&mut self.so_far);
        Ok(Some(wire::decode(&whole)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::Payload;

    #[test]
    fn a_large_message_arrives_whole_in_frames_under_the_limit() {
        let bytes = (0..100_000u32).map(|n| n as u8).collect();
        let message = ServerMessage::Game(Payload { tag: 1, bytes });
        let mut reassembly = Reassembly::default();
        let mut arrived = Vec::new();
        for frame in frames(&wire::encode(&message)) {
            assert!(frame.len() <= MAX_FRAME_BYTES);
            arrived.extend(reassembly.accept(&frame).unwrap());
        }
        assert_eq!(arrived, [message]);
    }

    #[test]
    fn endless_pieces_are_refused() {
        let piece = wire::encode(&ServerMessage::Piece {
            last: false,
            bytes: vec![0; PIECE_BYTES],
        });
        let mut reassembly = Reassembly::default();
        let too_many = MAX_MESSAGE_BYTES / PIECE_BYTES + 1;
        assert!((0..too_many).any(|_| reassembly.accept(&piece).is_err()));
    }
}
