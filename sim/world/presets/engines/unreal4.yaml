# Unreal Engine 4, with level streaming.
# docs/reference/platforms.md says what each rule rests on.
format: 1
engine:
  cancels_loads: false
  blocking_waits_for_all: true
  soft_budgets: true
  one_at_a_time: true
  volumes_keep_scenes: true
  restamps_unloads: true
  garbage: scenes
  load_budget: 5ms                        # s.AsyncLoadingTimeLimit
streaming:
  activation: {budget: 5ms, batch: 10}    # s.LevelStreamingActorsUpdateTimeLimit
  teardown: {budget: 1ms, batch: 5}       # s.UnregisterComponentsTimeLimit
  unload: {min_interval: 2s}              # MinTimeBetweenVolumeUnloadRequests
  retries: 0
  sweep:
    after_unload: true                    # s.ForceGCAfterLevelStreamedOut
    every: 61.1s                          # gc.TimeBetweenPurgingPendingKillObjects
