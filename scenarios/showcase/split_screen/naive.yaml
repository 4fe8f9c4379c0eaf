# The same castle with no hysteresis, and volumes that end a few metres outside their rooms.
format: 1
extends: cured.yaml

streaming:
  unload: {after: 0s}

volumes:
  near_gatehouse: {box: {min: [-4, -4, -4], max: [84, 44, 16]}}
  near_courtyard: {box: {min: [76, -4, -4], max: [184, 44, 16]}}
  near_hall: {box: {min: [176, -4, -4], max: [284, 44, 16]}}
  near_tower: {box: {min: [236, 36, -4], max: [284, 84, 64]}}
  near_treasury: {box: {min: [276, -4, -4], max: [324, 44, 16], rotation: 0}}
