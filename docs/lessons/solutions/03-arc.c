#include "../exercises/exercise.h"

float arc_length(float k, float x)
{
    float u = k * x;
    return (x * sqrtf(1 + u * u) + asinhf(u) / k) / 2;
}
