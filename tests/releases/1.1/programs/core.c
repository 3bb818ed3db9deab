/* Pictures made through the API of libcamber-core alone. */
#include "hashes.h"

enum { SIDE_U = 13, SIDE_V = 22, HERD = 150, SHARDS = 60, MAX_ROOTS = 4000 };

static struct {
    cb_mesh *shapes[CB_SHAPE_CONE + 1], *shards;
    cb_texture *noise;
    cb_instance herd[HERD];
    cb_instance_set *herd_set;
} stock;

/* A multiple of 1/256 from −range to range. */
static float dice(int range)
{
    static uint32_t thrown;
    return (float)((int)(cb_random(7, thrown++) % (512U * (unsigned)range)) - 256 * range) / 256;
}

static cb_vec3 dice3(int x, int y, int z)
{
    cb_vec3 point;
    point.x = dice(x);
    point.y = dice(y);
    point.z = dice(z);
    return point;
}

static cb_color dice_color(void)
{
    cb_vec3 rgb = dice3(1, 1, 1);
    return (cb_color){rgb.x / 2 + 0.5F, rgb.y / 2 + 0.5F, rgb.z / 2 + 0.5F, 0.75F};
}

/* Triangles that cross one another, the near plane and the guard band. One has denormal corners. */
static cb_mesh *make_shards(void)
{
    cb_vec3 positions[3 * SHARDS] = {{1e-40F, 1, 0}, {2, 1e-42F, -1e-39F}, {0, 3, 1e-41F}};
    cb_color colors[3 * SHARDS];
    cb_vec2 uvs[3 * SHARDS];
    for (int i = 0; i < 3 * SHARDS; i++) {
        if (i >= 3)
            positions[i] = i % 61 ? dice3(6, 3, 10) : dice3(9000, 1, 9000);
        colors[i] = dice_color();
        uvs[i] = (cb_vec2){positions[i].x / 4, positions[i].z / 4};
    }
    cb_mesh_desc desc = {
        .vertex_count = (size_t)3 * SHARDS, .positions = positions, .uvs = uvs, .colors = colors};
    return cb_mesh_create(&desc, &last_error);
}

static void make_stock(void)
{
    for (cb_shape shape = 0; shape <= CB_SHAPE_CONE; shape++) {
        int columns = shape > CB_SHAPE_BOX ? 11 : 1, rows = shape == CB_SHAPE_SPHERE ? 7 : 1;
        require((stock.shapes[shape] = cb_mesh_create_shape(shape, columns, rows, &last_error)));
    }
    require((stock.shards = make_shards()));

    uint8_t texels[4 * SIDE_U * SIDE_V];
    for (uint32_t i = 0; i < sizeof texels; i++)
        texels[i] = (uint8_t)cb_random(1, i);
    cb_texture_desc texture = {.width = SIDE_U, .height = SIDE_V, .pixels = texels};
    require((stock.noise = cb_texture_create(&texture, &last_error)));

    for (int i = 0; i < HERD; i++) {
        cb_vec3 position = dice3(30, 1, 40);
        stock.herd[i] = cb_place(position, dice3(180, 180, 180), (cb_vec3){1, i % 5 ? 2 : -1, 1});
        stock.herd[i].color = dice_color();
    }
    require((stock.herd_set = cb_instance_set_create(stock.herd, HERD, &last_error)));
}

static cb_draw shape_at(cb_shape shape, float x, float z, float scale, cb_material material)
{
    cb_vec3 position = {x, shape == CB_SHAPE_PLANE ? 0 : 1.5F, z};
    cb_vec3 turn = {0, shape == CB_SHAPE_PLANE ? 0 : 33, 0};
    return (cb_draw){.mesh = stock.shapes[shape],
                     .material = material,
                     .place = cb_place(position, turn, (cb_vec3){scale, scale, scale})};
}

/* Its sides are multiples of no tile and no vector. */
static cb_frame view_of(const cb_draw *draws, size_t count)
{
    return (cb_frame){.width = 139,
                      .height = 77,
                      .background = {0.3F, 0.5F, 0.8F, 1},
                      .camera = {.position = {1.3F, 6.1F, 11.7F}, .target = {0, 0.4F, -3}},
                      .draws = draws,
                      .draw_count = count};
}

