#include "reference/stages.h"

static bool may_be_seen(const struct frustum *frustum, const struct bend *bend, struct sphere flat)
{
    return reaches(frustum, bend_sphere(bend, flat));
}

static struct pose bend_with_normal(const struct pass *pass, const struct bend *bend,
                                    struct pose flat)
{
    (void)pass;
    return bend_pose(bend, flat, true);
}

const struct stages right_stages = {.may_be_seen = may_be_seen,
                                    .bend = bend_with_normal,
                                    .to_view = to_view,
                                    .clip = clip_polygon,
                                    .project = project,
                                    .snap = snap,
                                    .edge_between = edge_between,
                                    .weights_at = weights_at,
                                    .mip_level = mip_level,
                                    .sample_texture = sample_texture,
                                    .sunlight = sunlight,
                                    .shadow_at = shadow_at,
                                    .apply_fog = apply_fog,
                                    .blend_over = blend_over};
