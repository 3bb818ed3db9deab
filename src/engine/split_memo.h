/* The camera decides what is split, in the shadow pass too. So that pass leaves a log of what it
 * found for each meshlet, and the picture's passes split by the log, with nothing to test.
 *
 * Only time depends on what the memo holds. It loses a log that has no room, or whose slot another
 * takes. */
#pragma once

#include <stdatomic.h>

#include "frame/part.h"

enum { MEMO_SLOTS = 1 << 14, MEMO_BYTES = 1 << 20 };

/* One meshlet of one instance. */
struct meshlet_name {
    const struct part *part;
    uint32_t instance, index;
};

struct split_memo {
    atomic_size_t used;
    atomic_uint slots[MEMO_SLOTS]; /* places in `bytes`, of logs that follow their names; or 0 */
    _Alignas(int16_t) char bytes[MEMO_BYTES];
};

void clear_memo(struct split_memo *memo);

/* Many threads may do either of these at once, but not both. */
void remember_splits(struct split_memo *memo, struct meshlet_name name, const int16_t *log,
                     size_t length);
const int16_t *recall_splits(const struct split_memo *memo, struct meshlet_name name);
