#pragma once

#include "resource/mesh.h"

/* NULL if it would spare little, or there is no memory. A mesh draws the same without one. */
cb_mesh *welded_twin(const cb_mesh *mesh);
