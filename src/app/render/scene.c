#include "app/render/scene.h"

#include "app/print.h"
#include "app/render/outputs.h"
#include "app/render/progress.h"
#include "base/fail.h"
#include "platform/host/signals.h"
#include "platform/host/tty.h"

#include <inttypes.h>

struct render {
    const struct options *options;
    struct document document;
    struct painter *painter;
    struct outputs outputs;
    struct writer writer;
    struct progress progress;
    bool warned, hinted;
};

/* If not, progress and advice are the batch's to give. */
static bool is_alone(const struct options *options)
{
    return options->operands.count == 1;
}

/* One entry for each thread to encode and one to draw into, as far as memory allows. Where writing
 * takes no time, a single entry stays in the cache. */
static size_t ring_size(const struct render *render, const cb_frame *frame)
{
    enum { PIXEL_BUDGET = 1 << 26 };
    if (render->progress.total == 1 || render->options->threads == 1 ||
        (render->outputs.to_stdout && is_device(stdout)))
        return 1;
    bool is_stream = render->outputs.to_stdout || *render->outputs.video;
    size_t wanted = is_stream ? 2 : (size_t)render->options->threads + 1;
    size_t affordable = 1 + PIXEL_BUDGET / ((size_t)frame->width * (size_t)frame->height);
    return wanted < affordable ? wanted : affordable;
}

/* Sets `wanted` if the frame has anywhere to go. */
static bool name_entry(const struct render *render, int64_t number, struct ring_entry *entry,
                       bool *wanted, cb_error *error)
{
    *wanted = render->writer.to_stdout || render->writer.video.format;
    for (enum output_kind kind = OUTPUT_COLOR; kind < OUTPUT_COUNT; kind++) {
        char *path = entry->paths[kind];
        (void)fill_pattern(render->outputs.patterns[kind], number, path);
        if (*path && !document_allows_output(&render->document, path, error))
            return false;
        if (is_skipped(render->options, path))
            *path = '\0';
        *wanted |= *path != '\0';
    }
    entry->picture.wants_depths = render->options->depth != NULL;
    entry->picture.wants_draws = render->options->objects != NULL;
    entry->picture.wants_instances = render->options->instances != NULL;
    entry->picture.wants_normals = render->options->normals != NULL;
    return true;
}

/* Draws are numbered anew in each frame; objects keep their place in the scene's list. */
static void number_from_one(const cb_scene *scene, struct picture *picture)
{
    int32_t *draws = picture->target.draws, *instances = picture->target.instances;
    size_t count = (size_t)picture->width * (size_t)picture->height;
    for (size_t i = 0; instances && i < count; i++)
        instances[i]++;
    for (size_t i = 0; draws && i < count; i++)
        draws[i] = draws[i] < 0 ? 0 : (int32_t)cb_scene_object_index(scene, (size_t)draws[i]) + 1;
}

static bool check_visible(struct render *render, int64_t number, const cb_frame *frame,
                          cb_error *error)
{
    if (render->warned || render->painter->samples_shaded)
        return true;
    bool strict = render->options->strict;
    cb_error warning;
    fail(strict ? error : &warning, CB_ERROR_ARGUMENT,
         "%s: %s: nothing is visible in frame %" PRId64 ": %s", render->document.path,
         strict ? "error" : "warning", number, cb_why_empty(frame));
    if (strict)
        return false;
    print_warning(warning.message);
    render->warned = true;
    return true;
}

/* An empty picture has had its warning. */
static void check_colors(struct render *render, int64_t number, const struct picture *picture)
{
    if (render->hinted || !render->painter->samples_shaded || !is_one_color(picture))
        return;
    hint_at_one_color(picture, render->document.path, number);
    render->hinted = true;
}

static bool render_frame(struct render *render, int64_t number, cb_error *error)
{
    cb_frame frame;
    bool wanted = false;
    struct ring_entry *entry = writer_next(&render->writer, error);
    if (!entry || !name_entry(render, number, entry, &wanted, error))
        return false;
    if (wanted) {
        if (!document_frame(&render->document, number, &frame, error) ||
            !paint(render->painter, &frame, &entry->picture, error) ||
            !check_visible(render, number, &frame, error))
            return false;
        number_from_one(world_scene(render->document.world), &entry->picture);
        check_colors(render, number, &entry->picture);
        entry->far_plane = frame.camera.far_plane;
        writer_submit(&render->writer, entry);
    }
    progress_advance(&render->progress, !wanted);
    return true;
}

static bool render_frames(struct render *render, cb_error *error)
{
    const struct outputs *outputs = &render->outputs;
    struct shard shard = render->options->shard;
    if (shard.index > outputs->count)
        return true;
    cb_frame first;
    if (!document_frame(&render->document, outputs->frames.first, &first, error) ||
        (*outputs->video && !document_allows_output(&render->document, outputs->video, error)))
        return false;

    render->progress = progress_start(shard_size(shard, outputs->count), "frames");
    render->progress.enabled &= is_alone(render->options);
    render->writer.to_stdout = outputs->to_stdout;
    render->writer.is_sequence = outputs->count > 1;
    if (*outputs->video && !is_skipped(render->options, outputs->video))
        render->writer.video = (struct video){.path = outputs->video,
                                              .format = video_format(outputs->video),
                                              .step = outputs->frames.step};

    /* With no file to tidy up, a signal may as well end a write that a full pipe is holding up. */
    if (!outputs->to_stdout || has_layers(outputs))
        catch_stop_signals();
    bool ok = writer_open(&render->writer, ring_size(render, &first), error);
    for (int64_t i = 0; ok && i < outputs->count; i++)
        if (in_shard(shard, i))
            ok = render_frame(render, frame_at(outputs, i), error) && !stop_signal();
    if (render->progress.enabled)
        print_status(NULL);
    return writer_close(&render->writer, ok, error);
}

bool render_scene(struct painter *painter, const char *scene, cb_error *error)
{
    const struct options *options = painter->options;
    struct render render = {.options = options, .painter = painter};
    struct document *document = &render.document;
    bool ok = document_open(document, scene, options, warning_printer, error) &&
              choose_outputs(&render.outputs, options, document->name, document->world, error) &&
              render_frames(&render, error);
    if (ok && is_alone(options)) {
        hint_at_version_2(document);
        hint_at_studio(document, options);
    }
    document_close(document);
    return ok;
}
