/* Users' text on its way in and out. A name may hold any bytes, and must arrive as text. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

/* The length of the well-formed UTF-8 character that `text` starts with, or 0. */
size_t utf8_length(const char *text);

/* Makes `size` bytes and a NUL, from malloc, into UTF-8 with no byte-order mark. They may be UTF-16
 * or Windows-1252, and may move. Where they stop being text it ends, and `is_whole` is false.
 * Returns false if there is no memory. */
bool text_to_utf8(char **text, size_t size, bool *is_whole);

/* Writes `text`, showing as \xNN each byte that is not UTF-8 or belongs to a control character.
 * What comes out is one line, harmless to a terminal and legal in XML once &, < and " are. */
void text_put(FILE *file, const char *text);

/* A string in which U+FFFD stands for what is not UTF-8, or null for NULL. */
json_t *json_text(const char *text);
