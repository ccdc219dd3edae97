#!/bin/sh
# Installs Nightwalk's command line on Linux or macOS.
#
#   INSTALL_DIR   where it goes (default: ~/.local/bin)
#   VERSION       such as 0.1.0 (default: the latest)
#   RELEASES_URL  the project's releases page; the copy in a release knows its own
set -eu

OWN_RELEASES_URL=

fail() {
  printf 'install.sh: %s\n' "$1" >&2
  exit 1
}

platform() {
  case $(uname -s) in
    Linux) system=linux ;;
    Darwin) system=darwin ;;
    *) fail "This script is for Linux and macOS. On Windows, unpack the release's archive." ;;
  esac
  case $(uname -m) in
    x86_64 | amd64) echo "$system-x64" ;;
    aarch64 | arm64) echo "$system-arm64" ;;
    *) fail "There is no build for $(uname -m)." ;;
  esac
}

download() {
  curl --fail --silent --show-error --location --output "$scratch/$1" --url "$release/$1" ||
    fail "$release/$1 cannot be downloaded."
}

sha256() {
  if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -d ' ' -f 1
}

# A script that was cut short on its way here does nothing, since this is called on the last line.
main() {
  releases=${RELEASES_URL:-$OWN_RELEASES_URL}
  [ -n "$releases" ] || fail "Set RELEASES_URL, or run the copy of this script that comes with a release."
  command -v curl >/dev/null || fail "It needs curl."
  case ${VERSION:-latest} in
    latest) release=${releases%/}/latest/download ;;
    *[!0-9A-Za-z.+-]*) fail "VERSION must be like 0.1.0." ;;
    *) release=${releases%/}/download/v${VERSION#v} ;;
  esac
  folder=${INSTALL_DIR:-$HOME/.local/bin}
  archive=nightwalk-$(platform).tar.gz

  scratch=$(mktemp -d)
  draft=$folder/.nightwalk.$$
  trap 'rm -rf -- "$scratch" "$draft"' EXIT
  trap 'exit 1' HUP INT TERM

  download checksums.txt
  download "$archive"
  expected=$(awk -v name="$archive" '$2 == name { print $1 }' "$scratch/checksums.txt")
  [ -n "$expected" ] || fail "checksums.txt does not list $archive. Nothing was installed."
  [ "$(sha256 <"$scratch/$archive")" = "$expected" ] || fail "$archive does not match its checksum. Nothing was installed."
  tar -xzf "$scratch/$archive" -C "$scratch" nightwalk

  # A rename replaces a running binary safely, and never leaves half of one.
  { mkdir -p -- "$folder" && cp -- "$scratch/nightwalk" "$draft"; } || fail "$folder cannot be written."
  chmod 755 "$draft"
  installed=$("$draft" --version) || fail "This build does not run here. Nothing was installed."
  mv -f -- "$draft" "$folder/nightwalk"

  printf 'Installed %s in %s.\n' "$installed" "$folder"
  case :$PATH: in
    *:"$folder":*) ;;
    *) echo "That folder is not on your PATH: add it in your shell's profile." ;;
  esac
}

main
