# Low-poly models on the parabola, lit, with a shadow map: a whole game frame.
camber: 1
size: [1920, 1080]
background: '#9cc7ee'
camera:
  position: [0.0, 7.0, 9.0]
  target: [0.0, -1.5, -6.0]
  velocity: [0, 0, -0.2]
  far: 300
bend:
  type: parabola
  b: 0.01
  center: [0, 0, 1]
  subdivide: false
light:
  direction: [-0.6, -1, -0.45]
  ambient: 0.45
  shadows:
    size: 2048
    center: [0, -3, -14]
    radius: 34
objects:
- mesh: ../models/house.glb
  material: {texture: ../models/grain.png}
  position: [-21, 0, 2]
  instances:
    grid: [8, 1, 14]
    step: [6, 0, -3]
- mesh: ../models/fence.glb
  material: {texture: ../models/grain.png}
  position: [-18, 0, 4]
  rotation: [0, 90, 0]
  instances:
    grid: [7, 1, 22]
    step: [6, 0, -2]
- mesh: ../models/lamb.glb
  material: {texture: ../models/grain.png}
  position: [-17.2, 0, 1]
  instances:
    grid: [7, 1, 8]
    step: [6, 0, -5]
- mesh: ../models/pine.glb
  material: {texture: ../models/grain.png}
  position: [-19.5, 0, -1.3]
  instances:
    grid: [8, 1, 7]
    step: [6, 0, -6]
- mesh: ../models/rock.glb
  material: {texture: ../models/grain.png}
  position: [-22.5, 0, 2.5]
  instances:
    grid: [16, 1, 28]
    step: [3, 0, -1.5]
- mesh:
    shape: plane
    segments: [45, 60]
  scale: [90, 1, 60]
  position: [0, 0, -20.0]
  material:
    texture: turf.png
    uv_scale: [22.5, 15.0]
