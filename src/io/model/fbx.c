/* Makes batches of the records that fbx_assimp.c sends. They are checked like any other input,
 * since a damaged file may have led Assimp astray. */
#include "io/model/fbx.h"

#include "io/model/isolate.h"

#include <string.h>

static uint8_t *take(struct bytes *stream, uint64_t size)
{
    if (size > stream->size)
        return NULL;
    stream->data += size;
    stream->size -= size;
    return stream->data - size;
}

struct fbx_mesh {
    const struct fbx_record *record;
    const uint8_t *vertices;
    struct batch *batch;
    struct table welded; /* Assimp gives each corner a vertex of its own */
    size_t first;        /* the batch's index of the first welded vertex */
};

static bool add_corner(struct loader *loader, struct fbx_mesh *mesh, uint32_t source,
                       uint32_t *index)
{
    if (source >= mesh->record->vertex_count)
        return refuse(loader, "a face names a vertex that its mesh does not have");
    struct vertex vertex;
    memcpy(&vertex, mesh->vertices + source * sizeof vertex, sizeof vertex);
    size_t number = table_add(&mesh->welded, &vertex, sizeof vertex);
    if (number == NONE)
        return refuse_memory(loader);
    *index = (uint32_t)(mesh->first + number);
    if (*index < mesh->batch->positions.count)
        return true;
    place_vertex(&mesh->record->placement, &vertex);
    return add_vertex(loader, mesh->batch, &vertex, index);
}

static void add_faces(struct loader *loader, struct fbx_mesh *mesh, struct bytes words)
{
    bool mirrors = placement_mirrors(&mesh->record->placement);
    ARRAY(uint32_t) face = {0};
    for (const uint8_t *at = NULL; !loader->failed && (at = take(&words, sizeof(uint32_t)));) {
        uint32_t count = 0;
        memcpy(&count, at, sizeof count);
        at = take(&words, (uint64_t)count * sizeof count);
        if (!at || !ARRAY_RESERVE(face, count)) {
            refuse_memory(loader);
            break;
        }
        if (count < 3)
            notify(loader, CB_NOTICE_WARNING, "points and lines are not drawn");
        for (size_t k = 0; k < count && !loader->failed; k++) {
            uint32_t source = 0;
            memcpy(&source, at + sizeof source * (mirrors && k ? count - k : k), sizeof source);
            add_corner(loader, mesh, source, &face.items[k]);
        }
        if (!loader->failed)
            add_polygon(loader, mesh->batch, face.items, count);
    }
    free(face.items);
}

static bool add_mesh(struct loader *loader, const struct fbx_record *record, struct bytes *stream,
                     size_t group)
{
    struct bytes image = {take(stream, record->image_size), record->image_size};
    struct fbx_mesh mesh = {.record = record};
    mesh.vertices = take(stream, (uint64_t)record->vertex_count * sizeof(struct vertex));
    struct bytes words = {.size = record->word_count * sizeof(uint32_t)};
    words.data = take(stream, words.size);
    if (!image.data || !mesh.vertices || !words.data)
        return false;
    struct surface surface = {.material = record->material};
    if (*record->text && !record->is_embedded)
        use_texture_file(loader, &surface, loader->path, record->text);
    else if (*record->text && !use_known_texture(loader, &surface, record->text))
        use_texture_bytes(loader, &surface, record->text, image);
    mesh.batch = batch_for(loader, &surface, record->attributes, group);
    if (mesh.batch) {
        mesh.first = mesh.batch->positions.count;
        add_faces(loader, &mesh, words);
    }
    table_free(&mesh.welded);
    return true;
}

/* Returns whether the records came to their end. */
static bool receive(struct loader *loader, struct bytes stream)
{
    struct fbx_record record;
    for (size_t group = 0; !loader->failed && stream.size >= sizeof record; group++) {
        memcpy(&record, take(&stream, sizeof record), sizeof record);
        record.text[sizeof record.text - 1] = 0;
        if (record.kind == FBX_END)
            return true;
        if (record.kind == FBX_NAME)
            is_wanted_node(loader, record.text, strlen(record.text));
        else if (record.kind == FBX_UNUSED)
            notify(loader, CB_NOTICE_UNUSED, "%s", record.text);
        else if (record.kind == FBX_ERROR)
            refuse(loader, "%s", record.text);
        else if (!add_mesh(loader, &record, &stream, group))
            return false;
    }
    return false;
}

void read_fbx(struct loader *loader, struct bytes file)
{
    if (starts_with(file, "\xEF\xBB\xBF"))
        take(&file, 3);
    struct fbx_request request = {file, loader->node};
    struct allowance allowance = {.seconds = 3 + (file.size >> 19),
                                  .bytes = (512U << 20) + 200 * (uint64_t)file.size};
    struct bytes stream;
    if (!run_isolated(fbx_send_records, &request, allowance, &stream))
        refuse_memory(loader);
    else if (!receive(loader, stream))
        refuse(loader, "the FBX is damaged: Assimp crashed on it, or ran out of time or memory");
    free(stream.data);
}
