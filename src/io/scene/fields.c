#include "io/scene/fields.h"

#include <float.h>

/* A row is KEY(member, type, help, ...), where the member belongs to the struct that KEYS names. */
#define KEY(member, kind, ...) NAMED(#member, member, kind, __VA_ARGS__)
#define NAMED(name, member, kind, ...)                                                             \
    {                                                                                              \
        .key = name, .type = FIELD_##kind, .offset = offsetof(KEYS, member),                       \
        .size = sizeof((KEYS *)0)->member, .help = __VA_ARGS__                                     \
    }
#define DEFAULT(...) .fallback = {__VA_ARGS__}
#define DEFAULT_COLOR(r, g, b) DEFAULT((r) / 255.0, (g) / 255.0, (b) / 255.0, 1)
#define RANGE(from, to) .least = (from), .most = (to)
#define AT_LEAST(from) RANGE(from, (double)FLT_MAX)
#define WORDS(...)                                                                                 \
    .words = (const char *const[])                                                                 \
    {                                                                                              \
        __VA_ARGS__, NULL                                                                          \
    }
#define GROUP(title, list) .name = (title), .size = sizeof(KEYS), .fields = (list)

#define KEYS struct background_keys
static const struct field background_fields[] = {
    KEY(top, COLOR, "The colour of the top row.", DEFAULT(0, 0, 0, 1)),
    KEY(bottom, COLOR, "The colour of the bottom row, if it differs.", .traits = OPTIONAL),
    {0}};
static const struct group background_group = {GROUP("background", background_fields),
                                              .has_shorthand = true};

#undef KEYS
#define KEYS struct camera_keys
static const struct field camera_fields[] = {
    KEY(position, NUMBER, "Where the camera is. Left out, it frames the objects.",
        .traits = OPTIONAL),
    KEY(target, NUMBER, "What it looks at. Left out, the middle of the objects.",
        .traits = OPTIONAL),
    KEY(up, NUMBER, "The direction that is up in the picture.", DEFAULT(0, 1, 0),
        .traits = NOT_ZERO),
    KEY(fov, NUMBER, "The vertical field of view.", DEFAULT(45), RANGE(0.001, 179.999)),
    KEY(near, NUMBER, "Nothing nearer is drawn.", DEFAULT(DEFAULT_NEAR),
        .traits = POSITIVE | DEFERRED),
    KEY(far, NUMBER, "Nothing further is drawn.", DEFAULT(DEFAULT_FAR),
        .traits = POSITIVE | DEFERRED),
    KEY(ortho, NUMBER, "Makes the view orthographic, and this many units high.",
        .traits = POSITIVE | OPTIONAL),
    KEY(velocity, NUMBER, "Units a second, added to both position and target."),
    {0}};
static const struct group camera_group = {GROUP("camera", camera_fields)};

#undef KEYS
#define KEYS struct bend_keys
static const struct field bend_fields[] = {
    KEY(type, WORD, "The shape of the world.",
        WORDS("none", "quadratic", "parabola", "parabola-forward", "cylinder", "planet", "twist")),
    KEY(subdivide, FLAG,
        "Splits long edges so that they follow the curve. `false` bends only the given vertices, "
        "as a GPU does.",
        DEFAULT(1)),
    KEY(offset, NUMBER,
        "For `quadratic`: how far the world has moved at `distance`, in view space.",
        DEFAULT(0, -10, 0), .traits = SPARE_ZERO),
    KEY(distance, NUMBER, "For `quadratic`: the depth at which `offset` is reached.", DEFAULT(80),
        .traits = NOT_ZERO),
    KEY(b, NUMBER, "For the parabolas: the ground lies on y = −b x².", DEFAULT(0.01)),
    KEY(radius, NUMBER, "For `cylinder` and `planet`. Below 0, the world is on the inside.",
        DEFAULT(50), .traits = NOT_ZERO),
    KEY(rate, NUMBER, "For `twist`: degrees per unit.", DEFAULT(1)),
    KEY(center, NUMBER,
        "The point that stays put. `quadratic` ignores this key and the next three."),
    KEY(follow, FLAG,
        "Moves the centre in x and z as the camera's target, or a world's player, has moved since "
        "frame 0.",
        DEFAULT(1)),
    KEY(axis, WORD, "The direction in which the world curves.", WORDS("z", "x")),
    KEY(flat, NUMBER, "Nothing bends within this distance of the centre.", AT_LEAST(0)),
    {0}};
