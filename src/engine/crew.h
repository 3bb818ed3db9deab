/* The memory that a pass is drawn with, which is kept from frame to frame. */
#pragma once

#include "base/array.h"
#include "engine/wave.h"

/* Start it from zeros, but for `arena_words`. */
struct crew {
    struct worker *workers; /* one for each thread */
    int worker_count;
    ARRAY(struct bin) bins;
    ARRAY(struct tile_record) tiles;
    uint32_t *arena;
    size_t arena_words;
    size_t most_words; /* that a wave of this frame has used */
};

/* Makes up whichever workers it lacks. Here and below, false means no memory. */
bool equip_crew(struct crew *crew, const struct kernels *kernels, int threads);
void free_crew(struct crew *crew);

/* Gives a wave the crew's arena and workers, with nothing in their bins. */
bool lend_crew(struct crew *crew, struct wave *wave);

/* What the arena and the bins held is lost. */
void resize_arena(struct crew *crew, size_t words);
