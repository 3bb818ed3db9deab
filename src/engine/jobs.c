#include "engine/jobs.h"

#include "frame/splitter.h"

/* Each slice repeats the first rounds of a subdivision, so a pass may have only so many. */
enum { SLICES_PER_THREAD = 8, MOST_SLICES = 64, SLICES_IN_A_PASS = 256 };

/* Whether a span is a few triangles that may well become thousands, as a ground plane does. */
static bool is_huge(const struct plan *plan, const struct pass *pass, const struct span *span)
{
    const struct part *part = &plan->parts.items[span->part];
    struct placing placing;
    if (part->kind != PART_MESH || part->meshlet_count > 1 || span->count > 4 || part->pose ||
        !may_subdivide(pass, state_of(plan, part, pass)) ||
        !place_instance(part, span->first, &placing))
        return false;
    const struct uniforms *uniforms = pass->uniforms;
    struct meshlet_bounds meshlet = describe_meshlet(part, &placing, 0);
    struct bend_limits limits =
        limits_within(&uniforms->bends, (struct sphere){meshlet.center, meshlet.radius});
    float farthest = length(subtract(meshlet.center, uniforms->flat_camera.eye)) + meshlet.radius;
    return meshlet.longest_edge * meshlet.longest_edge >
           1000 * safe_length_squared(&uniforms->camera, limits.curvature, farthest);
}

/* Each thread gets several jobs, so that they finish together. */
uint32_t cut_into_jobs(struct plan *plan, struct wave *wave)
{
    uint32_t slices = (uint32_t)lesser(SLICES_PER_THREAD * wave->worker_count, MOST_SLICES);
    uint32_t sliced = wave->worker_count > 1 ? 0 : SLICES_IN_A_PASS;
    uint64_t work = 0;
    for (size_t i = 0; i < plan->spans.count; i++) {
        struct span *span = &plan->spans.items[i];
        const struct part *part = &plan->parts.items[span->part];
        span->slices = sliced < SLICES_IN_A_PASS && is_huge(plan, wave->pass, span) ? slices : 1;
        sliced += (span->slices - 1) * span->count;
        span->work_before = work;
        work += (uint64_t)span->count * steps_per_instance(part, span) * step_work(part, span);
    }
    uint64_t share = work / (32 * (uint64_t)wave->worker_count);
    share = share < LARGEST_JOB ? share : LARGEST_JOB;
    wave->job_size = (share > SMALLEST_JOB ? share : SMALLEST_JOB) + (work >> 31);
    return (uint32_t)((work + wave->job_size - 1) / wave->job_size);
}
