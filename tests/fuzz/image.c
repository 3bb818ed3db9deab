/* The image decoders, and the guards ahead of them. */
#include "../support/decoding.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    cb_error error;
    try_decoding("tests/fuzz/image/input.png", NULL, data, size, &error);
    return 0;
}
