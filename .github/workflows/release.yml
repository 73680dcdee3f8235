# A tag such as v0.2.0 makes a release and publishes the playground. Started by hand, it only builds.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  checks:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: The tag is the crate's version
        if: github.event_name == 'push'
        run: test "v$(cargo metadata --no-deps --format-version 1 | jq -r '.packages[] | select(.name == "puzspec").version')" = "$GITHUB_REF_NAME"
      - run: rustup update --no-self-update stable
      - run: cargo test --locked

  # Each target is built on a machine of its own sort, so that the wheel can be tried there.
  programs:
    strategy:
      matrix:
        include:
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-24.04 }
          - { target: aarch64-unknown-linux-gnu, runner: ubuntu-24.04-arm }
          - { target: x86_64-apple-darwin, runner: macos-15-intel }
          - { target: aarch64-apple-darwin, runner: macos-15 }
          - { target: x86_64-pc-windows-msvc, runner: windows-2025 }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: stable
          manylinux: auto
          args: --release --strip --out wheel
      - name: Install the wheel, and check the examples with it
        run: |
          python -m pip install --no-index --find-links wheel puzspec
          puz check specs
      - name: Pack the same program for those without Python
        run: |
          python -m zipfile --extract wheel/*.whl unpacked
          mkdir dist program
          cp wheel/*.whl dist
          cp unpacked/*.data/scripts/puz* LICENSE-APACHE LICENSE-MIT program
          cd program
          chmod +x puz*
          if [[ $RUNNER_OS == Windows ]]; then
            python -m zipfile --create "../dist/puz-$TARGET.zip" ./*
          else
            tar -czf "../dist/puz-$TARGET.tar.gz" -- *
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.target }}
          path: dist
          if-no-files-found: error

  site:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup update --no-self-update stable
      - run: npm ci --ignore-scripts && npm run build
        working-directory: playground
      - uses: actions/upload-pages-artifact@v4
        with:
          path: playground/dist

  release:
    if: github.event_name == 'push'
    needs: [checks, programs, site]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: dist-*
          merge-multiple: true
      - run: |
          sha256sum -- *.whl *.tar.gz *.zip > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --notes "CHANGELOG.md says what is new." -- *
        env:
          GH_TOKEN: ${{ github.token }}

  publish-site:
    needs: release
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
