//! Every limit that an operator can set.

use std::error::Error;
use std::ffi::OsString;
use std::num::NonZero;

use clap::builder::RangedU64ValueParser;
use clap::{Command, CommandFactory, FromArgMatches, Parser};
use serde::Serialize;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::core::{Budget, Steps};

const DAY_MS: u64 = 24 * 60 * 60 * 1000;
/// The memory that one worker may use under the default limits: a heavy job, and one of each lighter kind.
const WORKER_BYTES: u64 = 225 << 20;
/// The memory that is set aside for streams, connections and bodies, however many workers there are.
const SHARED_BYTES: u64 = 512 << 20;

/// The limits that a service runs under. `fractald --help` lists them.
#[derive(Debug, Clone, Parser, Serialize)]
#[command(no_binary_name = true, about = None, long_about = None, next_help_heading = "Limits")]
pub struct Limits {
    /// The greatest depth, up to 100000
    #[arg(long, env = "FRACTALD_MAX_DEPTH", value_name = "N", default_value_t = 1000, value_parser = within::<usize>(0, 100_000))]
    pub(crate) max_depth: usize,

    /// The most cells in a pattern
    #[arg(long, env = "FRACTALD_MAX_PATTERN_CELLS", value_name = "N", default_value_t = 1 << 20, value_parser = within::<usize>(1, 1 << 26))]
    pub(crate) max_pattern_cells: usize,

    /// The most layers, rows or columns in a region, after scaling, but for a word that is not drawn
    #[arg(long, env = "FRACTALD_MAX_REGION_SIDE", value_name = "N", default_value_t = 1 << 20, value_parser = within::<usize>(1, 1 << 26))]
    pub(crate) max_region_side: usize,

    /// The most cells in a region, after scaling
    #[arg(long, env = "FRACTALD_MAX_REGION_CELLS", value_name = "N", default_value_t = 1 << 30, value_parser = within::<u64>(1, 1 << 52))]
    pub(crate) max_region_cells: u64,

    /// The most cells in a region sent as JSON or listed by a census, which clients read whole
    #[arg(long, env = "FRACTALD_MAX_JSON_CELLS", value_name = "N", default_value_t = 1 << 26, value_parser = within::<u64>(1, 1 << 52))]
    pub(crate) max_json_cells: u64,

    /// The most cells in a region sent as SVG
    #[arg(long, env = "FRACTALD_MAX_SVG_CELLS", value_name = "N", default_value_t = 1 << 24, value_parser = within::<u64>(1, 1 << 32))]
    pub(crate) max_svg_cells: u64,

    /// The most boxes in a density
    #[arg(long, env = "FRACTALD_MAX_DENSITY_BOXES", value_name = "N", default_value_t = 1 << 22, value_parser = within::<usize>(1, 1 << 28))]
    pub(crate) max_density_boxes: usize,

    /// The most patterns that one census lists
    #[arg(long, env = "FRACTALD_MAX_CENSUS_LIMIT", value_name = "N", default_value_t = 100_000, value_parser = within::<usize>(10, 1 << 24))]
    pub(crate) max_census_limit: usize,

    /// The most matches that one find lists
    #[arg(long, env = "FRACTALD_MAX_FIND_LIMIT", value_name = "N", default_value_t = 100_000, value_parser = within::<usize>(10, 1 << 24))]
    pub(crate) max_find_limit: usize,

    /// The largest request body
    #[arg(long, env = "FRACTALD_MAX_BODY_BYTES", value_name = "BYTES", default_value_t = 2 << 20, value_parser = within::<usize>(1, 1 << 28))]
    pub(crate) max_body_bytes: usize,

    /// The largest body of a batch
    #[arg(long, env = "FRACTALD_MAX_BATCH_BYTES", value_name = "BYTES", default_value_t = 16 << 20, value_parser = within::<usize>(1, 1 << 30))]
    pub(crate) max_batch_bytes: usize,

    /// The most queries in a batch
    #[arg(long, env = "FRACTALD_MAX_BATCH_QUERIES", value_name = "N", default_value_t = 1_000_000, value_parser = within::<usize>(1, 1 << 30))]
    pub(crate) max_batch_queries: usize,

    /// The work for one question, in steps of about a nanosecond
    #[arg(long, env = "FRACTALD_MAX_WORK_STEPS", value_name = "N", default_value_t = 2_000_000_000, value_parser = within::<u64>(1, 1 << 52))]
    pub(crate) max_work_steps: u64,

    /// The memory for one question
    #[arg(long, env = "FRACTALD_MAX_WORK_BYTES", value_name = "BYTES", default_value_t = 128 << 20, value_parser = within::<usize>(1, 1 << 34))]
    pub(crate) max_work_bytes: usize,

    /// How many heavy jobs run at once, and as many of each lighter kind; the default is the number of cores, or fewer if the cgroup's memory is short
    #[arg(long, env = "FRACTALD_WORKERS", value_name = "N", default_value_t = default_workers(), hide_default_value = true, value_parser = within::<usize>(1, 4096))]
    pub(crate) workers: usize,

    /// How many heavy jobs may wait for a worker; more get 503
    #[arg(long, env = "FRACTALD_MAX_QUEUED_JOBS", value_name = "N", default_value_t = 32, value_parser = within::<usize>(0, 1 << 20))]
    pub(crate) max_queued_jobs: usize,

