/* One job: find its meshlets, cull them a vector at a time, and place the rest in batches. */
#pragma once

#include "engine/facing.h"
#include "engine/kernel/splitting.inc"
#include "engine/occlusion.h"

struct candidate {
    struct meshlet_name name;
    struct split_settings split;
    struct meshlet_bounds meshlet;
    struct placing placing;
};

_Static_assert(offsetof(struct meshlet_bounds, radius) == sizeof(cb_vec3) &&
                   offsetof(struct meshlet_bounds, center) == 0,
               "lanes load a sphere as one quad");

struct job {
    struct assembly assembly;
    struct binner binner;

    /* Meshlets that wait to be culled. All have the binner's state. */
    struct candidate candidates[LANES];
    int count;

    struct splitting splitting;
};

static void place_meshlet(struct job *job, const struct candidate *candidate, bool may_split)
{
    struct batch *batch = &job->assembly.batch;
    const struct meshlet_bounds *meshlet = &candidate->meshlet;
    if (candidate->split.slice > 0 && !may_split)
        return;
    bool is_another = candidate->name.instance != job->binner.instance &&
                      job->binner.wave->band->layers[LAYER_INSTANCE].start;
    if (is_another ||
        batch->vertex_count + meshlet->vertex_count >
            (may_split ? BATCH_VERTICES / 4 * 3 : BATCH_VERTICES) ||
        batch->triangle_count + meshlet->triangle_count > BATCH_TRIANGLES)
        assemble(&job->assembly, &job->binner);
    job->binner.instance = candidate->name.instance;
    fill_batch(batch, candidate->name.part, &candidate->placing, candidate->name.index, meshlet,
               job->binner.state->needs);
    if (candidate->split.slice == 0)
        job->binner.worker->triangles_kept += (uint64_t)meshlet->triangle_count;
    if (may_split)
        subdivide_meshlet(&job->splitting, candidate->name, meshlet, candidate->split);
}

/* For a meshlet in the frustum. `is_whole` if none of its triangles will be clipped or split. */
static bool may_show(const struct job *job, const struct candidate *candidate, cb_vec3 bent_center,
                     float bent_radius, bool is_whole)
{
    const struct wave *wave = job->binner.wave;
    const struct render_state *state = job->binner.state;
    const struct part *part = candidate->name.part;
    if (wave->first_job > 0 && is_occluded(wave, bent_center, bent_radius))
        return false;
    if (!is_whole || state->cull == CB_CULL_NONE || part->kind != PART_MESH || part->pose)
        return true;
    const struct meshlet *meshlet = &part->draw->mesh->meshlets[candidate->name.index];
    return meshlet->cone.cosine == 0 ||
           !faces_away(wave->pass, state, meshlet, &candidate->placing, bend_points);
}

static void cull_candidates(struct job *job)
{
    if (job->count == 0)
        return;
    const struct wave *wave = job->binner.wave;
    const struct bend_stack *bends = bend_in(wave->pass, job->binner.state);
    integer chosen = minimum_int(lane_numbers(), splat_int(job->count - 1)) *
                     (int)(sizeof(struct candidate) / 4);
    struct quad bounds = gather_quad(&job->candidates->meshlet.center, chosen);
    struct sphere flat = {
        {from_bits(bounds.at[0]), from_bits(bounds.at[1]), from_bits(bounds.at[2])},
        from_bits(bounds.at[3])};
    struct sphere bent = bend_sphere(bends, flat);
    real safe_squared = splat(0);
    unsigned may_split = 0, are_in_reach = 0;
    if (may_subdivide(wave->pass, job->binner.state)) {
        real longest = from_bits(gather_quad(&job->candidates->meshlet.longest_edge, chosen).at[0]);
        safe_squared =
            safe_length_within(&wave->pass->uniforms->camera, bends, flat, bent, longest);
        may_split =
            mask_bits(less(splat(0), longest) & mask_not(less(longest * longest, safe_squared)));
        are_in_reach = mask_bits(less(way_from_center(bends, bent.center) + bent.radius,
                                      0.99F * reach_from_center(wave->pass->view, bends)));
    }
    unsigned seen = mask_bits(reaches(&wave->frustum, bent)) & ((1U << job->count) - 1);
    unsigned are_inside = mask_bits(less(bent.radius, clearance(&wave->frustum, bent.center)));
    unsigned are_whole = are_inside & ~may_split;
    for (; seen; seen &= seen - 1) {
        int i = __builtin_ctz(seen);
        struct candidate *each = &job->candidates[i];
        each->split.safe_squared = safe_squared[i];
        each->split.is_inside = are_inside >> i & 1;
        each->split.is_in_reach = are_in_reach >> i & 1;
        cb_vec3 center = {bent.center.x[i], bent.center.y[i], bent.center.z[i]};
        if (may_show(job, each, center, bent.radius[i], are_whole >> i & 1))
            place_meshlet(job, each, may_split >> i & 1);
    }
    job->count = 0;
}

