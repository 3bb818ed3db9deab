# An object's transform with its instances' transforms.
camber: 1
size: [640, 360]
background: '#30485f'
light:
  direction: [-0.651, -1, 0.061]
  ambient: 0.35
objects:
- mesh: ../models/sheep.glb
  position: [1.5, -1, 0]
  rotation: [0, 90, 0]
  scale: [1, 1.5, 1]
  instances:
  - position: [-5, 0, 0]
    rotation: [0, 0, 40]
  - position: [-1.5, 1, 0]
    scale: 1.6
  - position: [2, 0, 0]
    rotation: [30, 180, 0]
  material: {texture: ../models/grain.png}
camera:
  position: [0.062, 3.043, 8.86]
  target: [-0.062, -0.043, 0.14]
  far: 400
