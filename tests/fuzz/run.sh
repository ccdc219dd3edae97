#!/usr/bin/env bash
# Usage: run.sh SECONDS TARGET...
# FUZZ_FLAGS goes to libFuzzer. Corpora, and the inputs that fail, stay in target/fuzz.
set -euo pipefail
cd "$(dirname "$0")/../.."
seconds=$1 && shift
out=$PWD/target/fuzz

# Only this crate is instrumented, so stable Rust will do and the dependencies are not built again.
coverage=(level=4 inline-8bit-counters pc-table trace-compares)
cargo rustc --locked -p nightwalk --bin nightwalk --features fuzz,libfuzzer-sys/link_libfuzzer -- \
  --cfg fuzzing -Copt-level=1 -Cdebug-assertions -Cpasses=sancov-module \
  "${coverage[@]/#/-Cllvm-args=-sanitizer-coverage-}"
mkdir -p "$out/home"
# After an earlier run the two are hard links, which `mv` refuses.
rm -f "$out/fuzzer"
mv target/debug/nightwalk "$out/fuzzer"

# Commands are read on threads with this much stack.
ulimit -s 2048
for target in "$@"; do
  mkdir -p "$out/$target"
  # shellcheck disable=SC2086
  HOME=$out/home TMPDIR=$out/home NIGHTWALK_FUZZ=$target NIGHTWALK_CORPUS=$out/$target "$out/fuzzer" \
    -max_total_time="$seconds" -max_len=16384 -timeout=10 -rss_limit_mb=1024 \
    -dict=tests/fuzz/words.dict -artifact_prefix="$out/$target-" ${FUZZ_FLAGS:-} "$out/$target"
done
