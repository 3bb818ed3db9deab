/* A frame describes one picture; a renderer draws it into your memory. */
#ifndef CAMBER_RENDER_H
#define CAMBER_RENDER_H

#include <camber/bend.h>
#include <camber/grass.h>
#include <camber/light.h>
#include <camber/motion.h>

typedef struct cb_camera {
    cb_vec3 position;
    cb_vec3 target;   /* if it equals `position`, the camera looks along −z */
    cb_vec3 up;       /* default +y; −z stands in for an up that lies along the view */
    float fov;        /* vertical; default 45 */
    float near_plane; /* default 0.1 */
    float far_plane;  /* default 1000 */
    float ortho;      /* if not zero, the view is orthographic and this high */
    cb_flag literal;  /* zeros are zeros, not defaults */

    /* Its position and target are in the flat world, and are bent as points; its up is bent as a
     * normal at its position. It passes over any quadratic, which depends on the camera. */
    cb_flag rides_bend;
    uint64_t reserved[2];
} cb_camera;

CB_API cb_camera cb_default_camera(void);

typedef enum cb_shadows {
    CB_SHADOWS_NONE,
    CB_SHADOWS_FITTED, /* the map covers the near part of the view */
    CB_SHADOWS_CUBE    /* the map covers a cube of half-side shadow_radius about shadow_center */
} cb_shadows;

typedef enum cb_light_space { CB_LIGHT_BENT, CB_LIGHT_FLAT } cb_light_space;

typedef struct cb_light {
    cb_vec3 direction;    /* in which the light travels; default −1, −2, −1 */
    cb_color color;       /* default white */
    cb_color ambient;     /* default a grey of 0.3 */
    cb_light_space space; /* FLAT lights the unbent world, so shading stays put as it rolls */
    cb_shadows shadows;
    cb_vec3 shadow_center;
    float shadow_radius;
    float shadow_distance; /* how far FITTED reaches; 0: chosen from the camera's target */
    int shadow_size;       /* texels a side; default 2048 */
    cb_flag literal;       /* zeros are zeros, not defaults */
    double intensity;      /* of the sun, under CB_SHADING_PBR; default 1 */
    uint64_t reserved[6];
} cb_light;

CB_API cb_light cb_default_light(void);

/* Linear in bent view depth. There is none while start and end are both zero. */
typedef struct cb_fog {
    cb_color color; /* default white */
    float start, end;
    cb_flag literal; /* zeros are zeros, not defaults */
    uint64_t reserved[1];
} cb_fog;

CB_API cb_fog cb_default_fog(void);

typedef enum cb_screen {
    CB_IN_WORLD,
    CB_SCREEN_BOTTOM_LEFT,
    CB_SCREEN_BOTTOM_RIGHT,
    CB_SCREEN_TOP_LEFT,
    CB_SCREEN_TOP_RIGHT,
    CB_SCREEN_CENTER
} cb_screen;

/* One thing to draw, at one place or many. It is a mesh, or terrain, or grass, or (with both
 * `grass` and `terrain` set) the grass alone, repeated in rings about the camera on that terrain.
 * Terrain takes no instances, and of `place` only the colour and the position, which is absolute:
 * the frame's origin does not move it. */
typedef struct cb_draw {
    const cb_mesh *mesh;
    const cb_terrain *terrain;
    const cb_grass *grass;
    const cb_grass_style *grass_style; /* NULL for the defaults */
    cb_material material;

    /* The axes of `place` apply first, then an instance's; positions add and colours multiply.
     * Unless the draw is literal, it is drawn once if it has neither an array nor a set. */
    cb_instance place;
    const cb_instance *instances;
    size_t instance_count;
    const cb_instance_set *instance_set;

    bool unbent; /* the bend leaves it alone: a sky, a HUD */

    /* Zeros in `place` and in the instances are zeros, not defaults. Without a set, the thing is
     * drawn `instance_count` times: never for 0, and for 1 `instances` may be NULL. The material
     * and the grass style have flags of their own. */
    cb_flag literal;

    /* The rest is for meshes alone. */
    CB_POINTER(const cb_motion, motion);

    /* Draws it over the picture, in pixels from that point, with y up and z toward the eye. It has
     * no bend, fog, shadow or lamp, and leaves the depths alone. At equal z, the later draw is on
     * top. */
    cb_screen screen;

    /* Each instance's origin is bent, and about that, its x, y and z become the camera's right, up
     * and back. */
    uint16_t billboard;

    /* For a blended draw that only sets the stage, as a painted shadow does. It comes before all
     * other blended ones, and no layer, pick or summary shows it. */
    uint16_t backdrop;
    uint64_t reserved[1];
} cb_draw;

