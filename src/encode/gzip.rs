//! Compresses another encoder's bytes, or bytes that are already made.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::GzEncoder;

use super::{DEFLATE_EFFORT, Encoder, STEP_BYTES};

const LEVEL: u32 = 3;

pub struct Gzip {
    source: Option<Box<dyn Encoder>>,
    /// The input at hand. Its first `taken` bytes have been given to the compressor.
    pending: Vec<u8>,
    taken: usize,
    /// Open from the first step to the last.
    deflate: Option<GzEncoder<Vec<u8>>>,
}

impl Gzip {
    pub fn of_encoder(source: Box<dyn Encoder>) -> Self {
        Self { source: Some(source), ..Self::of_bytes(Vec::new()) }
    }

    pub fn of_bytes(bytes: Vec<u8>) -> Self {
        Self { source: None, pending: bytes, taken: 0, deflate: None }
    }
}

impl Encoder for Gzip {
    fn step(&mut self) -> io::Result<Vec<u8>> {
        if self.taken == self.pending.len()
            && let Some(source) = &mut self.source
        {
            self.pending = source.step()?;
            self.taken = 0;
        }
        let mut deflate = self.deflate.take().unwrap_or_else(|| GzEncoder::new(Vec::new(), Compression::new(LEVEL)));
        let end = self.pending.len().min(self.taken + 2 * STEP_BYTES);
        deflate.write_all(&self.pending[std::mem::replace(&mut self.taken, end)..end])?;
        if self.is_done() {
            return deflate.finish();
        }
        Ok(std::mem::take(self.deflate.insert(deflate).get_mut()))
    }

    fn is_done(&self) -> bool {
        self.taken == self.pending.len() && self.source.as_ref().is_none_or(|source| source.is_done())
    }

    fn length(&self) -> Option<u64> {
        None
    }

    fn effort(&self) -> u64 {
        let bytes = (self.pending.len() - self.taken) as u64;
        self.source.as_ref().map_or(bytes, |source| source.effort()).saturating_mul(DEFLATE_EFFORT)
    }

    fn held_bytes(&self) -> usize {
        self.pending.len() + self.source.as_ref().map_or(0, |source| source.held_bytes())
    }
}
