/* What is drawn: meshes, textures, materials and instances. */
#ifndef CAMBER_MESH_H
#define CAMBER_MESH_H

#include <camber/types.h>

typedef struct cb_mesh cb_mesh;

/* The direction in which u grows. As in glTF, cross(normal, direction) × sign points up the
 * texture. */
typedef struct cb_tangent {
    cb_vec3 direction;
    float sign;
} cb_tangent;

/* Triangles, counter-clockwise from the front. Only `positions` is required. */
typedef struct cb_mesh_desc {
    size_t vertex_count;
    const cb_vec3 *positions;
    const cb_vec3 *normals; /* without them, or where one is zero, faces are flat */
    const cb_vec2 *uvs;     /* 0,0 is a texture's top left corner */
    const cb_color *colors; /* taken as they are: all zeros is transparent black */
    size_t index_count;
    const uint32_t *indices; /* without them, each three vertices are a triangle */
    CB_POINTER(const cb_tangent,
               tangents); /* without them, normal maps follow each triangle's uvs */
    CB_POINTER(const cb_vec2, second_uvs);  /* for maps whose `uv_set` is 1 */
    CB_POINTER(const struct cb_skin, skin); /* see camber/motion.h */
    uint64_t reserved[1];
} cb_mesh_desc;

/* Each fills the unit cube about the origin. The plane lies in xz and faces +y. */
typedef enum cb_shape {
    CB_SHAPE_PLANE,
    CB_SHAPE_BOX,
    CB_SHAPE_SPHERE,
    CB_SHAPE_CYLINDER,
    CB_SHAPE_CONE
} cb_shape;

CB_API cb_mesh *cb_mesh_create(const cb_mesh_desc *desc, cb_error *error);

/* `columns` and `rows` count the segments along u and v: along x and z for the plane, across and
 * down for the box, and around and down for the round shapes. Zero means 1, except that round
 * shapes have 32 columns and the sphere has 16 rows. */
CB_API cb_mesh *cb_mesh_create_shape(cb_shape shape, int columns, int rows, cb_error *error);

/* UTF-8 text, one unit high, that starts at the origin, runs along +x and faces +z. Each character
 * is 0.75 wide, and one that is not ASCII shows as a question mark. A new line starts 1.25 lower.
 */
CB_API cb_mesh *cb_mesh_create_text(const char *text, cb_error *error);

CB_API void cb_mesh_destroy(cb_mesh *mesh);
CB_API size_t cb_mesh_vertex_count(const cb_mesh *mesh);
CB_API size_t cb_mesh_triangle_count(const cb_mesh *mesh);
CB_API cb_box cb_mesh_bounds(const cb_mesh *mesh); /* with a skin, a looser one, at rest */

/* Replaces each array of vertices that `desc` gives, and keeps the others and the triangles. The
 * mesh must have been made with those arrays, with as many vertices, and with no skin. If it was
 * made without normals, or with only zeros, its faces stay flat. On failure it is as it was. */
CB_API bool cb_mesh_update(cb_mesh *mesh, const cb_mesh_desc *desc, cb_error *error);

/* Your own arrays, each NULL or with room for the mesh's vertices, or for three times its
 * triangles. */
typedef struct cb_mesh_arrays {
    cb_vec3 *positions, *normals;
    cb_vec2 *uvs;
    cb_color *colors;
    uint32_t *indices;
    cb_tangent *tangents;
    cb_vec2 *second_uvs;
    uint64_t reserved[4];
} cb_mesh_arrays;

/* Copies a mesh out, before any pose. What it was made without comes as zeros, or for colours as
 * white, and so does a vertex that no triangle uses. */
CB_API bool cb_mesh_read(const cb_mesh *mesh, const cb_mesh_arrays *arrays, cb_error *error);

typedef struct cb_texture cb_texture;

/* How each mip level is made from the one before. All but the first count every texel. */
typedef enum cb_mips {
    CB_MIPS_SAMPLED,  /* bilinearly, which passes over some texels where a side is odd */
    CB_MIPS_AVERAGED, /* each channel by itself: for an opaque material, and for maps */
    CB_MIPS_BLENDED,  /* colour is weighted by alpha, and clear texels take that of those around */
    CB_MIPS_MASKED    /* the same, and about as much passes `cutoff` at every level */
} cb_mips;

