#include "../exercises/exercise.h"

struct pose stand_on_parabola(float k, float x, struct pose flat)
{
    float cosine = 1 / sqrtf(1 + k * x * k * x);
    float sine = k * x * cosine;
    float h = flat.position.y;
    float longer = 1 + h * k * cosine * cosine * cosine;
    cb_vec3 n = {flat.normal.x * longer, flat.normal.y * longer, flat.normal.z};
    return (struct pose){{flat.position.x, h * cosine - k * x * x / 2, x + h * sine},
                         {n.x, n.y * cosine - n.z * sine, n.y * sine + n.z * cosine}};
}