/* Only a caller knows the mode that its callback runs in: this one needs the default. */
static void ripple(void *user, float *x, float *y, float *z, size_t count)
{
    (void)user;
    for (size_t i = 0; i < count; i++) {
        y[i] += 0.6F * (float)cb_sin(20 * (double)z[i]);
        x[i] *= 1.1F;
        z[i] *= 0.9F;
    }
}

static void print_bends(cb_frame frame)
{
    for (cb_bend_type type = 0; type <= CB_BEND_CUSTOM; type++) {
        frame.bend = (cb_bend){.type = type,
                               .offset = {-30, -20, 0},
                               .b = 0.02F,
                               .radius = 23,
                               .rate = 2.5F,
                               .center = {0.3F, -0.1F, 1},
                               .function = ripple,
                               .stretch = 1.5F};
        frame.light = (cb_light){.shadows = CB_SHADOWS_FITTED, .shadow_size = 128};
        char name[64];
        (void)snprintf(name, sizeof name, "bend %s", cb_bend_name(type));
        print_hashes(name, &frame);

        frame.bend.axis = CB_AXIS_X;
        frame.bend.flat = 1.7F;
        frame.bend.b = -0.013F;
        frame.bend.radius = -41;
        frame.bend.vertices_only = true;
        frame.light = (cb_light){.space = CB_LIGHT_FLAT,
                                 .shadows = CB_SHADOWS_CUBE,
                                 .shadow_radius = 15,
                                 .shadow_size = 100};
        (void)snprintf(name, sizeof name, "bend %s, varied", cb_bend_name(type));
        print_hashes(name, &frame);
    }
}

static void print_yard(void)
{
    const cb_texture *noise = stock.noise;
    cb_draw draws[] = {
        shape_at(CB_SHAPE_PLANE, 0, 0, 70, (cb_material){noise, .uv_scale = {19, 11}}),
        shape_at(CB_SHAPE_BOX, -5, 1, 3, (cb_material){noise, .filter = CB_FILTER_NEAREST}),
        shape_at(CB_SHAPE_SPHERE, -1, 2, 3, (cb_material){noise, .blend = CB_BLEND_ALPHA}),
        shape_at(CB_SHAPE_CYLINDER, 3, 0, 3,
                 (cb_material){noise, .blend = CB_BLEND_MASK, .cull = CB_CULL_NONE}),
        shape_at(CB_SHAPE_CONE, 6, -3, 3,
                 (cb_material){noise, .filter = CB_FILTER_BILINEAR, .wrap_u = CB_WRAP_MIRROR,
                               .wrap_v = CB_WRAP_CLAMP, .uv_scale = {2.3F, 1.6F}, .flip_uv = true,
                               .shading = CB_SHADING_UNLIT}),
        {.mesh = stock.shapes[CB_SHAPE_BOX], .instance_set = stock.herd_set},
        shape_at(CB_SHAPE_SPHERE, 1, -9, 2, (cb_material){.cull = CB_CULL_FRONT}),
        {.mesh = stock.shapes[CB_SHAPE_CONE],
         .material.blend = CB_BLEND_ALPHA,
         .place.position.y = 2,
         .instances = stock.herd,
         .instance_count = 40}};
    draws[6].unbent = true;
    const cb_frame yard = view_of(draws, sizeof draws / sizeof *draws);
    print_bends(yard);

    cb_frame frame = yard;
    frame.fog = (cb_fog){.color = {0.8F, 0.7F, 0.6F, 1}, .start = 7, .end = 41};
    frame.background_bottom = (cb_color){0.9F, 0.2F, 0.1F, 0.1F};
    frame.antialias = 3;
    print_hashes("fog, gradient and antialiasing", &frame);
    frame.antialias = 1;
    frame.multisample = true;
    print_hashes("fog, gradient and multisampling", &frame);
    frame.bend = (cb_bend){.type = CB_BEND_TWIST, .rate = 2};
    print_layer_hashes("instances and normals", &frame);

    frame = yard;
    frame.camera.ortho = 17;
    frame.camera.far_plane = 21;
    frame.camera.up = (cb_vec3){0.2F, 1, 0};
    frame.bend = (cb_bend){.type = CB_BEND_PARABOLA, .b = 1e-40F};
    print_hashes("orthographic, with a denormal bend", &frame);
}

