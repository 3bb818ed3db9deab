/* Scene files, as docs/scenes.md describes them. One thread at a time may use a scene.
 *
 * A path names one value: `bend.b`, `camera.position.y`, `objects.ball.material.color`, or by
 * number from 0, `objects.2.scale` and `world.bends.0.offset`. */
#ifndef CAMBER_SCENE_H
#define CAMBER_SCENE_H

#include <camber/model.h>
#include <camber/render.h>

enum { CB_FRAMES_PER_SECOND = 60 };

typedef struct cb_scene cb_scene;

typedef struct cb_scene_desc {
    const char *path;            /* a scene file, or a model file to frame automatically */
    const char *const *settings; /* each PATH=VALUE, applied in order */
    size_t setting_count;

    /* Hears warnings and every file that is read, the scene's own included. It is kept, since
     * cb_scene_set may read more. */
    cb_listener listener;

    /* If not NULL, this stands in for the file's contents. `path` still names it in messages and
     * says where its files are. */
    const char *text;
    size_t text_size;

    /* A folder outside which no file is read, the scene's own included. Such a file counts as one
     * that cannot be read, whether or not it exists. Default: none. */
    CB_POINTER(const char, confine);
    uint64_t threads; /* the most that decode a model's pictures; default: one for each CPU */
    uint64_t reserved[2];
} cb_scene_desc;

/* An error in a file reads `town.yaml:12:5: error: ...`, and one in a setting reads
 * `--set bend.b=x: error: ...`. */
CB_API cb_scene *cb_scene_load(const cb_scene_desc *desc, cb_error *error);
CB_API void cb_scene_destroy(cb_scene *scene);

/* Applies one PATH=VALUE, which also ends any animation of that value. Only what depends on the
 * value is made again. On failure the scene is as it was. */
CB_API bool cb_scene_set(cb_scene *scene, const char *setting, cb_error *error);

/* Describes frame `number`. What `frame` points to lasts until the scene is next changed or asked
 * for a frame. Its origin is zero until the camera is thousands of units from there. Its bend has
 * the scene's values for every type, not only the current one. */
CB_API bool cb_scene_frame(cb_scene *scene, int64_t number, cb_frame *frame, cb_error *error);

/* The frame of the last keyframe in `animate`, or 0. Keyframes with a period count as one period
 * long, and in a world not at all. */
CB_API int64_t cb_scene_duration(const cb_scene *scene);

/* The calls below describe the scene at the frame last asked for, or at frame 0 after a change. */

/* The place in `objects` of the object that a draw belongs to, or −1 if there is no such draw. */
CB_API int64_t cb_scene_object_index(const cb_scene *scene, size_t draw);

/* The `name` of the object that a draw belongs to, or NULL if it has none. */
CB_API const char *cb_scene_object_name(const cb_scene *scene, size_t draw);

/* The draws of the object with this name, visible or not: one for each material of its mesh, then
 * any of grass. Those of a visible object lie within the frame's. NULL if there is no such object.
 * In a world, the player and objects with a `role` have their instances as an array, not a set.
 */
CB_API const cb_draw *cb_scene_object_draws(const cb_scene *scene, const char *name, size_t *count);

/* Returns how many numbers the value at `path` has, and copies up to `capacity` of them. Defaults
 * count; a value that is left out and has none gives 0, as does a wrong path. A colour has four
 * numbers, true is 1, a list of maps gives its length, and a map that is present gives 1. */
CB_API size_t cb_scene_numbers(const cb_scene *scene, const char *path, double *numbers,
                               size_t capacity);

/* The word, name or file at `path`, or NULL. A file's path is ready to open. */
CB_API const char *cb_scene_text(const cb_scene *scene, const char *path);

#endif
