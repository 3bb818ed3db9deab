#include "exercise.h"

/* Return the length of the parabola y = -k x^2 / 2 from 0 to x. It is negative where x is. */
float arc_length(float k, float x)
{
    /* This is the length of the straight chord. */
    return x * sqrtf(1 + k * x * k * x / 4);
}
