# Ten scenes that one volume brings in at once, so that a frame has more causes than the page names.
format: 1
start: hall
platform:
  frame: {rate: 50, base: 10ms}
  disk: {latency: 0ms, bandwidth: 100GB/s}
  costs: {object: 10us}
streaming: {activation: all_at_once}
scenes:
  hall: {bounds: {min: [0, 0], max: [100, 20]}, persistent: true}
  prop0: {size: 1kB, objects: 290, blocking: true}
  prop1: {size: 1kB, objects: 280, blocking: true}
  prop2: {size: 1kB, objects: 270, blocking: true}
  prop3: {size: 1kB, objects: 260, blocking: true}
  prop4: {size: 1kB, objects: 250, blocking: true}
  prop5: {size: 1kB, objects: 240, blocking: true}
  prop6: {size: 1kB, objects: 230, blocking: true}
  prop7: {size: 1kB, objects: 220, blocking: true}
  prop8: {size: 1kB, objects: 210, blocking: true}
  prop9: {size: 1kB, objects: 200, blocking: true}
volumes:
  props: {scenes: [prop0, prop1, prop2, prop3, prop4, prop5, prop6, prop7, prop8, prop9], box: {min: [50, 0], max: [100, 20]}}
