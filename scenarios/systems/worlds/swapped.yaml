# Two levels that replace one another, as with Unity's LoadScene. There is no room for a third set of assets.
format: 1
start: town
engine: unity
platform: {preset: ../../machine.yaml, memory: 140MB}
streaming: {activation: all_at_once, sweep: never}
flow: {loading_screen: true}
checks: {load_time: 2s}
placement: {padding: 50}
assets: {bricks: {size: 40MB}, rocks: {size: 40MB}, ice: {size: 40MB}}
scenes:
  town_main: {bounds: {min: [0, 0], max: [100, 60]}, size: 10MB, objects: 9000, assets: [bricks]}
  mine_main: {bounds: {min: [0, 0], max: [80, 40]}, size: 10MB, objects: 12000, assets: [rocks]}
  mine_carts: {size: 5MB, objects: 3000}
  peak_main: {bounds: {min: [0, 0], max: [50, 50]}, size: 10MB, objects: 6000, assets: [ice]}
levels:
  town: {scene: town_main, next: [mine]}
  mine: {scene: mine_main, sublevels: [mine_carts], next: [town, peak]}
  peak: {scene: peak_main, next: [town]}