typedef struct cb_texture_desc {
    int width, height;
    const uint8_t *pixels; /* RGBA bytes with straight alpha, top row first */
    size_t stride;         /* bytes from row to row; default 4 × width */
    cb_mips mips;
    float cutoff; /* the material's, for CB_MIPS_MASKED; default 0.5 */
    uint64_t reserved[3];
} cb_texture_desc;

CB_API cb_texture *cb_texture_create(const cb_texture_desc *desc, cb_error *error);
CB_API void cb_texture_destroy(cb_texture *texture);

/* Replaces all its pixels with as many, and makes its mip levels again. */
CB_API bool cb_texture_update(cb_texture *texture, const cb_texture_desc *desc, cb_error *error);

typedef enum cb_filter {
    CB_FILTER_TRILINEAR,
    CB_FILTER_BILINEAR,
    CB_FILTER_NEAREST,
    CB_FILTER_NEAREST_MIPMAP /* the nearest texel of each of two mip levels */
} cb_filter;
typedef enum cb_wrap { CB_WRAP_REPEAT, CB_WRAP_CLAMP, CB_WRAP_MIRROR } cb_wrap;
typedef enum cb_shading {
    CB_SHADING_LAMBERT,
    CB_SHADING_UNLIT,
    CB_SHADING_PBR,
    CB_SHADING_TOON
} cb_shading;
typedef enum cb_blend { CB_BLEND_OPAQUE, CB_BLEND_MASK, CB_BLEND_ALPHA, CB_BLEND_ADD } cb_blend;
typedef enum cb_cull { CB_CULL_BACK, CB_CULL_FRONT, CB_CULL_NONE } cb_cull;

typedef struct cb_material {
    const cb_texture *texture;
    cb_color color; /* default white; multiplies texture, vertex colours and instance colours */
    cb_filter filter;
    cb_wrap wrap_u, wrap_v;
    cb_vec2 uv_scale; /* default 1, 1 */
    bool flip_uv;     /* takes v to 1 − v, before the scale */
    cb_shading shading;
    cb_blend blend;
    float cutoff; /* default 0.5; CB_BLEND_MASK drops alpha below it */
    cb_cull cull;
    bool unfogged;                                /* fog leaves it alone: a sky, a sun */
    cb_flag literal;                              /* zeros are zeros, not defaults */
    cb_vec2 uv_offset;                            /* added after the scale */
    cb_flag shadowless;                           /* it casts no shadow */
    CB_POINTER(const struct cb_surface, surface); /* see camber/light.h; NULL for its defaults */
} cb_material;

CB_API cb_material cb_default_material(void);

/* One placing of a mesh: point p goes to position + p.x × axes[0] + p.y × axes[1] + p.z × axes[2].
 * This is a plain value, and will not grow. */
typedef struct cb_instance {
    cb_vec3 position;
    cb_vec3 axes[3]; /* default: no turn and no scale */
    cb_color color;  /* default white */
} cb_instance;

CB_API cb_instance cb_default_instance(void);

/* Scales, then turns about the fixed x, y and z axes in that order, then moves. */
CB_API cb_instance cb_place_colored(cb_vec3 position, cb_vec3 rotation, cb_vec3 scale,
                                    cb_color color);

/* The same with a colour of all zeros. That is white, but in a literal draw it is clear black. */
CB_API cb_instance cb_place(cb_vec3 position, cb_vec3 rotation, cb_vec3 scale);

/* The same turn and scale, about a point of the mesh that they leave where it is. */
CB_API cb_instance cb_place_about(cb_instance place, cb_vec3 pivot);

/* `child`, and then `parent`. The colour is the child's. */
CB_API cb_instance cb_place_within(cb_instance parent, cb_instance child);

/* Instances that do not change, in a tree, so that a frame pays only for those near the view. */
typedef struct cb_instance_set cb_instance_set;

CB_API cb_instance_set *cb_instance_set_create(const cb_instance *instances, size_t count,
                                               cb_error *error);
CB_API void cb_instance_set_destroy(cb_instance_set *set);

#endif
