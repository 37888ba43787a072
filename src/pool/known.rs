//! Remembers which jobs have turned out to be heavy.
//!
//! Finding that out takes two tries on a worker. A client that is refused usually asks the same again, and many such
//! clients would keep those workers from everyone else.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicU64, Ordering};

use hashbrown::DefaultHashBuilder;

/// Each fingerprint has one place, and takes it from whichever was there.
const PLACES: usize = 1 << 14;

pub struct KnownJobs {
    hasher: DefaultHashBuilder,
    fingerprints: Vec<AtomicU64>,
}

impl KnownJobs {
    pub fn new() -> Self {
        Self { hasher: DefaultHashBuilder::default(), fingerprints: (0..PLACES).map(|_| AtomicU64::new(0)).collect() }
    }

    /// If two jobs had the same one, a light job would be queued as a heavy one. Its answer would not change.
    pub fn fingerprint(&self, identity: impl Hash) -> u64 {
        self.hasher.hash_one(identity)
    }

    pub fn contains(&self, fingerprint: u64) -> bool {
        self.place(fingerprint).load(Ordering::Relaxed) == fingerprint
    }

    pub fn insert(&self, fingerprint: u64) {
        self.place(fingerprint).store(fingerprint, Ordering::Relaxed);
    }

    fn place(&self, fingerprint: u64) -> &AtomicU64 {
        &self.fingerprints[usize::try_from(fingerprint % PLACES as u64).unwrap_or(0)]
    }
}
