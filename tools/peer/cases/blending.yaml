# Blended instances of two objects, listed in no order, around an opaque one.
camber: 1
size: [640, 360]
background: '#30485f'
objects:
- mesh: plane
  position: [0, 0, 0]
  scale: 2.4
  rotation: [90, 0, 0]
  material: {shading: unlit, color: '#ff4020a0', blend: alpha}
  instances:
  - position: [-1.099, -0.275, 0.571]
  - position: [-0.33, 0.083, -0.857]
  - position: [-1.55, -0.186, 1.286]
  - position: [-1.999, 0.489, -3.0]
- mesh: ../models/sheep.glb
  position: [0, 0, -0.6]
  rotation: [0, 90, 0]
  material: {texture: ../models/grain.png}
- mesh: plane
  position: [0, 0, 0]
  scale: 2.4
  rotation: [90, 0, 0]
  material: {shading: unlit, texture: holes.png, blend: alpha}
  instances:
  - position: [1.408, -0.722, 2.0]
  - position: [0.815, 0.642, -0.143]
  - position: [1.927, 0.688, -1.571]
  - position: [-0.304, 0.959, -2.286]
camera:
  position: [0.142, 0.001, 7.076]
  target: [-0.142, -0.001, -0.076]
  far: 400
