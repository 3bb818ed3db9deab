/* The glTF and GLB reader. */
#include "../support/decoding.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    cb_error error;
    try_decoding("tests/fuzz/gltf/input.gltf", size % 4 ? NULL : "door", data, size, &error);
    return 0;
}
