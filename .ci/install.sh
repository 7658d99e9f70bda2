# Shared by the scripts beside it.

have() { command -v "$1" >/dev/null; }

apt_install() {
    local as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends "$@"
}

# Puts on PATH a Rust that builds for wasm32: rustup's, or else conda-forge's.
use_wasm_rust() {
    local target=wasm32-unknown-unknown prefix=${XDG_CACHE_HOME:-$HOME/.cache}/bloomtutor/wasm-rust
    [ -d "$(rustc --print sysroot)/lib/rustlib/$target" ] && return
    if [ ! -x "$prefix/bin/cargo" ]; then
        rustup target add $target 2>/dev/null && return
        have micromamba || { echo "Run 'rustup target add $target', or install micromamba." >&2; return 1; }
        micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge \
            rust=1.96 "rust-std-$target=1.96"
    fi
    PATH=$prefix/bin:$PATH
}
