/* The light at one sample: the sun, its shadow, the lamps and the surroundings. */
#include "explain/chapters.h"

#define MIXED_ANSWERS "mix(mix({a}, {b}, {across}), mix({c}, {d}, {across}), {down})"

static float tell_shadow(struct explanation *to, const struct sample_trace *sample)
{
    const struct sun *sun = &sample->triangle->pass->uniforms->sun;
    cb_vec3 place = sample->fragment.here.shadow;
    float shadow = shadow_at(sun, place);
    tell_mixed(to, sample, "shadow.place", "Its column, row and nearness as the light sees it.",
               MIXED("place"), VARYING_SHADOW);
    struct shadow_tap tap = shadow_tap_at(sun, place);
    if (tap.strength == 0) {
        TELL(to, "shadow", "Outside the shadow map, all is lit.", "shadow", V(shadow));
        return shadow;
    }
    struct square map = blockers_at(sun, &tap);
    struct square lit = lit_past(map, place.z);
    struct value four = V(((rgba){lit.top_left, lit.top_right, lit.bottom_left, lit.bottom_right}));
    TELL(to, "shadow.tests", "In each of four texels of the map, was nothing nearer the light?",
         "(a, b, c, d) = {nearness} >= {blockers}", four, V(place.z),
         V(((rgba){map.top_left, map.top_right, map.bottom_left, map.bottom_right})));
    TELL(to, "shadow", "The answers, mixed: 1 is full light and 0 is shadow.",
         tap.strength == 1 ? "shadow = " MIXED_ANSWERS
                           : "shadow = mix(1, " MIXED_ANSWERS ", {fade})",
         V(shadow), V(lit.top_left), V(lit.top_right), V(tap.across), V(lit.bottom_left),
         V(lit.bottom_right), V(tap.down), V(tap.strength));
    return shadow;
}

/* Starts the steps of one lamp, unless none of its light arrives. */
static bool tell_arrival(struct explanation *to, const struct uniforms *uniforms, int number,
                         cb_vec3 point, struct arrival *arrival)
{
    const struct lamp *lamp = &uniforms->lamps[number];
    if (!lamp_reaches(lamp, point, arrival) || !(arrival->share > 0))
        return false;
    set_prefix(to->inner, "lamp", (size_t)number);
    if (lamp->type == CB_LAMP_DIRECTIONAL) {
        TELL(to, "direction", "The direction to the lamp, which is bent with the world.", "l",
             V(arrival->toward));
        TELL(to, "irradiance", "It is the same everywhere.", "E", V(lamp->intensity));
        return true;
    }
    float distance = length(subtract(lamp->position, point));
    float cone =
        clamp(lamp->cone_offset - dot(arrival->toward, lamp->direction) * lamp->cone_scale, 0, 1);
    TELL(to, "direction", "The direction to the lamp, which is bent with the world.",
         "l = normalize({lamp} - {p})", V(arrival->toward), V(lamp->position), V(point));
    TELL(to, "irradiance",
         "Light thins with the square of the distance, and fades out by its range and cone.",
         "E = {intensity} / {d}^2 * (1 - ({d} * {1 / range})^4) * {cone}^2",
         V(scale(lamp->intensity, arrival->share)), V(lamp->intensity), V(distance),
         V(root(lamp->per_range_squared)), V(lamp->type == CB_LAMP_SPOT ? cone : 1));
    return true;
}

/* Returns their sum. */
static cb_vec3 tell_lambert_lamps(struct explanation *to, const struct triangle_trace *trace,
                                  const struct fragment *fragment)
{
    const struct uniforms *uniforms = trace->pass->uniforms;
    cb_vec3 sum = {0, 0, 0}, normal = facing_normal(fragment, fragment->here.normal);
    for (int i = 0; i < uniforms->lamp_count; i++) {
        struct arrival arrival;
        if (!tell_arrival(to, uniforms, i, fragment->here.lit, &arrival))
            continue;
        cb_vec3 caught =
            lamp_irradiance(trace->pass, trace->state, fragment, &(uint16_t){(uint16_t)i}, 1);
        TELL(to, "caught", "The surface catches it by its cosine.", "caught = {E} * {cosine}",
             V(caught), V(scale(uniforms->lamps[i].intensity, arrival.share)),
             V(banded(trace->state, maximum(dot(normal, arrival.toward), 0))));
        sum = add(sum, caught);
    }
    set_prefix(to->inner, NULL, 0);
    return sum;
}

