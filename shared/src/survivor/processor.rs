//! A processor is the threads and the vector instructions that a match is worked with.
//!
//! Neither changes a result. Each piece of work writes to a part of its own, and floats meet only
//! operations whose results IEEE 754 fixes.

use std::sync::{LazyLock, Mutex};

use fearless_simd::Level;
use rayon_core::{ThreadPool, ThreadPoolBuilder};

/// More threads than this would only wait for memory, and for the parts of a step that have one.
pub(super) const MAX_THREADS: usize = 8;

/// All matches share these threads. They begin when the first match needs them.
static HELPERS: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let pool = ThreadPoolBuilder::new().num_threads(cores);
    pool.thread_name(|_| "helper".into()).build().ok()
});

#[derive(Debug, Clone, Copy)]
pub struct Processor {
    threads: usize,
    pub(super) vectors: Level,
}

/// The default is the caller's own thread, with the widest vectors that this computer has.
impl Default for Processor {
    fn default() -> Self {
        Self {
            threads: 1,
            vectors: Level::new(),
        }
    }
}

impl Processor {
    pub const MAX_THREADS: usize = MAX_THREADS;

    /// The caller's own thread is one of these.
    pub fn with_threads(self, threads: usize) -> Self {
        Self {
            threads: threads.clamp(1, MAX_THREADS),
            ..self
        }
    }

    /// Keeps to the vectors that every computer of this kind has.
    pub fn with_narrowest_vectors(self) -> Self {
        Self {
            vectors: Level::baseline(),
            ..self
        }
    }

    /// Returns one processor for each set of vector instructions that this computer has.
    #[cfg(test)]
    pub(super) fn of_each_width() -> Vec<Self> {
        let widest = Level::new();
        let mut levels = vec![Level::baseline(), widest];
        #[cfg(target_arch = "x86_64")]
        {
            use fearless_simd::Simd;
            levels.extend(widest.as_sse4_2().map(Simd::level));
            levels.extend(widest.as_avx2().map(Simd::level));
        }
        let of_level = |vectors| Self {
            threads: 1,
            vectors,
        };
        levels.into_iter().map(of_level).collect()
    }

    pub(super) fn threads(self) -> usize {
        self.threads
    }

    /// Does `work` on each piece. A thread takes the next piece whenever it is free, so one that
    /// comes late holds nothing up.
    pub(super) fn share_out<Piece>(
        self,
        pieces: impl Iterator<Item = Piece> + Send,
        work: impl Fn(Piece) + Sync,
    ) {
        let pieces = Mutex::new(pieces);
        let next_piece = || pieces.lock().ok()?.next();
        self.on_each_thread(&|| {
            while let Some(piece) = next_piece() {
                work(piece);
            }
        });
    }

    fn on_each_thread(self, work: &(dyn Fn() + Sync)) {
        if self.threads > 1
            && let Some(helpers) = &*HELPERS
        {
            helpers.in_place_scope(|scope| {
                for _ in 1..self.threads {
                    scope.spawn(|_| work());
                }
                work();
            });
        } else {
            work();
        }
    }
}
