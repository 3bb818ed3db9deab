#include "app/render/writer.h"

#include "base/fail.h"

#include <stdlib.h>

static void *write_entry(void *argument)
{
    struct ring_entry *entry = argument;
    const struct picture *picture = &entry->picture;
    bool ok = true;
    if (entry->writer->to_stdout) {
        ok = stream_write(fileno(stdout), "stdout", picture->target.pixels, picture_bytes(picture),
                          &entry->error);
    } else if (entry->writer->video.format) {
        ok = video_add(&entry->writer->video, picture, &entry->error);
    }
    for (enum output_kind kind = OUTPUT_COLOR; ok && kind < OUTPUT_COUNT; kind++)
        ok =
            !*entry->paths[kind] || save_output(kind, entry->paths[kind], picture, entry->far_plane,
                                                entry->writer->is_sequence, &entry->error);
    return NULL;
}

static bool wait_for(struct ring_entry *entry, cb_error *error)
{
    if (entry->has_thread)
        thread_join(entry->thread);
    entry->has_thread = false;
    return entry->error.status == CB_OK ||
           fail(error, entry->error.status, "%s", entry->error.message);
}

bool writer_open(struct writer *writer, size_t entries, cb_error *error)
{
    writer->entries = calloc(entries, sizeof *writer->entries);
    writer->count = writer->entries ? entries : 0;
    return writer->entries || fail_memory(error);
}

struct ring_entry *writer_next(struct writer *writer, cb_error *error)
{
    struct ring_entry *entry = &writer->entries[writer->turn % writer->count];
    return wait_for(entry, error) ? entry : NULL;
}

void writer_submit(struct writer *writer, struct ring_entry *entry)
{
    struct ring_entry *previous =
        &writer->entries[(writer->turn + writer->count - 1) % writer->count];
    bool is_stream = writer->to_stdout || writer->video.format;
    writer->turn++;
    if (is_stream && !wait_for(previous, NULL))
        return;

    /* A thread that cannot start costs time, and nothing else. */
    entry->writer = writer;
    entry->has_thread = writer->count > 1 && thread_start(&entry->thread, write_entry, entry);
    if (!entry->has_thread)
        (void)write_entry(entry);
}

bool writer_close(struct writer *writer, bool ok, cb_error *error)
{
    for (size_t i = 0; i < writer->count; i++) {
        struct ring_entry *entry = &writer->entries[(writer->turn + i) % writer->count];
        ok &= wait_for(entry, ok ? error : NULL);
        picture_free(&entry->picture);
    }
    free(writer->entries);
    return video_finish(&writer->video, ok, error);
}
