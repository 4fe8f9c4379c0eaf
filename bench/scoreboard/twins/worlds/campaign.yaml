# Three levels, each of which leads to the other two.
format: 1
extends: base.yaml
start: farm
scenes:
  farm_main: {bounds: {min: [0, 0], max: [100, 100]}, size: 20MB, objects: 100}
  mill_main: {bounds: {min: [0, 0], max: [100, 100]}, size: 20MB, objects: 100}
  fort_main: {bounds: {min: [0, 0], max: [100, 100]}, size: 20MB, objects: 100}
levels:
  farm: {scene: farm_main, next: [mill, fort]}
  mill: {scene: mill_main, next: [farm, fort]}
  fort: {scene: fort_main, next: [farm, mill]}