static const struct group bend_group = {GROUP("bend", bend_fields), .has_shorthand = true};

#undef KEYS
#define KEYS struct shadow_keys
static const struct field shadow_fields[] = {
    KEY(center, NUMBER, "The middle of the cube. It moves in x and z as the camera's target does.",
        .traits = DEFERRED, .needs = "radius"),
    KEY(radius, NUMBER, "Half the side of the cube. Left out, the map is fitted to the view.",
        .traits = POSITIVE | OPTIONAL),
    KEY(size, WHOLE, "Texels along a side of the map.", DEFAULT(2048), RANGE(1, CB_MAX_SIDE),
        .traits = LIMITED),
    {0}};
static const struct group shadow_group = {GROUP("light.shadows", shadow_fields), .is_switch = true};

#undef KEYS
#define KEYS struct light_keys
static const struct field light_fields[] = {
    KEY(direction, NUMBER, "The direction in which the light travels.", DEFAULT(-1, -2, -1),
        .traits = NOT_ZERO),
    KEY(color, COLOR, "The light on a face that looks straight at it.", DEFAULT(1, 1, 1, 1),
        .traits = SPREADS),
    KEY(ambient, COLOR, "The light on a face in shadow.", DEFAULT(0.3, 0.3, 0.3, 1),
        .traits = SPREADS),
    KEY(space, WORD, "`flat` lights the unbent world, so light and shadow stay put as it rolls.",
        WORDS("bent", "flat")),
    KEY(shadows, GROUP, "`true` fits a shadow map to the view.", .group = &shadow_group),
    {0}};
static const struct group light_group = {GROUP("light", light_fields)};

#undef KEYS
#define KEYS struct fog_keys
static const struct field fog_fields[] = {
    KEY(color, COLOR, "Left out, the background's colour.", .traits = OPTIONAL),
    KEY(start, NUMBER, "The depth at which it begins."),
    KEY(end, NUMBER, "The depth at which it hides everything. Left out, the camera's `far`.",
        .traits = OPTIONAL),
    {0}};
static const struct group fog_group = {GROUP("fog", fog_fields), .is_switch = true};

#undef KEYS
#define KEYS struct golden_keys
static const struct field golden_fields[] = {
    KEY(frames, ARRAY, "The frames that are checked.", RANGE(0, 1e15), .row = 1,
        .traits = OF_WHOLES | SPREADS),
    KEY(tolerance, WHOLE, "The levels by which a channel may differ.", RANGE(0, 255)),
    KEY(max_pixels, WHOLE, "How many pixels may differ by more than that.", RANGE(0, 1e15)),
    KEY(warnings, WORD, "Whether a warning fails the test.", WORDS("fail", "allow")),
    {0}};
static const struct group golden_group = {GROUP("golden", golden_fields)};

#undef KEYS
#define KEYS struct bend_target_keys
static const struct field bend_target_fields[] = {
    KEY(offset, NUMBER, "The offset that the bend moves toward.", .traits = REQUIRED | SPARE_ZERO),
    KEY(duration, NUMBER, "Seconds until the next is drawn, at a speed of 20.", DEFAULT(2),
        .traits = POSITIVE),
    {0}};
static const struct group bend_target_group = {GROUP("world.bends", bend_target_fields)};

