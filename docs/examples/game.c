/* A game loop in your own SDL2 window. A ball rolls round a small planet; the arrow keys steer it.
 *
 *     cc game.c $(pkg-config --cflags --libs camber-core sdl2) -o game */
#include <camber/camber.h>

#include <SDL.h>
#include <stdio.h>

enum { WIDTH = 640, HEIGHT = 360, GRID = 13, SPACING = 5, TREES = GRID * GRID };

struct game {
    cb_mesh *plane, *sphere, *cone;
    cb_renderer *renderer;
    cb_vec3 ball; /* in the flat world, like all of the game's logic */
};

static bool load(struct game *game, cb_error *error)
{
    game->plane = cb_mesh_create_shape(CB_SHAPE_PLANE, 32, 32, error);
    game->sphere = cb_mesh_create_shape(CB_SHAPE_SPHERE, 0, 0, error);
    game->cone = cb_mesh_create_shape(CB_SHAPE_CONE, 8, 1, error);
    game->renderer = cb_renderer_create(NULL, error);
    return game->plane && game->sphere && game->cone && game->renderer;
}

static void unload(struct game *game)
{
    cb_renderer_destroy(game->renderer);
    cb_mesh_destroy(game->cone);
    cb_mesh_destroy(game->sphere);
    cb_mesh_destroy(game->plane);
}

/* The forest repeats, so a ball that leaves its cell comes back in on the other side. */
static float wrap(float position)
{
    return position - SPACING * SDL_floorf(position / SPACING);
}

static void step(struct game *game, float seconds)
{
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    int right = keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT];
    int forward = 1 + keys[SDL_SCANCODE_UP] - keys[SDL_SCANCODE_DOWN];
    game->ball.x = wrap(game->ball.x + 4 * seconds * (float)right);
    game->ball.z = wrap(game->ball.z - 4 * seconds * (float)forward);
}

static bool draw(const struct game *game, const cb_target *target, cb_error *error)
{
    const cb_vec3 upright = {0, 0, 0}, ball = game->ball, ground = {ball.x, 0, ball.z};
    cb_instance trees[TREES];
    for (int i = 0; i < TREES; i++) {
        int column = i % GRID - GRID / 2, row = i / GRID - GRID / 2;
        cb_vec3 position = {(float)(SPACING * column), 1.5F, (float)(SPACING * row)};
        trees[i] = cb_place(position, upright, (cb_vec3){1.6F, 3, 1.6F});
    }
    const cb_draw draws[] = {
        {.mesh = game->plane,
         .material.color = {0.55F, 0.75F, 0.3F, 1},
         .place = cb_place(ground, upright, (cb_vec3){60, 1, 60})},
        {.mesh = game->cone,
         .material.color = {0.15F, 0.5F, 0.35F, 1},
         .instances = trees,
         .instance_count = TREES},
        {.mesh = game->sphere, .material.color = {1, 0.4F, 0.2F, 1}, .place.position = ball},
    };
    cb_frame frame = {
        .width = WIDTH,
        .height = HEIGHT,
        .background = {0.6F, 0.8F, 0.95F, 1},
        .camera = {.position = {ball.x, 7, ball.z + 11}, .target = ball},
        .bend = {.type = CB_BEND_PLANET, .radius = 18, .center = ground},
        .light = {.ambient = {0.5F, 0.5F, 0.6F, 1}, .shadows = CB_SHADOWS_FITTED},
        .draws = draws,
        .draw_count = 3,
    };
    return cb_render(game->renderer, &frame, target, error);
}

/* Camber draws straight into the texture's memory. Returns NULL, or what went wrong. */
static const char *play(struct game *game, SDL_Renderer *screen, cb_error *error)
{
    SDL_Texture *texture = SDL_CreateTexture(screen, SDL_PIXELFORMAT_RGBA32,
                                             SDL_TEXTUREACCESS_STREAMING, WIDTH, HEIGHT);
    for (Uint64 before = SDL_GetTicks64(); !SDL_QuitRequested();) {
        SDL_FlushEvents(SDL_KEYDOWN, SDL_LASTEVENT);
        Uint64 now = SDL_GetTicks64();
        step(game, (float)(now - before) / 1000);
        before = now;

        void *pixels;
        int pitch;
        if (!texture || SDL_LockTexture(texture, NULL, &pixels, &pitch) != 0)
            return SDL_GetError();
        bool drawn = draw(game, &(cb_target){.pixels = pixels, .stride = (size_t)pitch}, error);
        SDL_UnlockTexture(texture);
        if (!drawn)
            return error->message;
        SDL_RenderCopy(screen, texture, NULL, NULL);
        SDL_RenderPresent(screen);

        Uint64 spent = SDL_GetTicks64() - now;
        SDL_Delay(spent < 16 ? (Uint32)(16 - spent) : 0);
    }
    return NULL;
}

int main(void)
{
    /* With no GPU, SDL's OpenGL renderer would be a second software rasterizer, only to copy. */
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software");
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");

    struct game game = {.ball = {2.5F, 0.5F, 0}};
    cb_error error;
    SDL_Window *window;
    SDL_Renderer *screen;
    const char *failure;
    if (SDL_Init(SDL_INIT_VIDEO) || SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &screen))
        failure = SDL_GetError();
    else
        failure = load(&game, &error) ? play(&game, screen, &error) : error.message;
    if (failure)
        (void)fprintf(stderr, "%s\n", failure);
    unload(&game);
    SDL_Quit();
    return failure != NULL;
}
