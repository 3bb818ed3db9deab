# Light and shadow on a bent village.
camber: 1
size: [640, 360]
background: '#30485f'
bend:
  type: parabola-forward
  b: 0.01
  center: [0, -2, 1]
  subdivide: false
light:
  direction: [-0.66, -1, -0.395]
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
  rotation: [0, 89.731, 0]
  instances:
    grid: [5, 1, 6]
    step: [9, 0, -8]
camera:
  position: [2.968, 12.076, 17.982]
  target: [0.032, -0.076, -5.982]
  far: 400
