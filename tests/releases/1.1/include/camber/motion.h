/* Meshes that move. A rig is a tree of nodes, with clips that move them. A pose says where each
 * node is. A skin ties a mesh's vertices to a rig. The meanings are glTF's. */
#ifndef CAMBER_MOTION_H
#define CAMBER_MOTION_H

#include <camber/mesh.h>

enum { CB_NO_NODE = -1, CB_NO_CLIP = -1 };

/* A turn by θ about the unit vector a is (a sin θ/2, cos θ/2). All zeros is no turn. */
typedef struct cb_quaternion {
    float x, y, z, w;
} cb_quaternion;

/* Turns about the fixed x, y and z axes, in that order. */
CB_API cb_quaternion cb_turn(cb_vec3 degrees);

/* Scales, then turns, then moves, in the parent's space. This is a plain value. */
typedef struct cb_transform {
    cb_vec3 translation;
    cb_quaternion rotation;
    cb_vec3 scale; /* taken as it is: all zeros is nothing */
} cb_transform;

typedef struct cb_node {
    const char *name; /* may be NULL */
    int32_t parent;   /* an earlier node, or CB_NO_NODE */
    cb_transform rest;
    size_t weight_count;  /* of the morph targets of its meshes */
    const float *weights; /* at rest; NULL for zeros */
    uint64_t reserved[2];
} cb_node;

/* A vertex that a joint holds is moved by `inverse_bind`, into its node's space, and then goes with
 * the node. This is a plain value. */
typedef struct cb_joint {
    int32_t node;
    cb_instance inverse_bind; /* default: no change. Its colour is not used. */
} cb_joint;

typedef enum cb_property { CB_TRANSLATION, CB_ROTATION, CB_SCALE, CB_WEIGHTS } cb_property;
typedef enum cb_interpolation { CB_LINEAR, CB_STEP, CB_CUBIC } cb_interpolation;

/* The keys of one property of one node. A value is 3 floats, or 4 for a rotation, or the node's
 * weight_count. A cubic key has three: the slope before it, itself, and the slope after it. */
typedef struct cb_channel {
    int32_t node;
    cb_property property;
    cb_interpolation interpolation;
    size_t key_count;
    const float *times; /* in seconds, and in order */
    const float *values;
    uint64_t reserved[2];
} cb_channel;

/* It lasts from 0 to its latest key. */
typedef struct cb_clip {
    const char *name; /* may be NULL */
    const cb_channel *channels;
    size_t channel_count;
    uint64_t reserved[2];
} cb_clip;

typedef struct cb_rig_desc {
    const cb_node *nodes;
    size_t node_count;
    const cb_joint *joints;
    size_t joint_count;
    const cb_clip *clips;
    size_t clip_count;
    uint64_t reserved[4];
} cb_rig_desc;

/* It must outlast its poses, and the meshes that are tied to it. */
typedef struct cb_rig cb_rig;

CB_API cb_rig *cb_rig_create(const cb_rig_desc *desc, cb_error *error);
CB_API void cb_rig_destroy(cb_rig *rig);

/* The name of a node or a clip: "" if it has none, and NULL past the last. */
CB_API const char *cb_rig_node_name(const cb_rig *rig, int32_t node);
CB_API const char *cb_rig_clip_name(const cb_rig *rig, int32_t clip);

/* The first with that name. If there is none, −1, and the error lists the names that there are. */
CB_API int32_t cb_rig_find_node(const cb_rig *rig, const char *name, cb_error *error);
CB_API int32_t cb_rig_find_clip(const cb_rig *rig, const char *name, cb_error *error);

/* In seconds; 0 if there is no such clip. */
CB_API double cb_rig_clip_length(const cb_rig *rig, int32_t clip);

/* What a weight of 1 adds to each vertex. Any of the arrays may be NULL. This is a plain value. */
typedef struct cb_morph_target {
    const cb_vec3 *positions, *normals, *tangents;
} cb_morph_target;

/* Part of a cb_mesh_desc. Each vertex is morphed, and then moved by a weighted mean of joints. */
typedef struct cb_skin {
    const cb_rig *rig;
    int32_t node; /* it is hidden with this node, whose weights mix the targets; or CB_NO_NODE */
    size_t influences; /* how many joints and weights each vertex has */
    const uint32_t *joints;
    const float *weights; /* scaled to sum to 1; if all are 0, the first joint takes the vertex */
    const cb_morph_target *targets;
    size_t target_count;
    uint64_t reserved[4];
} cb_skin;

/* At time t, the clip is at start + speed × t seconds, modulo its length. This is a plain value. */
typedef struct cb_playback {
    int32_t clip;        /* CB_NO_CLIP for the rest pose */
    bool once;           /* it holds at either end, and does not loop */
    double start, speed; /* taken as they are: a speed of 0 stands still */
} cb_playback;

/* The clip from its beginning, at a speed of 1, looped. */
CB_API cb_playback cb_play(int32_t clip);

/* Each node's transform and weights. Only creating one allocates. */
typedef struct cb_pose cb_pose;

CB_API cb_pose *cb_pose_create(const cb_rig *rig, cb_error *error); /* at rest */
CB_API void cb_pose_destroy(cb_pose *pose);

/* Puts every node where the clip has it at `time`, or else at rest. */
CB_API bool cb_pose_sample(cb_pose *pose, cb_playback playback, double time, cb_error *error);

/* Moves `pose` toward another of the same rig, by a share from 0 to 1. */
CB_API bool cb_pose_blend(cb_pose *pose, const cb_pose *toward, float share, cb_error *error);

CB_API bool cb_pose_get(const cb_pose *pose, int32_t node, cb_transform *transform,
                        cb_error *error);
CB_API bool cb_pose_set(cb_pose *pose, int32_t node, cb_transform transform, cb_error *error);
CB_API bool cb_pose_set_weight(cb_pose *pose, int32_t node, size_t target, float weight,
                               cb_error *error);

/* Goes on top of a node's own transform, and stays through sampling and blending. The turn is about
 * the node's origin, and both it and the move are along its parent's axes. This is a plain value.
 */
typedef struct cb_adjustment {
    cb_vec3 position;
    cb_quaternion rotation;
    bool hidden; /* with its children */
} cb_adjustment;

CB_API bool cb_pose_adjust(cb_pose *pose, int32_t node, cb_adjustment adjustment, cb_error *error);

/* Where a node is in the mesh's space, with its parents and adjustments. To put a hat on a head,
 * give that to cb_place_within. */
CB_API bool cb_pose_place(const cb_pose *pose, int32_t node, cb_instance *place, cb_error *error);

/* Part of a cb_draw whose mesh has a skin. Without one, the mesh is at rest. */
typedef struct cb_motion {
    const cb_pose *pose; /* may be NULL; with playbacks, only its adjustments count */

    /* None, one for all instances, or one for each. The renderer samples them at the frame's time,
     * on its threads, for just those instances that may be seen. */
    const cb_playback *playbacks;
    size_t playback_count;
    uint64_t reserved[4];
} cb_motion;

#endif