#undef KEYS
#define KEYS struct world_keys
static const struct field world_fields[] = {
    KEY(name, WORD, "The controller.", WORDS("runner", "island", "meadow"), .traits = REQUIRED),
    KEY(seed, WHOLE, "Names the sequence of random numbers.", RANGE(0, UINT32_MAX)),
    KEY(start, NUMBER, "The player's position at frame 0.", .traits = OPTIONAL),
    KEY(input, FILE, "A recording to play."),
    KEY(player, NAME, "The name of the object that is the player."),
    KEY(speed, NUMBER, "The player's speed, in units a second.", AT_LEAST(0), .traits = OPTIONAL),
    KEY(camera_offset, NUMBER, "From the player to the camera.", .traits = OPTIONAL),
    KEY(bends, LIST, "The runner's turns and hills.", .group = &bend_target_group),
    {0}};
static const struct group world_group = {GROUP("world", world_fields), .has_shorthand = true};

#undef KEYS
#define KEYS struct mesh_keys
static const struct field mesh_fields[] = {
    KEY(shape, WORD, "A built-in shape. All but `terrain` fill the unit cube about the origin.",
        WORDS("plane", "box", "sphere", "cylinder", "cone", "terrain"), .traits = OPTIONAL | FIXED),
    KEY(segments, WHOLE,
        "Along x and z for the plane, on each face for the box, around and down for the rest.",
        RANGE(1, CB_MAX_TRIANGLES), .traits = OPTIONAL | SPREADS | LIMITED, .needs = "shape"),
    KEY(file, FILE, "A glTF, GLB, OBJ, FBX or STL file."),
    KEY(node, NAME, "One named part of that file, with its children.", .needs = "file"),
    KEY(positions, ARRAY, "x, y and z of each vertex.", .row = 3, .traits = OPTIONAL),
    KEY(indices, ARRAY, "Three vertices for each triangle. Left out, they are taken in order.",
        RANGE(0, UINT32_MAX), .row = 3, .traits = OPTIONAL | OF_WHOLES, .needs = "positions"),
    KEY(normals, ARRAY, "One for each vertex. Left out, faces are flat.", .row = 3,
        .traits = OPTIONAL, .needs = "positions"),
    KEY(uvs, ARRAY, "u and v of each vertex.", .row = 2, .traits = OPTIONAL, .needs = "positions"),
    KEY(colors, ARRAY, "Three or four numbers for each vertex, or a colour for each.", RANGE(0, 1),
        .row = 4, .traits = OPTIONAL | OF_COLORS, .needs = "positions"),
    KEY(heightmap, FILE, "For `terrain`: a picture whose red channel gives the heights.",
        .traits = OF_TERRAIN),
    KEY(seed, WHOLE, "For `terrain` without a heightmap: names its noise.", RANGE(0, UINT32_MAX),
        .traits = DEFERRED | OF_TERRAIN),
    KEY(height, NUMBER, "For `terrain`: the height of a white texel.", DEFAULT(30),
        .traits = DEFERRED | OF_TERRAIN),
    KEY(frequency, NUMBER, "For `terrain`: repeats of the heightmap per unit.", DEFAULT(0.0004),
        .traits = DEFERRED | POSITIVE | OF_TERRAIN),
    KEY(far_color, COLOR, "For `terrain`: speckles the far ground.",
        .traits = OPTIONAL | OF_TERRAIN),
    {0}};
const struct group mesh_group = {GROUP("mesh", mesh_fields), .has_shorthand = true};

#undef KEYS
#define KEYS struct instance_keys
static const struct field instance_fields[] = {
    KEY(position, NUMBER, "Added to the object's."),
    KEY(rotation, NUMBER, "Applied after the object's scale and rotation."),
    KEY(scale, NUMBER, "Applied after the object's scale and rotation.", DEFAULT(1, 1, 1),
        .traits = SPREADS),
    KEY(color, COLOR, "Multiplies the material's.", DEFAULT(1, 1, 1, 1)),
    {0}};
