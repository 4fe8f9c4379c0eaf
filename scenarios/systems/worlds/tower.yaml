# Three floors of a tower. The lower two share their music, and the hall can be reloaded.
format: 1
start: hall
platform: ../../machine.yaml
streaming:
  activation: {per_frame: 400}
placement: {direction: +x, padding: 10}
scenes:
  hall_main: {bounds: {min: [0, 0], max: [40, 20]}, size: 4MB, objects: 400}
  hall_props: {size: 6MB, objects: 600}
  stairs_main: {bounds: {min: [0, 0], max: [20, 20]}, size: 4MB, objects: 400}
  roof_main: {bounds: {min: [0, 0], max: [30, 30]}, size: 4MB, objects: 400}
  music: {size: 20MB, objects: 10}
levels:
  hall: {scene: hall_main, sublevels: [hall_props, music], next: [hall, stairs]}
  stairs: {scene: stairs_main, sublevels: [music], next: [hall, roof], directions: {hall: -x, roof: +y}}
  roof: {scene: roof_main, padding: 100}
