/* A temporary folder for a test program, made on first use and removed when the program exits. */
#pragma once

/* The path of `name` in it. The string lasts until the next call. */
const char *scratch_path(const char *name);

/* Writes a file there, with any folders that it needs, and returns its scratch_path. */
const char *scratch_text(const char *name, const char *text);