CB_API cb_draw cb_default_draw(void);

typedef struct cb_frame {
    int width, height;
    int antialias;              /* 1 to 4 samples a side in each pixel; default 1 */
    cb_color background;        /* default opaque black */
    cb_color background_bottom; /* if set, the background is a gradient down to this */
    cb_camera camera;
    cb_bend bend;
    cb_light light;
    cb_fog fog;
    const cb_draw *draws; /* at equal depth, the earlier draw wins */
    size_t draw_count;

    /* Every position in the frame but terrain's is relative to `origin`. Keep it near the camera in
     * a large world, where floats grow coarse: terrain, grass, wind and fitted shadows stay put. */
    double origin[3];
    double time;      /* in seconds; it moves the wind */
    cb_flag gradient; /* use background_bottom, even if it is all zeros or the frame is literal */
    cb_flag literal; /* zeros are zeros, not defaults; camera, bend, light and fog have their own */
    CB_POINTER(const cb_lamp, lamps);
    uint64_t lamp_count;

    /* These are for CB_SHADING_PBR. An environment takes the place of light.ambient. */
    CB_POINTER(const cb_environment, environment);
    float environment_intensity; /* default 1 */
    float environment_rotation;  /* about +y */
    cb_flag show_environment;    /* as the background */
    float exposure;              /* default 1 */
    cb_tonemap tonemap;
    double screen_height; /* of the picture, as draws on the screen count pixels; 0 for `height` */

    /* Once this is not 0, drawing soon stops and fails with CB_ERROR_CANCELLED, leaving the target
     * half drawn. A signal handler may set it, or another thread, with an atomic store. */
    CB_POINTER(const volatile int, cancel);

    /* Smooth edges: four samples of coverage and depth in each pixel, which is shaded once for each
     * triangle. Depths and draws stay those of its centre. An `antialias` above 1 takes its place.
     */
    cb_flag multisample;
    uint64_t reserved[5];
} cb_frame;

CB_API cb_frame cb_default_frame(void);

/* Where a picture goes. The other layers are optional, have width × height values, and describe the
 * nearest opaque or masked surface at the sample nearest each pixel's centre. */
typedef struct cb_target {
    uint8_t *pixels; /* RGBA bytes with straight alpha, top row first */
    size_t stride;   /* bytes from row to row; default 4 × width */
    float *depths;   /* bent view depth; infinity for the background */
    int32_t *draws; /* an index into the frame's draws, blended ones too; −1 for the background */
    cb_flag bgra;   /* the bytes are blue, green, red and alpha, as most windows want them */

    /* Which instance of that draw, blended ones too; −1 for the background. */
    CB_POINTER(int32_t, instances);

    /* Three floats each: the unit normal in the bent world, without normal maps, and turned round
     * on a back face. Zeros for the background. */
    CB_POINTER(float, normals);
    uint64_t reserved[1];
} cb_target;

typedef enum cb_isa {
    CB_ISA_AUTO,
    CB_ISA_REFERENCE, /* the plain renderer: one thread, and no vectors */
    CB_ISA_SSE2,
    CB_ISA_AVX2,
    CB_ISA_AVX512,
    CB_ISA_NEON
} cb_isa;

/* "auto", "reference", "sse2" and so on; NULL past the last. */
CB_API const char *cb_isa_name(cb_isa isa);
CB_API bool cb_isa_available(cb_isa isa);

/* Threads and working memory. One thread at a time may use a renderer. */
typedef struct cb_renderer cb_renderer;

typedef struct cb_renderer_desc {
    cb_isa isa;
    int threads; /* the caller's included; default: the CPUs in the affinity mask */
    uint64_t reserved[4];
} cb_renderer_desc;

/* `desc` may be NULL. */
CB_API cb_renderer *cb_renderer_create(const cb_renderer_desc *desc, cb_error *error);
CB_API void cb_renderer_destroy(cb_renderer *renderer);
CB_API bool cb_render(cb_renderer *renderer, const cb_frame *frame, const cb_target *target,
                      cb_error *error);

