#include "bend/table.h"

#include "math/box.h"

const char *cb_bend_name(cb_bend_type type)
{
    switch (type) {
#define NAME(type, name, text)                                                                     \
    case type:                                                                                     \
        return text;
        EACH_BEND(NAME)
    case CB_BEND_NONE:
        return "none";
    }
    return NULL;
}

static bool moves_anything(const struct bend *bend)
{
    switch (bend->type) {
#define BENDS(type, name, text)                                                                    \
    case type:                                                                                     \
        return name##_bends(bend);
        EACH_BEND(BENDS)
    default:
        return false;
    }
}

struct bend resolve_bend(const cb_bend *desc, cb_vec3 eye, const cb_vec3 view[3])
{
    bool in_view_space = desc->type == CB_BEND_QUADRATIC;
    struct bend bend = {
        .type = desc->type,
        .center = in_view_space ? eye : desc->center,
        .along_x = desc->axis == CB_AXIS_X && !in_view_space && desc->type != CB_BEND_CUSTOM,
        .flat = desc->flat,
        .slope = 2 * desc->b,
        .radius = desc->radius != 0 ? desc->radius : 50,
        .turn_rate = desc->rate / 360,
        /* View space looks along −z. */
        .offset = transform(view, (cb_vec3){desc->offset.x, desc->offset.y, -desc->offset.z}),
        .ahead = scale(view[2], 1 / (desc->distance != 0 ? desc->distance : 80)),
        .stretch = desc->stretch,
        .function = desc->function,
        .user = desc->user};

    /* Going to the centre and back would round, and a bend of no strength must be exact. */
    return moves_anything(&bend) ? bend : (struct bend){.type = CB_BEND_NONE};
}

bool unbend(const struct bend *bend, cb_vec3 bent, cb_vec3 *flat)
{
    struct preimage best = {0};
    switch (bend->type) {
#define UNDO(type, name, text)                                                                     \
    case type:                                                                                     \
        name##_undo(bend, from_center(bend, bent), &best);                                         \
        break;
        EACH_BEND(UNDO)
    default:
        *flat = bent;
        return true;
    }
    cb_vec3 local = {(float)best.x, (float)best.y, (float)best.z};
    *flat = add(along_axis(bend, local), bend->center);
    return best.found && is_finite3(*flat);
}
