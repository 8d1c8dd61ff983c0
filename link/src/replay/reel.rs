//! A reel is a replay that is open for reading. It holds only an index, and reads a chunk at a time.

use std::fs::File;
use std::io::{Cursor, SeekFrom};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use hordehall_shared::survivor::messages::Setup;

use super::blocks::{self, Block, Source};
use super::chunk::ChunkReader;
use super::error::ReplayError;
use super::format::{
    ChunkHead, Head, MAX_CHUNKS, MAX_FILE_BYTES, MAX_MARKS, Mark, Opening, from_ms,
};

/// A table's last move has this long to be shown.
const LAST_LOOK: Duration = Duration::from_secs(2);

pub struct Reel {
    opening: Opening,
    /// A table has none.
    setup: Option<Arc<Setup>>,
    source: Mutex<Box<dyn Source>>,
    /// This grows while the game is still being recorded.
    index: Mutex<Index>,
}

#[derive(Default)]
struct Index {
    chunks: Vec<IndexedChunk>,
    marks: Arc<Vec<Mark>>,
    /// This is the time of the latest sight, which may not be in a chunk yet.
    latest: Duration,
    is_whole: bool,
}

#[derive(Clone, Copy)]
struct IndexedChunk {
    block: Block,
    first: Duration,
    views: usize,
}

impl Reel {
    /// Reads the heads of a file's blocks. Damage to a body shows only when that is read.
    pub fn open(path: &Path) -> Result<Self, ReplayError> {
        Self::read(Box::new(File::open(path).map_err(ReplayError::Unreadable)?))
    }

    /// Opens a file that may have come from anyone, and checks all of it.
    pub fn open_verified(path: &Path) -> Result<Self, ReplayError> {
        let reel = Self::open(path)?;
        reel.verify()?;
        Ok(reel)
    }

    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, ReplayError> {
        Self::read(Box::new(Cursor::new(bytes)))
    }

    pub(super) fn new(
        opening: Opening,
        setup: Option<Arc<Setup>>,
        source: Box<dyn Source>,
    ) -> Self {
        Self {
            opening,
            setup,
            source: Mutex::new(source),
            index: Mutex::default(),
        }
    }

    fn read(mut source: Box<dyn Source>) -> Result<Self, ReplayError> {
        let start = blocks::check_file_start(&mut *source)?;
        let length = source.seek(SeekFrom::End(0));
        let length = length.map_err(ReplayError::Unreadable)?;
        if length > MAX_FILE_BYTES {
            return Err(ReplayError::TooLarge("it has over 1,000 MB"));
        }
        let length = blocks::length_written(&mut *source, length)?;

        let first = Block::find(&mut *source, start, length)?.ok_or(ReplayError::Empty)?;
        let body = blocks::unpack(&first.packed_body(&mut *source)?)?;
        let Head::Opening(opening) = first.head(&mut *source)? else {
            return Err(ReplayError::damaged("its beginning is missing"));
        };
        let reel = Self::new(opening, blocks::from_cbor(&mut body.as_slice())?, source);

        reel.index_chunks(first.end(), length)?;
        if lock(&reel.index).chunks.is_empty() {
            return Err(ReplayError::Empty);
        }
        Ok(reel)
    }

    fn index_chunks(&self, mut start: u64, length: u64) -> Result<(), ReplayError> {
        let source = &mut **lock(&self.source);
        while let Some(block) = Block::find(source, start, length)? {
            match block.head(source)? {
                Head::Chunk(head) => self.add_chunk(block, head)?,
                Head::Opening(_) => return Err(ReplayError::damaged("it begins twice")),
                Head::End => {
                    block.packed_body(source)?;
                    self.end();
                    break;
                }
            }
            start = block.end();
        }
        Ok(())
    }

    /// Reads the whole file, to find any damage before it is played.
    pub fn verify(&self) -> Result<(), ReplayError> {
        let chunks = lock(&self.index).chunks.clone();
        for chunk in chunks {
            chunk.block.packed_body(&mut **lock(&self.source))?;
        }
        Ok(())
    }

    pub(super) fn add_chunk(&self, block: Block, head: ChunkHead) -> Result<(), ReplayError> {
        let mut index = lock(&self.index);
        let first = from_ms(head.first_ms);
        if index.chunks.len() == MAX_CHUNKS {
            return Err(ReplayError::TooLarge("it has over 100,000 parts"));
        }
        if index.chunks.last().is_some_and(|last| last.first > first) {
            return Err(ReplayError::damaged("its parts are out of order"));
        }

        index.chunks.push(IndexedChunk {
            block,
            first,
            views: head.views,
        });
        index.latest = index.latest.max(from_ms(head.last_ms));
        let room = MAX_MARKS - index.marks.len();
        Arc::make_mut(&mut index.marks).extend(head.marks.into_iter().take(room));
        Ok(())
    }

    pub(super) fn grow_to(&self, latest: Duration) {
        lock(&self.index).latest = latest;
    }

    pub(super) fn end(&self) {
        lock(&self.index).is_whole = true;
    }

    pub fn opening(&self) -> &Opening {
        &self.opening
    }

    pub(super) fn setup(&self) -> Option<&Arc<Setup>> {
        self.setup.as_ref()
    }

    /// Returns the time of the latest sight, which in a live game is the present.
    pub fn latest(&self) -> Duration {
        lock(&self.index).latest
    }

    pub fn length(&self) -> Duration {
        match self.setup {
            Some(_) => self.latest(),
            None => self.latest() + LAST_LOOK,
        }
    }

    /// The earliest comes first.
    pub fn marks(&self) -> Arc<Vec<Mark>> {
        Arc::clone(&lock(&self.index).marks)
    }

    /// Returns false for one that was cut off, or is still being recorded.
    pub fn is_whole(&self) -> bool {
        lock(&self.index).is_whole
    }

    /// Returns the chunk to begin with, so as to come to `at` after at least so many `views`.
    pub(super) fn chunk_before(&self, at: Duration, views: usize) -> usize {
        let chunks = &lock(&self.index).chunks;
        let mut number = chunks.partition_point(|chunk| chunk.first <= at);
        // Only the first view of the last of these chunks is sure to come in time.
        let mut passed = 0_usize;
        while number > 0 && passed < views {
            number -= 1;
            let most = if passed == 0 { 1 } else { usize::MAX };
            passed = passed.saturating_add(chunks[number].views.min(most));
        }
        number
    }

    /// Returns `None` if there is no such chunk, or not yet.
    pub(super) fn chunk(&self, number: usize) -> Result<Option<ChunkReader>, ReplayError> {
        let Some(chunk) = lock(&self.index).chunks.get(number).copied() else {
            return Ok(None);
        };
        let packed = chunk.block.packed_body(&mut **lock(&self.source))?;
        Ok(Some(ChunkReader::new(blocks::unpack(&packed)?)))
    }
}

/// Nothing under these locks is left half changed by a panic.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
