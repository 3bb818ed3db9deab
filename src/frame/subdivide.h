/* Splitting triangles until they follow the bend.
 *
 * Each round halves every edge that wants it, and edge_splitting.h asks nothing but an edge's own
 * ends. Two triangles that share an edge therefore cut it at the very same points without knowing
 * of each other, and no crack can open between them.
 *
 * A round takes a chunk of pieces, so that its vectors are full. The pieces of each take its place
 * in the list, so they come out in the same order whatever the size of a chunk. */
#pragma once

#include "frame/splitter.h"

INLINE struct edge_end load_ends(const struct corner *corners, const uint32_t *places)
{
    struct quad bent = gather_spilled(corners->bent_and_distance, places);
    struct quad limits = gather_spilled(corners->limits, places);
    return (struct edge_end){vector_in(gather_spilled(corners, places)), vector_in(bent),
                             from_bits(bent.at[3]), from_bits(limits.at[0]),
                             from_bits(limits.at[1])};
}

/* Clears the bit of each doubtful edge that turns out to be fine. Most triangles have one or none,
 * so they are packed into vectors of their own first. */
LOOP void probe_edges(const struct splitter *splitter, const struct corner_places *triangles,
                      int32_t verdicts[])
{
    enum { FROM, TO, WHICH };
    struct corner_places edges;
    edges.count = 0;
    for (int i = 0; i < triangles->count; i++) {
        UNROLLED for (int k = 0; k < 3; k++)
        {
            edges.at[FROM][edges.count] = triangles->at[k][i];
            edges.at[TO][edges.count] = triangles->at[(k + 1) % 3][i];
            edges.at[WHICH][edges.count] = (uint32_t)(4 * i + k);
            edges.count += verdicts[i] > 0 && verdicts[i] >> k & 1;
        }
    }
    fill_last_vector(&edges, 3);
    for (int first = 0; first < edges.count; first += LANES) {
        struct edge_end from = load_ends(splitter->corners, edges.at[FROM] + first);
        struct edge_end to = load_ends(splitter->corners, edges.at[TO] + first);
        struct split_edge edge = split_edge_of(&splitter->uniforms->bends, &from, &to);
        unsigned are_fine = mask_bits(mask_not(strays(splitter->uniforms, &edge)));
        for (; are_fine; are_fine &= are_fine - 1) {
            uint32_t which = edges.at[WHICH][first + __builtin_ctz(are_fine)];
            verdicts[which / 4] &= ~(1 << which % 4);
        }
    }
}

/* For each piece that is not yet final, a bit for each edge that must split, or −1 if it is out of
 * view. */
LOOP void test_pieces(const struct splitter *splitter, const struct piece *pieces, int count,
                      int16_t to[CHUNK])
{
    int32_t verdicts[CHUNK + MOST_LANES] = {0};
    struct corner_places open;
    open.count = 0;
    for (int i = 0; i < count; i++) {
        UNROLLED for (int k = 0; k < 3; k++) open.at[k][open.count] =
            (uint32_t)pieces[i].corners[k] * CORNER_WORDS;
        open.count += !pieces[i].is_final;
    }
    fill_last_vector(&open, 3);
    for (int first = 0; first < open.count; first += LANES) {
        struct edge_end ends[3];
        UNROLLED for (int k = 0; k < 3; k++) ends[k] =
            load_ends(splitter->corners, open.at[k] + first);
        store_int(verdicts + first, doubtful_edges(splitter->uniforms, splitter->frustum, ends));
    }
    probe_edges(splitter, &open, verdicts);
    for (int i = 0; i < open.count; i++)
        to[i] = (int16_t)verdicts[i];
}

/* The same, from the log or into it, or else into `spare`. The caller moves the log on. */
INLINE const int16_t *verdicts_on(struct splitter *splitter, const struct piece *pieces, int count,
                                  int16_t spare[CHUNK])
{
    struct split_log *log = &splitter->log;
    if (log->reading)
        return log->reading;
    if (log->writing && log->end - log->writing < count)
        log->writing = NULL;
    int16_t *verdicts = log->writing ? log->writing : spare;
    test_pieces(splitter, pieces, count, verdicts);
    return verdicts;
}

