/* The work that the engine spares itself over a shadow map, none of which may change a byte. */
#include <stdlib.h>

#include "engine/engine.h"
#include "engine/split_memo.h"
#include "frame/subdivide.h"
#include "support/random_frame.h"
#include "support/renderers.h"

/* Gives it a shadow map in which all is in shadow. */
static struct canvas dark_canvas(const cb_frame *frame)
{
    const size_t side = (size_t)frame->light.shadow_size, texels = side * (side + 1) + MOST_LANES;
    struct canvas canvas = {0};
    float *map = reserve_scratch(&canvas.shadow_map, texels * sizeof *map);
    for (size_t i = 0; i < texels; i++)
        map[i] = FLT_MAX;
    return canvas;
}

static double share_drawn(const struct canvas *canvas, const cb_frame *frame)
{
    const size_t side = (size_t)frame->light.shadow_size;
    const float *map = canvas->shadow_map.memory;
    size_t drawn = 0;
    for (size_t i = 0; i < side * side; i++)
        drawn += map[i] != FLT_MAX;
    return (double)drawn / (double)(side * side);
}

/* Returns the share of the shadow map that was drawn. */
static double expect_enough_shadow(cb_renderer *renderer, const cb_frame *frame)
{
    struct drawn expected = draw_with(CB_ISA_REFERENCE, frame), actual = blank_for(frame);
    cb_stats stats = cb_renderer_stats(renderer);
    struct engine *engine = engine_create(stats.isa, stats.threads, NULL);
    struct canvas canvas = dark_canvas(frame);
    assert_true(draw_on_canvas(engine, &canvas, frame, &actual.target, &stats));
    assert_true(is_same_drawing(expected, actual));
    const double drawn = share_drawn(&canvas, frame);
    canvas_free(&canvas);
    engine_destroy(engine);
    free_drawn(expected);
    free_drawn(actual);
    return drawn;
}

/* The camera looks closely at some of a field of boxes, or at the edge of the map. */
static void the_shadow_map_is_drawn_only_where_it_is_read(void **state)
{
    enum { BOXES = 200, SEEDS = 18 };
    const struct renderers *renderers = *state;
    cb_mesh *box = shape_of(CB_SHAPE_BOX, 0, 0);
    double drawn = 0;
    for (uint32_t seed = 0; renderers->count > 0 && seed < SEEDS; seed++) {
        struct dice dice = {.seed = seed};
        cb_instance boxes[BOXES] = {scaled((cb_vec3){0, -1, 0}, (cb_vec3){40, 1, 40})};
        for (int i = 1; i < BOXES; i++)
            boxes[i] = scaled(multiply(point_within(&dice, 10), (cb_vec3){1, 0, 1}), all3(0.6F));
        cb_draw draw = {box, .instances = boxes, .instance_count = BOXES,
                        .material.shading = seed % 5 ? CB_SHADING_LAMBERT : CB_SHADING_PBR};
        cb_vec3 target = multiply(point_within(&dice, 10), (cb_vec3){1, 0, 1});
        cb_vec3 eye = add(target, (cb_vec3){0, between(&dice, 1.5F, 5), seed % 3 ? 1 : -1});
        cb_frame frame = {130,
                          70,
                          .camera = {eye, .target = target},
                          .draws = &draw,
                          .draw_count = 1,
                          .light = {{seed % 2 ? 0.6F : 0, -1, -0.5F},
                                    .shadows = CB_SHADOWS_CUBE,
                                    .shadow_radius = 9,
                                    .shadow_size = 500 + roll(&dice, 30)},
                          .multisample = seed % 4 == 0};
        drawn += expect_enough_shadow(renderers->each[seed % (uint32_t)renderers->count], &frame);
    }
    assert_true(drawn < SEEDS * 0.4);
    cb_mesh_destroy(box);
}

static void cancel_when_shading(void *user, const cb_fragments *fragments)
{
    (void)fragments;
    __atomic_store_n((int *)user, 1, __ATOMIC_RELAXED);
}

/* The picture is one tile, which reads most of the map in several queues. */
static void a_cancelled_frame_draws_no_more_of_its_shadow_map(void **state)
{
    const struct renderers *renderers = *state;
    cb_mesh *plane = shape_of(CB_SHAPE_PLANE, 1, 1);
    for (int i = 0; i < renderers->count; i++) {
        int cancel = 0;
        cb_surface surface = {.shader = cancel_when_shading, .user = &cancel};
        cb_draw draw = {plane, .place = scaled((cb_vec3){0}, all3(30)),
                        .material.surface = &surface};
        cb_frame frame = {64,
                          64,
                          .camera.position = {0, 10, 0.1F},
                          .draws = &draw,
                          .draw_count = 1,
                          .light = {{0, -1, -0.1F},
                                    .shadows = CB_SHADOWS_CUBE,
                                    .shadow_radius = 5,
                                    .shadow_size = 512}};
        assert_true(expect_enough_shadow(renderers->each[i], &frame) > 0.9);
        cancel = 0;
        frame.cancel = &cancel;
        cb_stats stats = cb_renderer_stats(renderers->each[i]);
        struct engine *engine = engine_create(stats.isa, stats.threads, NULL);
        struct canvas canvas = dark_canvas(&frame);
        struct drawn drawn = blank_for(&frame);
        assert_false(draw_on_canvas(engine, &canvas, &frame, &drawn.target, &stats));
        assert_true(share_drawn(&canvas, &frame) < 0.5);
        free_drawn(drawn);
        canvas_free(&canvas);
        engine_destroy(engine);
    }
    cb_mesh_destroy(plane);
}

