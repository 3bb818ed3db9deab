# A tighter bend, seen from one side.
# slider: bend.b -0.01 0.05 0.001
# slider: light.direction.z -2 2 0.1
# slider: camera.position.y 0 40 0.5
size: [640, 360]
background: "#bfe0f5"
camera: {position: [38, 16, -22], target: [0, -3, -11], fov: 40}
bend: {type: parabola, b: 0.025}
light:
  direction: [-0.4, -1, -0.6]
  ambient: 0.45
  shadows: {center: [0, -4, -14], radius: 30, size: 512}
objects:
  - {name: ground, mesh: plane, scale: [22, 1, 46], position: [0, 0, -16], material: {color: "#7fb050"}}
  - name: houses
    mesh: box
    scale: [3, 3, 3]
    position: [-5, 1.5, 0]
    material: {color: "#f0e2c0"}
    instances: &street {grid: [2, 1, 4], step: [10, 0, -11]}
  - name: roofs
    mesh:
      positions: [[0, 2, 0], [-2, 0, 2], [2, 0, 2], [2, 0, -2], [-2, 0, -2]]
      indices: [[0, 1, 2], [0, 2, 3], [0, 3, 4], [0, 4, 1], [1, 3, 2], [1, 4, 3]]
    position: [-5, 3, 0]
    material: {color: "#c8503c"}
    instances: *street
