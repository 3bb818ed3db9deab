/* Decoding bytes that may be anything, for the fuzzers and the tests of damaged files. */
#pragma once

#include <camber/types.h>

/* Decodes a copy that has no slack after it, as the file at `path`: a model, or else an image. It
 * aborts if a refusal does not name a file, or if what was decoded makes no sense. */
bool try_decoding(const char *path, const char *node, const uint8_t *data, size_t size,
                  cb_error *error);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
