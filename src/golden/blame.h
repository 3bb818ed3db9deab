/* What two records say about a difference. Each call returns a JSON array, or NULL if memory runs
 * out. */
#pragma once

#include "golden/record.h"

/* The objects at the pixels that differ, in either picture, the most touched first:
 * {name, pixels, lost, gained}. Of an object's `pixels`, it shows at `lost` in the golden alone
 * and at `gained` in the new picture alone. Both pictures have one size. */
json_t *blame_objects(const struct golden *expected, const struct golden *actual);

/* The inputs whose values differ: {input, was, now}, with null for a value that was not given. */
json_t *blame_inputs(const json_t *expected, const json_t *actual);
