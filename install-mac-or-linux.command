#!/bin/sh
# Installs Fritillus from this folder, leaves an icon, and starts it.
set -e
cd "$(dirname "$0")"
trap '[ $? = 0 ] || echo "Fritillus was not installed. Check the internet, and try again."' EXIT

PATH="$PATH:$HOME/.local/bin"
if ! command -v uv >/dev/null; then
    curl -LsSf https://astral.sh/uv/install.sh | sh
fi

install() { uv tool install --force --reinstall-package fritillus --python "${UV_PYTHON:-3.12}" "$1"; }
# Only new boards need esptool, so it must not stop the rest.
install ".[boards]" || install .

trap - EXIT
fritillus="$(uv tool dir --bin)/fritillus"
"$fritillus" icon
exec "$fritillus" start "$@"
