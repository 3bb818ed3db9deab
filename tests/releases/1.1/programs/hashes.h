/* Prints a line for each picture: a hash of its pixels, a hash of what else the library says of the
 * frame, and its name. */
#pragma once

#include <camber/camber.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static cb_error last_error;
static cb_renderer *renderer;

/* SplitMix64's step. */
static uint64_t scramble(uint64_t word)
{
    word += 0x9E3779B97F4A7C15U;
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9U;
    word = (word ^ word >> 27) * 0x94D049BB133111EBU;
    return word ^ word >> 31;
}

static uint64_t hash_bytes(uint64_t seed, const void *data, size_t size)
{
    const uint8_t *bytes = data;
    uint64_t hash = scramble(scramble(seed) ^ size), word = 0;
    for (size_t i = 0; i < size; i++) {
        word |= (uint64_t)bytes[i] << 8 * (i % 8);
        if (i % 8 == 7) {
            hash = scramble(hash ^ word);
            word = 0;
        }
    }
    return scramble(hash ^ word);
}

static void demand(bool ok, const char *otherwise)
{
    if (!ok) {
        (void)fprintf(stderr, "%s\n", otherwise);
        exit(EXIT_FAILURE);
    }
}

static void require(bool ok)
{
    demand(ok, last_error.message);
}

static uint64_t hash_queries(const cb_frame *frame, uint64_t hash)
{
    cb_summary summary;
    cb_hit hit;
    cb_vec3 points[3] = {0};
    require(cb_summarize(frame, &summary, &last_error) &&
            cb_pick(frame, frame->width / 2, frame->height * 2 / 3, &hit, &last_error) &&
            cb_bend_point(frame, hit.position, &points[0], &last_error) &&
            cb_project(frame, hit.position, &points[1], &last_error));
    if (!cb_unbend_point(frame, points[0], &points[2], NULL))
        points[2] = (cb_vec3){0};
    hash = hash_bytes(hash, &summary.bounds, sizeof summary.bounds);
    hash = hash_bytes(hash, &hit.position, sizeof hit.position);
    return hash_bytes(hash, points, sizeof points);
}

static void print_hashes(const char *name, const cb_frame *frame)
{
    size_t size = 4 * (size_t)frame->width * (size_t)frame->height;
    cb_target target = {.pixels = malloc(size), .depths = malloc(size), .draws = malloc(size)};
    demand(target.pixels && target.depths && target.draws, "out of memory");

    /* A picture alone may take a shorter path than one with depths and draws. */
    require(cb_render(renderer, frame, &(cb_target){.pixels = target.pixels}, &last_error));
    demand(cb_renderer_stats(renderer).samples_shaded > 0, "a picture shows nothing");
    uint64_t pixels = hash_bytes(0, target.pixels, size);
    require(cb_render(renderer, frame, &target, &last_error));
    demand(pixels == hash_bytes(0, target.pixels, size), "asking for depths changed the pixels");
    uint64_t rest = hash_bytes(hash_bytes(0, target.depths, size), target.draws, size);
    printf("%016" PRIx64 " %016" PRIx64 " %s\n", pixels, hash_queries(frame, rest), name);
    free(target.pixels);
    free(target.depths);
    free(target.draws);
}

/* The same, of instances and normals. */
static void print_layer_hashes(const char *name, const cb_frame *frame)
{
    size_t size = 4 * (size_t)frame->width * (size_t)frame->height;
    cb_target target = {
        .pixels = malloc(size), .instances = malloc(size), .normals = malloc(3 * size)};
    demand(target.pixels && target.instances && target.normals, "out of memory");
    require(cb_render(renderer, frame, &target, &last_error));
    printf("%016" PRIx64 " %016" PRIx64 " %s\n", hash_bytes(0, target.pixels, size),
           hash_bytes(hash_bytes(0, target.instances, size), target.normals, 3 * size), name);
    free(target.pixels);
    free(target.instances);
    free(target.normals);
}

/* The program's one argument names the instruction set. */
static void start_renderer(int argc, char **argv)
{
    demand(argc == 2, "usage: PROGRAM ISA");
    cb_renderer_desc desc = {0};
    while (cb_isa_name(desc.isa) && strcmp(cb_isa_name(desc.isa), argv[1]) != 0)
        desc.isa++;
    require((renderer = cb_renderer_create(&desc, &last_error)));
}
