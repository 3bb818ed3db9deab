#include "exercise.h"

static float arc(float k, float x)
{
    return (x * sqrtf(1 + k * x * k * x) + asinhf(k * x) / k) / 2;
}

/* Return the x for which arc(k, x) = s. */
float invert_arc(float k, float s)
{
    /* This uses the formula the wrong way round. */
    return arc(k, s);
}
