//! A layer's tile ids, in any of Tiled's encodings.
//!
//! The `tiled` crate is not given these: it unpacks without limit, cannot read the XML encoding, and
//! does not say where a mistake is.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT as BASE64;

use super::super::file::{Document, MapFileError};
use super::super::legend::is_separator;
use super::unflipped;

/// 32 MB, which holds the largest layer twice.
const LARGEST_ZSTD_WINDOW: u32 = 25;

pub(super) enum Cells<'a> {
    /// Numbers as text: TMX's CSV, or the inside of a JSON array.
    Listed(&'a str),
    /// TMX's `<tile gid="..."/>` elements.
    Read(Vec<u32>),
    Base64 {
        text: &'a str,
        compression: String,
    },
}

impl Cells<'_> {
    /// Tells `paint` the index and id of each tile that is not empty. There must be `wanted` cells.
    pub(super) fn each(
        &self,
        document: Document<'_>,
        at: &str,
        wanted: i64,
        mut paint: impl FnMut(i64, u32),
    ) -> Result<(), MapFileError> {
        let mut found = 0;
        let mut take = |id: u32| {
            if unflipped(id) > 0 && found < wanted {
                paint(found, unflipped(id));
            }
            found += 1;
        };
        match self {
            Self::Read(ids) => ids.iter().copied().for_each(take),
            Self::Listed(text) => {
                for word in text.split(is_separator).filter(|word| !word.is_empty()) {
                    let shown = || word.chars().take(20).collect::<String>();
                    take(word.parse().map_err(|_| {
                        document.wrong(word, format!("{:?} is not a tile's id", shown()))
                    })?);
                }
            }
            Self::Base64 { text, compression } => {
                let bytes = unpack(text, compression, 4 * wanted as u64)
                    .map_err(|cause| document.wrong(at, cause))?;
                for &id in bytes.as_chunks().0 {
                    take(u32::from_le_bytes(id));
                }
            }
        }
        if found == wanted {
            return Ok(());
        }
        let row = if let Self::Listed(text) = self {
            odd_row(text)
        } else {
            None
        };
        Err(document.wrong(
            row.unwrap_or(at),
            format!("this layer has {found} tiles, but its size calls for {wanted}"),
        ))
    }
}

/// Tiled writes a line for each row, so one whose length is not the usual is likely to be at fault.
fn odd_row(text: &str) -> Option<&str> {
    let length = |line: &str| {
        line.split(is_separator)
            .filter(|word| !word.is_empty())
            .count()
    };
    let mut rows = text.lines().filter(|line| length(line) > 0);
    let mut lengths: Vec<usize> = rows.clone().map(length).collect();
    lengths.sort_unstable();
    rows.find(|line| length(line) != lengths[lengths.len() / 2])
}

fn unpack(text: &str, compression: &str, most_bytes: u64) -> Result<Vec<u8>, String> {
    // JSON may escape a slash.
    let digits: Vec<u8> = text
        .bytes()
        .filter(|&byte| !byte.is_ascii_whitespace() && byte != b'\\')
        .collect();
    let packed = BASE64
        .decode(digits)
        .map_err(|_| "this layer's data is not base64")?;
    let damaged = |error| format!("this layer's {compression} data is damaged ({error})");
    let reader: Box<dyn Read> = match compression.to_lowercase().as_str() {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
        "zstd" => {
            let mut decoder = zstd::Decoder::with_buffer(&packed[..]).map_err(damaged)?;
            decoder
                .window_log_max(LARGEST_ZSTD_WINDOW)
                .map_err(damaged)?;
            Box::new(decoder)
        }
        _ => {
            return Err(format!(
                "{compression:?} is not a compression; they are zlib, gzip and zstd"
            ));
        }
    };
    let mut bytes = Vec::new();
    reader
        .take(most_bytes + 1)
        .read_to_end(&mut bytes)
        .map_err(damaged)?;
    if bytes.len() as u64 > most_bytes {
        return Err(format!(
            "this layer unpacks to more than the {} tiles that its size calls for",
            most_bytes / 4
        ));
    }
    Ok(bytes)
}
