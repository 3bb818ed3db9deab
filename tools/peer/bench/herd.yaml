# 1.5 million lit, textured triangles, most smaller than a pixel: the vertex stage.
camber: 1
size: [1920, 1080]
background: '#9cc7ee'
camera:
  position: [0.0, 7.0, 8.0]
  target: [0.0, 0.0, -12.0]
  velocity: [0, 0, -0.2]
  far: 300
bend:
  type: quadratic
  offset: [6, -8, 0]
  distance: 60
  subdivide: false
light:
  direction: [-0.5, -1, -0.6]
  ambient: 0.4
objects:
- mesh: ../models/sheep.glb
  rotation: [0, 140, 0]
  position: [-15, 0.75, -2]
  instances:
    grid: [16, 1, 17]
    step: [2, 0, -2.2]
  material: {texture: ../models/grain.png}
- mesh:
    shape: plane
    segments: [35, 45]
  scale: [140, 1, 90]
  position: [0, 0, -35.0]
  material:
    texture: turf.png
    uv_scale: [35.0, 22.5]
