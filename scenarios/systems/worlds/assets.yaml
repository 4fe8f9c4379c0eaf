# Three caves, of which two share their rock. Memory holds two of the three assets.
format: 1
start: camp
engine: unity
platform:
  frame: {rate: 50, base: 10ms}
  disk: {latency: 10ms, bandwidth: 100MB/s}
  costs: {object: 10us, sweep: 1us}
  memory: 250MB
streaming:
  activation: {per_frame: 400}
  unload: {after: 10s}
  sweep: {pressure: 100%}
assets:
  rock: {size: 100MB}
  ice: {size: 100MB}
  lava: {size: 100MB}
scenes:
  camp: {bounds: {min: [0, 0], max: [20, 20]}, persistent: true}
  quarry: {size: 10MB, objects: 1000, assets: [rock]}
  glacier: {size: 10MB, objects: 1000, assets: [rock, ice]}
  volcano: {size: 10MB, objects: 1000, assets: [lava]}
