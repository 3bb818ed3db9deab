/* Model files: glTF, GLB, OBJ, FBX and STL. */
#ifndef CAMBER_MODEL_H
#define CAMBER_MODEL_H

#include <camber/light.h>
#include <camber/motion.h>

typedef enum cb_notice {
    CB_NOTICE_WARNING, /* the picture may not be what the author meant */
    CB_NOTICE_UNUSED,  /* something in a file that Camber has no use for, such as an animation */
    CB_NOTICE_FILE,    /* the text is the path of a file that was read */
    CB_NOTICE_VERSION  /* something that version 2 would read differently */
} cb_notice;

/* Hears what loading has to say besides errors. `function` may be NULL, and should pass over any
 * notice that it does not know. The text lasts only for the call. */
typedef struct cb_listener {
    void (*function)(void *user, cb_notice notice, const char *text);
    void *user;
} cb_listener;

typedef struct cb_model cb_model;

/* The triangles of one material, with the transforms of the file's nodes applied. */
typedef struct cb_model_part {
    const cb_mesh *mesh;
    cb_material material;
    uint64_t reserved[2];
} cb_model_part;

typedef enum cb_model_colors {
    CB_COLORS_GUESSED, /* sRGB, but from version 2 on, linear in a file that Blender wrote */
    CB_COLORS_SRGB,
    CB_COLORS_LINEAR
} cb_model_colors;

typedef struct cb_model_options {
    /* A folder outside which no file is read, as in cb_scene_desc. Default: none. */
    CB_POINTER(const char, confine);

    /* Lets a model that lies too far away for floats have an origin of its own, which the caller
     * then adds: see cb_model_origin. Without this, such a model gets a warning. */
    cb_flag own_origin;
    cb_model_colors colors_are; /* those that an OBJ, FBX or STL gives as numbers */

    /* For the base colour's textures in version 2, if the caller will override the materials'
     * blend or cutoff. Default: what suits each material. A negative cutoff is one that will vary,
     * for which a mask gets CB_MIPS_BLENDED. */
    cb_mips mips;
    double cutoff;

    /* Keeps the file's tree of nodes, and a glTF's skins, morph targets and clips, as a rig. Each
     * part then has a skin, and can be drawn with a motion. */
    cb_flag rig;

    /* A blended material stays so even if its alpha is 1 everywhere, for a caller that may fade it.
     */
    cb_flag keeps_blend;
    uint64_t threads; /* the most that decode its pictures; default: one for each CPU */
    uint64_t reserved[2];
} cb_model_options;

typedef struct cb_model_desc {
    const char *path;
    const char *node; /* one part of the file to load with its children; default: all of it */
    cb_listener listener;

    /* What the lit materials get. Only what it uses is read: for CB_SHADING_PBR that is everything,
     * and for the other lit ones the base colour, and from version 2 on, emission and glass. */
    cb_shading shading;
    int version;   /* whose rules apply, as `camber` in a scene; default 1 */
    cb_flag lamps; /* read the file's lamps too */
    uint64_t reserved[1];
    CB_POINTER(const cb_model_options, options); /* NULL for their defaults */
} cb_model_desc;

CB_API cb_model *cb_model_load(const cb_model_desc *desc, cb_error *error);
CB_API void cb_model_destroy(cb_model *model);

/* The parts, with their meshes and textures, last as long as the model. There may be none. */
CB_API const cb_model_part *cb_model_parts(const cb_model *model, size_t *count);

/* The lamps, if they were asked for, where the file's nodes put them. They are literal. */
CB_API const cb_lamp *cb_model_lamps(const cb_model *model, size_t *count);

/* NULL unless it was asked for. It lasts as long as the model. */
CB_API const cb_rig *cb_model_rig(const cb_model *model);

/* With a rig, each lamp is in the space of this node instead: see cb_pose_place. Else CB_NO_NODE.
 */
CB_API int32_t cb_model_lamp_node(const cb_model *model, size_t lamp);

/* Where the origin of the parts and lamps lies in the file. It is zero without `own_origin`. */
CB_API void cb_model_origin(const cb_model *model, double origin[3]);

#endif
