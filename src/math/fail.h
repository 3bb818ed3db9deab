/* Reporting an error to the caller. */
#pragma once

#include <camber/types.h>

/* Fills in `error`, if there is one, and returns false: `return fail(error, ...)`. */
__attribute__((format(printf, 3, 4))) bool fail(cb_error *error, cb_status status,
                                                const char *format, ...);

bool fail_memory(cb_error *error);
