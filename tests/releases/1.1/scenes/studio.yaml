# The studio's framing and shadow, and tinted glass, over a clear background.
studio: true
size: [96, 64]
background: "#00000000"
objects:
  - {mesh: cone, position: [-0.7, 0, 0], material: {color: "#e0a030", metallic: 1}}
  - {mesh: sphere, position: [0.5, 0, 0.2], material: {color: "#4060ff", transmission: 1, roughness: 0}}
