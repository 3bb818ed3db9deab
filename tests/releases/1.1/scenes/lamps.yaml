# Lamps that follow a bend, on lambert and toon, with an outline, glass and a glow that is added.
camber: 2
size: [96, 64]
background: "#101828"
camera: {position: [0, 3, 7], target: [0, 0, -1]}
bend: {type: cylinder, radius: 14}
light: {color: 0.35, ambient: 0.2}
golden: {frames: [0, 30]}
lights:
  - type: spot
    position: [-2.5, 2, 2]
    color: "#ffd9a0"
    intensity: 12
    inner: 15
    outer: 30
    instances: {grid: [2, 1, 3], step: [5, 0, -3]}
  - {name: blue, position: [1, 1.5, 2], color: "#6090ff", intensity: 10, range: 5}
animate:
  lights.blue.position.x: {0: 1.5, 30: -1.5}
objects:
  - {mesh: plane, scale: 24, material: {color: "#a0a0a0"}}
  - {mesh: sphere, position: [0, 0.8, 0], scale: 1.6, material: {shading: toon, outline: 1}}
  - {mesh: box, position: [0.8, 0.5, 2], scale: [1, 1, 0.1], material: {color: "#80ff80", transmission: 1}}
  - {mesh: cone, position: [-1.4, 0.5, 0], material: {color: black, emissive: "#ff6020"}}
  - {mesh: sphere, position: [-1.4, 1, 0], material: {color: "#ff800080", shading: unlit, blend: add}}
