//! A replay's file is its magic, its format number and a run of blocks.
//!
//! Each block is written whole, and has checksums of its own. So a file that ends early can be told
//! from one that is damaged, and all before the cut can be played.

use std::io::{self, Read, Seek, SeekFrom};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::error::ReplayError;
use super::format::{FORMAT, Head, MAGIC};

/// The lengths of the head and the body, a checksum of both, and a checksum of these twelve bytes.
const PREFIX_BYTES: u64 = 16;
const PAGE_BYTES: u64 = 64 << 10;
const MAX_HEAD_BYTES: u32 = 64 << 10;
/// This has room for the largest maps of a campaign, packed or not.
const MAX_BODY_BYTES: u32 = 32 << 20;
/// Level 1 takes half the time of zstd's usual level, and about as much space.
const PACKING_LEVEL: i32 = 1;

pub(super) trait Source: Read + Seek + Send {}

impl<T: Read + Seek + Send> Source for T {}

pub(super) fn file_start() -> Vec<u8> {
    [MAGIC.as_bytes(), &FORMAT.to_le_bytes()].concat()
}

/// Returns where the first block begins.
pub(super) fn check_file_start(source: &mut dyn Source) -> Result<u64, ReplayError> {
    let mut start = Vec::new();
    let reading = source
        .take(file_start().len() as u64)
        .read_to_end(&mut start);
    reading.map_err(ReplayError::Unreadable)?;
    match start.strip_prefix(MAGIC.as_bytes()) {
        Some(&[low, high]) => match u16::from_le_bytes([low, high]) {
            FORMAT => Ok(start.len() as u64),
            0 => Err(ReplayError::damaged("it has no format number")),
            later => Err(ReplayError::TooNew(later)),
        },
        _ if file_start().starts_with(&start) => Err(ReplayError::Empty),
        _ => Err(ReplayError::OtherKind),
    }
}

/// Returns a file's length without the zeros that a power cut can leave in place of its last writes.
pub(super) fn length_written(source: &mut dyn Source, length: u64) -> Result<u64, ReplayError> {
    let mut end = length;
    while end > 0 {
        let start = end.saturating_sub(PAGE_BYTES);
        let page = read_at(source, start, (end - start) as u32)?;
        let last = page.iter().rposition(|&byte| byte != 0);
        end = start + last.map_or(0, |place| place as u64 + 1);
        if last.is_some() {
            break;
        }
    }
    // A whole block can end in a few zeros of its own.
    Ok(if length - end < PREFIX_BYTES {
        length
    } else {
        end
    })
}

/// A block is found by this, and is read only when it is needed.
#[derive(Clone, Copy)]
pub(super) struct Block {
    start: u64,
    head_bytes: u32,
    body_bytes: u32,
    checksum: u32,
}

impl Block {
    /// Returns the bytes of a block that is to be written at `start`.
    pub(super) fn pack(start: u64, head: &Head, body: &[u8]) -> io::Result<(Self, Vec<u8>)> {
        let head = to_cbor(head);
        let body = zstd::bulk::compress(body, PACKING_LEVEL)?;
        let contents = [head.as_slice(), &body].concat();
        let block = Self {
            start,
            head_bytes: head.len() as u32,
            body_bytes: body.len() as u32,
            checksum: crc32fast::hash(&contents),
        };
        Ok((block, [block.prefix().as_slice(), &contents].concat()))
    }

    fn prefix(self) -> Vec<u8> {
        let numbers = [self.head_bytes, self.body_bytes, self.checksum];
        let mut prefix = numbers.map(u32::to_le_bytes).concat();
        prefix.extend(crc32fast::hash(&prefix).to_le_bytes());
        prefix
    }

    /// Returns `None` if the file, which has `length` bytes, was cut off before this block's end.
    pub(super) fn find(
        source: &mut dyn Source,
        start: u64,
        length: u64,
    ) -> Result<Option<Self>, ReplayError> {
        if start + PREFIX_BYTES > length {
            return Ok(None);
        }
        let prefix = read_at(source, start, PREFIX_BYTES as u32)?;
        let (numbers, _) = prefix.as_chunks();
        let block = Self {
            start,
            head_bytes: u32::from_le_bytes(numbers[0]),
            body_bytes: u32::from_le_bytes(numbers[1]),
            checksum: u32::from_le_bytes(numbers[2]),
        };
        if block.prefix() != prefix {
            return Err(block.mismatch());
        }
        if block.head_bytes > MAX_HEAD_BYTES || block.body_bytes > MAX_BODY_BYTES {
            return Err(ReplayError::TooLarge("a part of it has over 32 MB"));
        }
        Ok((block.end() <= length).then_some(block))
    }

    pub(super) fn end(self) -> u64 {
        self.start + PREFIX_BYTES + u64::from(self.head_bytes) + u64::from(self.body_bytes)
    }

    pub(super) fn head(self, source: &mut dyn Source) -> Result<Head, ReplayError> {
        let head = read_at(source, self.start + PREFIX_BYTES, self.head_bytes)?;
        from_cbor(&mut head.as_slice())
    }

    /// Returns the body as it is stored, once the checksum has been found right.
    pub(super) fn packed_body(self, source: &mut dyn Source) -> Result<Vec<u8>, ReplayError> {
        let length = self.head_bytes + self.body_bytes;
        let mut contents = read_at(source, self.start + PREFIX_BYTES, length)?;
        if crc32fast::hash(&contents) != self.checksum {
            return Err(self.mismatch());
        }
        Ok(contents.split_off(self.head_bytes as usize))
    }

    fn mismatch(self) -> ReplayError {
        let start = self.start;
        ReplayError::Damaged(format!(
            "the part at byte {start} does not match its checksum"
        ))
    }
}

pub(super) fn unpack(packed: &[u8]) -> Result<Vec<u8>, ReplayError> {
    let unpacker = zstd::Decoder::with_buffer(packed).map_err(ReplayError::damaged)?;
    let mut body = Vec::new();
    let unpacking = unpacker
        .take(u64::from(MAX_BODY_BYTES) + 1)
        .read_to_end(&mut body);
    if unpacking.map_err(ReplayError::damaged)? > MAX_BODY_BYTES as usize {
        return Err(ReplayError::TooLarge("a part of it unpacks to over 32 MB"));
    }
    Ok(body)
}

fn read_at(source: &mut dyn Source, start: u64, length: u32) -> Result<Vec<u8>, ReplayError> {
    let mut bytes = vec![0; length as usize];
    source
        .seek(SeekFrom::Start(start))
        .and_then(|_| source.read_exact(&mut bytes))
        .map_err(ReplayError::Unreadable)?;
    Ok(bytes)
}

pub(super) fn to_cbor(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).expect("a vector takes all that is written");
    bytes
}

/// Reads one value, and leaves `bytes` at the next.
pub(super) fn from_cbor<T: DeserializeOwned>(bytes: &mut &[u8]) -> Result<T, ReplayError> {
    ciborium::from_reader(bytes).map_err(|error| match error {
        ciborium::de::Error::Semantic(_, cause) => ReplayError::Damaged(cause),
        _ => ReplayError::damaged("a part of it makes no sense"),
    })
}
