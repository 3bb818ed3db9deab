/* What a frame draws of endless terrain and of grass. */
#pragma once

#include "frame/part.h"

/* Each fills in a field, and the counts of the part that it belongs to. */
void plan_terrain(const cb_frame *frame, const struct view *camera, struct part *part,
                  struct field *field);
void plan_blades(const cb_frame *frame, const struct view *camera, struct part *part,
                 struct field *field);
void plan_ring(const cb_frame *frame, const struct view *camera, int ring, struct part *part,
               struct field *field);

bool place_cell(const struct field *field, uint32_t cell, struct placing *placing);
struct piece describe_patch(const struct field *field, uint32_t piece);

/* Turns the description of a cluster of roots into that of its triangles. */
void describe_tuft(const struct field *field, struct piece *piece);

/* The first of the PATCH_SIDE lines, in x and in z, of a piece of terrain. */
INLINE const float *patch_columns(const struct field *field, uint32_t piece)
{
    return field->across.at + piece % field->across.piece_count * (PATCH_SIDE - 1);
}

INLINE const float *patch_rows(const struct field *field, uint32_t piece)
{
    return field->along.at + piece / field->across.piece_count * (PATCH_SIDE - 1);
}

INLINE int blades_in(const struct blades *blades, int roots)
{
    return blades->is_merged ? roots / blades->vertex_count : roots;
}

INLINE int whole_vectors(int count)
{
    return (count + MOST_LANES - 1) & -MOST_LANES;
}
