#include "frame/environment.h"

#include <math.h>

#include "math/defaults.h"

/* Scaling first keeps the squares of very long and very short vectors in range. */
static cb_vec3 direction_of(cb_vec3 v, cb_vec3 fallback)
{
    float size = maximum(maximum(absolute(v.x), absolute(v.y)), absolute(v.z));
    return size > 0 && size <= FLT_MAX ? normalize((cb_vec3){v.x / size, v.y / size, v.z / size})
                                       : fallback;
}

static void aim(struct view *view, cb_vec3 forward, cb_vec3 up)
{
    cb_vec3 right = cross(forward, up);
    if (length(right) < 1e-6F) {
        right =
            cross(forward, absolute(forward.z) < 0.9F ? (cb_vec3){0, 0, -1} : (cb_vec3){0, 1, 0});
    }
    view->axes[1] = normalize(cross(normalize(right), forward));
    view->axes[0] = cross(forward, view->axes[1]);
    view->axes[2] = forward;
}

static struct view camera_view(const cb_frame *frame)
{
    const cb_camera *camera = &frame->camera;
    int samples = frame->antialias ? frame->antialias : 1;
    struct view view = {.eye = camera->position,
                        .is_perspective = camera->ortho == 0,
                        .near_depth = OR_DEFAULT(camera->near_plane, 0.1F),
                        .far_depth = OR_DEFAULT(camera->far_plane, 1000),
                        .width = frame->width * samples,
                        .height = frame->height * samples};
    double half_fov = (double)OR_DEFAULT(camera->fov, 45) / 2;
    view.focal = view.is_perspective
                     ? (float)(view.height / 2.0 * cb_cos(half_fov) / cb_sin(half_fov))
                     : (float)view.height / camera->ortho;
    aim(&view, direction_of(subtract(camera->target, camera->position), (cb_vec3){0, 0, -1}),
        direction_of(camera->up, (cb_vec3){0, 1, 0}));
    return view;
}

/* The tangent of the angle from the view's axis to its corner or, without perspective, the distance
 * there. */
static float corner_spread(const struct view *view)
{
    return length((cb_vec3){(float)view->width, (float)view->height, 0}) / (2 * view->focal);
}

float view_reach(const struct view *view)
{
    float depth = maximum(view->far_depth, -view->near_depth);
    return length((cb_vec3){corner_spread(view) * (view->is_perspective ? depth : 1), depth, 0});
}

/* Rounds up to one of four sizes an octave, so that rounding in a moving camera changes nothing. */
static float steady_size(float size)
{
    return from_bits((bits_of(size) + 0x1f0000U) & ~0x1fffffU);
}

/* The least sphere about the view from the eye to depth d. With corners at d × k from the axis, the
 * point d (1 + k²) / 2 along it is as far from them as from the eye. A sphere is the same whichever
 * way the camera turns, so the shadow map's texels keep their size. */
static struct sphere shadowed_part(const struct view *camera, const cb_frame *frame)
{
    float to_target = length(subtract(frame->camera.target, frame->camera.position));

    /* A target about a unit away is usually just a direction, and says nothing of the scene's size.
     */
    float least = to_target > 0 ? 32 * minimum(to_target, 1) : 32;
    float depth =
        OR_DEFAULT(frame->light.shadow_distance, steady_size(maximum(3 * to_target, least)));
    depth = minimum(depth, camera->far_depth);
    depth = frame->fog.end > 0 ? minimum(depth, frame->fog.end) : depth;
    float k = corner_spread(camera);
    float along = camera->is_perspective ? depth * minimum((1 + k * k) / 2, 1) : depth / 2;
    float radius = length((cb_vec3){camera->is_perspective ? depth * k : k, depth - along, 0});
    return (struct sphere){add(camera->eye, scale(camera->axes[2], along)), radius};
}

/* Moves a view across the light by less than a texel, until its texels lie on a grid that is fixed
 * in the world. A shadow's edge then falls on the same texels wherever the camera goes. */
