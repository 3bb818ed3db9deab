# A track seen from beside it, and then from its second lap, with a section moved by keyframes.
camber: 2
size: [96, 64]
background: "#9cc7ee"
bend:
  type: track
  repeat: true
  sections:
    - {length: 10}
    - {length: 40, pitch: 360, shift: 5}
    - {length: 20, turn: 60, rise: 3}
    - {length: 20, roll: 180}
golden: {frames: [0, 1]}
animate:
  camera.bend: {0: false, 1: true}
  camera.position: {0: [22, 12, 2], 1: [0, 3, -138]}
  camera.target: {0: [0, 5, -16], 1: [0, 1, -146]}
  bend.sections.2.turn: {0: 60, 1: -40}
light: {direction: [-2, -2, -1], ambient: 0.5}
objects:
  - mesh: box
    position: [0, 0, -100]
    scale: [4, 0.3, 210]
    material: {texture: files/tiles.png, uv_scale: [1, 20]}
  - {mesh: cone, position: [-1.5, 0.6, 0], instances: {grid: [2, 1, 40], step: [3, 0, -5]}}
