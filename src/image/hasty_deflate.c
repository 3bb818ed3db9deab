/* Deflate by ISA-L, which is three times as fast as libdeflate, for a tenth more bytes. Which bytes
 * they are depends on the processor. */
#include "image/decoders.h"

#if __has_include(<isa-l/igzip_lib.h>)
#include "platform/host/library.h"

#include <isa-l/igzip_lib.h>
#include <stdlib.h>

size_t deflate_hastily(struct bytes from, struct bytes room)
{
    void (*start)(struct isal_zstream *) = NULL;
    int (*deflate)(struct isal_zstream *) = NULL;
    const struct symbol symbols[] = {
        {"isal_deflate_stateless_init", &start}, {"isal_deflate_stateless", &deflate}, {0}};
    if (from.size > UINT32_MAX || room.size > UINT32_MAX || load_library("libisal.so.2", symbols))
        return 0;
    struct {
        struct isal_zstream stream;
        uint8_t tables[ISAL_DEF_LVL1_DEFAULT];
    } *own = calloc(1, sizeof *own);
    if (!own)
        return 0;
    struct isal_zstream *stream = &own->stream;
    start(stream);
    stream->level = 1;
    stream->level_buf = own->tables;
    stream->level_buf_size = sizeof own->tables;
    stream->gzip_flag = IGZIP_ZLIB;
    stream->next_in = from.data;
    stream->avail_in = (uint32_t)from.size;
    stream->next_out = room.data;
    stream->avail_out = (uint32_t)room.size;
    stream->end_of_stream = true;
    const size_t size = deflate(stream) == COMP_OK ? stream->total_out : 0;
    free(own);
    return size;
}
#else
size_t deflate_hastily(struct bytes from, struct bytes room)
{
    (void)from, (void)room;
    return 0;
}
#endif
