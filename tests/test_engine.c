/* The engine gives the reference's bytes. The reference does not cull by the frustum, so these also
 * show that culling never drops anything visible. */
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#include "engine/engine.h"
#include "engine/jobs.h"
#include "frame/subdivide.h"
#include "frame/uniforms.h"
#include "reference/reference.h"
#include "support/random_frame.h"
#include "support/renderers.h"

/* CAMBER_SEEDS=10000 makes a long run. */
static void random_frames_are_the_same_everywhere(void **state)
{
    const char *asked = getenv("CAMBER_SEEDS");
    uint32_t seeds = asked ? (uint32_t)strtoul(asked, NULL, 10) : 80;
    uint32_t busy = 0;
    for (uint32_t seed = 0; seed < seeds; seed++) {
        struct random_frame made;
        make_random_frame(&made, &(struct dice){.seed = seed});
        busy += expect_reference_bytes(*state, &made.frame, seed) > 100;
        free_random_frame(&made);
    }
    assert_true(busy > seeds / 2);
}

/* Draws with so small an arena that there are many waves, and returns how many triangles were
 * culled with their meshlets. */
static uint64_t expect_same_in_waves(cb_renderer *renderer, const cb_frame *frame,
                                     size_t arena_words)
{
    struct drawn expected = draw_on(renderer, frame), actual = blank_for(frame);
    cb_stats stats = cb_renderer_stats(renderer);
    mallopt(M_PERTURB, 0x100); /* new memory is all ones, which is NaN to whatever reads it unset */
    struct engine *engine = engine_create(stats.isa, stats.threads, NULL);
    mallopt(M_PERTURB, 0);
    engine_limit_arena(engine, arena_words);
    struct canvas canvas = {0};
    assert_true(draw_on_canvas(engine, &canvas, frame, &actual.target, &stats));
    assert_true(is_same_drawing(expected, actual));
    canvas_free(&canvas);
    engine_destroy(engine);
    free_drawn(expected);
    free_drawn(actual);
    return stats.triangles_culled;
}

static void many_waves_draw_what_one_does(void **state)
{
    const struct renderers *renderers = *state;
    for (uint32_t seed = 1000; renderers->count > 0 && seed < 1030; seed++) {
        struct random_frame made;
        make_random_frame(&made, &(struct dice){.seed = seed});
        expect_same_in_waves(renderers->each[seed % (uint32_t)renderers->count], &made.frame, 1024);
        free_random_frame(&made);
    }
}

/* Balls stand in front of a wall, in it, behind it and beside it, for the camera and the sun. */
static void later_waves_skip_only_what_is_hidden(void **state)
{
    enum { BALLS = 300 };
    const struct renderers *renderers = *state;
    cb_mesh *wall = shape_of(CB_SHAPE_BOX, 0, 0), *ball = shape_of(CB_SHAPE_SPHERE, 10, 6);
    uint64_t hidden = 0, all = 0;
    for (uint32_t seed = 0; renderers->count > 0 && seed < 24; seed++) {
        struct dice dice = {.seed = seed};
        cb_instance balls[BALLS];
        for (int i = 0; i < BALLS; i++)
            balls[i] = cb_place(add(point_within(&dice, 5), (cb_vec3){0, 0, -4}), (cb_vec3){0},
                                all3(between(&dice, 0.2F, 1)));
        cb_draw draws[] = {
            {.mesh = wall,
             .place = cb_place((cb_vec3){0}, point_within(&dice, 15), (cb_vec3){8, 7, 0.1F})},
            {.mesh = ball, .instances = balls, .instance_count = BALLS}};
        cb_frame frame = {
            250,
            190,
            .camera = {{0, 0, 14}, .ortho = seed % 4 ? 0 : 12},
            .draws = draws,
            .draw_count = 2,
            .bend = {(cb_bend_type)(seed % 3 ? CB_BEND_TWIST : CB_BEND_NONE), .rate = 2},
            .light = {{0.1F, -0.2F, -1},
                      .shadows = CB_SHADOWS_CUBE,
                      .shadow_radius = 9,
                      .shadow_size = 256},
            .multisample = seed % 2};
        cb_renderer *renderer = renderers->each[seed % (uint32_t)renderers->count];
        hidden += expect_same_in_waves(renderer, &frame, 1 << 15);
        hidden -= cb_renderer_stats(renderer).triangles_culled;
        all += BALLS * cb_mesh_triangle_count(ball);
    }
    assert_true(hidden >= all / 5);
    cb_mesh_destroy(wall);
    cb_mesh_destroy(ball);
}