static void use_state(struct job *job, const struct render_state *state)
{
    if (state != job->binner.state) {
        cull_candidates(job);
        assemble(&job->assembly, &job->binner);
        job->binner.state = state;
    }
}

/* The meshlets that wait may need the skeleton as it is now, so they go first. */
static bool pose_if_seen(struct job *job, const struct part *part, uint32_t instance, bool is_first,
                         struct placing *placing)
{
    const struct wave *wave = job->binner.wave;
    if (!may_pose_be_seen(part, placing, bend_in(wave->pass, job->binner.state), &wave->frustum))
        return false;
    cull_candidates(job);
    pose_instance(part, instance, (int)(job->binner.worker - wave->workers), placing);
    job->binner.worker->instances_posed += is_first;
    return true;
}

INLINE void add_candidate(struct job *job, const struct span *span, uint32_t instance,
                          uint32_t step, const struct placing *placing)
{
    const struct part *part = &job->binner.wave->plan->parts.items[span->part];
    const uint32_t index = span->slices > 1 ? 0 : step;
    struct candidate *candidate = &job->candidates[job->count];
    *candidate = (struct candidate){{part, instance, index},
                                    {.slice = (int)(step - index), .slices = (int)span->slices},
                                    describe_meshlet(part, placing, index),
                                    *placing};
    if (part->kind == PART_MESH) /* a welded one has fewer */
        candidate->meshlet.vertex_count =
            mesh_for(part, job->binner.state->needs)->meshlets[index].vertex_count;
    job->count += candidate->meshlet.triangle_count > 0;
    if (job->count == LANES)
        cull_candidates(job);
}

/* Steps `first` up to `end` of a span, counted through all its instances. */
static void run_span(struct job *job, const struct span *span, uint64_t first, uint64_t end)
{
    const struct wave *wave = job->binner.wave;
    const struct part *part = &wave->plan->parts.items[span->part];
    const uint32_t steps = steps_per_instance(part, span);
    use_state(job, state_of(wave->plan, part, wave->pass));
    uint32_t step = (uint32_t)(first % steps);
    for (uint32_t instance = span->first + (uint32_t)(first / steps); first < end;
         instance++, step = 0) {
        struct placing placing;
        bool is_placed = place_instance(part, instance, &placing) &&
                         (!part->pose || pose_if_seen(job, part, instance, step == 0, &placing));
        for (; step < steps && first < end; step++, first++)
            if (is_placed)
                add_candidate(job, span, instance, step, &placing);
    }
}

/* How many steps of a span start before some amount of work. */
static uint64_t steps_before(const struct plan *plan, const struct span *span, uint64_t work)
{
    const struct part *part = &plan->parts.items[span->part];
    if (work <= span->work_before)
        return 0;
    uint64_t all = (uint64_t)span->count * steps_per_instance(part, span);
    uint64_t each = step_work(part, span);
    work -= span->work_before;
    return work >= all * each ? all : (work + each - 1) / each;
}

static bool run_job(struct wave *wave, struct worker *worker, uint32_t number)
{
    const struct plan *plan = wave->plan;
    const struct span *spans = plan->spans.items;
    uint64_t start = number * wave->job_size;
    uint64_t end = start + wave->job_size;
    size_t at = 0;
    for (size_t above = plan->spans.count; above - at > 1;) {
        size_t middle = (at + above) / 2;
        *(spans[middle].work_before <= start ? &at : &above) = middle;
    }

    struct job *job = worker->job;
    job->binner = (struct binner){.wave = wave, .worker = worker, .job = number};
    job->splitting.assembly = &job->assembly;
    job->splitting.binner = &job->binner;
    job->count = job->assembly.batch.vertex_count = job->assembly.batch.triangle_count = 0;
    for (; at < plan->spans.count && spans[at].work_before < end; at++) {
        run_span(job, &spans[at], steps_before(plan, &spans[at], start),
                 steps_before(plan, &spans[at], end));
    }
    use_state(job, NULL);
    return !job->binner.is_full;
}
