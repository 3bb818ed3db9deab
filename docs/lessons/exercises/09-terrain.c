#include "exercise.h"

/* Return the height of the ground at (x, z). texel(column, row) gives a height, for a column and
 * a row from 0 to side - 1, and NaN for any other. Columns go with x, and rows with z. */
float ground_height(texel_function *texel, int side, double frequency, double x, double z)
{
    /* This takes the nearest texel, and is right for neither slopes nor negative places. */
    return texel((int)fabs(x * frequency * side) % side, (int)fabs(z * frequency * side) % side);
}
