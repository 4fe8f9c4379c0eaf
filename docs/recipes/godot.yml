# Copy to .github/workflows/levelsim.yml. It expects the project in game/, levelsim's package at tools/levelsim.deb, and
# levelsim's tests/integration/godot4/get-godot4.sh in tools/. Any other way of getting Godot 4.5 or later serves too.
name: levelsim
on: [push, pull_request]

permissions:
  contents: read

jobs:
  fuzz:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - name: Install
        run: |
          apt-get update && apt-get install -y ./tools/levelsim.deb
          tools/get-godot4.sh /opt/godot
          echo GODOT=/opt/godot/godot >>"$GITHUB_ENV"
      - name: Search
        run: >
          levelsim fuzz --game game --runs 200 --junit results.xml --html report.html
          --markdown "$GITHUB_STEP_SUMMARY" --annotations
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: levelsim
          path: |
            out
            results.xml
            report.html
