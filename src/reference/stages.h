/* The reference calls each stage through this table, so that a lesson can put a mistake or a
 * student's own function in the place of one. The engine calls the same functions directly. */
#pragma once

#include "frame/batch.h"
#include "frame/frustum.h"
#include "pipeline/clip.h"
#include "pipeline/interpolate.h"
#include "pipeline/shade.h"

struct stages {
    bool (*may_be_seen)(const struct frustum *frustum, const struct bend *bend, struct sphere flat);
    void (*fill_batch)(struct batch *batch, const struct part *part, const struct placing *placing,
                       uint32_t index, const struct piece *piece, unsigned needs);
    struct pose (*bend)(const struct pass *pass, const struct bend *bend, struct pose flat);
    cb_vec3 (*to_view)(const struct view *view, cb_vec3 world);
    void (*clip)(const struct view *view, struct polygon *polygon);
    cb_vec3 (*project)(const struct view *view, cb_vec3 seen);
    struct snapped (*snap)(const struct view *view, cb_vec3 projected);
    struct edge (*edge_between)(struct snapped from, struct snapped to);
    bool (*covers)(const struct edge edges[3], int x, int y, int64_t values[3]);
    struct weights (*weights_at)(const struct view *view, const struct triangle *triangle,
                                 const struct interpolator *from, float x, float y);
    int32_t (*mip_level)(const cb_texture *texture, float footprint_squared);
    uint32_t (*sample_texture)(const struct sampler *sampler, float u, float v, int32_t level);
    float (*sunlight)(const struct light *light, cb_vec3 normal, float facing);
    float (*shadow_at)(const struct light *light, cb_vec3 place);
    struct rgba (*apply_fog)(const struct fog *fog, struct rgba color, float depth);
    uint32_t (*blend_over)(uint32_t source, uint32_t behind, bool is_translucent);
};

extern const struct stages right_stages;
