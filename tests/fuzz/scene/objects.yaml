#set objects.a.b.instances.1.color=#f00
#set objects[1].name=c
#set objects.2.grass=none
#set objects=[{name: a.b, mesh: cone}]
animate:
  objects.a.b.visible: {0: true, 5: false}
  objects.a.b.material.color.a: {0: 1, 10: 0}
objects:
  - &first
    name: a.b
    mesh: {shape: sphere, segments: [4, 3]}
    spin: [0, 9, 0]
    instances: [{position: [1, 0, 0]}, {scale: 2, rotation: [0, 1, 0], color: black}]
    material: {texture: none, wrap: [clamp, mirror], uv_scale: 2, blend: mask, cutoff: 0, cull: none}
  - {<<: *first, name: b, instances: {grid: [2, 1, 2], step: 2}, role: {sway: {rate: 2}}}
  - mesh: {positions: [[0, 0, 0], [1, 0, 0], [0, 1, 0]], indices: [0, 1, 2], uvs: [0, 0, 1, 0, 0, 1],
           normals: [0, 0, 1, 0, 0, 1, 0, 0, 1], colors: ["#f00", "#0f0", "#00f"]}
    grass: {density: 9, shape: quad, segments: 3, width: 0.1, wind: {strength: 0}, mode: merged}
