//! The `fractald` binary.

use std::ffi::c_long;
use std::process::ExitCode;
use std::time::Duration;

use mimalloc::{MiMalloc, sys};

/// glibc's allocator keeps hundreds of megabytes after heavy requests. jemalloc does not, but needs `make` to build.
#[global_allocator]
static ALLOCATOR: MiMalloc = MiMalloc;

/// The address space that the allocator reserves at a time. Its default of 1 GiB does not suit `ulimit -v`.
const RESERVED_KIBIBYTES: c_long = 32 << 10;
/// A larger block is mapped by itself, so that freeing it returns both its memory and its address space.
const LARGEST_KEPT_KIBIBYTES: c_long = 4 << 10;
/// How often free memory goes back to the system.
const RETURN_PERIOD: Duration = Duration::from_secs(1);

fn main() -> ExitCode {
    #[cfg(target_os = "linux")]
    restart_under_a_small_reserve();
    mimalloc::option_set(sys::mi_option_arena_reserve, RESERVED_KIBIBYTES);
    mimalloc::option_set(sys::mi_option_arena_max_object_size, LARGEST_KEPT_KIBIBYTES);
    // mimalloc returns memory only while it is being called, so an idle service would keep it all.
    std::thread::spawn(|| {
        loop {
            std::thread::sleep(RETURN_PERIOD);
            mimalloc::collect(true);
        }
    });
    fractald::internal::main()
}

/// The C library allocates before `main`, and the allocator then reserves its default of 1 GiB. Only a variable can
/// prevent that. So where `ulimit -v` makes address space scarce, the process begins again with that variable set.
#[cfg(target_os = "linux")]
fn restart_under_a_small_reserve() {
    use std::env;
    use std::os::unix::process::CommandExt;

    const VARIABLE: &str = "MIMALLOC_ARENA_RESERVE";
    let is_scarce = rlimit::Resource::AS.get_soft().is_ok_and(|bytes| bytes != rlimit::INFINITY);
    if is_scarce
        && env::var_os(VARIABLE).is_none()
        && let Ok(binary) = env::current_exe()
    {
        let mut command = std::process::Command::new(binary);
        // `exec` returns only if it fails, and the process then goes on as it is.
        drop(command.args(env::args_os().skip(1)).env(VARIABLE, format!("{RESERVED_KIBIBYTES}KiB")).exec());
    }
}
