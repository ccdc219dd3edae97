#!/bin/sh
# Adds the install script and checksums.txt to a release's files: finish-release.sh FOLDER RELEASES_URL
set -eu

sed "s|^OWN_RELEASES_URL=\$|OWN_RELEASES_URL='$2'|" "$(dirname "$0")/install.sh" >"$1/install.sh"
cd "$1"
sha256sum install.sh nightwalk-* >checksums.txt