/* Each sheet asks for room in every tile, long after there is none. */
static void a_full_arena_counts_no_more_than_it_holds(void **state)
{
    enum { SHEETS = 400, WORDS = 1 << 18 };
    const struct renderers *renderers = *state;
    cb_mesh *plane = shape_of(CB_SHAPE_PLANE, 1, 1);
    cb_instance sheets[SHEETS];
    for (int i = 0; i < SHEETS; i++)
        sheets[i] = scaled((cb_vec3){0, (float)-i / 100, 0}, all3(40));
    cb_draw draw = {plane, .instances = sheets, .instance_count = SHEETS};
    cb_frame frame = {1024, 1024, .camera.position = {0, 4, 1}, .draws = &draw, .draw_count = 1};
    if (renderers->count > 0) {
        struct engine *engine = engine_create(best_isa(), 1, NULL);
        struct canvas canvas = {0};
        struct drawn drawn = blank_for(&frame);
        engine_limit_arena(engine, WORDS);
        assert_true(draw_on_canvas(engine, &canvas, &frame, &drawn.target, &(cb_stats){0}));
        assert_in_range(engine_bytes_used(engine), 4 * WORDS, 4 * WORDS * 9 / 8);
        free_drawn(drawn);
        canvas_free(&canvas);
        engine_destroy(engine);
    }
    cb_mesh_destroy(plane);
}

/* Sheets that cross each other leave whole blocks and ragged ones, one after another. */
static void each_visible_sample_of_a_large_sheet_is_shaded_once(void **state)
{
    enum { SHEETS = 4 };
    const struct renderers *renderers = *state;
    cb_mesh *plane = shape_of(CB_SHAPE_PLANE, 1, 1);
    for (uint32_t seed = 0; seed < 6; seed++) {
        struct dice dice = {.seed = seed};
        cb_instance sheets[SHEETS];
        for (int i = 0; i < SHEETS; i++)
            sheets[i] = cb_place(point_within(&dice, 1), point_within(&dice, 50), all3(4));
        cb_draw draw = {plane, .instances = sheets, .instance_count = SHEETS};
        cb_frame frame = {200, 150, .camera.position = {0, 4, 1}, .draws = &draw, .draw_count = 1};
        const size_t shown = expect_reference_bytes(renderers, &frame, seed);
        struct drawn drawn = blank_for(&frame);
        for (int i = 0; i < renderers->count; i++) {
            cb_target colors = {.pixels = drawn.target.pixels};
            assert_true(cb_render(renderers->each[i], &frame, &colors, NULL));
            assert_int_equal(cb_renderer_stats(renderers->each[i]).samples_shaded, shown);
        }
        free_drawn(drawn);
    }
    cb_mesh_destroy(plane);
}

/* Whole blocks are blended by a way of their own, but not over a clear background, nor where a
 * layer must say whose they are. */
static void large_blended_sheets_are_the_same_over_any_background(void **state)
{
    enum { SHEETS = 4 };
    static const uint32_t texels[] = {0x00ffffff, 0x000000ff, 0x80ff8000, 0xff2080c0};
    cb_texture *texture =
        cb_texture_create(&(cb_texture_desc){4, 1, .pixels = (const uint8_t *)texels}, NULL);
    cb_mesh *plane = shape_of(CB_SHAPE_PLANE, 1, 1);
    for (uint32_t seed = 0; seed < 18; seed++) {
        struct dice dice = {.seed = seed};
        cb_draw draws[SHEETS];
        for (int i = 0; i < SHEETS; i++)
            draws[i] = (cb_draw){
                plane, .place = cb_place(point_within(&dice, 1), point_within(&dice, 30), all3(4)),
                .material = {.texture = texture,
                             .shading = roll(&dice, 2) ? CB_SHADING_UNLIT : CB_SHADING_LAMBERT,
                             .blend = i ? CB_BLEND_ALPHA : CB_BLEND_OPAQUE},
                .backdrop = i == 1};
        cb_frame frame = {200,
                          150,
                          .camera.position = {0, 4, 1},
                          .draws = draws,
                          .draw_count = SHEETS,
                          .background = {0.2F, 0.4F, 0.6F, seed % 2 ? 1 : 0.3F}};
        assert_true(expect_reference_bytes(*state, &frame, seed) > 5000);
    }
    cb_mesh_destroy(plane);
    cb_texture_destroy(texture);
}

