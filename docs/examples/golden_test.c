/* A cmocka test that holds a picture to a stored one, byte for byte.
 *
 *     cc golden_test.c $(pkg-config --cflags --libs camber cmocka) -o golden_test
 *     CAMBER_UPDATE=1 ./golden_test    # writes golden/ball.png: look at it, and commit it
 *     ./golden_test */
#include <camber/camber.h>
#include <camber/cmocka.h>

enum { SIDE = 128 };

static void the_ball_looks_as_it_did(void **state)
{
    (void)state;
    static uint8_t pixels[SIDE * SIDE * 4];
    cb_mesh *sphere = cb_mesh_create_shape(CB_SHAPE_SPHERE, 0, 0, NULL);
    cb_renderer *renderer = cb_renderer_create(NULL, NULL);
    cb_frame frame = {
        .width = SIDE,
        .height = SIDE,
        .camera.position = {0, 0, 2},
        .draws = &(cb_draw){.mesh = sphere, .material.color = {1, 0.5F, 0.2F, 1}},
        .draw_count = 1,
    };
    assert_true(cb_render(renderer, &frame, &(cb_target){.pixels = pixels}, NULL));
    cb_renderer_destroy(renderer);
    cb_mesh_destroy(sphere);

    cb_assert_golden("golden/ball.png", pixels, SIDE, SIDE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_ball_looks_as_it_did)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
