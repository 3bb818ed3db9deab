#include "math/sort.h"

#include <stdlib.h>

#include "math/box.h"

static void insertion_sort(struct ranked *items, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        struct ranked item = items[i];
        size_t at = i;
        for (; at > 0 && items[at - 1].key > item.key; at--)
            items[at] = items[at - 1];
        items[at] = item;
    }
}

static void sort_by_byte(const struct ranked *from, struct ranked *to, size_t count, int shift)
{
    uint32_t starts[257] = {0};
    for (size_t i = 0; i < count; i++)
        starts[(from[i].key >> shift & 0xff) + 1]++;
    for (int byte = 1; byte < 256; byte++)
        starts[byte] += starts[byte - 1];
    for (size_t i = 0; i < count; i++)
        to[starts[from[i].key >> shift & 0xff]++] = from[i];
}

void sort_ranked(struct ranked *items, struct ranked *spare, size_t count)
{
    if (count < 64) {
        insertion_sort(items, count);
        return;
    }
    for (int shift = 0; shift < 32; shift += 16) {
        sort_by_byte(items, spare, count, shift);
        sort_by_byte(spare, items, count, shift + 8);
    }
}

/* Ten bits of a coordinate, moved to every third place. */
static uint32_t spread_bits(float coordinate)
{
    uint32_t bits = (uint32_t)clamp(coordinate, 0, 1023);
    bits = (bits | bits << 16) & 0x030000ffU;
    bits = (bits | bits << 8) & 0x0300f00fU;
    bits = (bits | bits << 4) & 0x030c30c3U;
    return (bits | bits << 2) & 0x09249249U;
}

static cb_vec3 point_at(const cb_vec3 *points, size_t stride, size_t index)
{
    cb_vec3 point;
    memcpy(&point, (const char *)points + index * stride, sizeof point);
    return point;
}

/* Morton's order: interleaving the bits of x, y and z visits each octant before the next. */
struct ranked *sort_by_place(const cb_vec3 *points, size_t stride, size_t count)
{
    struct ranked *order = calloc(2 * count + 1, sizeof *order);
    if (!order)
        return NULL;
    cb_box bounds = EMPTY_BOX;
    for (size_t i = 0; i < count; i++)
        bounds = box_with(bounds, point_at(points, stride, i));
    cb_vec3 half = box_half(bounds);
    float cells = 512 / maximum(maximum(half.x, half.y), maximum(half.z, FLT_MIN));
    for (size_t i = 0; i < count; i++) {
        cb_vec3 cell = scale(subtract(point_at(points, stride, i), bounds.min), cells);
        order[i].key = spread_bits(cell.x) | spread_bits(cell.z) << 1 | spread_bits(cell.y) << 2;
        order[i].index = (uint32_t)i;
    }
    sort_ranked(order, order + count, count);
    return order;
}
