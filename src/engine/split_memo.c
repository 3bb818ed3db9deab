#include "engine/split_memo.h"

#include "math/functions.h"

/* A part's meshlets get neighbouring slots, so that they clash only if they outnumber them all. */
static size_t slot_of(struct meshlet_name name)
{
    const uint32_t start = scramble((uint32_t)(uintptr_t)name.part);
    return (start + name.instance * name.part->meshlet_count + name.index) % MEMO_SLOTS;
}

void clear_memo(struct split_memo *memo)
{
    memo->used = 0;
    memset(memo->slots, 0, sizeof memo->slots);
}

void remember_splits(struct split_memo *memo, struct meshlet_name name, const int16_t *log,
                     size_t length)
{
    const size_t size = length * sizeof *log;
    const size_t place = sizeof name + atomic_fetch_add(&memo->used, sizeof name + size);
    if (place + size > MEMO_BYTES)
        return;
    memcpy(memo->bytes + place - sizeof name, &name, sizeof name);
    memcpy(memo->bytes + place, log, size);
    memo->slots[slot_of(name)] = (unsigned)place;
}

const int16_t *recall_splits(const struct split_memo *memo, struct meshlet_name name)
{
    const char *log = memo->bytes + memo->slots[slot_of(name)];
    return log > memo->bytes && memcmp(log - sizeof name, &name, sizeof name) == 0
               ? (const void *)log
               : NULL;
}
