/* Finding a way to a clicked spot: a breadth-first search over a grid about the walker, whose
 * staircase of cells is then pulled straight. */
#include "worlds/walk.h"

#include <math.h>

enum { SIDE = 160, CELLS = SIDE * SIDE, HOME = SIDE / 2 * (SIDE + 1), BLOCKED = UINT16_MAX };

/* Less than a walker's width, so that no solid fits between two neighbours that are both free. */
static const double CELL_SIZE = 0.45;

struct search {
    const struct cast *cast;
    struct spot start;
    uint16_t from[CELLS]; /* one more than the cell that each was reached from; 0 until seen */
    uint16_t queue[CELLS];
    int queued;
};

static struct spot cell_spot(const struct search *search, int cell)
{
    int column = cell % SIDE - SIDE / 2, row = cell / SIDE - SIDE / 2;
    return spot_add(search->start, (struct spot){column * CELL_SIZE, 0, row * CELL_SIZE});
}

/* Marches along the line, as far each time as the nearest solid allows. */
static bool is_in_sight(const struct cast *cast, struct spot from, struct spot to)
{
    double length = ground_distance(from, to), margin = 0.95 * WALKER_RADIUS;
    for (double gone = 0; gone < length && gone < SIDE * CELL_SIZE;) {
        struct spot at = spot_add(from, spot_scale(spot_subtract(to, from), gone / length));
        double room = clearance(cast, at, 4) - margin;
        if (room < 0)
            return false;
        gone += room + 0.05;
    }
    return clearance(cast, to, margin) >= margin;
}

static void visit(struct search *search, int cell, int from)
{
    if (search->from[cell])
        return;
    bool is_free = clearance(search->cast, cell_spot(search, cell), WALKER_RADIUS) >= WALKER_RADIUS;
    search->from[cell] = is_free ? (uint16_t)(from + 1) : BLOCKED;
    if (is_free)
        search->queue[search->queued++] = (uint16_t)cell;
}

/* Of the cells that can be reached, the one nearest the goal. */
static int flood(struct search *search, struct spot goal)
{
    int best = HOME;
    double least = HUGE_VAL;
    search->from[HOME] = HOME + 1;
    search->queue[search->queued++] = HOME;
    for (int next = 0; next < search->queued && least > 0.75 * CELL_SIZE; next++) {
        int cell = search->queue[next], column = cell % SIDE, row = cell / SIDE;
        double distance = ground_distance(cell_spot(search, cell), goal);
        if (distance < least) {
            least = distance;
            best = cell;
        }
        if (column == 0 || column == SIDE - 1 || row == 0 || row == SIDE - 1)
            continue;
        const int neighbours[] = {cell - 1, cell + 1, cell - SIDE, cell + SIDE};
        for (int i = 0; i < 4; i++)
            visit(search, neighbours[i], cell);
    }
    return best;
}

struct route find_route(const struct cast *cast, struct spot start, struct spot goal)
{
    struct route route = {.waypoints = {goal}, .count = 1};
    if (is_in_sight(cast, start, goal))
        return route;

    struct search search = {.cast = cast, .start = start};
    int cell = flood(&search, goal);
    if (!is_in_sight(cast, cell_spot(&search, cell), goal))
        route.waypoints[0] = cell_spot(&search, cell);
    for (; cell != HOME && route.count < MAX_WAYPOINTS; cell = search.from[cell] - 1) {
        struct spot before = cell_spot(&search, search.from[cell] - 1);
        if (!is_in_sight(cast, route.waypoints[route.count - 1], before))
            route.waypoints[route.count++] = cell_spot(&search, cell);
    }
    return route;
}
