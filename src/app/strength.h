/* The one number that says how strongly a bend in world space curves. */
#pragma once

#include <camber/bend.h>

struct strength {
    const char *key; /* under `bend` in a scene */
    float value;
};

static inline struct strength bend_strength(const cb_bend *bend)
{
    if (bend->type == CB_BEND_CYLINDER || bend->type == CB_BEND_PLANET)
        return (struct strength){"radius", bend->radius};
    if (bend->type == CB_BEND_TWIST)
        return (struct strength){"rate", bend->rate};
    return (struct strength){"b", bend->b};
}
