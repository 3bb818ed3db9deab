# Low light, which shows whether normals are bent.
camber: 1
size: [640, 360]
background: '#30485f'
bend: {type: parabola, b: 0.024, subdivide: false}
light:
  direction: [-0.2, -0.5, -1]
  ambient: 0.1
objects:
- mesh:
    shape: plane
    segments: [40, 40]
  scale: 80
- mesh: ../models/sheep.glb
  position: [-9, 2.2, 6]
  scale: 3
  rotation: [0, 60, 0]
  instances:
    grid: [4, 1, 4]
    step: [6, 0, -8]
camera:
  position: [2.971, 12.118, 18.015]
  target: [0.029, -0.118, -6.015]
  far: 400