/* A meshlet of 128 triangles that is nearly flat, and `thinness` times as long as it is wide. */
static cb_mesh *random_sheet(struct dice *dice, float thinness)
{
    enum { SIDE = 9 };
    cb_vec3 positions[SIDE * SIDE];
    uint32_t indices[6 * (SIDE - 1) * (SIDE - 1)], *next = indices;
    float bumps = between(dice, 0, 0.01F) * (float)roll(dice, 2);
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        uint32_t column = i % SIDE, row = i / SIDE;
        positions[i] = (cb_vec3){(float)column / 8 - 0.5F, ((float)row / 8 - 0.5F) / thinness,
                                 between(dice, 0, bumps) / thinness};
        if (column + 1 < SIDE && row + 1 < SIDE) {
            memcpy(next, (uint32_t[]){i, i + 1, i + SIDE, i + 1, i + SIDE + 1, i + SIDE},
                   sizeof(uint32_t[6]));
            next += 6;
        }
    }
    return cb_mesh_create(&(cb_mesh_desc){(size_t)SIDE * SIDE, positions,
                                          .index_count = (size_t)(next - indices),
                                          .indices = indices},
                          NULL);
}

static uint64_t triangles_culled(cb_renderer *renderer, const cb_frame *frame)
{
    free_drawn(draw_on(renderer, frame));
    return cb_renderer_stats(renderer).triangles_culled;
}

/* Sheets are turned every way, stretched and mirrored, so many are seen nearly edge on. Some have
 * triangles so thin that snapping turns them over. */
static void a_meshlet_that_faces_away_is_skipped_and_changes_nothing(void **state)
{
    enum { SHEETS = 150 };
    const struct renderers *renderers = *state;
    uint64_t skipped = 0, all = 0;
    for (uint32_t seed = 0; renderers->count > 0 && seed < 40; seed++) {
        struct dice dice = {.seed = seed};
        cb_instance sheets[SHEETS];
        for (int i = 0; i < SHEETS; i++)
            sheets[i] = cb_place(point_within(&dice, 3), point_within(&dice, 180),
                                 (cb_vec3){between(&dice, 0.5F, 2), between(&dice, 0.5F, 2),
                                           roll(&dice, 2) ? 1 : -1});
        cb_mesh *mesh = random_sheet(&dice, seed % 5 ? 1 : 300);
        cb_draw draw = {.mesh = mesh,
                        .instances = sheets,
                        .instance_count = SHEETS,
                        .material.cull = seed % 3 ? CB_CULL_BACK : CB_CULL_FRONT};
        cb_bend later[3];
        cb_frame frame = {
            120,
            90,
            .camera = {{0, 2, 11}, .ortho = seed % 7 ? 0 : 9},
            .draws = &draw,
            .draw_count = 1,
            .bend = random_stack(&dice, later),
            .multisample = seed % 2,
            .light = {.shadows = CB_SHADOWS_CUBE, .shadow_radius = 6, .shadow_size = 128}};
        if (seed % 4 < 3)
            frame.bend = (cb_bend){(cb_bend_type)roll(&dice, CB_BEND_TWIST + 1),
                                   .offset = {9, -30, 0},
                                   .b = 0.02F,
                                   .radius = 30,
                                   .rate = 2,
                                   .flat = (float)roll(&dice, 2)};
        if (seed % 5 == 0)
            frame.bend = (cb_bend){0};
        frame.bend.vertices_only = roll(&dice, 3) > 0;
        expect_reference_bytes(renderers, &frame, seed);
        skipped += triangles_culled(renderers->each[0], &frame);
        draw.material.cull = CB_CULL_NONE;
        skipped -= triangles_culled(renderers->each[0], &frame);
        all += (uint64_t)SHEETS * 128;
        cb_mesh_destroy(mesh);
    }
    assert_true(skipped >= all / 25);
}

static uint32_t slices_of_first_draw(const cb_frame *frame)
{
    struct plan plan = {0};
    struct pass pass = {&plan.uniforms, .view = &plan.uniforms.camera};
    assert_true(plan_frame(&plan, frame, &(cb_target){0}, NULL) &&
                plan_pass(&plan, &pass, &(struct frustum){.view = pass.view}, NULL));
    cut_into_jobs(&plan, &(struct wave){.pass = &pass, .worker_count = 2});
    uint32_t slices = plan.spans.items->slices;
    plan_free(&plan);
    return slices;
}

