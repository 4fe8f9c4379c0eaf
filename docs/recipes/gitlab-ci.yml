# Copy to .gitlab-ci.yml, or include it from there. It expects levelsim's package at tools/levelsim.deb.
.levelsim:
  image: debian:12
  before_script:
    - apt-get update && apt-get install -y ./tools/levelsim.deb

levelsim-shard:
  extends: .levelsim
  parallel: 4
  script:
    - mkdir -p out
    # Status 1 means findings, and merge gives the verdict on those.
    - levelsim fuzz scenarios --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --json "out/shard-$CI_NODE_INDEX.json" || [ $? -eq 1 ]
  artifacts:
    paths: [out]

levelsim-merge:
  extends: .levelsim
  needs: [levelsim-shard]
  script:
    - levelsim merge out/shard-*.json --json out/results.json --junit out/results.xml
  artifacts:
    when: always
    paths: [out]
    reports:
      junit: out/results.xml
