/* Compiled once for each instruction set, with LANES_HEADER naming its lanes. */
#include "engine/draw_tile.h"
#include "engine/job.h"

const struct kernels KERNELS = {sizeof(struct job), sizeof(struct tile), run_job, draw_tile};
