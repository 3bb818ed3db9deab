/* Camber's core: a software rasterizer for curved worlds. It needs libc and pthreads alone.
 *
 * Make meshes and textures once, describe a picture in a cb_frame, and call cb_render. The same
 * frame gives the same bytes on every machine, instruction set and thread count. */
#ifndef CAMBER_CAMBER_H
#define CAMBER_CAMBER_H

#include <camber/bend.h>
#include <camber/grass.h>
#include <camber/light.h>
#include <camber/mesh.h>
#include <camber/motion.h>
#include <camber/render.h>
#include <camber/types.h>

#endif
