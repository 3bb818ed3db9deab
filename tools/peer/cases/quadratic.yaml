# Light and shadow on a bent village.
camber: 1
size: [640, 360]
background: '#30485f'
bend:
  type: quadratic
  offset: [35.353, -16.44, 0]
  subdivide: false
light:
  direction: [-0.426, -1, 0.221]
  ambient: 0.35
  shadows:
    center: [0, -2, -8]
    radius: 32
objects:
- mesh:
    shape: plane
    segments: [40, 40]
  scale: 80
  material:
    texture: tiles.png
    uv_scale: [5.0, 5.0]
- mesh: ../models/house.glb
  material: {texture: ../models/grain.png}
  position: [-18, 0.02, 6]
  scale: 1.5
  rotation: [0, 11.042, 0]
  instances:
    grid: [5, 1, 6]
    step: [9, 0, -8]
camera:
  position: [3.097, 12.119, 18.025]
  target: [-0.097, -0.119, -6.025]
  far: 400
