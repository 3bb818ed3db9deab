# A street with no bend. The ground and the road run on behind the camera.
# slider: camera.position.x -8 8 0.5
# slider: camera.position.y 0.5 20 0.5
# slider: camera.position.z -20 28 0.5
# slider: camera.fov 15 120 1
size: [640, 360]
background: "#bfe0f5"
camera: {position: [0, 3, 12], target: [0, 3, 0], fov: 45}
light: {direction: [-1, -2, -2], ambient: 0.5}
objects:
  - {name: ground, mesh: plane, scale: [80, 1, 120], position: [0, 0, -30], material: {color: "#7fb050"}}
  - {name: road, mesh: plane, scale: [4, 1, 120], position: [0, 0.05, -30], material: {color: "#d8c8a0"}}
  - name: houses
    mesh: box
    scale: [3, 3, 3]
    position: [-5, 1.5, 0]
    material: {color: "#f0e2c0"}
    instances: &street {grid: [2, 1, 7], step: [10, 0, -10]}
  - name: roofs
    mesh:
      positions: [[0, 2, 0], [-2, 0, 2], [2, 0, 2], [2, 0, -2], [-2, 0, -2]]
      indices: [[0, 1, 2], [0, 2, 3], [0, 3, 4], [0, 4, 1], [1, 3, 2], [1, 4, 3]]
    position: [-5, 3, 0]
    material: {color: "#c8503c"}
    instances: *street
