/* Writing finished frames while the next ones are drawn.
 *
 * Frames take the places of a ring in turn. A place is drawn into, then written by a thread of its
 * own, which is joined when the place comes round again. Joining is all the synchronisation there
 * is. Files are written side by side; a stream gets one frame at a time, in order. */
#pragma once

#include "app/render/video.h"

#include <pthread.h>

enum layer { LAYER_COLOR, LAYER_DEPTH, LAYER_OBJECTS, LAYER_COUNT };

struct sheet {
    struct picture picture; /* its `draws` hold object numbers by the time it is written */
    float far_plane;
    char paths[LAYER_COUNT][PATH_SIZE]; /* of the PNGs to write; empty for none */

    struct writer *writer;
    pthread_t thread;
    bool has_thread;
    cb_error error;
};

/* Starts as all zeros but for where the colours stream to, if they do. */
struct writer {
    bool to_stdout;
    struct video video;

    struct sheet *sheets;
    size_t count, turn;
};

/* With one sheet there are no threads: each frame is written as it is handed over. */
bool writer_open(struct writer *writer, size_t sheets, cb_error *error);

/* The sheet to draw into next. NULL means that writing an earlier frame failed. */
struct sheet *writer_next(struct writer *writer, cb_error *error);

/* Hands over the sheet that writer_next gave. A failure shows in a later call. */
void writer_submit(struct writer *writer, struct sheet *sheet);

/* Waits for what is being written. `ok` says whether the run has gone well so far. */
bool writer_close(struct writer *writer, bool ok, cb_error *error);
