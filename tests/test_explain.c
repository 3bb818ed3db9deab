/* Explanations and views, from inside: every pixel of a picture, and every allocation. */
#include "explain/explain.h"
#include "explain/views.h"
#include "reference/stages.h"
#include "support/faults.h"

#include <camber/scene.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { WIDTH = 16, HEIGHT = 9, ZOOM = 2 };

static cb_frame frame;

static int load_scene(void **state)
{
    static const char *const settings[] = {"size=16x9", "antialias=2", "light.shadows.size=16",
                                           "objects.roofs.material.blend=alpha",
                                           "objects.roofs.material.color=[1,0,0,0.5]"};
    cb_scene_desc desc = {.path = "docs/lessons/scenes/hill.yaml",
                          .settings = settings,
                          .setting_count = sizeof settings / sizeof *settings};
    *state = cb_scene_load(&desc, NULL);
    return *state && cb_scene_frame(*state, 0, &frame, NULL) ? 0 : -1;
}

static int free_scene(void **state)
{
    cb_scene_destroy(*state);
    return 0;
}

/* A pixel is explained by drawing it alone, so culling must not hide what a mistake would show. */
static void a_pixel_alone_is_as_in_the_picture_under_every_mistake(void **state)
{
    (void)state;
    for (enum mistake mistake = NO_MISTAKE; mistake < MISTAKE_COUNT; mistake++) {
        uint8_t pixels[HEIGHT * WIDTH][4];
        struct stages stages = stages_with(mistake);
        assert_true(draw_study(&(struct study){.stages = &stages, .zoom = 1}, &frame,
                               &(cb_target){.pixels = (uint8_t *)pixels}, NULL));
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            struct explanation explanation = {0};
            assert_true(explain_pixel(&(struct inquiry){.frame = &frame, .mistake = mistake},
                                      i % WIDTH, i / WIDTH, MIDDLE_SAMPLE, &explanation, NULL));
            assert_memory_equal(explanation.color, pixels[i], 4);
            explanation_free(&explanation);
        }
    }
}

static bool try_explaining(void *user, cb_error *error)
{
    (void)user;
    struct explanation pixel = {0}, vertex = {0};
    struct inquiry inquiry = {.frame = &frame};
    bool ok = explain_pixel(&inquiry, WIDTH / 2, HEIGHT / 2, MIDDLE_SAMPLE, &pixel, error) &&
              explain_vertex(&inquiry, (double[]){1, 2, -3}, &vertex, error);
    explanation_free(&pixel);
    explanation_free(&vertex);
    return ok;
}

static bool try_drawing(void *study, cb_error *error)
{
    uint8_t pixels[4 * WIDTH * ZOOM * HEIGHT * ZOOM];
    return draw_study(study, &frame, &(cb_target){.pixels = pixels}, error);
}

static void a_lack_of_memory_is_an_error(void **state)
{
    (void)state;
    assert_true(fail_each_allocation(try_explaining, NULL) > 0);
    for (enum view_kind view = VIEW_COLOR; view <= VIEW_SIDE; view++) {
        struct study study = {&right_stages, view, view == VIEW_SIDE ? 1 : ZOOM, 0};
        assert_true(fail_each_allocation(try_drawing, &study) > 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pixel_alone_is_as_in_the_picture_under_every_mistake),
        cmocka_unit_test(a_lack_of_memory_is_an_error)};
    return cmocka_run_group_tests(tests, load_scene, free_scene);
}
