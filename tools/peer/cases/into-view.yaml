# All but the ground lies outside the unbent view, and bends into it.
camber: 1
size: [640, 360]
background: '#30485f'
bend:
  type: quadratic
  offset: [-40, 0, 0]
  distance: 40
  subdivide: false
objects:
- mesh:
    shape: plane
    segments: [40, 40]
  scale: 80
  material:
    texture: tiles.png
    uv_scale: [5.0, 5.0]
- mesh: ../models/sheep.glb
  position: [24, 2, -30]
  scale: 3
  instances:
    grid: [1, 2, 4]
    step: [0, 5, -1]
  material: {texture: ../models/grain.png}
camera:
  position: [0.127, 1.896, 0.027]
  target: [-0.127, 2.104, -10.027]
  far: 400
  fov: 30
