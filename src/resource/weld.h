#pragma once

#include "resource/mesh.h"

/* Gives a mesh its `welded` twin, if that would spare a quarter of its vertices. False means no
 * memory. */
bool weld(cb_mesh *mesh);
