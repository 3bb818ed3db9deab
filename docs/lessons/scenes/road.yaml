# A straight road that only looks curved. Its far end is in view only because of the bend.
# slider: bend.offset.x -40 40 1
# slider: bend.offset.y -40 20 1
# slider: camera.position.y 2 40 0.5
size: [640, 360]
background: "#bfe0f5"
camera: {position: [0, 22, 20], target: [0, 0, -6], fov: 40}
bend: {type: quadratic, offset: [-20, -24, 0], distance: 80}
light: {direction: [-1, -2, -2], ambient: 0.5}
objects:
  - {name: ground, mesh: plane, scale: [24, 1, 130], position: [0, 0, -55], material: {color: "#7fb050"}}
  - {name: road, mesh: plane, scale: [4, 1, 130], position: [0, 0.1, -55], material: {color: "#d8c8a0"}}
  - name: houses
    mesh: box
    scale: [3, 3, 3]
    position: [-5, 1.5, 0]
    material: {color: "#f0e2c0"}
    instances: &street {grid: [2, 1, 12], step: [10, 0, -10]}
  - name: roofs
    mesh:
      positions: [[0, 2, 0], [-2, 0, 2], [2, 0, 2], [2, 0, -2], [-2, 0, -2]]
      indices: [[0, 1, 2], [0, 2, 3], [0, 3, 4], [0, 4, 1], [1, 3, 2], [1, 4, 3]]
    position: [-5, 3, 0]
    material: {color: "#c8503c"}
    instances: *street
