# A Radiance sky on metal, cloth and varnish, a glTF with its own lamps, and an OBJ with heights.
camber: 2
size: [96, 64]
shading: pbr
environment: {file: files/sky.hdr, rotation: 20, show: true}
exposure: 0.8
light: {intensity: 0.5}
camera: {position: [0, 2.2, 4.6], target: [0, 0.6, 0], fov: 36}
objects:
  - {mesh: files/plate.obj, scale: 2.4}
  - {mesh: files/pane.gltf, lights: true, position: [0, 0.9, -1], scale: 0.8}
  - {mesh: sphere, position: [-1.4, 0.5, 0.4], material: {metallic: 1, roughness: 0.2}}
  - mesh: sphere
    position: [0, 0.35, 1]
    scale: 0.7
    material: {color: "#102060", roughness: 1, sheen_color: "#80a0ff", sheen_roughness: 0.4}
  - mesh: sphere
    position: [1.4, 0.5, 0.4]
    material: {color: "#c02020", clearcoat: 1, normal_texture: files/slopes.png, uv_scale: 2}
