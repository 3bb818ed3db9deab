/* A progress bar with the time left. It shows only if stderr is a terminal. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct progress {
    int64_t total, done, skipped;
    double started, drawn; /* when */
    bool enabled, showing;
};

struct progress progress_start(int64_t total);

/* Counts one more frame. A skipped one says nothing about the time that the rest will take. */
void progress_advance(struct progress *progress, bool skipped);

/* Clears the line, for a message or for the shell's prompt. */
void progress_clear(struct progress *progress);
