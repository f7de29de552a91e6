name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  linux:
    runs-on: ubuntu-24.04
    env:
      # A static glibc still loads the host's libraries to look up a name, and can crash in them.
      TARGET: x86_64-unknown-linux-musl
    steps:
      - uses: actions/checkout@v6
      - name: Install Rust and musl
        run: |
          sudo apt-get update && sudo apt-get install --yes musl-tools
          rustup toolchain install 1.95 --profile minimal --target "$TARGET"
          rustup default 1.95
      - name: Build a static binary
        run: cargo build --release --locked --target "$TARGET"
      - name: Check that it needs no library, plays, and looks up a name
        run: |
          file "target/$TARGET/release/entreat" | grep -E 'static(ally|-pie) linked'
          .ci/smoke "target/$TARGET/release/entreat"
      - name: Pack it
        run: |
          mkdir entreat-linux-x86_64
          cp "target/$TARGET/release/entreat" LICENSE config.example.toml deploy/entreat.service entreat-linux-x86_64/
          tar -czf entreat-linux-x86_64.tar.gz entreat-linux-x86_64
          sha256sum entreat-linux-x86_64.tar.gz > entreat-linux-x86_64.tar.gz.sha256
      - name: Attach it to a draft release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes entreat-linux-x86_64.tar.gz*
