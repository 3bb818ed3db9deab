/* Light, and how surfaces answer it. docs/light.md has the formulas and the units. */
#ifndef CAMBER_LIGHT_H
#define CAMBER_LIGHT_H

#include <camber/mesh.h>

/* What a texture can say besides the base colour. Each multiplies the value of its name in
 * cb_surface, by the channels that glTF uses. */
typedef enum cb_map_use {
    CB_MAP_NORMAL,              /* rgb, in tangent space, with green pointing up the texture */
    CB_MAP_METALLIC_ROUGHNESS,  /* b and g */
    CB_MAP_OCCLUSION,           /* r: the share of the surroundings' light that arrives */
    CB_MAP_EMISSIVE,            /* rgb */
    CB_MAP_TRANSMISSION,        /* r */
    CB_MAP_SPECULAR,            /* a */
    CB_MAP_SPECULAR_COLOR,      /* rgb */
    CB_MAP_GLOSSINESS,          /* a, which multiplies 1 − roughness */
    CB_MAP_SHEEN_COLOR,         /* rgb */
    CB_MAP_SHEEN_ROUGHNESS,     /* a */
    CB_MAP_CLEARCOAT,           /* r */
    CB_MAP_CLEARCOAT_ROUGHNESS, /* g */
    CB_MAP_CLEARCOAT_NORMAL     /* as CB_MAP_NORMAL */
} cb_map_use;

enum { CB_MAX_MAPS = 16, CB_MAX_OUTLINE = 32 };

typedef struct cb_map {
    const cb_texture *texture; /* NULL for none */
    cb_filter filter;
    cb_wrap wrap_u, wrap_v;
    int uv_set; /* 0: the mesh's uvs, after the material's scale and offset; 1: its second_uvs */
    float transform[2][3]; /* two rows, that take (u, v, 1) to the map's u and v; zeros for none */
} cb_map;

/* Some fragments, as one array for each number. Positions and directions are in `light.space`, but
 * for `position`, which is always in the flat world. Not all of them are in the picture. */
typedef struct cb_fragments {
    size_t count;
    double time; /* the frame's */
    const float *position[3], *uv[2];
    const float *normal[3], *to_eye[3]; /* of length 1 */
    const float *depth;

    /* These hold what the material and its maps say, and are yours to change. */
    float *color[4];    /* as in a cb_color */
    float *emissive[3]; /* linear radiance */
    float *bump[3]; /* the normal in tangent space, as a normal map gives it: 0, 0, 1 is level */
    float *metallic, *roughness;
} cb_fragments;

/* A surface shader: it says what the surface is like, and the material's shading then lights it. It
 * is called from several threads at once, and what it does to a fragment must depend on that
 * fragment alone. */
typedef void cb_surface_function(void *user, const cb_fragments *fragments);

/* The extension of cb_material. The names and meanings are glTF's. Every lit shading has normal
 * maps, emission and transmission; the rest of the first paragraph is for CB_SHADING_PBR. */
typedef struct cb_surface {
    float metallic;
    float roughness; /* default 0.5 */
    cb_color emissive;
    float emissive_strength; /* default 1 */
    float transmission;      /* thin glass, which tints what lies behind it and reflects */
    float ior;               /* default 1.5; a literal 0 makes specular_color the reflectance */
    float specular;          /* default 1 */
    cb_color specular_color; /* default white; it may be above 1 */
    cb_color sheen_color;
    float sheen_roughness;
    float clearcoat, clearcoat_roughness;
    float normal_scale, clearcoat_normal_scale, occlusion_strength; /* of those maps; default 1 */
    cb_map maps[CB_MAX_MAPS];                                       /* by cb_map_use */

    int bands;              /* of CB_SHADING_TOON: 2 to 256; default 3 */
    float outline_width;    /* in pixels, up to CB_MAX_OUTLINE; blended materials have none */
    cb_color outline_color; /* its alpha is ignored */

    cb_surface_function *shader;
    void *user;
    cb_flag literal; /* zeros are zeros, not defaults */
    uint64_t reserved[16];
} cb_surface;

CB_API cb_surface cb_default_surface(void);

typedef enum cb_lamp_type { CB_LAMP_POINT, CB_LAMP_SPOT, CB_LAMP_DIRECTIONAL } cb_lamp_type;

/* A light as KHR_lights_punctual has it. It stands in the flat world, and is bent with it. */
typedef struct cb_lamp {
    cb_lamp_type type;
    cb_vec3 position;
    cb_vec3 direction; /* in which its light travels; default 0, −1, 0 */
    cb_color color;    /* default white */
    float intensity;   /* candela, or lux for a directional one; default 1 */
    float range;       /* where its light has faded to nothing; 0 for no end */
    float inner;       /* a spot is full within this angle of its direction... */
    float outer;       /* ...and dark beyond this one, which is at most 90; default 45 */
    bool unbent;       /* the bend leaves it alone */
    cb_flag literal;   /* zeros are zeros, not defaults */
    uint64_t reserved[3];
} cb_lamp;

CB_API cb_lamp cb_default_lamp(void);

/* Light from all round, filtered once for every roughness. */
typedef struct cb_environment cb_environment;

typedef struct cb_environment_desc {
    int width, height;

    /* Linear red, green and blue for each pixel, top row first. It is equirectangular, with +y at
     * the top, +x in the middle, and +z three quarters of the way across. NULL gives the studio. */
    const float *radiance;
    uint64_t reserved[4];
} cb_environment_desc;

CB_API cb_environment *cb_environment_create(const cb_environment_desc *desc, cb_error *error);
CB_API void cb_environment_destroy(cb_environment *environment);

/* How CB_SHADING_PBR's radiance becomes stored colour: by Khronos PBR Neutral, or by clamping. */
typedef enum cb_tonemap { CB_TONEMAP_NEUTRAL, CB_TONEMAP_NONE } cb_tonemap;

#endif
