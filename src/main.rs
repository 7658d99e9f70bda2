//! The `bloomtutor` program.

fn main() -> std::process::ExitCode {
    bloomtutor::host::cli::main()
}
