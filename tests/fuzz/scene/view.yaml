#set bend={type: twist, rate: 2}
#set camera.position.y=3
#set animate.fog.end={0: 50, 10: 60}
#set light.shadows=true
camber: 1
size: 64x48
antialias: 2
background: {top: "#58b4f4", bottom: [1, 1, 1, 0]}
camera: {position: [0, 2, 9], up: [0, 1, 0], fov: 40, near: .5, far: 3e2, ortho: 9, velocity: [0, 0, -1]}
bend: {type: parabola, b: 0.01, offset: [1, 2, 3, 0], center: [0, 0, 1], axis: x, flat: 2, follow: no}
light: {direction: [1, -1, 0], colour: white, ambient: 0.4, space: flat, shadows: {radius: 9, size: 64}}
fog: {color: "#ccc", start: 4, end: 80}
golden: {frames: [0, 5], tolerance: 1, max_pixels: 2, warnings: allow}
world: {name: runner, player: a, bends: [{offset: [1, 0, 0], duration: 1}]}
animate:
  bend.b: &keys {0: 0, 20: 0.02, ease: smooth}
  bend.flat: {<<: *keys, 9: 1}
