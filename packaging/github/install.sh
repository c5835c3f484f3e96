#!/usr/bin/env bash
# Downloads the archive of release $TAG from $REPOSITORY for this GitHub runner, and puts crdsmith on later steps' PATH.
set -euo pipefail

case $RUNNER_ARCH in
  X64) processor=x86_64 ;;
  ARM64) processor=aarch64 ;;
  *) echo "::error::crdsmith has no release for the processor $RUNNER_ARCH" && exit 1 ;;
esac
system=$(tr '[:upper:]' '[:lower:]' <<< "$RUNNER_OS")
version=${TAG#v}
name=crdsmith-$version-$processor-$system

cd "$RUNNER_TEMP"
gh release download "v$version" --repo "$REPOSITORY" --pattern "$name.tar.gz" --clobber
tar -xzf "$name.tar.gz"
echo "$RUNNER_TEMP/$name" >> "$GITHUB_PATH"