const struct group instance_group = {GROUP("instance", instance_fields)};

#undef KEYS
#define KEYS struct instances_keys
static const struct field instances_fields[] = {
    KEY(list, LIST, "The instances one by one. `instances: [...]` says the same.",
        .group = &instance_group),
    KEY(grid, WHOLE, "How many along x, y and z.", RANGE(0, CB_MAX_INSTANCES),
        .traits = OPTIONAL | LIMITED),
    KEY(step, NUMBER, "Instance (i, j, k) is at (i, j, k) × step, with i running fastest from 0.",
        DEFAULT(1, 1, 1), .traits = DEFERRED | SPREADS, .needs = "grid"),
    {0}};
static const struct group instances_group = {GROUP("instances", instances_fields),
                                             .has_shorthand = true};

#undef KEYS
#define KEYS struct material_keys
static const struct field material_fields[] = {
    KEY(color, COLOR, "Multiplies the texture, the vertex colours and the instance's colour.",
        DEFAULT(1, 1, 1, 1), .traits = DEFERRED),
    KEY(texture, FILE, "A PNG, JPEG, TGA or BMP of any size. `none` takes a model's away."),
    KEY(filter, WORD, "Only `trilinear` reads the mip levels.",
        WORDS("trilinear", "bilinear", "nearest"), .traits = DEFERRED),
    KEY(wrap, WORD, "What lies beyond the texture's edges, along u and v.",
        WORDS("repeat", "clamp", "mirror"), .traits = DEFERRED | SPREADS),
    KEY(uv_scale, NUMBER, "Multiplies u and v.", DEFAULT(1, 1), .traits = DEFERRED | SPREADS),
    KEY(flip_uv, FLAG, "Takes v to 1 − v, before the scale.", .traits = DEFERRED),
    KEY(shading, WORD, "`unlit` takes no light and no shadow.", WORDS("lambert", "unlit"),
        .traits = DEFERRED),
    KEY(blend, WORD, "`mask` drops alpha below `cutoff`; `alpha` mixes with what lies behind.",
        WORDS("opaque", "mask", "alpha"), .traits = DEFERRED),
    KEY(cutoff, NUMBER, "The least alpha that `mask` keeps.", DEFAULT(0.5), AT_LEAST(0),
        .traits = DEFERRED),
    KEY(cull, WORD, "Which faces are not drawn.", WORDS("back", "front", "none"),
        .traits = DEFERRED),
    {0}};
static const struct group material_group = {GROUP("material", material_fields)};

#undef KEYS
#define KEYS struct wind_keys
static const struct field wind_fields[] = {
    KEY(direction, NUMBER, "In x and z.", DEFAULT(1, 0), .traits = NOT_ZERO),
    KEY(strength, NUMBER, "How far the blades lean. 0 is a calm.", DEFAULT(0.3)),
    KEY(speed, NUMBER, "How fast the gusts travel.", DEFAULT(1)),
    {0}};
static const struct group wind_group = {GROUP("grass.wind", wind_fields)};

#undef KEYS
#define KEYS struct grass_keys
static const struct field grass_fields[] = {
    KEY(density, NUMBER, "Blades per unit of area.", DEFAULT(20), AT_LEAST(0)),
    KEY(probability, FILE,
        "A picture whose alpha, or without alpha whose brightness, is the chance of keeping a "
        "blade."),
    KEY(seed, WHOLE, "Names the places of the blades.", RANGE(0, UINT32_MAX)),
    KEY(shape, WORD, "`sharp` ends in a point; `quad` is a strip.", WORDS("sharp", "quad")),
    KEY(segments, WHOLE, "Along a blade.", DEFAULT(2), RANGE(1, 8)),
    KEY(width, NUMBER, "The least and the most.", DEFAULT(0.04, 0.06), AT_LEAST(0),
        .traits = SPREADS),
    KEY(height, NUMBER, "The least and the most.", DEFAULT(0.8, 1.2), AT_LEAST(0),
        .traits = SPREADS),
    KEY(align_to_normal, NUMBER, "0 grows straight up; 1 leaves the ground along its normal.",
        DEFAULT(0.5), RANGE(0, 1)),
    KEY(color, COLOR, "Of the tip.", DEFAULT_COLOR(0xb5, 0xe6, 0x1d)),
    KEY(ground_color, COLOR, "Of the root.", DEFAULT_COLOR(0x50, 0x82, 0x28)),
    KEY(wind, GROUP, "Gusts that travel over the field in waves.", .group = &wind_group),
    KEY(mode, WORD, "One blade and a list of roots, or one large mesh. The pictures are the same.",
        WORDS("instanced", "merged")),
    {0}};