static cb_frame bent_field(const cb_draw *draw, cb_bend bend, float shadow_radius)
{
    return (cb_frame){160,
                      90,
                      .camera = {{0, 7, 13}, .far_plane = 60},
                      .draws = draw,
                      .draw_count = 1,
                      .bend = bend,
                      .light = {{0.4F, -1, -0.5F},
                                .shadows = shadow_radius > 0 ? CB_SHADOWS_CUBE : CB_SHADOWS_NONE,
                                .shadow_radius = shadow_radius,
                                .shadow_size = 128}};
}

static void scatter_beams(struct dice *dice, cb_instance *beams, int count, float length)
{
    for (int i = 0; i < count; i++)
        beams[i] = cb_place(multiply(point_within(dice, 6), (cb_vec3){1, 0.2F, 1}),
                            point_within(dice, 40), (cb_vec3){0.4F, 0.4F, length});
}

/* The map holds all the beams, or cuts through them, or is not there, so that a log from the frame
 * before would be wrong. Some beams split into more than a log holds. */
static void the_picture_is_split_as_if_there_were_no_log(void **state)
{
    enum { BEAMS = 12 };
    static const float radii[] = {4, 40, 0};
    cb_mesh *meshes[] = {shape_of(CB_SHAPE_BOX, 0, 0), shape_of(CB_SHAPE_SPHERE, 20, 8)};
    for (uint32_t seed = 0; seed < 18; seed++) {
        struct dice dice = {.seed = seed};
        cb_instance beams[BEAMS];
        scatter_beams(&dice, beams, BEAMS, between(&dice, 4, 20));
        cb_draw draw = {meshes[seed % 2], .instances = beams, .instance_count = BEAMS};
        cb_bend bend = {seed % 4 ? CB_BEND_PARABOLA : CB_BEND_TWIST, .b = 0.05F, .rate = 40};
        cb_frame frame = bent_field(&draw, bend, radii[seed % 3]);
        frame.multisample = seed % 5 == 0;
        assert_true(expect_reference_bytes(*state, &frame, seed) > 100);
    }
    cb_mesh_destroy(meshes[0]);
    cb_mesh_destroy(meshes[1]);
}

/* Far from the axis, pieces stay so long that their chords would cross the view. They are out of
 * the camera's reach, but not the sun's. */
static void a_log_brings_back_no_piece_that_is_out_of_reach(void **state)
{
    cb_mesh *box = shape_of(CB_SHAPE_BOX, 0, 0);
    for (uint32_t seed = 0; seed < 4; seed++) {
        const cb_draw draw = {
            box, .place = scaled((cb_vec3){200 + 30 * (float)seed, 0, -20}, (cb_vec3){2, 2, 20})};
        cb_frame frame = bent_field(&draw, (cb_bend){CB_BEND_TWIST, .rate = 360}, 0);
        frame.light.shadows = CB_SHADOWS_FITTED;
        assert_int_equal(expect_reference_bytes(*state, &frame, seed), 0);
    }
    cb_mesh_destroy(box);
}

static void a_split_that_stops_leaves_no_log(void **state)
{
    (void)state;
    static struct corner corners[MOST_CORNERS];
    static const struct batch batch = {.vertex_count = 1, .triangle_count = 1};
    static const struct uniforms uniforms;
    int16_t room[8];
    struct splitter splitter = {&uniforms, .is_abandoned = &(bool){true},
                                .log = {.writing = room, .end = room + 8}, .corners = corners};
    subdivide(&splitter, &batch, 1, &(struct piece){0}, 1);
    assert_null(splitter.log.writing);
}

static void counted_waves(void *user, float *x, float *y, float *z, size_t count)
{
    *(size_t *)user += count;
    waves(NULL, x, y, z, count);
}

static size_t points_bent(const cb_draw *draw, float shadow_radius, bool vertices_only)
{
    size_t count = 0;
    cb_bend bend = {CB_BEND_CUSTOM, .function = counted_waves, .user = &count,
                    .stretch = WAVES_STRETCH, .vertices_only = vertices_only};
    cb_frame frame = bent_field(draw, bend, shadow_radius);
    cb_renderer *renderer = cb_renderer_create(&(cb_renderer_desc){.threads = 1}, NULL);
    free_drawn(draw_on(renderer, &frame));
    cb_renderer_destroy(renderer);
    return count;
}

