/* Golden pictures as cmocka assertions. This header includes <cmocka.h> and what that needs.
 *
 * In the environment, CAMBER_UPDATE=1 writes the goldens and CAMBER_REPORT=FOLDER makes a report.
 */
#ifndef CAMBER_CMOCKA_H
#define CAMBER_CMOCKA_H

#include <camber/golden.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif
#include <cmocka.h>
#ifdef __cplusplus
}
#endif

/* Asserts that RGBA bytes, top row first, are exactly those of the PNG at `path`. */
#define cb_assert_golden(path, pixels, width, height)                                              \
    cb_assert_golden_desc(cb_golden_exact(path, pixels, width, height))

/* The same for a cb_golden_desc, which can give a stride, a tolerance, names and inputs. */
#define cb_assert_golden_desc(...) cb_assert_golden_at(__FILE__, __LINE__, __VA_ARGS__)

static inline cb_golden_desc cb_golden_exact(const char *path, const uint8_t *pixels, int width,
                                             int height)
{
    cb_golden_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.path = path;
    desc.pixels = pixels;
    desc.width = width;
    desc.height = height;
    return desc;
}

static inline void cb_assert_golden_at(const char *file, int line, cb_golden_desc desc)
{
    const char *update = getenv("CAMBER_UPDATE");
    const char *report = getenv("CAMBER_REPORT");
    if (update && strcmp(update, "1") == 0)
        desc.update = true;
    if (report && *report)
        desc.report = report;
    cb_golden_result result;
    bool passed = cb_golden_check(&desc, &result, NULL);
    if (passed && result.explanation[0])
        print_message("%s\n", result.explanation);
    _assert_true(passed, result.explanation, file, line);
}

#endif
