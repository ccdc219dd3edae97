#!/usr/bin/env bash
# Installs the programs that the browser and editor tests drive, or names the command that does.
set -euo pipefail
cd "$(dirname "$0")/.."

CODE_SERVER=code-server=4.114
NEOVIM=nvim=0.12
missing=0

first_on_path() {
  for name in "$@"; do command -v "$name" && return; done
}

if [[ -z ${NIGHTWALK_CHROMIUM:-} ]] && ! first_on_path chromium chromium-browser google-chrome >/dev/null; then
  if [[ $(id -u) == 0 ]] && command -v apt-get >/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends chromium
  else
    echo "The tests need Chromium. Set NIGHTWALK_CHROMIUM to one that you have, or on Debian run:" >&2
    echo "    sudo apt-get install chromium" >&2
    missing=1
  fi
fi

from_conda_forge() {
  local package=$1 prefix=$2 conda
  if conda=$(first_on_path micromamba mamba conda); then
    "$conda" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$package"
  else
    echo "The tests need $package from conda-forge. With micromamba, mamba or conda on PATH, run:" >&2
    echo "    make test-tools" >&2
    missing=1
  fi
}

prefix=${NIGHTWALK_CODE_SERVER:-$PWD/.tools/code-server}
[[ -f $prefix/share/code-server/out/node/entry.js ]] || from_conda_forge "$CODE_SERVER" "$prefix"
[[ -n ${NIGHTWALK_NVIM:-} || -x .tools/nvim/bin/nvim ]] || from_conda_forge "$NEOVIM" "$PWD/.tools/nvim"

exit $missing