INLINE void move_on(struct split_log *log, int count)
{
    if (log->reading)
        log->reading += count;
    if (log->writing)
        log->writing += count;
}

/* From corner a to the middle of b and c. */
INLINE float median_length(const struct corner *corners, int a, int b, int c)
{
    float squares[3];
    for (int axis = 0; axis < 3; axis++) {
        int slot = AT_POSITION + axis;
        float way =
            corners[a].flat.at[slot] - (corners[b].flat.at[slot] + corners[c].flat.at[slot]) / 2;
        squares[axis] = way * way;
    }
    return __builtin_sqrtf((squares[0] + squares[1]) + squares[2]);
}

/* Writes the parts of a piece, and returns how many. The piece is first turned so that the edges to
 * split are ab, then bc, then ca. With two of them, the shorter diagonal divides what is left. */
INLINE int cut_piece(const struct splitter *splitter, struct piece piece, int edges,
                     struct corner_places *ends, struct piece *parts)
{
    enum { A, B, C, AB, BC, CA };
    static const uint8_t first_edge[] = {
        [1] = 0, [2] = 1, [4] = 2, [3] = 0, [6] = 1, [5] = 2, [7] = 0};
    static const uint8_t cuts[][4][3] = {{{AB, B, BC}, {A, AB, BC}, {A, BC, C}},
                                         {{A, AB, C}, {AB, B, C}},
                                         {{AB, B, BC}, {A, AB, C}, {AB, BC, C}},
                                         {{AB, B, BC}, {A, AB, CA}, {CA, BC, C}, {AB, BC, CA}}};
    int count = (edges & 1) + (edges >> 1 & 1) + (edges >> 2);
    uint16_t points[6];
    UNROLLED for (int i = 0; i < 3; i++) points[i] = piece.corners[(first_edge[edges] + i) % 3];
    for (int i = 0; i < count; i++) {
        points[AB + i] = (uint16_t)(splitter->corner_count + ends->count);
        ends->at[0][ends->count] = (uint32_t)points[i] * CORNER_WORDS;
        ends->at[1][ends->count++] = (uint32_t)points[(i + 1) % 3] * CORNER_WORDS;
    }
    bool cuts_from_a =
        count == 2 && median_length(splitter->corners, points[A], points[B], points[C]) <
                          median_length(splitter->corners, points[C], points[A], points[B]);
    for (int i = 0; i <= count; i++) {
        const uint8_t *cut = cuts[cuts_from_a ? 0 : count][i];
        parts[i] =
            (struct piece){{points[cut[0]], points[cut[1]], points[cut[2]]}, piece.triangle, false};
    }
    return count + 1;
}

/* One round, over at most a chunk. Returns how many parts it leaves. A whole triangle that is fine
 * leaves none, as it is not replaced. */
LOOP int split_once(struct splitter *splitter, const struct piece *pieces, int count, int round,
                    struct piece *parts)
{
    int16_t spare[CHUNK];
    const int16_t *verdicts = verdicts_on(splitter, pieces, count, spare);
    struct corner_places ends;
    ends.count = 0;
    int made = 0, tested = 0;
    for (int i = 0; i < count; i++) {
        int edges = pieces[i].is_final ? 0 : verdicts[tested++];
        splitter->is_replaced[pieces[i].triangle] |= edges != 0;
        if (edges > 0) {
            made += cut_piece(splitter, pieces[i], edges, &ends, parts + made);
        } else if (edges < 0) {
            splitter->log.writing = NULL; /* another pass may see this piece */
        } else if (round > 0) {
            parts[made] = pieces[i];
            parts[made++].is_final = true;
        }
    }
    move_on(&splitter->log, tested);
    if (ends.count)
        add_middles(splitter, &ends);
    return made;
}

