# Eight clear triangles on a picture of 16 x 10. A unit is a pixel, and every edge runs through
# samples.
# slider: camera.up.x -1 1 0.02
# slider: camera.ortho 7 20 0.25
size: [16, 10]
background: "#ffffff"
camera: {position: [0, 0, 10], target: [0, 0, 0], up: [0, 1, 0], ortho: 10}
objects:
  - name: pane
    mesh: {shape: plane, segments: [2, 2]}
    scale: [12, 1, 6]
    rotation: [90, 0, 0]
    position: [-0.5, 0.5, 0]
    material: {color: "#2060c080", blend: alpha, shading: unlit}
