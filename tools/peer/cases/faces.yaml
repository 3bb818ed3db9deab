# Culling, two-sided light, mirroring, and normals under uneven scale.
camber: 1
size: [640, 360]
background: '#30485f'
light:
  direction: [-0.606, -1, -0.093]
  ambient: 0.35
objects:
- mesh: ../models/sheep.glb
  rotation: [0, 130, 0]
  instances:
  - position: [-2.6, 0.8, 0]
  - position: [0, 0.8, 0]
    scale: [-1, 1, 1]
  - position: [2.6, 0.8, 0]
    scale: [1.8, 0.5, 1]
    rotation: [10, 20, 30]
  material: {texture: ../models/grain.png}
- mesh: plane
  position: [-3.2, -1.2, 0]
  scale: 1.1
  rotation: [60, 10, 0]
  material: {shading: lambert, cull: back}
- mesh: plane
  position: [-1.9, -1.2, 0]
  scale: 1.1
  rotation: [240, 10, 0]
  material: {shading: lambert, cull: back}
- mesh: plane
  position: [-0.6, -1.2, 0]
  scale: 1.1
  rotation: [60, 10, 0]
  material: {shading: lambert, cull: front}
- mesh: plane
  position: [0.7, -1.2, 0]
  scale: 1.1
  rotation: [240, 10, 0]
  material: {shading: lambert, cull: front}
- mesh: plane
  position: [2.0, -1.2, 0]
  scale: 1.1
  rotation: [60, 10, 0]
  material: {shading: lambert, cull: none}
- mesh: plane
  position: [3.3, -1.2, 0]
  scale: 1.1
  rotation: [240, 10, 0]
  material: {shading: lambert, cull: none}
camera:
  position: [0.113, 0.876, 6.063]
  target: [-0.113, 0.124, -0.063]
  far: 400
