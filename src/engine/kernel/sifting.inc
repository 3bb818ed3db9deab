/* Dropping items from a list, in two passes: one marks them, and the other closes the gaps. In one
 * pass, the place of each store would wait for a long test, and later loads for that store. */
#pragma once

#include "math/lanes.h"

enum { DROPPED = -1 };

INLINE int32_t kept_if(bool stays, int32_t item)
{
    return item | ((int32_t)stays - 1);
}

/* There must be room for a vector after the items. Returns how many are left. */
INLINE size_t sift(int32_t *items, size_t count)
{
    store_int(items + count, splat_int(DROPPED));
    size_t left = 0;
    for (size_t at = 0; at < count; at += LANES) {
        const integer these = load_int(items + at);
        left += (size_t)store_chosen(items + left, these,
                                     mask_not(equal_int(these, splat_int(DROPPED))));
    }
    return left;
}
