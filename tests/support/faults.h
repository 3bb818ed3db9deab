/* Makes allocations and thread starts fail. The linker's --wrap sends the calls of our own code
 * here, and leaves those inside shared libraries alone. */
#pragma once

#include <camber/types.h>

/* Calls `attempt` again and again, failing its first allocation or thread start, then its second,
 * and so on, until a call meets no failure. `attempt` does some work, frees all that it made, and
 * returns whether the work succeeded. The test fails if an attempt leaks, fails without
 * CB_ERROR_RESOURCES and a message, or fails when nothing was refused it. Returns how many
 * attempts failed. */
size_t fail_each_allocation(bool (*attempt)(void *user, cb_error *error), void *user);

/* How many allocations and thread starts this process has asked for. */
size_t allocation_count(void);
