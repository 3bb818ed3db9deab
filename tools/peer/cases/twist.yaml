# Light and shadow on a bent village.
camber: 1
size: [640, 360]
background: '#30485f'
bend:
  type: twist
  rate: 1.424
  center: [0, 4, 0]
  flat: 5
  subdivide: false
light:
  direction: [-0.79, -1, -0.404]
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
  rotation: [0, 46.096, 0]
  instances:
    grid: [5, 1, 6]
    step: [9, 0, -8]
camera:
  position: [3.115, 12.087, 18.017]
  target: [-0.115, -0.087, -6.017]
  far: 400
