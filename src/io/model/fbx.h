/* FBX is read by Assimp, in a process of its own, which sends back what it found as records. */
#pragma once

#include "io/model/placement.h"

#include <stdio.h>

enum fbx_kind { FBX_NAME, FBX_MESH, FBX_UNUSED, FBX_ERROR, FBX_END };

/* A record is followed by its text, its image, its vertices and its faces. */
struct fbx_record {
    enum fbx_kind kind;
    char text[1024]; /* a node's name, the name of a mesh's texture, or a message */
    bool is_embedded;
    uint32_t image_size;   /* an embedded image comes with the first mesh that uses it */
    uint32_t vertex_count; /* of struct vertex, not yet placed */
    uint32_t word_count;   /* each face is the count of its corners, then their indices */
    unsigned attributes;
    cb_material material;
    struct placement placement;
};

struct fbx_request {
    struct bytes file;
    const char *node;
};

/* Takes a struct fbx_request. It frees nothing, since its process ends when it returns. */
void fbx_send_records(const void *request, FILE *out);
