/* Each exercise is a stage of the reference renderer that calls a student's function, compares what
 * it returns with our own value, and draws on with the student's. */
#pragma once

#include "explain/steps.h"
#include "reference/stages.h"

struct exercise {
    const char *function, *scene;
    struct stages stages; /* one is set */
};

/* Ends with one that has no function. */
extern const struct exercise exercises[];

/* A stage has no argument for such things, so they are global. */
extern struct marking {
    void (*function)(void);
    const cb_frame *frame;
    uint64_t values, wrong_values;
    struct explanation first_wrong; /* two steps: the student's call, then our result */
} marking;
