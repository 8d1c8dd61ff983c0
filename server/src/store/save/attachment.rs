//! Every autosave of every match has the same few maps and tuning attached. Packing those anew would
//! take longer than the match itself, so this module remembers them.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::encoding::compress;
use crate::store::error::StoreError;
use crate::sync::lock;

/// Rather than hold more than this many bytes, or texts, the cache starts again.
const MAX_BYTES: usize = 4 << 20;
const MAX_TEXTS: usize = 256;

/// Each is kept under the hash of its text.
static COMPRESSED: Mutex<BTreeMap<String, Vec<u8>>> = Mutex::new(BTreeMap::new());

pub(super) fn compress_once(hash: &str, text: &str) -> Result<Vec<u8>, StoreError> {
    if let Some(known) = lock(&COMPRESSED).get(hash) {
        return Ok(known.clone());
    }
    let compressed = compress(text.as_bytes())?;

    let mut cache = lock(&COMPRESSED);
    cache.insert(hash.into(), compressed.clone());
    let bytes: usize = cache.values().map(Vec::len).sum();
    if bytes > MAX_BYTES || cache.len() > MAX_TEXTS {
        cache.clear();
    }
    Ok(compressed)
}
