# Light worked out on the unbent world, with fog.
camber: 1
size: [640, 360]
background: '#30485f'
bend:
  type: parabola
  b: 0.013
  center: [0, -2, 1]
  subdivide: false
light:
  direction: [-0.771, -1, -0.304]
  ambient: 0.35
  shadows:
    center: [0, -2, -8]
    radius: 32
  space: flat
fog: {color: '#c0d0e0', start: 15, end: 60}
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
  rotation: [0, 55.02, 0]
  instances:
    grid: [5, 1, 6]
    step: [9, 0, -8]
camera:
  position: [3.022, 11.968, 18.148]
  target: [-0.022, 0.032, -6.148]
  far: 400
