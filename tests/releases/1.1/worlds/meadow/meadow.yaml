# A bird crosses endless hills covered in grass.
# `camber play` reloads this file each time you save it. docs/worlds.md explains `world` and `role`.
camber: 2
size: [192, 108]
golden: {frames: [36, 150, 210]}
multisample: true
background: "#cfe9dc"
camera: {fov: 45, near: 0.3, far: 500}
fog: {color: "#c4e4d4", start: 25, end: 480}
bend: {type: none}              # try {type: planet, radius: 300}

world:
  name: meadow
  player: bird
  input: walk.txt
  start: [0, 0, 0]              # the ground gives the height
  heading: 30
  speed: 7
  camera_offset: [0, 2.8, 9.6]  # 10 from the bird
  camera_target: [0, 2.3, 0]
  parting: 1.6
  centered: true

objects:
  # The bird. Any glTF that faces +z and has two such clips will do: `camber info` lists them.
  # `stride` is how far one loop of the walk carries it.
  - name: bird
    mesh: bird.glb
    material: &unlit {shading: unlit}
    clip: stand
    role: {walk: {clip: walk, stride: 2.8}}

  # For hills of your own, give `heightmap: FILE.png` in place of `seed`.
  - name: ground
    mesh: {shape: terrain, seed: 6, height: 30, frequency: 0.0004, far_color: "#1b3d30"}
    material: {color: "#62a02c", shading: unlit}
    grass:
      density: 20
      color: "#c4ec3c"
      ground_color: "#4c8a2c"
      width: [0.08, 0.12]
      height: [0.55, 0.9]
      wind: {direction: [1, 0.3], strength: 0.35, speed: 1}

  # `repeat` lays a thing, with all its instances, again every so far in x and z, out to `reach`.
  - name: daisies
    mesh: daisies.glb
    material: &petals {shading: unlit, cull: none}
    role: &wild {repeat: [23, 29], reach: 48, grow: 14, on_ground: true,
                 sway: {rotation: [0, 0, 2], rate: 0.4}}
    instances: [{position: [-3.6, 0, 1.5]}, {position: [7, 0, -9], rotation: [0, 120, 0]},
                {position: [-7, 0, -15], rotation: [0, 230, 0]}]
  - name: poppies
    mesh: poppies.glb
    material: *petals
    role: {<<: *wild, repeat: [31, 26]}
    instances: [{position: [4.4, 0, -1]}, {position: [-11, 0, -7], rotation: [0, 150, 0]}]
  - name: lupins
    mesh: lupins.glb
    material: *unlit
    role: {<<: *wild, repeat: [27, 34]}
    instances: [{position: [-5.5, 0, -4.5]}, {position: [3, 0, -17]}]
  - name: butterflies
    mesh: butterfly.glb
    position: [0, 2, 0]
    spin: [0, -70, 0]
    material: *petals
    role: {<<: *wild, repeat: [33, 37], sway: {scale: [0, 1.3, 0], position: [0, 0.04, 0], rate: 6}}
    instances: [{position: [-4, 0, 0], rotation: [25, 0, 0], color: "#ffe05c"},
                {position: [3, 0.6, -3], rotation: [20, 100, 0]}]
  - name: rocks
    mesh: rock.glb
    material: *unlit
    role: {repeat: [83, 71], reach: 170, grow: 50, on_ground: true, solid: [1.1, 0.9]}
    instances: [{position: [10, 0, -14], scale: 2.4}, {position: [-30, 0, 20], scale: 3}]
  - name: oaks
    mesh: oak.glb
    material: *unlit
    role: &woods {repeat: [263, 241], reach: 330, grow: 70, on_ground: true, solid: [0.45, 0.45],
                  sway: {rotation: [0, 0, 0.7], rate: 0.2}}
    instances:
      - {position: [-19, 0, -32], scale: 3.4}
      - {position: [-31, 0, -45], scale: 2.4, rotation: [0, 40, 0]}
      - {position: [42, 0, -105], scale: 3.2}
      - {position: [52, 0, -98], scale: 2.2}
      - {position: [95, 0, 25], scale: 3.6}
      - {position: [-70, 0, 70], scale: 3}
  - name: pines
    mesh: pine.glb
    material: *unlit
    role: {<<: *woods, repeat: [211, 283]}
    instances:
      - {position: [39, 0, -62], scale: 3.2}
      - {position: [47, 0, -70], scale: 2.4}
      - {position: [-38, 0, -140], scale: 3.4}
      - {position: [-47, 0, -134], scale: 2.6}
      - {position: [-30, 0, -150], scale: 2.2}
      - {position: [20, 0, 85], scale: 3}
      - {position: [-90, 0, -10], scale: 3.2}

  # The sky goes with the camera, beyond the reach of the bend and the fog.
  - name: clouds
    mesh: cloud.glb
    bend: false
    material: &sky {shading: unlit, fog: false}
    role: {follow: camera, sway: {position: [14, 0, 0], rate: 0.01}}
    instances:
      - {position: [-70, 95, -380], scale: 15}
      - {position: [130, 62, -380], scale: 19}
      - {position: [20, 46, -410], scale: 8}
      - {position: [270, 110, -280], scale: 12, rotation: [0, -40, 0]}
      - {position: [-290, 55, -280], scale: 14, rotation: [0, 45, 0]}
      - {position: [390, 70, 20], scale: 18, rotation: [0, -90, 0]}
      - {position: [-380, 90, 60], scale: 17, rotation: [0, 95, 0]}
      - {position: [170, 85, 340], scale: 15, rotation: [0, 205, 0]}
      - {position: [-130, 55, 370], scale: 19, rotation: [0, 160, 0]}
  - name: sky
    mesh: sky.glb
    bend: false
    material: *sky
    role: {follow: camera}
