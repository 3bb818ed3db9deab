/* A villager walks about a village, by the keys or to a clicked spot. */
#include "worlds/walk.h"

#include <math.h>

static void handle(struct game *game, const struct event *event)
{
    struct spot at = game->player.position;
    if (event->kind == EVENT_CLICK)
        game->walker.route = find_route(&game->cast, at, (struct spot){event->x, at.y, event->y});
}

static void follow_route(struct game *game)
{
    struct route *route = &game->walker.route;
    struct spot waypoint = route->waypoints[route->count - 1], from = game->player.position;
    double before = ground_distance(from, waypoint);
    walk(game, spot_subtract(waypoint, from), before);
    double after = ground_distance(game->player.position, waypoint);
    if (after > 1e-9 && after < before)
        return;
    route->count--; /* it is reached, or cannot be */
    if (route->count == 0)
        game->walker.direction = (struct spot){0};
}

static void step(struct game *game)
{
    struct spot wish = held_direction(game);
    if (wish.x != 0 || wish.z != 0)
        game->walker.route.count = 0;
    if (game->walker.route.count > 0)
        follow_route(game);
    else
        walk(game, wish, HUGE_VAL);
}

static struct view view(const struct game *game)
{
    const struct settings *settings = &game->cast.settings;
    return (struct view){.eye = spot_add(game->player.position, settings->camera_offset),
                         .target = spot_add(game->player.position, settings->camera_target),
                         .behind = HUGE_VAL};
}

const struct controller island_controller = {
    .name = "island",
    .keys = "WASD or arrows: walk   click: walk there",
    .defaults = {.speed = 4, .camera_offset = {0, 7, 12}, .camera_target = {0, 1, -2}},
    .configure = stand,
    .event = handle,
    .step = step,
    .view = view,
    .describe = describe_place};
