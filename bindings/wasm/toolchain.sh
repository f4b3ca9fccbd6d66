# Sourced by `build` and `check`. Enters this folder, and finds a Rust that builds WebAssembly and Node's tools.

cd "$(dirname "${BASH_SOURCE[0]}")"
root=$(cd ../.. && pwd)
export CARGO_TARGET_DIR=$root/target/wasm

if [ ! -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]; then
  tools=$root/target/wasm-tools/rust
  if [ ! -d "$tools/lib/rustlib/wasm32-unknown-unknown" ]; then
    if ! command -v micromamba >/dev/null; then
      echo "Rust has no WebAssembly target; run: rustup target add wasm32-unknown-unknown" >&2
      exit 1
    fi
    micromamba create --yes --quiet --prefix "$tools" --channel conda-forge \
      rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0
  fi
  export PATH=$tools/bin:$PATH
fi

if [ ! node_modules/.package-lock.json -nt package-lock.json ]; then
  npm ci --silent
fi
