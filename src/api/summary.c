/* Questions about a whole frame: what it holds, and why none of it shows. */
#include "api/check.h"
#include "math/box.h"
#include "math/fail.h"
#include "math/float_mode.h"
#include "reference/reference.h"

static bool holds(cb_box outer, cb_box inner)
{
    cb_box both = box_union(outer, inner);
    return magnitude(subtract(both.min, outer.min)) + magnitude(subtract(both.max, outer.max)) == 0;
}

/* A turned box is larger than the mesh in it, so it only says whether the vertices need a look. */
static cb_box with_cluster(cb_box bounds, const cb_mesh *mesh, const struct cluster *cluster,
                           const struct placing *placing, float reach)
{
    cb_vec3 margin = {reach, reach, reach};
    cb_vec3 center = add(transform(placing->axes, cluster->center), placing->position);
    cb_vec3 half = add(placed_half(placing->axes, cluster->half), margin);
    if (holds(bounds, (cb_box){subtract(center, half), add(center, half)})) {
        return bounds;
    }
    for (int i = 0; i < cluster->vertex_count; i++) {
        cb_vec3 own = mesh_vector(mesh, AT_POSITION, cluster->first_vertex + (size_t)i);
        cb_vec3 point = add(transform(placing->axes, own), placing->position);
        bounds = box_union(bounds, (cb_box){subtract(point, margin), add(point, margin)});
    }
    return bounds;
}

static cb_box bounds_of(const struct plan *plan)
{
    cb_box bounds = EMPTY_BOX;
    for (size_t i = 0; i < plan->parts.count; i++) {
        const struct part *part = &plan->parts.items[i];
        for (uint32_t instance = 0; !part->draw->terrain && instance < part->instance_count;
             instance++) {
            const cb_mesh *mesh = clusters_of(part);
            struct placing placing;
            place_instance(part, instance, &placing);
            for (size_t piece = 0; piece < mesh->cluster_count; piece++) {
                bounds =
                    with_cluster(bounds, mesh, &mesh->clusters[piece], &placing, blade_reach(part));
            }
        }
    }
    return bounds.min.x <= bounds.max.x ? bounds : (cb_box){{0, 0, 0}, {0, 0, 0}};
}

bool cb_summarize(const cb_frame *frame, cb_summary *summary, cb_error *error)
{
    DEFAULT_FLOAT_MODE;
    if (!summary) {
        return fail(error, CB_ERROR_ARGUMENT, "the place for the summary is null");
    }
    struct plan plan = {0};
    bool planned = check_frame(frame, error) && plan_frame(&plan, frame, false, error);
    if (planned) {
        *summary =
            (cb_summary){plan.triangles, plan.instances, plan.blades, .bounds = bounds_of(&plan)};
    }
    plan_free(&plan);
    return planned;
}

/* In the order in which a triangle meets them: the one that got furthest gives the reason. */
static const char *const reasons[] = {
    "there is nothing to draw",
    "everything is outside the view: behind the camera, or nearer than camera.near",
    "everything is outside the view",
    "everything in the view is beyond camera.far",
    "everything in the view is too small, or edge-on, to cover a pixel",
    "everything in the view faces away and is culled (see the material's cull)",
    "everything in the view is transparent (see the material's alpha and cutoff)"};

enum { NOTHING, BEHIND, ASIDE, TOO_FAR, TOO_SMALL, FACING_AWAY, TRANSPARENT };

static int obstacle_of(const struct triangle_trace *trace)
{
    const struct view *view = trace->pass->view;
    cb_box seen = EMPTY_BOX;
    cb_box screen = EMPTY_BOX;
    for (int i = 0; i < 3; i++) {
        seen = box_with(seen, get3(trace->vertices[i].at + SEEN));
        screen = box_with(screen, project(view, get3(trace->vertices[i].at + SEEN)));
    }
    if (seen.max.z < view->near_depth) {
        return BEHIND;
    }
    if (trace->fate == CLIPPED_AWAY ||
        2 * maximum(screen.min.x, -screen.max.x) > (float)view->width ||
        2 * maximum(screen.min.y, -screen.max.y) > (float)view->height) {
        return ASIDE;
    }
    if (seen.min.z >= view->far_depth) {
        return TOO_FAR;
    }
    bool is_large =
        trace->fate == FACE_CULLED && signed_area(&trace->triangle) > 2.0F * SUBPIXELS * SUBPIXELS;
    return is_large ? FACING_AWAY : TOO_SMALL;
}

static void note_triangle(void *user, const struct triangle_trace *trace)
{
    int *reason = user;
    *reason = maximum_int(*reason, obstacle_of(trace));
}

static void note_sample(void *user, const struct sample_trace *sample)
{
    int *reason = user;
    *reason = sample->fate == MASKED_OUT ? TRANSPARENT : *reason;
}

const char *cb_why_empty(const cb_frame *frame)
{
    DEFAULT_FLOAT_MODE;
    if (!check_frame(frame, NULL)) {
        return "the frame is not valid";
    }
    cb_frame plain = *frame;
    plain.antialias = 1;
    plain.light.shadows = CB_SHADOWS_NONE;
    plain.bend.vertices_only = true;
    int reason = NOTHING;
    struct reference reference = {.watcher = {note_triangle, note_sample, &reason}};
    cb_target target = {.pixels = malloc(4 * (size_t)plain.width * (size_t)plain.height)};
    struct rectangle whole = {0, 0, plain.width, plain.height};
    bool drawn = target.pixels && reference_draw(&reference, &plain, whole, &target, NULL);
    free(target.pixels);
    return drawn ? reasons[reason] : "there is not enough memory to find out why";
}
