/* Interval arithmetic: the least and the most that a number can be. */
#pragma once

#include "math/lanes.h"

struct range {
    real least, most;
};

INLINE struct range range_between(real a, real b)
{
    return (struct range){minimum(a, b), maximum(a, b)};
}

/* Of a x + b y. */
INLINE struct range weighted_sum(real a, struct range x, real b, struct range y)
{
    const struct range ax = range_between(a * x.least, a * x.most);
    const struct range by = range_between(b * y.least, b * y.most);
    return (struct range){ax.least + by.least, ax.most + by.most};
}

INLINE struct range widened(struct range range, real value)
{
    return (struct range){minimum(range.least, value), maximum(range.most, value)};
}
