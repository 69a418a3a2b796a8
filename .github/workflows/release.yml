# Builds the wheels and the command for each system. A tag vX.Y.Z also drafts a release with them.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2022, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Build the command
        run: |
          rustup toolchain install stable --profile minimal --no-self-update
          cargo +stable build --release --locked --target-dir target/command
          mkdir dist "hanahat-$TARGET"
          program=target/command/release/hanahat
          [ "$RUNNER_OS" != Windows ] || program=$program.exe
          cp "$program" README.md LICENSE-* "hanahat-$TARGET"
          ending=$([ "$RUNNER_OS" = Windows ] && echo zip || echo gztar)
          python -c 'import shutil, sys; shutil.make_archive(*sys.argv[1:])' \
            "dist/hanahat-$TARGET" "$ending" . "hanahat-$TARGET"
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          args: --release --locked --out dist
      - name: Try the wheel
        run: |
          python -m pip install dist/*.whl
          cd "$RUNNER_TEMP"
          python -c 'import hanahat; assert hanahat.solve("p3v0s1").best == 25; hanahat.Games(2).observations()'
          hanahat analyze mod20 --games 1000 --no-html
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
