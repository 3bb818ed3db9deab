/* Putting triangles in the bins of the tiles that they touch. */
#pragma once

#include "engine/packing.h"
#include "engine/wave.h"
#include "frame/batch.h"
#include "pipeline/cover.h"

/* One job's way into the arena. */
struct binner {
    struct wave *wave;
    struct worker *worker;
    const struct render_state *state;
    uint32_t job, instance;
    bool is_full;
};

/* Takes room for a label and for some vertices after it. Returns the label's place, or 0. */
uint32_t take_labelled(struct binner *binner, size_t vertices);

bool extend_bin(struct binner *binner, struct bin *bin);

/* Many bins fill at once, which is more than the CPU can follow, so it is told what comes next. */
INLINE void push_entry(struct binner *binner, uint32_t *arena, struct bin *bin,
                       const struct entry *entry)
{
    enum { AHEAD = 12 * ENTRY_WORDS };
    if (bin->end != bin->link.end || extend_bin(binner, bin)) {
        uint32_t *to = arena + bin->end;
        bin->end += ENTRY_WORDS;
        __builtin_prefetch(to + AHEAD);
        memcpy(to, entry, sizeof *entry);
    }
}

/* The first and last stamp of a box in the band. Each is a column, and a row times 65536. */
struct stamp_box {
    uint32_t first, last;
};

#define WITHIN_TILE (0x10001U * (STAMPS - 1))

/* The number of the tile that holds a stamp. */
INLINE integer tile_of(word stamp, int tiles_across)
{
    return pair_dot((stamp & ~WITHIN_TILE) / STAMPS, splat_word(1 | (uint32_t)tiles_across << 16));
}

/* Its place in the tile, as the hierarchical z counts: down each strip in turn. */
INLINE word stamp_number(word stamp)
{
    return (word)pair_dot(stamp & WITHIN_TILE, splat_word(STAMPS | 1 << 16));
}

/* Where a box within one tile goes in an entry's `third_and_box`. */
INLINE word packed_box(word first, word last)
{
    return stamp_number(first) << 16 | stamp_number(last - first) << 24;
}

/* For a triangle, already in the arena, whose box may span several tiles. The box in its entry is
 * ignored. */
void bin_widely(struct binner *binner, struct entry entry, struct stamp_box stamps);

/* `box` is not empty, and lies in the band. */
INLINE word first_stamp(struct area box, struct rectangle band)
{
    const word origin = join_halves(splat_int(band.left), splat_int(band.top));
    return pair_shift_down(pair_subtract(join_halves(box.left, box.top), origin), STAMP_SHIFT);
}

INLINE word last_stamp(struct area box, struct rectangle band)
{
    return first_stamp((struct area){.left = box.right, .top = box.bottom},
                       (struct rectangle){.left = band.left + 1, .top = band.top + 1});
}

INLINE struct area splat_area(struct rectangle samples)
{
    return (struct area){splat_int(samples.left), splat_int(samples.top), splat_int(samples.right),
                         splat_int(samples.bottom)};
}

INLINE real nearest_corner(const struct triangle *triangle)
{
    const struct snapped *p = triangle->corners;
    return maximum(maximum(p[0].nearness, p[1].nearness), p[2].nearness);
}

/* Where corner 0, 1 or 2 is, from the words of an entry, or of a vector of them. */
#define CORNER_PLACE(first_two, third_and_box, tag, corner)                                        \
    (((tag) & ~1U) +                                                                               \
     (((corner) == 2 ? (third_and_box) : (first_two)) >> ((corner) == 1 ? 16 : 0) & 0xffffU))

/* The rare triangle that crosses the near plane or the guard band goes the reference's way, a
 * vertex at a time. */
void clip_and_bin(struct binner *binner, const struct plain_vertex corners[3]);

/* Reads the bins of one tile, from all workers, in the order of the jobs. */
struct bin_reader {
    const struct wave *wave;
    int count;
    struct bin left[CB_MAX_THREADS]; /* what is still to be read of each bin that is not empty */
};

/* Neighbouring triangles of a tile that have one state: from `first` up to the next run's. */
struct run {
    const struct render_state *state;
    int32_t first;
};

enum { TILE_TRIANGLES = 8191 };

/* Triangles count from 1. */
struct tile_list {
    int count, run_count;
    struct entry entries[TILE_TRIANGLES + 1];
    struct run runs[TILE_TRIANGLES + 1];
};

void open_bins(struct bin_reader *reader, const struct wave *wave, int tile);

/* Reads as many as the list holds. False if there were none left. */
bool read_bins(struct bin_reader *reader, struct tile_list *list);
