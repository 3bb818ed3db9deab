# A few hundred blades, wide enough to click on.
# slider: frame 0 240 2
# slider: camera.position.x -4 4 0.1
# slider: camera.position.y 0.5 5 0.1
size: [480, 270]
background: "#bfe0f5"
camera: {position: [0, 1.6, 3.6], target: [0, 0.4, 0], fov: 45}
objects:
  - name: lawn
    mesh: plane
    scale: 3
    material: {color: "#3c6420", shading: unlit}
    grass: {density: 24, segments: 3, width: [0.08, 0.12], wind: {strength: 0.5}}
