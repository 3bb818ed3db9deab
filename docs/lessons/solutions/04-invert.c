#include "../exercises/exercise.h"

static float arc(float k, float x)
{
    return (x * sqrtf(1 + k * x * k * x) + asinhf(k * x) / k) / 2;
}

float invert_arc(float k, float s)
{
    float x = s / sqrtf(sqrtf(1 + k * s * k * s / 4));
    for (int step = 0; step < 3; step++)
        x -= (arc(k, x) - s) / sqrtf(1 + k * x * k * x);
    return x;
}
