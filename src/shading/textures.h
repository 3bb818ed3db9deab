/* Reading a fragment's textures: the base colour's, and its surface's maps. */
#pragma once

#include "pipeline/fragment.h"

INLINE vec2 times_rows(const float rows[2][3], vec2 uv, float w)
{
    return (vec2){rows[0][0] * uv.x + rows[0][1] * uv.y + rows[0][2] * w,
                  rows[1][0] * uv.x + rows[1][1] * uv.y + rows[1][2] * w};
}

/* `w` is 1 for a place, and 0 for its slopes. */
INLINE vec2 uv_in_map(const struct map *map, const struct vertex *vertex, float w)
{
    const real *at = vertex->at + (map->is_on_second_uvs ? AT_SECOND_UV : AT_UV);
    return map->is_transformed ? times_rows(map->rows, (vec2){at[0], at[1]}, w)
                               : (vec2){at[0], at[1]};
}

/* The square of how many texels a step of one sample crosses, along x or y, whichever is more. */
INLINE real footprint_squared(bool is_perspective, const struct map *map, struct level finest,
                              const struct fragment *fragment)
{
    real per_q = is_perspective ? fragment->depth : splat(1);
    real across = per_q * (finest.width * ((float)SUBPIXELS / TEXEL_STEPS));
    real down = per_q * (finest.height * ((float)SUBPIXELS / TEXEL_STEPS));
    vec2 dx = uv_in_map(map, &fragment->dx, 0), dy = uv_in_map(map, &fragment->dy, 0);
    dx = (vec2){dx.x * across, dx.y * down};
    dy = (vec2){dy.x * across, dy.y * down};
    return maximum(dx.x * dx.x + dx.y * dx.y, dy.x * dy.x + dy.y * dy.y);
}

/* The bits that some of the mip levels have, and those that all have. */
struct level_bits {
    integer in_some, in_all;
};

INLINE struct level_bits choose_levels(const struct map *map, bool is_perspective,
                                       const struct fragment *fragments, int count,
                                       struct lookup *lookups)
{
    const struct level finest = map->sampler.texture->levels[0];
    if (map->sampler.last_level == 0)
        return (struct level_bits){splat_int(0), splat_int(0)};
    struct level_bits bits = {splat_int(0), splat_int(-1)};
    for (int i = 0; i < count; i++) {
        lookups[i].level =
            mip_level(&map->sampler, footprint_squared(is_perspective, map, finest, &fragments[i]));
        bits.in_some |= lookups[i].level;
        bits.in_all &= lookups[i].level;
    }
    return bits;
}

/* A look-up's places are slow to read back just after they are stored, so its texels are asked for
 * this many look-ups later. */
enum { PREFETCH_LAG = 3 };

/* For fragments that all read the same level, or two, whose sizes can then stay in registers. */
INLINE void locate_alike(const struct map *map, const struct level *level, bool is_between,
                         const struct fragment *fragments, int count, struct lookup *lookups)
{
    const struct levels fine = splat_level(level), coarse = splat_level(level + 1);
    for (int i = 0; i < count; i++) {
        locate_in(&map->sampler, uv_in_map(map, &fragments[i].here, 1), fine, &coarse, is_between,
                  &lookups[i]);
        if (i >= PREFETCH_LAG)
            prefetch_some(map->sampler.texture, &lookups[i - PREFETCH_LAG], is_between);
    }
}

INLINE void locate_each(struct map map, bool is_perspective, const struct fragment *fragments,
                        int count, struct lookup *lookups)
{
    const struct level_bits bits = choose_levels(&map, is_perspective, fragments, count, lookups);
    const integer first = splat_int(first_lane(bits.in_some) >> 7);
    if (all(equal_int(bits.in_some >> 7, first) & equal_int(bits.in_all >> 7, first))) {
        const struct level *level = map.sampler.texture->levels + first_lane(first);
        if (lies_between(bits.in_some))
            locate_alike(&map, level, true, fragments, count, lookups);
        else
            locate_alike(&map, level, false, fragments, count, lookups);
        return;
    }
    for (int i = 0; i < count; i++) {
        locate_texels(&map.sampler, uv_in_map(&map, &fragments[i].here, 1), lookups[i].level,
                      &lookups[i]);
        if (i >= PREFETCH_LAG)
            prefetch_some(map.sampler.texture, &lookups[i - PREFETCH_LAG],
                          lookups[i - PREFETCH_LAG].is_between_levels);
    }
}

