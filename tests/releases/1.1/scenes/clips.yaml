# Clips, nodes, pivots, parents, billboards and the screen, under an orbiting camera.
camber: 2
size: [128, 96]
background: "#203048"
camera: {orbit: [0, 25], target: [0, 0.5, 0]}
bend: {type: parabola, b: 0.01}
light: {shadows: {size: 256}, color: 0.7}
animate:
  camera.orbit: {0: [0, 25], 240: [360, 25]}
  objects.cranes.nodes.arm.L/upper half.position.y: {0: 0, 60: 0.5}
golden: {frames: [0, 37]}
lights:
  - {parent: hook, position: [0, 0, 2], color: "#40ff80", range: 3}
objects:
  - {name: hook, mesh: cone, parent: cranes/hand, position: [0, 1.4, 0], material: {color: "#ff5030"}}
  - name: cranes
    mesh: files/crane.gltf
    scale: 0.6
    lights: true
    clip: Swing
    nodes: {hand: {spin: [45, 0, 0]}}
    instances:
      - {position: [-2.5, 0, 0], color: "#ffe080"}
      - {position: [0.5, 0, -1], color: "#80c0ff", clip: {name: 1, start: 0.5, speed: 2, loop: false}}
  - {name: vane, mesh: {shape: cone, up: z}, position: [2, 0, 1.5], pivot: [0, 0, 0.5], spin: [0, 120, 0]}
  - {mesh: plane, position: [-1, -0.5, 2], scale: [1.2, 1, 0.6], billboard: true, material: {texture: files/tiles.png}}
  - {name: panel, mesh: plane, screen: top-right, position: [-16, -8, 0], scale: [28, 1, 12], material: {color: "#802040"}}
  - {mesh: {text: 100}, screen: top-right, position: [-25, -12, 0], scale: 8}
