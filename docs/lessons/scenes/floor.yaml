# A tiled floor of two triangles.
# slider: camera.position.y 0.5 10 0.1
# slider: camera.position.x -8 8 0.1
size: [320, 180]
background: "#bfe0f5"
camera: {position: [0, 3, 9], target: [0, 0, 0], fov: 45}
objects:
  - name: floor
    mesh: plane
    scale: [8, 1, 8]
    material: {texture: tiles.png, uv_scale: [2, 2], shading: unlit}
