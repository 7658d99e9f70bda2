//! How long a user waits, on every path. Prints Markdown tables; docs/latency.md has the method.
//!
//! `cargo bench --bench latency -- WORD...` runs only the sections so named.

#[cfg(unix)]
mod unix;

fn main() {
    #[cfg(unix)]
    unix::main();
    #[cfg(not(unix))]
    println!("This benchmark needs a Unix pseudo-terminal.");
}
