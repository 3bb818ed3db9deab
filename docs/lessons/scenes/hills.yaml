# Hills without end.
# slider: camera.position.z -40 40 0.5
# slider: camera.position.y 40 120 1
size: [480, 270]
background: "#bfe0f5"
camera: {position: [300, 55, 0], target: [300, 25, -90], fov: 45, far: 300}
light: {direction: [-2, -1, 0.5], ambient: 0.4}
fog: {color: "#bfe0f5", start: 120, end: 300}
objects:
  - name: hills
    mesh: {shape: terrain, height: 40, frequency: 0.0008}
    material: {color: "#8cc050"}