static void tell_lambert(struct explanation *to, const struct shading_step *step)
{
    const struct triangle_trace *trace = step->sample->triangle;
    const struct sun *sun = &trace->pass->uniforms->sun;
    float exact = sun_cosine(sun, &step->before), cosine = banded(trace->state, exact);
    TELL(to, "light.sun", "Lambert's law. On a back face the normal is turned round.",
         trace->is_back ? "sun = max(0, -dot(normalize({n}), {to light}))"
                        : "sun = max(0, dot(normalize({n}), {to light}))",
         V(exact), V(step->before.here.normal), V(sun->toward));
    if (trace->state->shading == CB_SHADING_TOON)
        TELL(to, "light.band", "Toon shading rounds it to a step.",
             "sun = round({sun} * ({bands} - 1)) / ({bands} - 1)", V(cosine), V(exact),
             V(trace->state->surface->bands));
    float shadow = trace->state->needs & NEEDS_SHADOW ? tell_shadow(to, step->sample) : 1;
    cb_vec3 lamps = tell_lambert_lamps(to, trace, &step->before);
    bool has_lamps = largest(lamps) > 0;
    TELL(to, "light.color",
         has_lamps ? "The lamps are added in linear light, up to white."
                   : "Between the ambient light and the full light.",
         has_lamps
             ? "lit = min({surface} * encode(decode(mix({ambient}, {light}, {sun} * {shadow})) + "
               "{caught} / pi), 255)"
             : "lit = {surface} * mix({ambient}, {light}, {sun} * {shadow})",
         rgb_of(V(step->after.color)), rgb_of(V(step->before.color)), of_color(sun->ambient, 1),
         of_color(sun->color, 1), V(cosine), V(shadow), V(lamps));
}

static void tell_brdf(struct explanation *to, const struct shading_step *step,
                      const struct brdf *brdf)
{
    const struct render_state *state = step->sample->triangle->state;
    struct value texel =
        rgb_of(of_bytes(state->sampler.texture ? step->before.texel : WHITE_TEXEL));
    TELL(to, "pbr.albedo", "The base colour, in linear light.",
         "albedo = decode({tint}) * decode({texel} / 255)", V(albedo_of(state, &step->before)),
         rgb_of(V(step->before.here.color)), texel);
    TELL(to, "pbr.diffuse",
         "The part of it that is neither metal nor glass, under any coat and sheen.", "diffuse",
         V(brdf->diffuse));
    TELL(to, "pbr.f0", "The reflectance head on, with what later bounces return.", "f0",
         V(brdf->f0));
    TELL(to, "pbr.f90", "The same at a grazing angle.", "f90", V(brdf->f90));
}

static cb_vec3 tell_direct(struct explanation *to, const struct surface *surface,
                           const struct brdf *brdf, cb_vec3 intensity, struct arrival arrival)
{
    struct angles at = angles_of(brdf->normal, arrival.toward, brdf->to_eye);
    float alpha = brdf->roughness * brdf->roughness, grazing = grazing_share(at.vh);
    float d = ggx_distribution(alpha * alpha, at.nh),
          v = smith_visibility(alpha * alpha, at.nl, at.nv);
    cb_vec3 f = mix3(brdf->f0, brdf->f90, grazing);
    TELL(to, "distribution",
         "How many of the surface's tiny mirrors face halfway between light and eye.",
         "D = {roughness}^4 / (pi * ({n.h}^2 * ({roughness}^4 - 1) + 1)^2)", V(d),
         V(brdf->roughness), V(at.nh));
    TELL(to, "visibility",
         "The share of those that are neither shadowed nor hidden, over 4 (n.l) (n.v).",
         "V = 0.5 / ({n.l} * sqrt(mix({n.v}^2, 1, {roughness}^4)) + {n.v} * sqrt(mix({n.l}^2, 1, "
         "{roughness}^4)))",
         V(v), V(at.nl), V(at.nv), V(brdf->roughness));
    TELL(to, "fresnel", "Each reflects more at a grazing angle.",
         "F = mix({f0}, {f90}, (1 - {v.h})^5)", V(f), V(brdf->f0), V(brdf->f90), V(at.vh));
    cb_vec3 radiance = direct_radiance(surface, brdf, intensity, arrival);
    TELL(to, "radiance", "What is not reflected enters the body, and leaves it evenly.",
         surface->has_sheen || surface->clearcoat > 0
             ? "L = {E} * ({n.l} * ({diffuse} * {entering} / pi + {F} * {D} * {V}) + "
               "sheen_and_coat(l))"
             : "L = {E} * {n.l} * ({diffuse} * {entering} / pi + {F} * {D} * {V})",
         V(radiance), V(scale(intensity, arrival.share)), V(at.nl), V(brdf->diffuse),
         V(1 - mix(brdf->body_f0, brdf->body_f90, grazing)), V(f), V(d), V(v));
    return radiance;
}

