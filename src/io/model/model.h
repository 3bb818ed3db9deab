/* Model files, beyond what camber/model.h offers. */
#pragma once

#include "io/textures.h"

#include <camber/model.h>

/* Whether the name ends as that of a model file that Camber reads. */
bool is_model_path(const char *path);

/* cb_model_load, sharing textures through a pool that outlives the model, or NULL. */
cb_model *model_load(const cb_model_desc *desc, struct texture_pool *pool, cb_error *error);

/* The same for a file that is already in memory. A NUL must follow the data. */
cb_model *model_decode(const cb_model_desc *desc, struct bytes file, struct texture_pool *pool,
                       cb_error *error);

/* Hashes of what a part's mesh and texture decode to. Without a texture, that one is 0. */
struct part_hashes {
    uint64_t mesh, texture;
};

struct part_hashes model_part_hashes(const cb_model *model, size_t part);
