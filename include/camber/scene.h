/* Scene files, as docs/scenes.md describes them. */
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
    cb_listener listener;
    uint64_t reserved[4];
} cb_scene_desc;

/* An error in a file reads `town.yaml:12:5: error: ...`. */
CB_API cb_scene *cb_scene_load(const cb_scene_desc *desc, cb_error *error);
CB_API void cb_scene_destroy(cb_scene *scene);

/* Applies one PATH=VALUE. On failure the scene is as it was. */
CB_API bool cb_scene_set(cb_scene *scene, const char *setting, cb_error *error);

/* Describes frame `number`. What `frame` points to lasts until the scene is next changed or asked
 * for a frame. */
CB_API bool cb_scene_frame(cb_scene *scene, int64_t number, cb_frame *frame, cb_error *error);

/* The `name` of the object that draw `draw` of the last frame belongs to, or NULL if it has none.
 */
CB_API const char *cb_scene_object_name(const cb_scene *scene, size_t draw);

#endif
