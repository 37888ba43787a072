//! The `fractald` binary.

fn main() -> std::process::ExitCode {
    fractald::internal::main()
}