static void print_shards(void)
{
    cb_draw draw = {.mesh = stock.shards, .material.cull = CB_CULL_NONE};
    cb_frame frame = view_of(&draw, 1);
    frame.camera = (cb_camera){.position = {0, 2, 8}, .fov = 100, .near_plane = 1.1F};
    print_hashes("clipping", &frame);
    draw.material.texture = stock.noise;
    draw.material.blend = CB_BLEND_ALPHA;
    frame.background = (cb_color){0, 0, 0, CB_ZERO};
    print_hashes("clipping, blended on nothing", &frame);
    frame.multisample = true;
    print_hashes("clipping, blended on nothing and multisampled", &frame);
}

static cb_grass *grow(cb_scatter_desc where, cb_grass_desc how)
{
    static cb_root roots[MAX_ROOTS];
    cb_scatter *scatter = cb_scatter_create(&where, &last_error);
    require(scatter);
    size_t candidates = cb_scatter_candidates(scatter);
    how.roots = roots;
    how.root_count =
        cb_scatter_sample(scatter, 0, candidates < MAX_ROOTS ? candidates : MAX_ROOTS, roots);
    cb_scatter_destroy(scatter);
    cb_grass *grass = cb_grass_create(&how, &last_error);
    require(grass);
    return grass;
}

static void print_lawn(const char *name, cb_grass_desc how)
{
    cb_draw draws[2] = {shape_at(CB_SHAPE_SPHERE, 0, 0, 6, (cb_material){0})};
    cb_grass *grass = grow((cb_scatter_desc){.mesh = draws[0].mesh,
                                             .place = draws[0].place,
                                             .density = 7,
                                             .probability = stock.noise},
                           how);
    cb_grass_style style = {.width = {0.1F, 0.3F}, .part_center = {1, 4, 2}, .part_radius = 2};
    draws[1] = (cb_draw){.grass = grass, .grass_style = &style, .place = draws[0].place};
    cb_frame frame = view_of(draws, 2);
    frame.time = 3.7;
    frame.bend = (cb_bend){.type = CB_BEND_TWIST, .rate = 3};
    frame.light = (cb_light){.shadows = CB_SHADOWS_FITTED, .shadow_size = 128};
    print_hashes(name, &frame);
    cb_grass_destroy(grass);
}

static void print_hills(void)
{
    cb_terrain_desc desc = {.seed = 3, .height = 9, .frequency = 0.004F, .far_color = {0, 0, 0, 1}};
    cb_terrain *terrain = cb_terrain_create(&desc, &last_error);
    require(terrain);
    cb_grass *grass = grow((cb_scatter_desc){.density = 1}, (cb_grass_desc){0});
    cb_draw draws[] = {{.terrain = terrain}, {.terrain = terrain, .grass = grass}};
    cb_frame frame = view_of(draws, 2);
    frame.origin[0] = 1000003.25;
    frame.origin[2] = -7654321.5;
    frame.time = 86400.3;
    frame.camera.position.y = 11;
    frame.camera.target.y = cb_terrain_height(terrain, frame.origin[0], frame.origin[2]);
    frame.bend = (cb_bend){.type = CB_BEND_PLANET, .radius = 300};
    print_hashes("terrain and its grass, far from the origin", &frame);
    cb_grass_destroy(grass);
    cb_terrain_destroy(terrain);
}

static void ruffle(void *user, const cb_fragments *at)
{
    (void)user;
    for (size_t i = 0; i < at->count; i++) {
        at->bump[0][i] += at->uv[1][i] - 0.5F;
        at->color[2][i] *= at->to_eye[1][i];
    }
}

