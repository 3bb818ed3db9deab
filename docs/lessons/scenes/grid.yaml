# Terrain with few texels to a unit, and so with a grid that is coarse enough to see.
# slider: camera.position.z -40 40 0.5
# slider: camera.position.x -40 40 0.5
size: [480, 270]
background: "#ffffff"
camera: {position: [0, 100, 0], target: [0, 20, -130], fov: 45, far: 600}
objects:
  - name: hills
    mesh: {shape: terrain, height: 80, frequency: 0.00005}
    material: {color: "#8cc050", shading: unlit}
