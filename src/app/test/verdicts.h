/* How `camber test` and `camber diff` give out their results. */
#pragma once

#include "app/options.h"

#include <jansson.h>

/* Prints a result's message, a line at a time, with `indent` in front of each. */
void print_explanation(const json_t *result, const char *indent);

/* Obeys --report and --junit. */
bool write_reports(const json_t *results, const struct options *options, cb_error *error);
