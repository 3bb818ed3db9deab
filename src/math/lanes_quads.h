/* Records of four words go between memory and lanes by plain 128-bit loads and a transpose. That is
 * faster than four gather instructions, and does not depend on how a CPU implements those.
 *
 * A vector is a stack of 128-bit groups, each transposed on its own, so row r holds the records of
 * lanes r, r + 4, r + 8 and r + 12. */
#pragma once

INLINE struct quad gather_spilled(const void *base, const uint32_t *index)
{
    return transpose((struct quad){{load_row(base, index), load_row(base, index + 1),
                                    load_row(base, index + 2), load_row(base, index + 3)}});
}

INLINE struct quad gather_quad(const void *base, integer index)
{
    struct spilled lanes;
    spill(&lanes, index);
    return gather_spilled(base, lanes.at);
}

/* One of its 128-bit groups. */
INLINE void store_group(uint32_t *to, word row, int group)
{
    typedef uint32_t four __attribute__((vector_size(16)));
    const union {
        word row;
        four groups[LANES / 4];
    } parts = {row};
    memcpy(to, &parts.groups[group], sizeof(four));
}

INLINE void scatter_quad(uint32_t *to, size_t stride, struct quad quad)
{
    const struct quad rows = transpose(quad);
    UNROLLED for (int lane = 0; lane < LANES; lane++)
        store_group(to + stride * (size_t)lane, rows.at[lane % 4], lane / 4);
}

/* Lane by lane in order, so that a later one may write over an earlier. */
INLINE void scatter_spilled(uint32_t *base, const uint32_t *index, struct quad quad)
{
    const struct quad rows = transpose(quad);
    UNROLLED for (int lane = 0; lane < LANES; lane++)
        store_group(base + index[lane], rows.at[lane % 4], lane / 4);
}

/* Copies four words to aligned memory that will not be read soon. Before another thread reads it,
 * call finish_streaming. */
INLINE void stream_quad(void *to, const void *from)
{
#ifdef __SSE2__
    _mm_stream_si128(to, _mm_loadu_si128(from));
#else
    memcpy(to, from, 16);
#endif
}

INLINE void finish_streaming(void)
{
#ifdef __SSE2__
    _mm_sfence();
#endif
}