/* The pieces overlap and are blended, so any that were lost, doubled or out of order would show. */
static void threads_share_a_huge_triangle_and_keep_its_order(void **state)
{
    for (uint32_t seed = 0; seed < 8; seed++) {
        struct dice dice = {.seed = seed};
        cb_mesh *mesh =
            shape_of(seed % 2 ? CB_SHAPE_PLANE : CB_SHAPE_BOX, 1 + (int)seed / 4 * 3, 1);
        cb_draw draw = {
            .mesh = mesh,
            .place = cb_place((cb_vec3){0}, point_within(&dice, 9), (cb_vec3){9, 0.1F, 300}),
            .material = {
                .color = {1, 0.5F, 0.2F, 0.4F}, .blend = CB_BLEND_ALPHA, .cull = CB_CULL_NONE}};
        cb_frame frame = {160,
                          90,
                          .camera = {{1, 7, 10}, .far_plane = 150},
                          .bend = {CB_BEND_TWIST, .rate = 20},
                          .draws = &draw,
                          .draw_count = 1};
        assert_true(slices_of_first_draw(&frame) > 1);
        assert_true(expect_reference_bytes(*state, &frame, seed) > 100);
        cb_mesh_destroy(mesh);
    }
}

static uint32_t as_bgra(uint32_t color)
{
    return __builtin_bswap32(color << 8 | color >> 24);
}

static void expect_swapped_in_bgra(cb_renderer *renderer, const cb_frame *frame)
{
    struct drawn plain = draw_on(renderer, frame), swapped = blank_for(frame);
    swapped.target.bgra = true;
    assert_true(cb_render(renderer, frame, &swapped.target, NULL));
    for (size_t i = 0; i < plain.count; i++)
        assert_int_equal(swapped.pixels[i], as_bgra(plain.pixels[i]));
    free_drawn(plain);
    free_drawn(swapped);
}

static void a_rectangle_in_either_byte_order_is_that_part_of_the_whole(void **state)
{
    const struct renderers *renderers = *state;
    cb_renderer *reference = cb_renderer_create(&(cb_renderer_desc){.isa = CB_ISA_REFERENCE}, NULL);
    for (uint32_t seed = 2000; seed < 2040; seed++) {
        struct random_frame made;
        struct dice dice = {.seed = seed};
        make_random_frame(&made, &dice);
        int chosen = roll(&dice, renderers->count + 1);
        cb_renderer *renderer = chosen < renderers->count ? renderers->each[chosen] : reference;
        cb_rectangle part = {.x = roll(&dice, made.frame.width)};
        part.y = roll(&dice, made.frame.height);
        part.width = 1 + roll(&dice, made.frame.width - part.x);
        part.height = 1 + roll(&dice, made.frame.height - part.y);
        struct drawn whole = draw_on(renderer, &made.frame), some = blank_for(&made.frame);
        some.target.bgra = seed % 2;
        assert_true(cb_render_rectangle(renderer, &made.frame, part, &some.target, NULL));
        for (int i = 0; i < part.width * part.height; i++) {
            int at = (part.y + i / part.width) * made.frame.width + part.x + i % part.width;
            uint32_t color = whole.pixels[at];
            assert_int_equal(some.pixels[i], some.target.bgra ? as_bgra(color) : color);
            assert_int_equal(some.target.draws[i], whole.target.draws[at]);
            assert_true(some.target.depths[i] == whole.target.depths[at]);
        }
        part.x += made.frame.width - part.width + 1;
        assert_false(cb_render_rectangle(renderer, &made.frame, part, &some.target, NULL));
        free_drawn(whole);
        free_drawn(some);
        free_random_frame(&made);
    }
    cb_renderer_destroy(reference);
}

struct countdown {
    int calls, cancel;
};

// NOLINTNEXTLINE(readability-non-const-parameter): the signature is the callback's
static void count_down(void *user, float *x, float *y, float *z, size_t count)
{
    struct countdown *countdown = user;
    waves(NULL, x, y, z, count);
    if (__atomic_add_fetch(&countdown->calls, 1, __ATOMIC_RELAXED) == 100)
        __atomic_store_n(&countdown->cancel, 1, __ATOMIC_RELAXED);
}

static void a_cancelled_frame_stops_and_spoils_no_later_one(void **state)
{
    const struct renderers *renderers = *state;
    cb_mesh *plane = shape_of(CB_SHAPE_PLANE, 0, 0);
    cb_draw draw = {plane, .place = scaled((cb_vec3){0, 0, 0}, (cb_vec3){300, 1, 300})};
    for (int i = 0; i < renderers->count; i++) {
        struct countdown countdown = {0};
        cb_frame frame = {320,
                          180,
                          .camera.position = {0, 12, 18},
                          .bend = {CB_BEND_CUSTOM, .function = count_down, .user = &countdown},
                          .draws = &draw,
                          .draw_count = 1,
                          .cancel = &countdown.cancel};
        struct drawn cancelled = blank_for(&frame);
        cb_error error;
        assert_false(cb_render(renderers->each[i], &frame, &cancelled.target, &error));
        assert_int_equal(error.status, CB_ERROR_CANCELLED);
        assert_in_range(countdown.calls, 100, 300);
        frame.cancel = NULL;
        if (i == renderers->count - 1)
            assert_true(expect_reference_bytes(renderers, &frame, 0) > 3000 &&
                        countdown.calls > 3000);
        free_drawn(cancelled);
    }
    cb_mesh_destroy(plane);
}