/* Every term of every shading, each on a shape of its own. */
static void print_lit(const char *name, cb_shading shading, const cb_environment *environment)
{
    enum { COUNT = 6, LAMPS = 20 };
    cb_surface surfaces[COUNT] = {
        {.metallic = 1, .roughness = 0.25F, .emissive = {0.5F, 0.25F, 0, 1}},
        {.sheen_color = {1, 0.5F, 1, 1}, .sheen_roughness = 0.5F, .clearcoat = 1},
        {.transmission = 0.75F, .roughness = 0.125F, .ior = 2},
        {.outline_width = 1.5F, .bands = 4},
        {.shader = ruffle},
        {.metallic = 0.5F}};
    for (int use = 0; use <= CB_MAP_CLEARCOAT_NORMAL; use++)
        surfaces[use % 2].maps[use] =
            (cb_map){stock.noise, .transform = {{1, 0.25F * (float)use, 0}, {0, 1, 0.5F}}};
    cb_draw draws[COUNT];
    for (int i = 0; i < COUNT; i++) {
        cb_material material = {.color = dice_color(),
                                .shading = shading,
                                .uv_offset.x = 0.25F,
                                .blend = i == 5 ? CB_BLEND_ADD : CB_BLEND_OPAQUE,
                                .surface = &surfaces[i]};
        draws[i] =
            shape_at((cb_shape)(1 + i % 4), (float)(2 * i - 5), (float)(i % 2 * 3), 3, material);
    }
    cb_lamp lamps[LAMPS];
    for (int i = 0; i < LAMPS; i++) {
        lamps[i] = (cb_lamp){i ? (cb_lamp_type)(i % 2) : CB_LAMP_DIRECTIONAL, dice3(7, 5, 7),
                             .intensity = i ? 9 : 0.25F, .range = 6};
        lamps[i].color = dice_color();
    }
    cb_frame frame = view_of(draws, COUNT);
    frame.bend = (cb_bend){.type = CB_BEND_CYLINDER, .radius = 20};
    frame.light = (cb_light){
        .color = {0.5F, 0.5F, 0.5F, 1}, .shadows = CB_SHADOWS_FITTED, .shadow_size = 128};
    frame.lamps = lamps;
    frame.lamp_count = LAMPS;
    frame.environment = environment;
    frame.environment_rotation = 40;
    frame.show_environment = true;
    print_hashes(name, &frame);
}

static void print_track(void)
{
    const cb_section sections[] = {
        {3, .turn = 40, .rise = 1}, {5, .pitch = 30, .shift = -1}, {4, .roll = 90}};
    cb_track *track = cb_track_create(&(cb_track_desc){sections, 3, .repeat = true}, &last_error);
    require(track);
    cb_draw draws[] = {shape_at(CB_SHAPE_PLANE, 0, 0, 60,
                                (cb_material){.texture = stock.noise, .cull = CB_CULL_NONE}),
                       {.mesh = stock.shapes[CB_SHAPE_BOX], .instance_set = stock.herd_set}};
    cb_frame frame = view_of(draws, 2);
    frame.camera.rides_bend = true;
    frame.bend = (cb_bend){CB_BEND_TRACK, .center.z = 14, .track = track,
                           .then = &(cb_bend){CB_BEND_PARABOLA, .b = 0.015625F}};
    print_hashes("a track on a parabola, ridden", &frame);
    cb_track_destroy(track);
}

/* Two bones, with a channel of each property and interpolation among them. */
static cb_rig *make_rig(void)
{
    static const float times[] = {0, 0.75F, 2};
    float keys[3 * 3 * 4];
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        keys[i] = dice(1) + 0.5F;
    const cb_node nodes[] = {{.parent = CB_NO_NODE, .rest.scale = {2, 2, 2}, .weight_count = 1},
                             {.rest = {{0, 0.5F, 0}, .scale = {1, 1, 1}}}};
    const cb_joint joints[] = {{0}, {1, .inverse_bind.position.y = -0.5F}};
    const cb_channel channels[] = {{0, CB_ROTATION, CB_LINEAR, 3, times, .values = keys},
                                   {1, CB_ROTATION, CB_CUBIC, 3, times, .values = keys},
                                   {1, CB_TRANSLATION, CB_STEP, 3, times, .values = keys},
                                   {1, CB_SCALE, CB_LINEAR, 3, times, .values = keys},
                                   {0, CB_WEIGHTS, CB_CUBIC, 3, times, .values = keys}};
    return cb_rig_create(&(cb_rig_desc){nodes, 2, joints, 2,
                                        &(cb_clip){.channels = channels, .channel_count = 5},
                                        .clip_count = 1},
                         &last_error);
}

