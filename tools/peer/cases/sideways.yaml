# Light and shadow on a bent village.
camber: 1
size: [640, 360]
background: '#30485f'
bend: {type: parabola, b: 0.024, axis: x, flat: 4, subdivide: false}
light:
  direction: [-0.577, -1, -0.585]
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
  rotation: [0, 20.021, 0]
  instances:
    grid: [5, 1, 6]
    step: [9, 0, -8]
camera:
  position: [3.064, 12.065, 18.044]
  target: [-0.064, -0.065, -6.044]
  far: 400