/* Draws just a rectangle of the frame's picture, with the bytes that it has in the whole. It must
 * not be empty, and the target is as large as it. Whatever casts a shadow is still bent. */
CB_API bool cb_render_rectangle(cb_renderer *renderer, const cb_frame *frame, cb_rectangle pixels,
                                const cb_target *target, cb_error *error);

/* What the last cb_render did. With the reference, all its time is in plan_ms. */
typedef struct cb_stats {
    cb_isa isa; /* never AUTO */
    int threads;
    double plan_ms;            /* checking, ordering and coarse culling: the part on one thread */
    double shadow_ms;          /* the shadow map's geometry and tiles */
    double geometry_ms;        /* the picture's vertices, set-up and binning */
    double tiles_ms;           /* the picture's coverage, depth and shading */
    uint64_t triangles;        /* in the frame, before culling and subdivision */
    uint64_t triangles_culled; /* by bent bounds; in a very large picture, at least this many */
    uint64_t triangles_set_up; /* that reached a tile */
    uint64_t samples_shaded;   /* 0 means that nothing is visible */
    uint64_t
        instances_posed; /* for the picture, of those with a skin; the reference does not count */
    uint64_t reserved[7];
} cb_stats;

CB_API cb_stats cb_renderer_stats(const cb_renderer *renderer);

/* What a frame holds, before any culling. */
typedef struct cb_summary {
    uint64_t triangles; /* of meshes, terrain and blades */
    uint64_t instances;
    uint64_t blades;
    cb_box bounds; /* of meshes and grass in the world, posed and unbent; all zeros if none */
    uint64_t reserved[4];
} cb_summary;

CB_API bool cb_summarize(const cb_frame *frame, cb_summary *summary, cb_error *error);

/* The likely reason for a picture that shows nothing, such as "every triangle faces away". */
CB_API const char *cb_why_empty(const cb_frame *frame);

/* Where the frame's bend takes a point of the flat world, in world space. */
CB_API bool cb_bend_point(const cb_frame *frame, cb_vec3 flat, cb_vec3 *bent, cb_error *error);

/* The reverse. Of several points that land in one place, it gives the one nearest the centre. It
 * fails with CB_ERROR_ARGUMENT where there is none. */
CB_API bool cb_unbend_point(const cb_frame *frame, cb_vec3 bent, cb_vec3 *flat, cb_error *error);

/* The same for many points, with no frame. `camera` matters to a quadratic alone, and may be NULL
 * for the default one. The two arrays may be the same. A point that has no result becomes NaN, and
 * the call then fails with the first such point's number, once it has done all the others. */
CB_API bool cb_bend_points(const cb_bend *bend, const cb_camera *camera, const cb_vec3 *flat,
                           cb_vec3 *bent, size_t count, cb_error *error);
CB_API bool cb_unbend_points(const cb_bend *bend, const cb_camera *camera, const cb_vec3 *bent,
                             cb_vec3 *flat, size_t count, cb_error *error);

/* Where a point of the flat world appears once bent: x and y in pixels (the centre of pixel 0,0 is
 * at 0.5, 0.5) and its view depth in z. x and y are 0 if it is behind a perspective camera. */
CB_API bool cb_project(const cb_frame *frame, cb_vec3 flat, cb_vec3 *screen, cb_error *error);

/* The camera as OpenGL has it, in rows. `view` takes the bent world, with the frame's origin added,
 * to a space in which the camera looks along −z. `projection` takes that to clip space. */
CB_API bool cb_frame_matrices(const cb_frame *frame, double view[16], double projection[16],
                              cb_error *error);

typedef struct cb_hit {
    int32_t draw; /* −1 for the background, where the rest is zero */
    uint32_t instance;
    uint32_t triangle; /* in the mesh, before subdivision */
    cb_vec3 position;  /* in the flat world; for a billboard, bent; on the screen, in its pixels */
    cb_vec3 bent;
    float depth;
    uint64_t reserved[4];
} cb_hit;

/* The nearest surface that shows at the centre of pixel x, y. */
CB_API bool cb_pick(const cb_frame *frame, int x, int y, cb_hit *hit, cb_error *error);

#endif