    /// How many large answers may be on their way out; more get 503
    #[arg(long, env = "FRACTALD_MAX_STREAMS", value_name = "N", default_value_t = 128, value_parser = within::<usize>(1, 1 << 20))]
    pub(crate) max_streams: usize,

    /// How many connections may be open; to accept more, the longest idle are closed
    #[arg(long, env = "FRACTALD_MAX_CONNECTIONS", value_name = "N", default_value_t = 1280, value_parser = within::<usize>(1, 1 << 20))]
    pub(crate) max_connections: usize,

    /// The bytes of all large request bodies held at once; more get 503
    #[arg(long, env = "FRACTALD_MAX_HELD_BODY_BYTES", value_name = "BYTES", default_value_t = 64 << 20, value_parser = within::<usize>(1, 1 << 36))]
    pub(crate) max_held_body_bytes: usize,

    /// The time to send a request's headers, and so the life of an idle connection
    #[arg(long, env = "FRACTALD_HEADER_TIMEOUT_MS", value_name = "MS", default_value_t = 10_000, value_parser = within::<u64>(1, DAY_MS))]
    pub(crate) header_timeout_ms: u64,

    /// The time to send a request's body
    #[arg(long, env = "FRACTALD_BODY_TIMEOUT_MS", value_name = "MS", default_value_t = 10_000, value_parser = within::<u64>(1, DAY_MS))]
    pub(crate) body_timeout_ms: u64,

    /// The time a client may go without reading its answer
    #[arg(long, env = "FRACTALD_STALL_TIMEOUT_MS", value_name = "MS", default_value_t = 30_000, value_parser = within::<u64>(1, DAY_MS))]
    pub(crate) stall_timeout_ms: u64,

    /// The time to receive a whole large answer
    #[arg(long, env = "FRACTALD_RESPONSE_TIMEOUT_MS", value_name = "MS", default_value_t = 600_000, value_parser = within::<u64>(1, DAY_MS))]
    pub(crate) response_timeout_ms: u64,

    /// The time that running answers get to finish at shutdown
    #[arg(long, env = "FRACTALD_DRAIN_TIMEOUT_MS", value_name = "MS", default_value_t = 8000, value_parser = within::<u64>(0, DAY_MS))]
    pub(crate) drain_timeout_ms: u64,
}

impl Limits {
    /// What one request may use.
    pub fn budget(&self) -> Budget {
        Budget::new(Steps(self.max_work_steps), self.max_work_bytes)
    }

    /// Reads limits as the command line does: from flags, then `FRACTALD_*` variables, then defaults.
    pub fn from_flags(
        flags: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Result<Self, Box<dyn Error + Send + Sync>> {
        let matches = with_variables(Self::command()).try_get_matches_from(flags.into_iter().map(Into::into))?;
        let limits = Self::from_arg_matches(&matches)?;
        limits.check()?;
        Ok(limits)
    }

    /// Refuses limits that contradict each other.
    pub(crate) fn check(&self) -> Result<(), String> {
        let Self { max_body_bytes, max_held_body_bytes, .. } = self;
        if max_body_bytes > max_held_body_bytes {
            return Err(format!(
                "--max-body-bytes is {max_body_bytes}, but must not be more than --max-held-body-bytes, which is {max_held_body_bytes}"
            ));
        }
        Ok(())
    }
}

/// Treats an empty variable as unset, because Docker Compose passes an unset variable on as an empty one. If a variable
/// is set, its name becomes the flag's value name, so that an error message names the variable too.
pub(crate) fn with_variables(command: Command) -> Command {
    command.mut_args(|flag| {
        match flag.get_env().and_then(|name| Some((name.to_str()?.to_owned(), std::env::var_os(name)?))) {
            Some((_, value)) if value.is_empty() => flag.env(None),
            Some((name, _)) => flag.value_name(name),
            None => flag,
        }
    })
}

fn within<T: TryFrom<u64> + Clone + Send + Sync>(least: u64, most: u64) -> RangedU64ValueParser<T> {
    RangedU64ValueParser::new().range(least..=most)
}

fn default_workers() -> usize {
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    cgroup_memory().map_or(cores, |bytes| cores.min(workers_that_fit(bytes)))
}

/// The bytes that this process's cgroup allows, on Linux.
fn cgroup_memory() -> Option<u64> {
    let id = sysinfo::get_current_pid().ok()?;
    let mut system = System::new().ok()?;
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, ProcessRefreshKind::nothing());
    Some(system.process(id)?.cgroup_limits()?.total_memory)
}

/// The most workers that so many bytes can hold, but at least one.
fn workers_that_fit(bytes: u64) -> usize {
    usize::try_from(bytes.saturating_sub(SHARED_BYTES) / WORKER_BYTES).unwrap_or(usize::MAX).max(1)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_workers_fit_the_memory() {
        for (mebibytes, workers) in [(64, 1), (512, 1), (1024, 2), (2048, 6), (16 << 10, 70)] {
            assert_eq!(super::workers_that_fit(mebibytes << 20), workers, "{mebibytes} MiB");
        }
    }
}
