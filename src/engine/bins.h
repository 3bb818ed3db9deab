/* Putting triangles in the bins of the tiles that they touch. */
#pragma once

#include "engine/wave.h"
#include "frame/subdivide.h"

/* One job's way into the arena. */
struct binner {
    struct wave *wave;
    struct worker *worker;
    const struct shader *shader;
    uint32_t job;
    bool is_full;
};

/* Takes room for a label and for some vertices after it. Returns the label's place, or 0. */
uint32_t take_labelled(struct binner *binner, size_t vertices);

bool extend_bin(struct binner *binner, struct bin *bin);

INLINE void push_entry(struct binner *binner, struct bin *bin, struct entry entry)
{
    if (bin->end % BLOCK_WORDS != 0 || extend_bin(binner, bin)) {
        uint32_t end = bin->end;
        bin->end = end + ENTRY_WORDS;
        uint32_t *to = binner->wave->arena + end;
        to[0] = entry.corners[0];
        to[1] = entry.corners[1];
        to[2] = entry.corners[2];
        to[3] = entry.tag;
    }
}

/* For a triangle, already in the arena, whose box spans several tiles. */
void bin_widely(struct binner *binner, struct entry entry);

/* The rare triangle that crosses the near plane or the guard band goes the reference's way, a
 * vertex at a time. */
void clip_and_bin(struct binner *binner, const struct split_vertex corners[3]);

/* Reads the bins of one tile, from all workers, in the order of the jobs. */
struct bin_reader {
    const struct wave *wave;
    int count;
    struct bin left[CB_MAX_THREADS]; /* what is still to be read of each bin that is not empty */
};

/* Neighbouring triangles of a tile that have one shader: from `first` up to the next run's. */
struct run {
    const struct shader *shader;
    int32_t first;
    int32_t shown_in; /* the first of a list of the vectors where it is left showing */
};

enum { TILE_TRIANGLES = 8191 };

/* Triangles count from 1. Here a tag is twice the number of the run, plus 1 for a back face. */
struct tile_list {
    int count, run_count;
    struct entry entries[TILE_TRIANGLES + 1];
    struct run runs[TILE_TRIANGLES + 1];
};

void open_bins(struct bin_reader *reader, const struct wave *wave, int tile);

/* Reads as many as the list holds. False if there were none left. */
bool read_bins(struct bin_reader *reader, struct tile_list *list);
