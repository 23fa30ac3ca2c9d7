#!/bin/sh
# Installs PostgreSQL and Temporal's development server from conda-forge into .tools/, unless they are there.
set -eu
tools="$(cd "$(dirname "$0")/.." && pwd)/.tools"

if [ -x "$tools/bin/initdb" ] && [ -x "$tools/bin/temporal" ]; then
    exit 0
fi
if ! command -v micromamba >/dev/null; then
    echo "micromamba is needed to install PostgreSQL and Temporal. Install it, or put initdb and temporal on PATH." >&2
    command -v initdb >/dev/null && command -v temporal >/dev/null && echo "Using those on PATH." >&2 && exit 0
    exit 1
fi
if [ -d "$tools/conda-meta" ]; then action=install; else action=create; fi
micromamba "$action" --yes --quiet --prefix "$tools" --override-channels --channel conda-forge postgresql temporalio-cli
