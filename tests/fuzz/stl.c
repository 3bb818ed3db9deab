/* The STL reader. */
#include "../support/decoding.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    cb_error error;
    try_decoding("tests/fuzz/stl/input.stl", size % 4 ? NULL : "quad", data, size, &error);
    return 0;
}