/* Whether the same look-ups serve both. */
INLINE bool lie_alike(const struct map *a, const struct map *b)
{
    const cb_texture *first = a->sampler.texture, *second = b->sampler.texture;
    struct sampler twin = b->sampler;
    twin.texture = first;
    return first->width == second->width && first->height == second->height &&
           is_same_sampler(&a->sampler, &twin) && a->is_on_second_uvs == b->is_on_second_uvs &&
           !a->is_transformed && !b->is_transformed;
}

INLINE struct map usual_map(const struct sampler *sampler, cb_wrap wrap)
{
    return (struct map){
        .sampler = {sampler->texture, CB_FILTER_TRILINEAR, wrap, wrap, sampler->last_level}};
}

/* The usual maps get loops of their own, with no choices left in them. */
LOOP void locate_map(const struct map *map, bool is_perspective, const struct fragment *fragments,
                     int count, struct lookup *lookups)
{
    const struct sampler *sampler = &map->sampler;
    const bool is_usual = is_perspective && sampler->filter != CB_FILTER_NEAREST &&
                          sampler->wrap_u == sampler->wrap_v && !map->is_on_second_uvs &&
                          !map->is_transformed;
    if (is_usual && sampler->wrap_u == CB_WRAP_REPEAT)
        locate_each(usual_map(sampler, CB_WRAP_REPEAT), true, fragments, count, lookups);
    else if (is_usual && sampler->wrap_u == CB_WRAP_CLAMP)
        locate_each(usual_map(sampler, CB_WRAP_CLAMP), true, fragments, count, lookups);
    else
        locate_each(*map, is_perspective, fragments, count, lookups);
}

/* Textures that lie alike share their look-ups. Together they outgrow the cache, so each is fetched
 * while the one before it is read. `offsets` say where in a fragment each one's texel goes. */
struct texture_group {
    struct map map;
    int count;
    const cb_texture *textures[CB_MAX_MAPS + 1];
    size_t offsets[CB_MAX_MAPS + 1];
};

INLINE void read_each(const cb_texture *texture, const cb_texture *next,
                      const struct lookup *lookups, int count, char *to)
{
    for (int i = 0; i < count; i++, to += sizeof(struct fragment)) {
        if (next)
            prefetch_texels(next, &lookups[i]);
        store_int(to, (integer)read_texels(texture, &lookups[i]));
    }
}

LOOP void read_group(const struct texture_group *group, bool is_perspective,
                     struct fragment *fragments, int count)
{
    struct lookup lookups[MOST_FRAGMENTS];
    locate_map(&group->map, is_perspective, fragments, count, lookups);
    for (int i = 0; group->count > 1 && i < count; i++)
        prefetch_texels(group->textures[0], &lookups[i]);
    for (int at = 0; at < group->count; at++) {
        const cb_texture *texture = group->textures[at];
        char *to = (char *)fragments + group->offsets[at];
        if (at + 1 < group->count)
            read_each(texture, group->textures[at + 1], lookups, count, to);
        else
            read_each(texture, NULL, lookups, count, to);
    }
}

FRAGMENT_STEP(texture_step)
{
    struct texture_group group;
    group.map = (struct map){.sampler = state->sampler};
    group.count = state->sampler.texture != NULL;
    group.textures[0] = state->sampler.texture;
    group.offsets[0] = offsetof(struct fragment, texel);
    for (unsigned left = state->maps; left; left &= left - 1) {
        int use = __builtin_ctz(left);
        const struct map *map = &state->surface->maps[use];
        if (state->twins[use] != use)
            continue;
        if (!group.count || !lie_alike(&group.map, map)) {
            if (group.count)
                read_group(&group, pass->view->is_perspective, fragments, count);
            group.map = *map;
            group.count = 0;
        }
        group.textures[group.count] = map->sampler.texture;
        group.offsets[group.count++] =
            offsetof(struct fragment, map_texels) + (size_t)use * sizeof(word);
    }
    read_group(&group, pass->view->is_perspective, fragments, count);
}
