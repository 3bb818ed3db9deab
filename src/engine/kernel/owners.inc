/* Lanes whose triangles come in order. Those triangles lie side by side in any column of a table,
 * so one load and one shuffle give each lane its own triangle's value, with no gather. */
#pragma once

#include "math/lanes.h"

struct owners {
    size_t first;  /* the first lane's row of the table */
    unsigned ends; /* a bit for each lane after which the next triangle starts */
};

enum { ALL_THE_FIRST = 0, EACH_ITS_OWN = (1 << LANES) - 1 };

/* Where `ends` is a constant, the shuffle may not be needed. */
INLINE integer owned_int(struct owners owners, const void *column)
{
    const int32_t *first = (const int32_t *)column + owners.first;
    if (__builtin_constant_p(owners.ends) && owners.ends == ALL_THE_FIRST)
        return load_splat(first);
    return load_ranked(first, owners.ends);
}

INLINE real owned(struct owners owners, const void *column)
{
    return from_bits((word)owned_int(owners, column));
}
