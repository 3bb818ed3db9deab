/* A bend of your own: waves, which lift the sea and the buoys on it alike. It writes waves.png.
 *
 *     cc waves.c $(pkg-config --cflags --libs camber) -o waves */
#include <camber/camber.h>
#include <camber/image.h>

#include <stdio.h>

enum { WIDTH = 640, HEIGHT = 360, BUOYS = 12 };

struct waves {
    float height;
    float degrees_per_unit;
};

/* Water moves in circles, which sharpens the crests. This function is all that a bend needs:
 * normals, subdivision, shadows and picking follow from it. */
static void lift(void *user, float *x, float *y, float *z, size_t count)
{
    const struct waves *waves = user;
    for (size_t i = 0; i < count; i++) {
        double phase = (double)(waves->degrees_per_unit * (0.6F * x[i] + 0.8F * z[i]));
        float forward = waves->height * (float)cb_cos(phase);
        x[i] += 0.6F * forward;
        y[i] += waves->height * (float)cb_sin(phase);
        z[i] += 0.8F * forward;
    }
}

/* A gap of one unit grows by at most the arc that the water turns through in that unit. Saying so
 * is optional, and lets the renderer skip what is out of view. */
static float stretch_of(const struct waves *waves)
{
    const float radians_per_degree = 0.0174533F;
    return 1 + waves->height * waves->degrees_per_unit * radians_per_degree;
}

static bool draw(const cb_mesh *plane, const cb_mesh *cone, const cb_target *target,
                 cb_error *error)
{
    cb_instance buoys[BUOYS];
    for (int i = 0; i < BUOYS; i++) {
        cb_vec3 position = {(float)(7 * cb_cos(30 * i)), 0.7F, (float)(7 * cb_sin(30 * i))};
        buoys[i] = cb_place(position, (cb_vec3){0, 0, 0}, (cb_vec3){1, 1.6F, 1});
    }
    const cb_draw draws[] = {
        {.mesh = plane,
         .material.color = {0.2F, 0.6F, 0.85F, 1},
         .place = cb_place((cb_vec3){0, 0, 0}, (cb_vec3){0, 0, 0}, (cb_vec3){24, 1, 24})},
        {.mesh = cone,
         .material.color = {1, 0.45F, 0.2F, 1},
         .instances = buoys,
         .instance_count = BUOYS},
    };
    struct waves waves = {.height = 0.6F, .degrees_per_unit = 50};
    cb_frame frame = {
        .width = WIDTH,
        .height = HEIGHT,
        .antialias = 2,
        .background = {0.85F, 0.93F, 1, 1},
        .camera = {.position = {0, 12, 24}, .target = {0, -1, 0}},
        .bend = {.type = CB_BEND_CUSTOM,
                 .function = lift,
                 .user = &waves,
                 .stretch = stretch_of(&waves)},
        .light = {.shadows = CB_SHADOWS_CUBE, .shadow_radius = 18},
        .draws = draws,
        .draw_count = 2,
    };
    cb_renderer *renderer = cb_renderer_create(NULL, error);
    bool drawn = renderer && cb_render(renderer, &frame, target, error);
    cb_renderer_destroy(renderer);
    return drawn;
}

int main(void)
{
    static uint8_t pixels[WIDTH * HEIGHT * 4];
    cb_error error;
    cb_mesh *plane = cb_mesh_create_shape(CB_SHAPE_PLANE, 48, 48, &error);
    cb_mesh *cone = plane ? cb_mesh_create_shape(CB_SHAPE_CONE, 0, 0, &error) : NULL;
    bool saved = cone && draw(plane, cone, &(cb_target){.pixels = pixels}, &error) &&
                 cb_image_save("waves.png", &(cb_image){WIDTH, HEIGHT, pixels}, &error);
    if (!saved)
        (void)fprintf(stderr, "%s\n", error.message);
    cb_mesh_destroy(cone);
    cb_mesh_destroy(plane);
    return !saved;
}
