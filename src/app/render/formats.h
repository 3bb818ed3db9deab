/* The files that `render` makes of one picture: its colours and its layers. */
#pragma once

#include "app/painter.h"

enum output_kind {
    OUTPUT_COLOR,
    OUTPUT_DEPTH,
    OUTPUT_OBJECTS,
    OUTPUT_INSTANCES,
    OUTPUT_NORMALS,
    OUTPUT_COUNT
};

/* Refuses a name whose extension is no format for that kind. */
bool check_format(enum output_kind kind, const char *path, cb_error *error);

/* The path has passed check_format, and the picture's objects and instances count from 1 by now.
 * `is_hasty` is as in png_desc. */
bool save_output(enum output_kind kind, const char *path, const struct picture *picture,
                 float far_plane, bool is_hasty, cb_error *error);
