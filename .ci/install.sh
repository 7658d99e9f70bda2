# Shared by the scripts beside it.

have() { command -v "$1" >/dev/null; }

apt_install() {
    local as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends "$@"
}

# Installs Java and the real Guava, and sets $guava to its class path.
use_guava() {
    have javac || apt_install default-jdk-headless
    [ -e /usr/share/java/guava.jar ] || apt_install libguava-java
    guava=/usr/share/java/guava.jar:/usr/share/java/error_prone_annotations.jar
}

# Puts on PATH a Python in the given folder, with ruff, mypy and any other packages named.
use_python() {
    python3 -c 'import ensurepip' 2>/dev/null || apt_install python3-venv
    python3 -m venv "$1"
    # Later releases of mypy cannot check for Python 3.9.
    "$1/bin/pip" install --quiet --disable-pip-version-check ruff 'mypy<1.20' "${@:2}"
    PATH=$1/bin:$PATH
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
