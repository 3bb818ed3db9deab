/* One bent triangle, drawn into a buffer and printed as text. It needs the core alone:
 *
 *     cc triangle.c $(pkg-config --cflags --libs camber-core) -o triangle */
#include <camber/camber.h>

#include <stdio.h>

enum { WIDTH = 48, HEIGHT = 24 };

static bool draw(const cb_target *target, cb_error *error)
{
    /* A long, thin triangle lies on the ground and points away from the camera. */
    const cb_vec3 corners[] = {{-3, 0, 0}, {3, 0, 0}, {0, 0, -40}};
    cb_mesh *mesh = cb_mesh_create(&(cb_mesh_desc){.vertex_count = 3, .positions = corners}, error);
    if (!mesh)
        return false;

    /* The bend swings it to the right. Its edges are split so that they follow the curve. */
    cb_frame frame = {
        .width = WIDTH,
        .height = HEIGHT,
        .camera = {.position = {0, 6, 6}, .target = {0, 0, -4}},
        .bend = {.type = CB_BEND_QUADRATIC, .offset = {24, 0, 0}, .distance = 40},
        .draws = &(cb_draw){.mesh = mesh, .material.shading = CB_SHADING_UNLIT},
        .draw_count = 1,
    };
    cb_renderer *renderer = cb_renderer_create(NULL, error);
    bool drawn = renderer && cb_render(renderer, &frame, target, error);
    cb_renderer_destroy(renderer);
    cb_mesh_destroy(mesh);
    return drawn;
}

int main(void)
{
    uint8_t pixels[HEIGHT][WIDTH][4];
    cb_error error;
    if (!draw(&(cb_target){.pixels = (uint8_t *)pixels}, &error)) {
        (void)fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++)
            printf("%s", pixels[y][x][0] ? "##" : "  ");
        printf("\n");
    }
    return 0;
}