/* With subdivision, most of the points that a custom bend is given are probes. Without, they are
 * vertices, of which a welded box has a third. */
static void shadows_add_few_points_to_bend(void **state)
{
    enum { BEAMS = 30 };
    const struct renderers *renderers = *state;
    cb_instance beams[BEAMS];
    scatter_beams(&(struct dice){.seed = 1}, beams, BEAMS, 8);
    cb_mesh *box = shape_of(CB_SHAPE_BOX, 0, 0);
    const cb_draw draw = {box, .instances = beams, .instance_count = BEAMS};
    for (int vertices_only = 0; renderers->count > 0 && vertices_only < 2; vertices_only++)
        assert_true(points_bent(&draw, 40, vertices_only) <
                    points_bent(&draw, 0, vertices_only) * 8 / 5);
    cb_mesh_destroy(box);
}

/* There are more meshlets than slots, and then more than there is room for. */
static void a_memo_gives_a_meshlet_its_own_log_or_none(void **state)
{
    enum { MESHLETS = 7, INSTANCES = MEMO_SLOTS / 2 };
    (void)state;
    const struct part part = {.meshlet_count = MESHLETS};
    struct split_memo *memo = malloc(sizeof *memo);
    clear_memo(memo);
    for (uint32_t i = 0; i < INSTANCES * MESHLETS; i++)
        remember_splits(memo, (struct meshlet_name){&part, i / MESHLETS, i % MESHLETS},
                        (int16_t[]){(int16_t)(i / MESHLETS), (int16_t)(i % MESHLETS), 9}, 3);
    assert_true(memo->used > MEMO_BYTES);
    size_t recalled = 0;
    for (uint32_t i = 0; i < INSTANCES * MESHLETS; i++) {
        const int16_t *log =
            recall_splits(memo, (struct meshlet_name){&part, i / MESHLETS, i % MESHLETS});
        assert_true(!log || (log[0] == (int)(i / MESHLETS) && log[1] == (int)(i % MESHLETS)));
        recalled += log != NULL;
    }
    assert_int_equal(recalled, MEMO_SLOTS);
    free(memo);
}

static void a_box_is_welded_to_its_corners_and_a_plane_is_not(void **state)
{
    (void)state;
    cb_mesh *box = shape_of(CB_SHAPE_BOX, 0, 0), *plane = shape_of(CB_SHAPE_PLANE, 9, 9);
    assert_int_equal(box->welded->vertex_count, 8);
    assert_null(plane->welded);
    cb_mesh_destroy(box);
    cb_mesh_destroy(plane);
}

/* Its triangles share 30 places, in several meshlets. The update then parts them. */
static void a_mesh_casts_its_own_shadow_before_and_after_an_update(void **state)
{
    enum { PLACES = 30, CORNERS = 600 };
    struct dice dice = {.seed = 3};
    cb_vec3 positions[CORNERS], normals[CORNERS];
    for (int i = 0; i < CORNERS; i++) {
        positions[i] = i < PLACES ? point_within(&dice, 4) : positions[roll(&dice, PLACES)];
        normals[i] = (cb_vec3){0, 1, 0};
    }
    const cb_mesh_desc desc = {CORNERS, .positions = positions, .normals = normals};
    cb_mesh *mesh = cb_mesh_create(&desc, NULL);
    const cb_draw draw = {.mesh = mesh};
    const cb_frame frame = bent_field(&draw, (cb_bend){CB_BEND_PARABOLA, .b = 0.02F}, 9);
    assert_non_null(mesh->welded);
    assert_true(expect_reference_bytes(*state, &frame, 0) > 500);
    for (int i = 0; i < CORNERS; i++)
        positions[i] = add(positions[i], point_within(&dice, 1));
    assert_true(cb_mesh_update(mesh, &desc, NULL));
    assert_true(expect_reference_bytes(*state, &frame, 1) > 500);
    cb_mesh_destroy(mesh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shadow_map_is_drawn_only_where_it_is_read),
        cmocka_unit_test(a_cancelled_frame_draws_no_more_of_its_shadow_map),
        cmocka_unit_test(the_picture_is_split_as_if_there_were_no_log),
        cmocka_unit_test(a_log_brings_back_no_piece_that_is_out_of_reach),
        cmocka_unit_test(a_split_that_stops_leaves_no_log),
        cmocka_unit_test(shadows_add_few_points_to_bend),
        cmocka_unit_test(a_memo_gives_a_meshlet_its_own_log_or_none),
        cmocka_unit_test(a_box_is_welded_to_its_corners_and_a_plane_is_not),
        cmocka_unit_test(a_mesh_casts_its_own_shadow_before_and_after_an_update)};
    return cmocka_run_group_tests(tests, create_renderers, destroy_renderers);
}
