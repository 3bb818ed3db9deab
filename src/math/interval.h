/* Interval arithmetic: the least and the most that a number can be. */
#pragma once

#include "math/lanes.h"

struct interval {
    real least, most;
};

INLINE struct interval interval_between(real a, real b)
{
    return (struct interval){minimum(a, b), maximum(a, b)};
}

/* Of a x + b y. */
INLINE struct interval weighted_sum(real a, struct interval x, real b, struct interval y)
{
    const struct interval ax = interval_between(a * x.least, a * x.most);
    const struct interval by = interval_between(b * y.least, b * y.most);
    return (struct interval){ax.least + by.least, ax.most + by.most};
}

INLINE struct interval widened(struct interval interval, real value)
{
    return (struct interval){minimum(interval.least, value), maximum(interval.most, value)};
}
