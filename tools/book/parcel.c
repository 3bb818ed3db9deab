#include "parcel.h"

#include <string.h>

static void carry(struct parcel *parcel, void *bytes, size_t size)
{
    size_t done = parcel->is_reading ? fread(bytes, 1, size, parcel->file)
                                     : fwrite(bytes, 1, size, parcel->file);
    insist(done == size, "the parcel is cut short");
}

/* The members from `first` to `last`. */
#define CARRY(owner, first, last)                                                                  \
    carry(parcel, &(owner)->first, (size_t)((char *)(&(owner)->last + 1) - (char *)&(owner)->first))

static size_t carry_count(struct parcel *parcel, size_t count)
{
    uint32_t narrow = (uint32_t)count;
    carry(parcel, &narrow, sizeof narrow);
    return narrow;
}

static const void *carry_array(struct parcel *parcel, const void *items, size_t size)
{
    size = carry_count(parcel, items ? size : 0);
    if (size == 0)
        return NULL;
    void *bytes = parcel->is_reading ? malloc(size) : (void *)items;
    insist(bytes, "out of memory");
    carry(parcel, bytes, size);
    return bytes;
}

#define CARRY_ARRAY(items, count) ((items) = carry_array(parcel, items, (count) * sizeof *(items)))

/* The search is from the end, since a handle that was destroyed may have its address used again. */
static const void *carry_handle(struct parcel *parcel, const void *handle)
{
    size_t number = parcel->handles.count;
    while (number > 0 && parcel->handles.items[number - 1] != handle)
        number--;
    insist(number > 0 || !handle, "a draw has something that was not packed");
    number = carry_count(parcel, number);
    return number ? parcel->handles.items[number - 1] : NULL;
}

void keep_handle(struct parcel *parcel, const void *handle)
{
    insist(handle && ARRAY_PUSH(parcel->handles, handle), "an item could not be made");
}

void carry_item(struct parcel *parcel, enum item *item)
{
    *item = (enum item)carry_count(parcel, *item);
}

void carry_mesh(struct parcel *parcel, cb_mesh_desc *desc)
{
    desc->vertex_count = carry_count(parcel, desc->vertex_count);
    desc->index_count = carry_count(parcel, desc->index_count);
    CARRY_ARRAY(desc->positions, desc->vertex_count);
    CARRY_ARRAY(desc->normals, desc->vertex_count);
    CARRY_ARRAY(desc->uvs, desc->vertex_count);
    CARRY_ARRAY(desc->colors, desc->vertex_count);
    CARRY_ARRAY(desc->indices, desc->index_count);
}

void carry_texture(struct parcel *parcel, cb_texture_desc *desc)
{
    CARRY(desc, width, height);
    desc->stride = carry_count(parcel, desc->stride ? desc->stride : 4 * (size_t)desc->width);
    CARRY_ARRAY(desc->pixels, desc->stride * (size_t)desc->height);
}

void carry_terrain(struct parcel *parcel, cb_terrain_desc *desc)
{
    CARRY(desc, columns, far_color);
    CARRY_ARRAY(desc->heightmap, (size_t)desc->columns * (size_t)desc->rows);
}

void carry_grass(struct parcel *parcel, cb_grass_desc *desc)
{
    CARRY(desc, shape, mode);
    desc->root_count = carry_count(parcel, desc->root_count);
    CARRY_ARRAY(desc->roots, desc->root_count);
}

void carry_frame(struct parcel *parcel, cb_frame *frame)
{
    CARRY(frame, width, camera);
    CARRY(frame, bend.type, bend.stretch);
    CARRY(frame, light, fog);
    CARRY(frame, origin, time);
    frame->draw_count = carry_count(parcel, frame->draw_count);
}

void carry_draw(struct parcel *parcel, cb_draw *draw, const char **name)
{
    draw->mesh = carry_handle(parcel, draw->mesh);
    draw->terrain = carry_handle(parcel, draw->terrain);
    draw->grass = carry_handle(parcel, draw->grass);
    draw->material.texture = carry_handle(parcel, draw->material.texture);
    CARRY(draw, material.color, material.unfogged);
    CARRY(draw, place, place);
    CARRY(draw, unbent, unbent);
    draw->instance_count = carry_count(parcel, draw->instance_count);
    CARRY_ARRAY(draw->instances, draw->instance_count);
    CARRY_ARRAY(draw->grass_style, 1);
    CARRY_ARRAY(*name, *name ? strlen(*name) + 1 : 0);
}
