# Runs the list of spec/ports/list.mjs on real machines, and requires the bytes that Linux gives.
name: Ports

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  package:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - name: Build the packages
        run: for name in linux linux-arm64 windows macos; do ./dev package "$name"; done
      - name: Run the list on Linux
        run: |
          tar -xzf build/talewick-*-linux-x86_64.tar.gz
          node spec/ports/list.mjs build/expected "$PWD"/talewick-*/bin/talewick
          tar -C build/expected -czf build/expected.tar.gz results
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: |
            build/*.tar.gz
            build/*.zip

  compare:
    needs: package
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: windows-latest, unpack: unzip -q talewick-*-windows-x86_64.zip }
          - { runner: macos-latest, unpack: tar -xzf talewick-*-macos.tar.gz }
          - { runner: macos-15-intel, unpack: tar -xzf talewick-*-macos.tar.gz }
          - { runner: ubuntu-24.04-arm, unpack: tar -xzf talewick-*-linux-aarch64.tar.gz }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - name: Keep the files' line ends
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - run: ${{ matrix.unpack }}
      - name: Run the list, and compare
        run: |
          node spec/ports/list.mjs here "$PWD"/talewick-*/bin/talewick*
          tar -xzf expected.tar.gz
          diff -r results here/results
