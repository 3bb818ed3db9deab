/* Writing finished frames while the next ones are drawn.
 *
 * Frames take the entries of a ring in turn. An entry is drawn into, then written by a thread of
 * its own, which is joined when the entry comes round again. Joining is all the synchronisation
 * there is. Files are written side by side; a stream gets one frame at a time, in order. */
#pragma once

#include "app/render/formats.h"
#include "app/render/video.h"
#include "platform/host/thread.h"

struct ring_entry {
    struct picture picture; /* numbered as save_output wants it */
    float far_plane;
    char paths[OUTPUT_COUNT][PATH_SIZE]; /* of the files to write; empty for none */

    struct writer *writer;
    thread_id thread;
    bool has_thread;
    cb_error error;
};

/* Starts as all zeros but for where the colours stream to, and whether there are several frames. */
struct writer {
    bool to_stdout, is_sequence;
    struct video video;

    struct ring_entry *entries;
    size_t count, turn;
};

/* With one entry there are no threads: each frame is written as it is handed over. */
bool writer_open(struct writer *writer, size_t entries, cb_error *error);

/* The entry to draw into next. NULL means that writing an earlier frame failed. */
struct ring_entry *writer_next(struct writer *writer, cb_error *error);

/* Hands over the entry that writer_next gave. A failure shows in a later call. */
void writer_submit(struct writer *writer, struct ring_entry *entry);

/* Waits for what is being written. `ok` says whether the run has gone well so far. */
bool writer_close(struct writer *writer, bool ok, cb_error *error);