static void count_part(void *user, int triangle, struct corner *const corners[3])
{
    (void)triangle, (void)corners;
    ++*(long *)user;
}

/* How many triangles the subdivision of one leaves for the engine to draw. */
static long parts_in_view(const cb_frame *frame, cb_vec3 a, cb_vec3 b, cb_vec3 c)
{
    long count = 0;
    struct uniforms uniforms = uniforms_of(frame);
    struct frustum frustum =
        frustum_of(&uniforms.camera, (struct rectangle){0, 0, frame->width, frame->height});
    static struct corner corners[MOST_CORNERS];
    struct batch batch = {.values = {{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}},
                          .vertex_count = 3};
    struct splitter splitter = {&uniforms,
                                &frustum,
                                .emit = count_part,
                                .user = &count,
                                .is_abandoned = &(bool){false},
                                .corners = corners};
    subdivide(&splitter, &batch, 1, &(struct piece){.corners = {0, 1, 2}}, 1);
    return count;
}

/* Bounds by the stretch alone leave 112,000 and 3,800. */
static void wild_bends_spend_few_triangles_out_of_view(void **state)
{
    (void)state;
    cb_frame frame = {160, 90, .camera = {{0, 6, 10}, .far_plane = 1e5F},
                      .bend = {CB_BEND_TWIST, .rate = 1}};
    assert_in_range(parts_in_view(&frame, (cb_vec3){-5e3F, 0, 5e3F}, (cb_vec3){5e3F, 0, 5e3F},
                                  (cb_vec3){5e3F, 0, -5e3F}),
                    1, 15000);
    frame = (cb_frame){1, 1, .camera.position = {0, 6, 10},
                       .bend = {CB_BEND_PARABOLA_FORWARD, .b = -0.06F}};
    assert_in_range(
        parts_in_view(&frame, (cb_vec3){0, 0, 0}, (cb_vec3){3e7F, 2e7F, 4e7F}, (cb_vec3){1, 0, 0}),
        1, 1200);
}

/* The box is far beyond camera.far. Under the second twist its edges are long enough to probe. */
static void a_caster_beyond_the_cameras_reach_keeps_its_shadow(void **state)
{
    cb_mesh *plane = shape_of(CB_SHAPE_PLANE, 0, 0), *box = shape_of(CB_SHAPE_BOX, 0, 0);
    cb_draw draws[] = {{plane, .place = scaled((cb_vec3){0, 0, 0}, (cb_vec3){40, 40, 40})},
                       {box, .place = scaled((cb_vec3){0, 150, -3}, (cb_vec3){5, 5, 5})}};
    for (int i = 0; i < 2; i++) {
        cb_frame frame = {
            320,
            180,
            .camera = {.position = {0, 12, 18}, .target = {0, 0, -6}, .far_plane = 60},
            .bend = {CB_BEND_TWIST, .rate = i ? 0.5F : 0.01F},
            .light = {.direction = {0, -1, 0}, .shadows = CB_SHADOWS_FITTED},
            .draws = draws,
            .draw_count = 2};
        expect_reference_bytes(*state, &frame, 0);
        struct drawn shadowed = draw_with(CB_ISA_REFERENCE, &frame);
        frame.draw_count = 1;
        struct drawn bare = draw_with(CB_ISA_REFERENCE, &frame);
        assert_in_range(count_different(shadowed, bare, 100), 600, 2000);
        free_drawn(shadowed);
        free_drawn(bare);
    }
    cb_mesh_destroy(plane);
    cb_mesh_destroy(box);
}

static void a_crowded_tile_is_drawn_in_order(void **state)
{
    cb_mesh *mesh = shape_of(CB_SHAPE_PLANE, 60, 60);
    cb_draw draws[6];
    for (int i = 0; i < 6; i++) {
        cb_color color = {(float)i / 6, 0.5F, 1 - (float)i / 6, 0.6F};
        draws[i] =
            (cb_draw){.mesh = mesh, .material = {.color = color, .blend = (cb_blend)((i + 1) % 3)}};
        draws[i].place.position = (cb_vec3){0.1F * (float)i, i % 3 == 1 ? 0.01F : 0, 0};
    }
    cb_frame frame = {64, 64, .camera = {.position = {0.3F, 1.2F, 0.2F}, .target = {0.3F, 0, 0}},
                      .draws = draws, .draw_count = 6};
    assert_true(expect_reference_bytes(*state, &frame, 0) > 3000);
    cb_mesh_destroy(mesh);
}

