# A village on the parabola. The houses are 10 apart in the flat world.
# slider: bend.b -0.02 0.04 0.001
# slider: camera.position.y 2 40 0.5
# slider: camera.position.x -20 20 0.5
size: [640, 360]
background: "#bfe0f5"
camera: {position: [0, 16, -16], target: [0, -1, 10], fov: 45}
bend: {type: parabola, b: 0.01}
light: {direction: [2, -2, 1], ambient: 0.5}
objects:
  - {name: ground, mesh: plane, scale: [80, 1, 80], position: [0, 0, 30], material: {color: "#7fb050"}}
  - {name: road, mesh: plane, scale: [4, 1, 80], position: [0, 0.1, 30], material: {color: "#d8c8a0"}}
  - name: houses
    mesh: box
    scale: [3, 3, 3]
    position: [-5, 1.5, 0]
    material: {color: "#f0e2c0"}
    instances: &street {grid: [2, 1, 7], step: [10, 0, 10]}
  - name: roofs
    mesh:
      positions: [[0, 2, 0], [-2, 0, 2], [2, 0, 2], [2, 0, -2], [-2, 0, -2]]
      indices: [[0, 1, 2], [0, 2, 3], [0, 3, 4], [0, 4, 1], [1, 3, 2], [1, 4, 3]]
    position: [-5, 3, 0]
    material: {color: "#c8503c"}
    instances: *street