static cb_mesh *make_skinned(const cb_rig *rig, bool is_smooth)
{
    enum { MOST = 200 };
    const cb_mesh *ball = stock.shapes[CB_SHAPE_SPHERE];
    cb_vec3 positions[MOST], normals[MOST];
    uint32_t indices[3 * MOST], joints[MOST][2];
    float weights[MOST][2];
    require(cb_mesh_vertex_count(ball) <= MOST && cb_mesh_triangle_count(ball) <= MOST);
    require(
        cb_mesh_read(ball, &(cb_mesh_arrays){positions, normals, .indices = indices}, &last_error));
    for (size_t i = 0; i < 2 * cb_mesh_vertex_count(ball); i++) {
        joints[i / 2][i % 2] = i % 2;
        weights[i / 2][i % 2] = (positions[i / 2].y > 0) == i % 2 ? 3 : 1;
    }
    cb_skin skin = {rig,
                    0,
                    2,
                    joints[0],
                    weights[0],
                    &(cb_morph_target){.positions = positions},
                    .target_count = 1};
    return cb_mesh_create(&(cb_mesh_desc){cb_mesh_vertex_count(ball), positions,
                                          is_smooth ? normals : NULL,
                                          .index_count = 3 * cb_mesh_triangle_count(ball),
                                          .indices = indices, .skin = &skin},
                          &last_error);
}

static void print_motion(void)
{
    cb_rig *rig = make_rig();
    require(rig);
    cb_mesh *meshes[] = {make_skinned(rig, true), make_skinned(rig, false),
                         cb_mesh_create_text("Camber 12", &last_error)};
    cb_pose *pose = cb_pose_create(rig, &last_error), *rest = cb_pose_create(rig, &last_error);
    require(meshes[0] && meshes[1] && meshes[2] && pose && rest);
    require(cb_pose_sample(pose, cb_play(0), 1.25, &last_error) &&
            cb_pose_blend(pose, rest, 0.375F, &last_error) &&
            cb_pose_adjust(pose, 1, (cb_adjustment){.rotation = cb_turn((cb_vec3){10, 20, 30})},
                           &last_error));
    cb_playback playbacks[HERD];
    for (int i = 0; i < HERD; i++)
        playbacks[i] = (cb_playback){0, .start = i / 8.0, .speed = 1};
    cb_draw draws[] = {
        {meshes[0], .instance_set = stock.herd_set,
         .motion = &(cb_motion){pose, playbacks, .playback_count = HERD}},
        {meshes[1], .place.position = {0, 2, 4}, .motion = &(cb_motion){.pose = pose}},
        {meshes[2], .place.position = {-6, 4, 0}, .billboard = true},
        {meshes[2], .material.blend = CB_BLEND_ADD,
         .place = cb_place((cb_vec3){2, 2, 0}, (cb_vec3){0, 0, 9}, (cb_vec3){11, 11, 11}),
         .screen = CB_SCREEN_BOTTOM_LEFT}};
    cb_frame frame = view_of(draws, 4);
    frame.time = 333.25;
    frame.bend = (cb_bend){.type = CB_BEND_PLANET, .radius = 40};
    frame.light = (cb_light){.shadows = CB_SHADOWS_FITTED, .shadow_size = 128};
    print_hashes("a posed crowd, a billboard and an overlay", &frame);
    for (int i = 0; i < 3; i++)
        cb_mesh_destroy(meshes[i]);
    cb_pose_destroy(pose);
    cb_pose_destroy(rest);
    cb_rig_destroy(rig);
}

int main(int argc, char **argv)
{
    start_renderer(argc, argv);
    make_stock();
    print_yard();
    print_shards();
    print_lawn("grass", (cb_grass_desc){0});
    print_lawn("grass, merged quads",
               (cb_grass_desc){.shape = CB_BLADE_QUAD, .segments = 5, .mode = CB_GRASS_MERGED});
    print_hills();
    cb_environment *studio = cb_environment_create(&(cb_environment_desc){0}, &last_error);
    require(studio);
    print_lit("pbr in the studio", CB_SHADING_PBR, studio);
    print_lit("lamps under lambert", CB_SHADING_LAMBERT, NULL);
    print_lit("toon", CB_SHADING_TOON, NULL);
    cb_environment_destroy(studio);
    print_track();
    print_motion();
    cb_renderer_destroy(renderer);
}