/* Each sheet covers the one before, so nearly all that a tile logs as won is lost again. They are
 * tilted every way, and a little of many is left. */
static void sheets_from_far_to_near_leave_only_what_shows(void **state)
{
    enum { SHEETS = 300 };
    struct dice dice = {.seed = 5};
    cb_mesh *box = shape_of(CB_SHAPE_BOX, 0, 0);
    static cb_draw draws[SHEETS];
    for (int i = 0; i < SHEETS; i++) {
        draws[i] =
            (cb_draw){.mesh = box,
                      .material = {.color = {between(&dice, 0, 1), 0.5F, (float)i / SHEETS, 1}},
                      .place = cb_place((cb_vec3){0, 0, 0.01F * (float)i}, point_within(&dice, 3),
                                        (cb_vec3){9 - 0.02F * (float)i, 9, 0.01F})};
    }
    for (uint32_t multisample = 0; multisample < 2; multisample++) {
        cb_frame frame = {70,
                          64,
                          .camera.position = {0, 0, 9},
                          .draws = draws,
                          .draw_count = SHEETS,
                          .multisample = multisample};
        assert_true(expect_reference_bytes(*state, &frame, multisample) > 4000);
    }
    cb_mesh_destroy(box);
}

static cb_texture *noise_texture(struct dice *dice)
{
    enum { SIDE = 32 };
    uint8_t pixels[4 * SIDE * SIDE];
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = (uint8_t)roll(dice, 256);
    return cb_texture_create(&(cb_texture_desc){SIDE, SIDE, .pixels = pixels}, NULL);
}

/* The engine reads only the finest level where it can prove that no other is wanted. A floor of
 * noise passes that point at some distance, which moves through the tiles from seed to seed. */
static void a_texture_is_magnified_only_where_it_is(void **state)
{
    struct dice dice = {.seed = 3};
    cb_texture *noise = noise_texture(&dice);
    cb_mesh *floor = shape_of(CB_SHAPE_PLANE, 2, 2);
    for (uint32_t seed = 0; seed < 40; seed++) {
        const float repeats = between(&dice, 2, 24);
        cb_draw draw = {.mesh = floor,
                        .material = {.texture = noise,
                                     .uv_scale = {repeats, repeats * between(&dice, 0.3F, 1)}},
                        .place = cb_place((cb_vec3){0}, point_within(&dice, 25), all3(20))};
        cb_frame frame = {190,
                          130,
                          .camera.position = {0, 4, between(&dice, 0.5F, 5)},
                          .draws = &draw,
                          .draw_count = 1,
                          .multisample = seed % 2};
        assert_true(expect_reference_bytes(*state, &frame, seed) > 10000);
    }
    cb_mesh_destroy(floor);
    cb_texture_destroy(noise);
}

/* Random frames are seldom plain enough for the fragment stage's short cuts. This tries every
 * mixture of the simplest things that allow or bar one. */
static void plain_surfaces_are_the_same_in_either_byte_order(void **state)
{
    enum {
        TEXTURE = 1,
        TINT = 2,
        UNLIT = 4,
        MASK = 8,
        FOG = 16,
        LAMP = 32,
        SHADOW = 64,
        ALL = 127
    };
    const struct renderers *renderers = *state;
    cb_texture *noise = noise_texture(&(struct dice){.seed = 4});
    cb_mesh *ball = shape_of(CB_SHAPE_SPHERE, 10, 6);
    for (uint32_t has = 0; has <= ALL; has++) {
        cb_draw draw = {.mesh = ball,
                        .material = {.texture = has & TEXTURE ? noise : NULL,
                                     .color = {1, has & TINT ? 0.5F : 1, 1, 1},
                                     .shading = has & UNLIT ? CB_SHADING_UNLIT : CB_SHADING_LAMBERT,
                                     .blend = has & MASK ? CB_BLEND_MASK : CB_BLEND_OPAQUE}};
        cb_frame frame = {40,
                          30,
                          .camera.position = {0, 0, 1.2F},
                          .draws = &draw,
                          .draw_count = 1,
                          .fog.end = has & FOG ? 3 : 0,
                          .lamps = &(cb_lamp){.position = {1, 0, 1}},
                          .lamp_count = has & LAMP ? 1 : 0,
                          .light = {.shadow_radius = 1, .shadow_size = 64}};
        if (has & SHADOW)
            frame.light.shadows = CB_SHADOWS_CUBE;
        assert_true(expect_reference_bytes(*state, &frame, has) > 100);
        for (int i = 0; i < renderers->count; i++)
            expect_swapped_in_bgra(renderers->each[i], &frame);
    }
    cb_mesh_destroy(ball);
    cb_texture_destroy(noise);
}