static void tell_pbr(struct explanation *to, const struct shading_step *step)
{
    const struct render_state *state = step->sample->triangle->state;
    const struct uniforms *uniforms = step->sample->triangle->pass->uniforms;
    const struct lighting *lighting = &uniforms->lighting;
    struct brdf brdf = {0};
    struct surroundings around;
    set_brdfs(state, &step->before, 1, &brdf);
    look_around(lighting, state->surface, &brdf, 1, &around);
    tell_brdf(to, step, &brdf);
    cb_vec3 mirrored = lobe_direction(brdf.normal, brdf.to_eye, brdf.roughness);
    TELL(to, "ambient.diffuse", "The surroundings, averaged about the normal.",
         "matte = surroundings({n}, 1)", V(around.matte), V(brdf.normal));
    TELL(to, "ambient.specular", "The surroundings in the mirror, blurred by its roughness.",
         "glossy = surroundings({r}, {roughness})", V(around.glossy), V(mirrored),
         V(brdf.roughness));
    cb_vec3 ambient = ambient_radiance(state->surface, &brdf, &around), direct = {0, 0, 0};
    TELL(to, "ambient.radiance", "Each of those, times the share of it that the surface returns.",
         "ambient", V(ambient));
    if (state->needs & NEEDS_SHADOW)
        tell_shadow(to, step->sample);
    if (largest(lighting->sun) > 0) {
        memcpy(to->inner, "sun.", sizeof "sun.");
        direct = tell_direct(to, state->surface, &brdf, lighting->sun,
                             sun_arrival(&uniforms->sun, state, &step->before));
    }
    for (int i = 0; i < uniforms->lamp_count; i++) {
        struct arrival arrival;
        if (tell_arrival(to, uniforms, i, step->before.here.lit, &arrival))
            direct = add(direct, tell_direct(to, state->surface, &brdf,
                                             uniforms->lamps[i].intensity, arrival));
    }
    set_prefix(to->inner, NULL, 0);
    float occlusion = step->before.material.occlusion;
    cb_vec3 radiance = add(add(brdf.emitted, scale(ambient, occlusion)), direct);
    TELL(to, "pbr.radiance", "All the light that leaves toward the eye.",
         "L = {emissive} + {occlusion} * {ambient} + {sun and lamps}", V(radiance), V(brdf.emitted),
         V(occlusion), V(ambient), V(direct));
    TELL(to, "light.color", "From radiance to stored colour.",
         lighting->tonemap == CB_TONEMAP_NEUTRAL ? "lit = 255 * encode(neutral({exposure} * {L}))"
                                                 : "lit = 255 * encode(min({exposure} * {L}, 1))",
         rgb_of(V(step->after.color)), V(lighting->exposure), V(radiance));
}

void tell_light(struct explanation *to, const struct shading_step *step)
{
    const struct render_state *state = step->sample->triangle->state;
    if (!state->is_bumped)
        tell_mixed(to, step->sample, "normal", "Which way the surface faces.", MIXED("n"),
                   VARYING_NORMAL);
    (state->shading == CB_SHADING_PBR ? tell_pbr : tell_lambert)(to, step);
}
