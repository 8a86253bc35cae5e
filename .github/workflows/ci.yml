name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    container:
      image: rust:1.95-bookworm
      options: --init --shm-size 1g
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
        env:
          # The container runs as root, and Firefox won't start as root in another user's home.
          HOME: /root

  linux-and-windows:
    if: github.ref_type == 'tag'
    needs: check
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update && apt-get install -y gcc-mingw-w64-x86-64 imagemagick librsvg2-bin zip
      - run: packaging/build-linux && packaging/build-deb && packaging/build-windows
      - uses: actions/upload-artifact@v4
        with:
          name: linux-and-windows
          path: target/bloxsmith[-_]*

  macos:
    if: github.ref_type == 'tag'
    needs: check
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - run: brew install librsvg && rustup default 1.95 && packaging/build-macos
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: target/bloxsmith-*.zip