/* Every slice does the same rounds until the list outgrows a chunk, or is final. From here on, each
 * has its own part of the list, with the whole triangles that come before those pieces. */
INLINE void take_slice(struct splitter *splitter, const struct piece **pieces, int *count)
{
    if (splitter->slices <= 1)
        return;
    int first = *count * splitter->slice / splitter->slices;
    int end = *count * (splitter->slice + 1) / splitter->slices;
    splitter->next_triangle = first ? (*pieces)[first - 1].triangle + 1 : 0;
    if (splitter->slice + 1 < splitter->slices)
        splitter->end_triangle = end ? (*pieces)[end - 1].triangle + 1 : 0;
    splitter->slices = 1;
    *pieces += first;
    *count = end - first;
}

INLINE void keep_triangles_before(struct splitter *splitter, int end)
{
    while (splitter->next_triangle < end) {
        const int first = splitter->next_triangle;
        const bool *replaced = memchr(splitter->is_replaced + first, true, (size_t)(end - first));
        const int last = replaced ? (int)(replaced - splitter->is_replaced) : end;
        if (last > first)
            splitter->keep(splitter->user, first, last);
        splitter->next_triangle = last + (replaced != NULL);
    }
}

INLINE void emit_pieces(struct splitter *splitter, const struct piece *pieces, int count)
{
    struct corner *all = splitter->corners;
    take_slice(splitter, &pieces, &count);
    for (const struct piece *piece = pieces; piece < pieces + count; piece++) {
        keep_triangles_before(splitter, piece->triangle);
        splitter->emit(splitter->user, piece->triangle,
                       (struct corner *[]){all + piece->corners[0], all + piece->corners[1],
                                           all + piece->corners[2]});
    }
}

/* Once stopped it stays so, since a gap would put the log out of step. */
INLINE bool must_stop(struct splitter *splitter)
{
    splitter->has_stopped |= *splitter->is_abandoned || is_cancelled(splitter->uniforms->cancel);
    return splitter->has_stopped;
}

OUTLINE void refine(struct splitter *splitter, const struct piece *pieces, int count, int round)
{
    if (count > CHUNK)
        take_slice(splitter, &pieces, &count);
    for (int first = 0; first < count; first += CHUNK) {
        if (must_stop(splitter))
            return;
        struct piece parts[4 * CHUNK];
        int corners_before = splitter->corner_count;
        int made = split_once(splitter, pieces + first,
                              count - first < CHUNK ? count - first : CHUNK, round, parts);
        if (splitter->corner_count > corners_before && round + 1 < MOST_ROUNDS)
            refine(splitter, parts, made, round + 1);
        else
            emit_pieces(splitter, parts, made);
        splitter->corner_count = corners_before;
    }
}

/* Goes through `triangles` triangles of a meshlet in the batch, and leaves out what is not in the
 * frustum. Only the `doubtful` ones are tested; they are in order, with vertices as corners. */
OUTLINE void subdivide(struct splitter *splitter, const struct batch *batch, int triangles,
                       const struct piece *doubtful, int count)
{
    add_vertices(splitter, batch, doubtful, count);
    memset(splitter->is_replaced, 0, (size_t)triangles);
    splitter->corner_count = BATCH_VERTICES;
    splitter->next_triangle = 0;
    splitter->end_triangle = triangles;
    refine(splitter, doubtful, count, 0);
    emit_pieces(splitter, doubtful, 0); /* which takes a slice, if none was doubtful */
    if (must_stop(splitter))
        splitter->log.writing = NULL;
    else
        keep_triangles_before(splitter, splitter->end_triangle);
}

/* Triangle `number` of a meshlet that starts at triangle `first` of the batch. */
INLINE struct piece whole_piece(const struct batch *batch, int first, int number)
{
    int at = first + number;
    return (struct piece){{(uint16_t)batch->corners[0][at], (uint16_t)batch->corners[1][at],
                           (uint16_t)batch->corners[2][at]},
                          (uint16_t)number,
                          false};
}