static const struct group grass_group = {GROUP("grass", grass_fields), .is_switch = true};

#undef KEYS
#define KEYS struct object_keys
static const struct field object_fields[] = {
    KEY(name, NAME, "Used by settings, `animate`, `pick` and reports.", .traits = UNSEEN),
    KEY(visible, FLAG, "`false` hides the object.", DEFAULT(1)),
    KEY(mesh, GROUP, "A shape, a model file, or a map.", .group = &mesh_group, .traits = REQUIRED),
    KEY(position, NUMBER, "Applied last."),
    KEY(rotation, NUMBER, "Turns about the fixed x, y and z axes, in that order."),
    KEY(scale, NUMBER, "Applied first. Below 0, it mirrors.", DEFAULT(1, 1, 1), .traits = SPREADS),
    KEY(velocity, NUMBER, "Units a second, added to the position."),
    KEY(spin, NUMBER, "Degrees a second, added to the rotation."),
    KEY(instances, GROUP, "Copies of the object: a list, or a grid.", .group = &instances_group),
    KEY(bend, FLAG, "`false` leaves the object unbent, as for a sky.", DEFAULT(1)),
    KEY(material, GROUP, "Overrides, key by key, what a model file gives.",
        .group = &material_group),
    KEY(grass, GROUP, "Grows blades on the object.", .group = &grass_group),
    {0}};
const struct group object_group = {GROUP("object", object_fields)};

#undef KEYS
#define KEYS struct description
static const struct field scene_fields[] = {
    KEY(camber, WHOLE, "The version of the format.", DEFAULT(1), RANGE(1, 1), .traits = FIXED),
    KEY(size, WHOLE, "The picture's width and height, also written as `640x360`.",
        DEFAULT(1280, 720), RANGE(1, CB_MAX_SIDE), .traits = LIMITED | FIXED | TIMES),
    KEY(antialias, WHOLE, "Samples along a side of each pixel, which are averaged.", DEFAULT(1),
        RANGE(1, 4)),
    KEY(background, GROUP, "A colour, or a gradient. Alpha below 1 shows in the picture.",
        .group = &background_group),
    KEY(camera, GROUP, "The point of view.", .group = &camera_group),
    KEY(bend, GROUP, "Curves the world.", .group = &bend_group),
    KEY(light, GROUP, "The sun.", .group = &light_group),
    KEY(fog, GROUP, "Linear in bent view depth.", .group = &fog_group),
    KEY(animate, ANIMATION, "Keyframes by path: `{bend.b: {0: 0, 120: 0.02}}`."),
    KEY(golden, GROUP, "What `camber test` checks.", .group = &golden_group,
        .traits = FIXED | UNSEEN),
    KEY(world, GROUP, "A controller that moves things.", .group = &world_group, .traits = FIXED),
    KEY(objects, LIST, "What is drawn. At equal depth the earlier wins.", .group = &object_group),
    NAMED("$schema", schema, NAME, "For editors; Camber ignores it.", .traits = UNSEEN),
    {0}};
const struct group scene_group = {GROUP("scene", scene_fields)};
