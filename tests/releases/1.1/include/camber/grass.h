/* Endless terrain, and grass that grows on it or on any mesh. */
#ifndef CAMBER_GRASS_H
#define CAMBER_GRASS_H

#include <camber/mesh.h>

typedef struct cb_terrain cb_terrain;

/* The ground at (x, z) is `height` × a bilinear, repeating sample at uv = (x, z) × `frequency`. */
typedef struct cb_terrain_desc {
    const uint16_t *heightmap; /* rows of values, 65535 being `height`; default: Perlin noise */
    int columns, rows;         /* of the heightmap */
    uint32_t seed;             /* of the noise */
    float height;              /* default 30 */
    float frequency;           /* default 0.0004 */
    cb_color far_color;        /* speckles the far ground; all zeros for no speckle */
    cb_flag literal;           /* zeros are zeros, not defaults */
    uint64_t reserved[3];
} cb_terrain_desc;

CB_API cb_terrain_desc cb_default_terrain_desc(void);
CB_API cb_terrain *cb_terrain_create(const cb_terrain_desc *desc, cb_error *error);
CB_API void cb_terrain_destroy(cb_terrain *terrain);

/* x and z are absolute: add the frame's origin, and subtract the draw's position. */
CB_API float cb_terrain_height(const cb_terrain *terrain, double x, double z);

/* Where a blade stands, and the ground's normal there. */
typedef struct cb_root {
    cb_vec3 position, normal;
} cb_root;

/* Scatters roots over a surface: a triangle in proportion to its area, then a point in it. */
typedef struct cb_scatter cb_scatter;

typedef struct cb_scatter_desc {
    const cb_mesh *mesh; /* default: the 10 × 10 tile that grass repeats over terrain */
    cb_instance place;   /* area is measured as placed, but roots stay in the mesh's own space */
    float density;       /* candidates per unit of area; default 20 */

    /* The chance of keeping a candidate: its alpha at the point's uv or, where the whole texture
     * is opaque, its brightness. */
    const cb_texture *probability;
    uint32_t seed;
    cb_flag literal; /* zeros are zeros, not defaults */
    uint64_t reserved[3];
} cb_scatter_desc;

CB_API cb_scatter_desc cb_default_scatter_desc(void);

/* The mesh and the texture are not copied, and must outlive the scatter. */
CB_API cb_scatter *cb_scatter_create(const cb_scatter_desc *desc, cb_error *error);
CB_API void cb_scatter_destroy(cb_scatter *scatter);
CB_API size_t cb_scatter_candidates(const cb_scatter *scatter);

/* Tries candidates `first` to `first + count − 1`, writes those kept, and returns how many. Any
 * way of slicing the candidates gives the same roots. */
CB_API size_t cb_scatter_sample(const cb_scatter *scatter, size_t first, size_t count,
                                cb_root *roots);

typedef enum cb_blade_shape { CB_BLADE_SHARP, CB_BLADE_QUAD } cb_blade_shape;

/* Both give the same picture. INSTANCED keeps one blade and a list of roots; MERGED keeps one large
 * mesh in which each vertex has its own copy of the root. */
typedef enum cb_grass_mode { CB_GRASS_INSTANCED, CB_GRASS_MERGED } cb_grass_mode;

/* Blades: their roots and their triangles. Making one is cheap enough to do anew each frame. */
typedef struct cb_grass cb_grass;

typedef struct cb_grass_desc {
    const cb_root *roots;
    size_t root_count;
    cb_blade_shape shape;
    int segments; /* 1 to 8; default 2 */
    cb_grass_mode mode;
    cb_flag literal; /* zeros are zeros, not defaults */
    uint64_t reserved[3];
} cb_grass_desc;

CB_API cb_grass_desc cb_default_grass_desc(void);
CB_API cb_grass *cb_grass_create(const cb_grass_desc *desc, cb_error *error);
CB_API void cb_grass_destroy(cb_grass *grass);

/* How blades look in one frame. Sizes are in world units, whatever the scale of the draw. */
typedef struct cb_grass_style {
    cb_vec2 width;          /* least and most; default 0.04, 0.06 */
    cb_vec2 height;         /* least and most; default 0.8, 1.2 */
    float align_to_normal;  /* 0 grows straight up, 1 leaves along the normal; default 0.5 */
    cb_color color;         /* of the tip; default #b5e61d */
    cb_color ground_color;  /* of the root; default #508228 */
    cb_vec2 wind_direction; /* in x and z; default 1, 0 */
    float wind_strength;    /* default 0.3 */
    float wind_speed;       /* default 1 */
    cb_vec3 part_center;    /* blades lean away from this point... */
    float part_radius;      /* ...within this distance of it; default 0 */
    cb_flag literal;        /* zeros are zeros, not defaults */
    uint64_t reserved[3];
} cb_grass_style;

CB_API cb_grass_style cb_default_grass_style(void);

#endif
