//! This module reads a layer's tile ids, in any of Tiled's encodings.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT as BASE64;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use kurbo::{Affine, Size, Vec2};

use crate::maps::document::Document;
use crate::maps::error::MapFileError;
use crate::maps::words::{excerpt, words};

/// This allows a window of 32 MB, which holds the largest layer twice.
const MAX_ZSTD_WINDOW_BITS: u32 = 25;
const BYTES_PER_ID: u64 = 4;
/// The top four bits of an id say how the tile is flipped and turned.
const FLIP_BITS: u32 = 0xf000_0000;
const FLIPPED_ACROSS: u32 = 1 << 31;
const FLIPPED_DOWN: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;
pub(super) const EMPTY_CELL: u32 = 0;

pub(in crate::maps) fn without_flips(id: u32) -> u32 {
    id & !FLIP_BITS
}

/// Returns how the points of a tile of this size are moved by the flips in its id, and its size then.
pub(super) fn flips_of(id: u32, mut size: Size) -> (Affine, Size) {
    let mut flips = Affine::IDENTITY;
    if id & FLIPPED_DIAGONALLY != 0 {
        flips = Affine::new([0.0, 1.0, 1.0, 0.0, 0.0, 0.0]);
        size = Size::new(size.height, size.width);
    }
    if id & FLIPPED_ACROSS != 0 {
        flips = (Affine::FLIP_X * flips).then_translate(Vec2::new(size.width, 0.0));
    }
    if id & FLIPPED_DOWN != 0 {
        flips = (Affine::FLIP_Y * flips).then_translate(Vec2::new(0.0, size.height));
    }
    (flips, size)
}

pub(super) enum Cells<'a> {
    /// The ids are numbers in text, which is TMX's CSV or the inside of a JSON array.
    Listed(&'a str),
    /// The ids have been read already, from TMX's `<tile gid="..."/>` elements.
    Parsed(Vec<u32>),
    Base64 {
        text: &'a str,
        /// This is as the file spells it, and is empty for data that is not compressed.
        compression: String,
    },
}

impl Cells<'_> {
    /// Tells `paint` the index and the id, with its flips, of each cell that is not empty.
    ///
    /// There must be `wanted` cells. A mistake that has no place of its own is blamed on `source`.
    pub(super) fn visit(
        &self,
        document: Document<'_>,
        source: &str,
        wanted: i64,
        mut paint: impl FnMut(i64, u32),
    ) -> Result<(), MapFileError> {
        let mut found = 0;
        let mut take = |flipped_id: u32| {
            if without_flips(flipped_id) != EMPTY_CELL && found < wanted {
                paint(found, flipped_id);
            }
            found += 1;
        };

        match self {
            Self::Parsed(ids) => {
                for &id in ids {
                    take(id);
                }
            }
            Self::Listed(text) => {
                for word in words(text) {
                    take(parse_id(word, document)?);
                }
            }
            Self::Base64 { text, compression } => {
                let bytes = unpack(text, compression, wanted as u64)
                    .map_err(|cause| document.error_at(source, cause))?;
                let (ids, _leftover) = bytes.as_chunks();
                for &id in ids {
                    take(u32::from_le_bytes(id));
                }
            }
        }

        if found != wanted {
            let blamed = self.odd_row().unwrap_or(source);
            let cause = format!("this layer has {found} tiles, but its size calls for {wanted}");
            return Err(document.error_at(blamed, cause));
        }
        Ok(())
    }

    /// Finds a line whose length is not the usual one. Tiled writes a line for each row, so that
    /// one is likely to be at fault.
    fn odd_row(&self) -> Option<&str> {
        let Self::Listed(text) = self else {
            return None;
        };
        let length = |line: &str| words(line).count();
        let rows = || text.lines().filter(|line| length(line) > 0);

        let mut lengths: Vec<usize> = rows().map(length).collect();
        lengths.sort_unstable();
        let usual_length = *lengths.get(lengths.len() / 2)?;
        rows().find(|row| length(row) != usual_length)
    }
}

fn parse_id(word: &str, document: Document<'_>) -> Result<u32, MapFileError> {
    word.parse().map_err(|_| {
        let cause = format!("{:?} is not a tile's id", excerpt(word));
        document.error_at(word, cause)
    })
}

/// Decodes and decompresses a layer, and stops as soon as it has more than `max_cells`.
fn unpack(text: &str, compression: &str, max_cells: u64) -> Result<Vec<u8>, String> {
    // JSON may escape a slash.
    let digits: Vec<u8> = text
        .bytes()
        .filter(|&byte| !byte.is_ascii_whitespace() && byte != b'\\')
        .collect();
    let packed = BASE64
        .decode(digits)
        .map_err(|_| "this layer's data is not base64")?;

    let max_bytes = max_cells * BYTES_PER_ID;
    let mut bytes = Vec::new();
    decompressor(&packed, compression)?
        .take(max_bytes + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| damaged(compression, &error))?;
    if bytes.len() as u64 > max_bytes {
        return Err(format!(
            "this layer unpacks to more than the {max_cells} tiles that its size calls for"
        ));
    }
    Ok(bytes)
}

fn decompressor<'a>(packed: &'a [u8], compression: &str) -> Result<Box<dyn Read + 'a>, String> {
    match compression.to_lowercase().as_str() {
        "" => Ok(Box::new(packed)),
        "zlib" => Ok(Box::new(ZlibDecoder::new(packed))),
        "gzip" => Ok(Box::new(GzDecoder::new(packed))),
        "zstd" => {
            let explain = |error| damaged(compression, &error);
            let mut decoder = zstd::Decoder::with_buffer(packed).map_err(explain)?;
            decoder
                .window_log_max(MAX_ZSTD_WINDOW_BITS)
                .map_err(explain)?;
            Ok(Box::new(decoder))
        }
        _ => Err(format!(
            "{compression:?} is not a compression; they are zlib, gzip and zstd"
        )),
    }
}

fn damaged(compression: &str, error: &std::io::Error) -> String {
    format!("this layer's {compression} data is damaged ({error})")
}
