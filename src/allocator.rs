//! Makes glibc's allocator give memory back, and take little address space.
//!
//! Left alone it reserves 64 MiB for each of up to eight arenas a core, which ends the process under `ulimit -v`. It
//! also keeps freed blocks of up to 32 MiB in each. `mallopt` is unsafe, and the variables that do the same are read
//! only as a program loads, so the program loads itself again with them set.

use std::os::unix::process::CommandExt;
use std::process::Command;
use std::{env, fs};

/// Set by the first load. glibc removes its own variables from a privileged program, so they cannot show that.
const RELOADED: &str = "_FRACTALD_RELOADED";
/// A block of this size is returned when it is freed. The chunks of a stream are smaller, and so are reused.
const LARGE_BLOCK_BYTES: usize = 1 << 20;
/// The most free memory that is kept at the end of an arena.
const SPARE_BYTES: usize = 2 << 20;

/// Replaces the process with itself, under each setting that the operator has not made. Call it before any thread starts.
///
/// It returns if there is nothing to set or that fails, and the service then runs with the allocator as it is.
pub fn tune(workers: usize) {
    let mut settings = vec![
        // The main thread and the log's each take one too.
        ("MALLOC_ARENA_MAX", workers + 2),
        ("MALLOC_MMAP_THRESHOLD_", LARGE_BLOCK_BYTES),
        ("MALLOC_TRIM_THRESHOLD_", SPARE_BYTES),
    ];
    settings.retain(|(name, _)| env::var_os(name).is_none());
    if settings.is_empty() || env::var_os(RELOADED).is_some() || !was_started_directly() {
        return;
    }
    let mut arguments = env::args_os();
    if let (Ok(program), Some(name)) = (env::current_exe(), arguments.next()) {
        let settings = settings.into_iter().map(|(name, value)| (name, value.to_string()));
        drop(Command::new(program).arg0(name).args(arguments).envs(settings).env(RELOADED, "1").exec());
    }
}

/// After `ld.so fractald`, the process's executable is the loader, and the kernel knows of more arguments.
fn was_started_directly() -> bool {
    let arguments = fs::read("/proc/self/cmdline").map(|line| line.split_inclusive(|&byte| byte == 0).count());
    arguments.is_ok_and(|count| count == env::args_os().len())
}
