# The runner's straight road, laid along a track that the camera rides. The game knows nothing of it.
# `camber play` reloads this file each time you save it. docs/bends.md explains `sections`.
camber: 2
size: [192, 108]
golden: {frames: [0, 450, 1500]}
multisample: true
background: "#f8786c"
camera: {fov: 68, near: 0.3, far: 700, bend: true}
fog: {color: "#d87890", start: 60, end: 380}
light: {direction: [0.5, -1, 0.3], color: "#ffd8d0", ambient: "#a088c8"}

# A lap is 720 long, and ends facing the way it began, so it stays precise however long it runs.
bend:
  type: track
  repeat: true
  sections:
    - {length: 50}
    - {length: 20, roll: 16}                              # bank,
    - {length: 200, turn: 345.6, pitch: 100.8, rise: 16}  # a spiral: one turn about the vertical
    - {length: 20, roll: -16}
    - {length: 25, pitch: -14}                            # a dive
    - {length: 25, pitch: 14}
    - {length: 40, turn: -55}
    - {length: 30}
    - {length: 130, pitch: 360, shift: 8}                 # a loop
    - {length: 20}
    - {length: 30, turn: 55}
    - {length: 20, roll: 40}                              # a corkscrew, eased in and out
    - {length: 60, roll: 280}
    - {length: 20, roll: 40}
    - {length: 30}

world:
  name: runner
  player: ball
  input: ride.txt
  start: [0, 0.3, 0]
  speed: 20
  camera_offset: [0, 1.5, 3]    # from the ball
  camera_target: [0, 0.3, -5]

lights:
  - name: lanterns
    position: [0, 0.7, -1]
    color: "#ffa828"
    intensity: 7
    range: 2.6
    role: {repeat: [0, 6], reach: 60, grow: 30}
    instances: [{position: [-0.95, 0, 0]}, {position: [0.95, 0, 0]}]

objects:
  - name: ball
    mesh: sphere
    scale: 0.5
    rotation: [40, 0, 60]
    material: {texture: ball.png}
  - name: gloss
    mesh: gloss.glb
    scale: 0.51
    material: &glass {shading: unlit, blend: alpha}
    role: {follow: player}
  - name: shadow
    mesh: shadow.glb
    position: [-0.04, -0.23, 0.04]
    scale: 0.34
    material: *glass
    role: {follow: player}

  # All of these stand in the flat world, where -z is the distance along the track.
  - name: road
    mesh: box
    scale: [2, 0.1, 2]
    material: {texture: road.png}
    role: {repeat: [0, 2], reach: 720, grow: 120}
  - name: lanterns
    mesh: lanterns.glb
    position: [0, 0, -1]
    material: {shading: unlit}
    role: &posts {repeat: [0, 6], reach: 420, grow: 120}
  - name: halos
    mesh: halos.glb
    position: [0, 0, -1]
    material: {shading: unlit, blend: add}
    role: *posts
  - name: torii
    mesh: torii.glb
    role: &lap {repeat: [0, 720], reach: 700, grow: 100}
    instances: [{position: [0, 0, -18]}, {position: [0, 0, -120]}, {position: [0, 0, -170]},
                {position: [0, 0, -220]}, {position: [0, 0, -286]}, {position: [0, 0, -388]},
                {position: [0, 0, -394]}, {position: [0, 0, -400]}, {position: [0, 0, -550]}]
  - name: corkscrew
    mesh: torii.glb
    position: [0, 0, -596]
    role: *lap
    instances: {grid: [1, 1, 16], step: [0, 0, -6]}
  - name: gates
    mesh: gate.glb
    position: [0, 1.1, -425]
    scale: [1.2, 1.2, 1]
    material: *glass
    role: *lap
    instances: {grid: [1, 1, 11], step: [0, 0, -10]}
  - name: coins
    mesh: coin.glb
    position: [0, 0.36, 0]
    spin: [0, 200, 0]
    role: {repeat: [0, 60], reach: 110, grow: 20, coin: 0.4}
    instances: [
      {position: [0, 0, -6]}, {position: [0, 0, -9]}, {position: [0, 0, -12]},
      {position: [0.6, 0, -27]}, {position: [0.6, 0, -30]}, {position: [0.6, 0, -33]},
      {position: [-0.6, 0, -48]}, {position: [-0.6, 0, -51]}, {position: [-0.6, 0, -54]}]

  # Scenery bends too, so it stands beside the straights, where it keeps its shape.
  - name: groves
    mesh: grove.glb
    role: *lap
    instances:
      - {position: [-9, -2, -16], scale: 0.85}
      - {position: [34, 6, -38], scale: 1.5}
      - {position: [-72, 4, -40], scale: 1.6}
      - {position: [13, -3, -394]}
      - {position: [-14, -3, -550], scale: 0.9}
      - {position: [16, 3, -704], scale: 1.2}
  - name: woods
    mesh: woods.glb
    role: *lap
    instances:
      - {position: [11, -5, -26]}
      - {position: [-52, -6, -14], scale: 1.5}
      - {position: [-19, 4, -398], scale: 1.3}
      - {position: [20, -6, -550], scale: 1.2}
      - {position: [-13, -4, -704]}
  - name: shrines
    mesh: shrine.glb
    role: *lap
    instances: [{position: [-26, 3, -40], scale: 1.6}, {position: [36, 10, -398], scale: 1.6}]
  - name: balloons
    mesh: balloon.glb
    role: {<<: *lap, sway: {position: [0, 0.6, 0], rotation: [0, 0, 3], rate: 0.1}}
    instances:
      - {position: [12, 12, -46], scale: 1.3}
      - {position: [-44, 22, -30], scale: 1.6}
      - {position: [-9, 30, -406], scale: 1.4}
      - {position: [10, 38, -546], scale: 1.4}
      - {position: [-8, 9, -700]}
  - name: clouds
    mesh: cloud.glb
    material: {shading: unlit, color: "#f0a8c8"}
    role: *lap
    instances:
      - {position: [9, -8, -12], scale: 1.2}
      - {position: [-24, -14, -28], scale: 2.4}
      - {position: [-62, -18, -36], scale: 3}
      - {position: [30, -14, -36], scale: 2.6}
      - {position: [-14, -12, -394], scale: 2}
      - {position: [28, -16, -396], scale: 2.6}
      - {position: [-30, -12, -550], scale: 1.8}
      - {position: [14, -14, -705], scale: 2.4}

  # The sky goes with the camera as it rides, and stays upright. `uv_offset` chooses the hour.
  - name: sky
    mesh: sky.glb
    material: {texture: hours.png, uv_offset: [0.14, 0], filter: bilinear, shading: unlit, fog: false}
    <<: &far {bend: false, role: {follow: camera}}
  - name: sun
    mesh: sun.glb
    position: [110, -170, -450]
    material: {color: "#ffc898", fog: false}
    <<: *far
  - name: stars
    mesh: stars.glb
    material: {shading: unlit, blend: add, fog: false, color: "#ffffffb0"}
    <<: *far
    instances: [{rotation: [20, 0, 0]}, {rotation: [20, 120, 0]}, {rotation: [20, 240, 0]},
                {rotation: [50, 30, 0]}, {rotation: [50, 210, 0]}, {rotation: [78, 100, 0]}]

  # The score takes the place of the zeros. Units are pixels of `size`, whatever the window's is.
  - {name: badge, mesh: badge.glb, screen: top-right, position: [-52, -15, 0], scale: 18}
  - name: score
    mesh: {text: "000"}
    screen: top-right
    position: [-41, -22, 1]
    scale: 12
    material: {color: "#fff3dc"}
    role: {score: true}