/* The widest picture there is, whose edges are the longest. */
static void edges_of_the_greatest_length_are_exact(void **state)
{
    const cb_vec3 corners[] = {{-9e4F, -2, 0},   {9e4F, 1, 0},     {-9e4F, 9e4F, 0},
                               {-9e4F, 0.4F, 1}, {9e4F, -9e4F, 1}, {9e4F, -0.9F, -2}};
    cb_mesh *mesh = cb_mesh_create(&(cb_mesh_desc){6, .positions = corners}, NULL);
    cb_frame frame = {CB_MAX_SIDE,
                      1,
                      .antialias = 4,
                      .camera = {.position = {0, 0, 5}, .ortho = 1},
                      .draws = &(cb_draw){.mesh = mesh},
                      .draw_count = 1};
    assert_true(expect_reference_bytes(*state, &frame, 0) > 3000);
    frame.antialias = 1;
    frame.multisample = true;
    assert_true(expect_reference_bytes(*state, &frame, 0) > 3000);
    cb_mesh_destroy(mesh);
}

/* Cutting this at one plane rounds a corner back inside another. */
static void a_triangle_outside_one_plane_is_dropped_by_both(void **state)
{
    const cb_vec3 corners[] = {
        {-20, 0.02F, -2e-14F}, {1e9F, 1e9F, 2e-14F}, {-1e-10F, 1e-10F, -1e-14F}};
    cb_mesh *mesh = cb_mesh_create(&(cb_mesh_desc){3, .positions = corners}, NULL);
    cb_frame frame = {16, 16, .camera = {.near_plane = 1e-14F},
                      .draws = &(cb_draw){mesh, .material = {.cull = CB_CULL_NONE}},
                      .draw_count = 1};
    assert_int_equal(expect_reference_bytes(*state, &frame, 0), 0);
    cb_mesh_destroy(mesh);
}

/* A picture too large for one band, against the reference's drawing of the rows about the seam. */
/* The first band ends at row `seam`. */
/* Its box takes in the picture's last pixel, but it covers only samples beyond. */
static void nothing_is_shaded_beyond_the_picture(void **state)
{
    const struct renderers *renderers = *state;
    const cb_vec3 corners[] = {{2, -12, 0}, {12, -12, 0}, {12, -2, 0}};
    cb_mesh *mesh = cb_mesh_create(&(cb_mesh_desc){3, .positions = corners}, NULL);
    for (uint32_t multisample = 0; multisample < 2; multisample++) {
        cb_frame frame = {13,
                          13,
                          .camera = {.position = {0, 0, 5}, .ortho = 13},
                          .draws = &(cb_draw){.mesh = mesh},
                          .draw_count = 1,
                          .multisample = multisample};
        assert_int_equal(expect_reference_bytes(renderers, &frame, 0), 0);
        for (int i = 0; i < renderers->count; i++) {
            assert_int_equal(cb_renderer_stats(renderers->each[i]).triangles_set_up, 1);
            assert_int_equal(cb_renderer_stats(renderers->each[i]).samples_shaded, 0);
        }
    }
    cb_mesh_destroy(mesh);
}

static void expect_no_seam(cb_frame frame, int seam)
{
    cb_mesh *mesh = shape_of(CB_SHAPE_SPHERE, 0, 0);
    frame.draws =
        &(cb_draw){.mesh = mesh, .place = scaled((cb_vec3){0, -0.1F, 0}, (cb_vec3){9, 0.8F, 1})};
    frame.draw_count = 1;
    frame.camera.position.z = 1.2F;
    struct drawn whole = draw_with(CB_ISA_AUTO, &frame);
    struct rectangle around = {frame.width / 2 - 6, seam - 6, frame.width / 2 + 4, seam + 4};
    uint32_t expected[10][10];
    assert_true(reference_draw(&(struct reference){0}, &frame, around,
                               &(cb_target){.pixels = (uint8_t *)expected}, NULL));
    assert_int_not_equal(expected[6][0], 0xff000000U);
    for (int y = around.top; y < around.bottom; y++) {
        assert_memory_equal(&whole.pixels[y * frame.width + around.left], expected[y - around.top],
                            sizeof *expected);
    }
    free_drawn(whole);
    cb_mesh_destroy(mesh);
}

