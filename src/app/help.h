/* The help, the manual page and the completion script, all made from the tables of options.h. */
#pragma once

#include "app/options.h"

/* Prints a command's help, or with NULL the list of commands. */
void print_help(const struct command *command);
