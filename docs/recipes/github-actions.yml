# Copy to .github/workflows/levelsim.yml. It expects levelsim's package at tools/levelsim.deb.
name: levelsim
on: [push, pull_request]

permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}
      SHARDS: ${{ strategy.job-total }}
    steps:
      - uses: actions/checkout@v4
      - name: Install
        run: apt-get update && apt-get install -y ./tools/levelsim.deb
      # Status 1 means findings, and merge gives the verdict on those.
      - name: Search
        run: |
          mkdir -p out
          levelsim fuzz scenarios --shard "$SHARD/$SHARDS" --json "out/shard-$SHARD.json" || [ $? -eq 1 ]
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: out

  merge:
    needs: shard
    # A skipped job counts as a success, so this one also runs, and fails, when a shard broke.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - name: Install
        run: apt-get update && apt-get install -y ./tools/levelsim.deb
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          merge-multiple: true
          path: out
      - name: Merge
        run: >
          levelsim merge out/shard-*.json --json out/results.json --junit out/results.xml
          --html out/report.html --markdown "$GITHUB_STEP_SUMMARY" --annotations
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: levelsim
          path: out
