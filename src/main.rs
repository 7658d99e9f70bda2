//! The `bloomtutor` program.

fn main() -> std::process::ExitCode {
    bloomtutor::cli::main()
}