static void bands_meet_without_a_seam(void **state)
{
    (void)state;
    expect_no_seam((cb_frame){CB_MAX_SIDE / 2, 100, .antialias = 4}, 96);
    expect_no_seam((cb_frame){CB_MAX_SIDE / 2 + 64, 200, .multisample = true}, 192);
}

/* Its states need uvs and take two steps, as those of a bare texture do. */
static void a_masked_outline_with_only_a_map_is_drawn(void **state)
{
    cb_texture *map = cb_texture_create(
        &(cb_texture_desc){.width = 1, .height = 1, .pixels = (uint8_t[]){9, 9, 9, 255}}, NULL);
    cb_surface surface = cb_default_surface();
    surface.outline_width = 2;
    surface.maps[CB_MAP_EMISSIVE].texture = map;
    cb_draw draw = {.mesh = shape_of(CB_SHAPE_BOX, 0, 0),
                    .material = {.blend = CB_BLEND_MASK, .surface = &surface}};
    cb_frame frame = {32, 32, .camera.position = {0, 1, 4}, .draws = &draw, .draw_count = 1};
    assert_true(expect_reference_bytes(*state, &frame, 0) > 50);
    cb_mesh_destroy((cb_mesh *)draw.mesh);
    cb_texture_destroy(map);
}

static void most_of_a_large_field_is_culled(void **state)
{
    enum { SIDE = 70 };
    static cb_instance field[SIDE * SIDE];
    struct dice dice = {0};
    for (int i = 0; i < SIDE * SIDE; i++) {
        cb_vec3 place = point_within(&dice, 150);
        field[i].position = (cb_vec3){place.x, 0, place.z};
    }
    cb_mesh *box = shape_of(CB_SHAPE_BOX, 0, 0);
    cb_instance_set *set = cb_instance_set_create(field, (size_t)SIDE * SIDE, NULL);
    const struct renderers *renderers = *state;
    for (cb_bend_type type = CB_BEND_NONE; renderers->count > 0 && cb_bend_name(type); type++) {
        cb_frame frame = {96,
                          54,
                          .camera = {.position = {0, 9, 14}, .far_plane = 50},
                          .bend = random_bend(&dice),
                          .draws = &(cb_draw){.mesh = box, .instance_set = set},
                          .draw_count = 1};
        frame.bend.type = type;
        frame.bend.radius = 80;
        frame.bend.stretch = WAVES_STRETCH;
        assert_true(expect_reference_bytes(renderers, &frame, type) > 20);
        cb_stats stats = cb_renderer_stats(renderers->each[0]);
        assert_true(stats.triangles_culled > stats.triangles * 9 / 10);
    }
    cb_instance_set_destroy(set);
    cb_mesh_destroy(box);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_frames_are_the_same_everywhere),
        cmocka_unit_test(many_waves_draw_what_one_does),
        cmocka_unit_test(later_waves_skip_only_what_is_hidden),
        cmocka_unit_test(a_full_arena_counts_no_more_than_it_holds),
        cmocka_unit_test(each_visible_sample_of_a_large_sheet_is_shaded_once),
        cmocka_unit_test(large_blended_sheets_are_the_same_over_any_background),
        cmocka_unit_test(a_meshlet_that_faces_away_is_skipped_and_changes_nothing),
        cmocka_unit_test(threads_share_a_huge_triangle_and_keep_its_order),
        cmocka_unit_test(a_rectangle_in_either_byte_order_is_that_part_of_the_whole),
        cmocka_unit_test(a_caster_beyond_the_cameras_reach_keeps_its_shadow),
        cmocka_unit_test(a_cancelled_frame_stops_and_spoils_no_later_one),
        cmocka_unit_test(wild_bends_spend_few_triangles_out_of_view),
        cmocka_unit_test(a_crowded_tile_is_drawn_in_order),
        cmocka_unit_test(sheets_from_far_to_near_leave_only_what_shows),
        cmocka_unit_test(a_texture_is_magnified_only_where_it_is),
        cmocka_unit_test(plain_surfaces_are_the_same_in_either_byte_order),
        cmocka_unit_test(edges_of_the_greatest_length_are_exact),
        cmocka_unit_test(a_triangle_outside_one_plane_is_dropped_by_both),
        cmocka_unit_test(nothing_is_shaded_beyond_the_picture),
        cmocka_unit_test(bands_meet_without_a_seam),
        cmocka_unit_test(a_masked_outline_with_only_a_map_is_drawn),
        cmocka_unit_test(most_of_a_large_field_is_culled)};
    cmocka_set_skip_filter(getenv("CAMBER_SKIP"));
    return cmocka_run_group_tests(tests, create_renderers, destroy_renderers);
}