static void snap_to_texels(struct view *view, const double origin[3])
{
    double x = origin[0] + (double)view->eye.x;
    double y = origin[1] + (double)view->eye.y;
    double z = origin[2] + (double)view->eye.z;
    for (int i = 0; i < 2; i++) {
        cb_vec3 axis = view->axes[i];
        double texels =
            (x * (double)axis.x + y * (double)axis.y + z * (double)axis.z) * (double)view->focal;
        view->eye = subtract(view->eye, scale(axis, (float)(texels - floor(texels)) / view->focal));
    }
}

static struct view shadow_view(const cb_frame *frame, const struct environment *environment,
                               cb_vec3 direction)
{
    const cb_light *light = &frame->light;
    bool is_fitted = light->shadows == CB_SHADOWS_FITTED;
    struct sphere cube = is_fitted ? shadowed_part(&environment->camera, frame)
                                   : (struct sphere){light->shadow_center, light->shadow_radius};
    cb_vec3 flat_center;
    if (is_fitted && light->space == CB_LIGHT_FLAT &&
        unbend(&environment->bend, cube.center, &flat_center)) {
        cube.center = flat_center;
    }
    int size = light->shadow_size ? light->shadow_size : 2048;

    /* A fitted map takes in every caster between the view and the light, and goes deep enough that
     * ground leaves it by a side, where shadows fade. */
    struct view view = {.eye = cube.center,
                        .focal = (float)size / (2 * cube.radius),
                        .near_depth = is_fitted ? -WORLDS_END : -cube.radius,
                        .far_depth = is_fitted ? 4 * cube.radius : cube.radius,
                        .width = size,
                        .height = size};
    aim(&view, direction, absolute(direction.y) < 0.99F ? (cb_vec3){0, 1, 0} : (cb_vec3){0, 0, -1});
    if (is_fitted) {
        snap_to_texels(&view, frame->origin);
    }
    return view;
}

static struct light light_of(const cb_frame *frame, const struct environment *environment)
{
    const cb_light *desc = &frame->light;
    cb_vec3 direction = direction_of(desc->direction, normalize((cb_vec3){-1, -2, -1}));

    /* The furthest of the four texels that are compared lies up to a texel away in both x and y, so
     * only a bias of twice the larger slope rules acne out. A cube keeps the 1.5 usual on GPUs. */
    struct light light = {.toward = scale(direction, -1),
                          .color = OR_DEFAULT(desc->color, WHITE),
                          .ambient = OR_DEFAULT(desc->ambient, ((cb_color){0.3F, 0.3F, 0.3F, 1})),
                          .is_flat = desc->space == CB_LIGHT_FLAT,
                          .casts_shadows = desc->shadows != CB_SHADOWS_NONE,
                          .fades = desc->shadows == CB_SHADOWS_FITTED,
                          .slope_bias = desc->shadows == CB_SHADOWS_FITTED ? 2 : 1.5F};
    if (light.casts_shadows) {
        light.view = shadow_view(frame, environment, direction);
    }
    return light;
}

struct environment environment_of(const cb_frame *frame)
{
    const cb_fog *fog = &frame->fog;
    struct environment environment = {
        .camera = camera_view(frame),
        .subdivides = !frame->bend.vertices_only,
        .fog = {OR_DEFAULT(fog->color, WHITE), fog->start,
                fog->end != fog->start ? 1 / (fog->end - fog->start) : 0},
        .sky_top = OR_DEFAULT(frame->background, ((cb_color){0, 0, 0, 1}))};
    environment.sky_bottom = OR_DEFAULT(frame->background_bottom, environment.sky_top);
    environment.is_translucent = environment.sky_top.a < 1 || environment.sky_bottom.a < 1;
    environment.bend = resolve_bend(&frame->bend, environment.camera.eye, environment.camera.axes);
    environment.light = light_of(frame, &environment);
    return environment;
}
