# The scene in the pictures of bends.md.
size: [400, 225]
antialias: 4
background: {top: "#6fb7f5", bottom: "#d9efff"}
camera: {position: [0, 11, 22], target: [0, 1, -6]}
light: {direction: [-1, -1.6, -0.7], ambient: 0.55, shadows: true}
objects:
  - name: ground
    mesh: plane
    scale: [44, 1, 160]
    position: [0, 0, -50]
    material: {texture: ../lessons/scenes/tiles.png, uv_scale: [2.75, 10], cull: none}
  - name: houses
    mesh: ../../assets/island/red-house.glb
    position: [-8, 0, 2]
    scale: 0.8
    instances: {grid: [2, 1, 9], step: [16, 0, -14]}
  - name: pines
    mesh: ../../assets/island/pine.glb
    position: [-16, 0, -5]
    instances: {grid: [3, 1, 9], step: [16, 0, -14]}
