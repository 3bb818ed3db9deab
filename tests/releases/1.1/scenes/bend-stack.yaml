# A rolling log that also turns and twists, with each bend about its own centre.
camber: 2
size: [96, 64]
background: "#9cc7ee"
camera: {position: [5, 7, 13], target: [0, 0, -1]}
bend:
  - {type: twist, rate: 2, center: [0, 2, 0]}
  - {type: cylinder, radius: 22}
  - {type: quadratic, offset: [-12, 0, 0], distance: 30}
light: {direction: [-2, -2, -1], shadows: {center: [0, 0, 0], radius: 14, size: 128}}
objects:
  - {mesh: plane, scale: [14, 1, 40], material: {texture: files/tiles.png, uv_scale: [2, 6]}}
  - mesh: cylinder
    position: [-3, 1.5, 6]
    scale: [1, 3, 1]
    instances: {grid: [2, 1, 5], step: [6, 0, -5]}
