#include "../exercises/exercise.h"

float ground_height(texel_function *texel, int side, double frequency, double x, double z)
{
    double across = x * frequency * side - 0.5;
    double down = z * frequency * side - 0.5;
    int left = ((int)floor(across) % side + side) % side;
    int top = ((int)floor(down) % side + side) % side;
    int right = (left + 1) % side;
    int bottom = (top + 1) % side;
    float u = (float)(across - floor(across));
    float v = (float)(down - floor(down));
    return (1 - v) * ((1 - u) * texel(left, top) + u * texel(right, top)) +
           v * ((1 - u) * texel(left, bottom) + u * texel(right, bottom));
}
