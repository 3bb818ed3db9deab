/* Reading recorded input, as the window writes it or as a person types it. */
#include "worlds/input.h"

#include "io/file.h"
#include "io/number.h"
#include "io/path.h"
#include "io/suggest.h"
#include "math/fail.h"

#include <iconv.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_INPUT_FILE = 128 << 20 };

/* Far enough for any click, and near enough that sums and squares stay finite. */
static const double LARGEST_NUMBER = 1e15;

static const char SPACES[] = " \t";

/* Cuts the next word off `*rest`. Past the last, it is empty. */
static char *next_word(char **rest)
{
    char *word = *rest + strspn(*rest, SPACES);
    char *end = word + strcspn(word, SPACES);
    *rest = *end ? end + 1 : end;
    *end = '\0';
    return word;
}

static int find_word(const char *word, const char *const *names)
{
    for (int i = 0; names[i]; i++)
        if (same_letters(word, names[i]))
            return i;
    return -1;
}

static bool fail_word(cb_error *error, const char *wanted, const char *word,
                      const char *const *names)
{
    if (!*word)
        return fail(error, CB_ERROR_FILE, "the line ends where it needs %s", wanted);
    const char *near = names ? nearest_word(word, names) : NULL;
    if (near)
        return fail(error, CB_ERROR_FILE, "'%.40s' is not %s; did you mean '%s'?", word, wanted,
                    near);
    return fail(error, CB_ERROR_FILE, "'%.40s' is not %s", word, wanted);
}

static bool is_number(const char *word, double *value)
{
    const char *end = number_parse(word, value);
    return end && !*end && fabs(*value) <= LARGEST_NUMBER;
}

static bool read_frame(const char *word, int64_t *frame, cb_error *error)
{
    double value = 0;
    if (!is_number(word, &value) || value < 0 || value > LAST_WORLD_FRAME || value != floor(value))
        return fail_word(error, "a frame (a whole number from 0 to 2147483647)", word, NULL);
    *frame = (int64_t)value;
    return true;
}

static bool read_key(const char *word, int *key, cb_error *error)
{
    int named = find_word(word, key_names);
    *key = named >= 0 ? (named ? named : KEY_SPACE) : fold_case(word[0]);
    bool is_plain = (*key >= 'a' && *key <= 'z') || (*key >= '0' && *key <= '9');
    return named >= 0 || (is_plain && !word[1]) ||
           fail_word(error, "a key (a to z, 0 to 9, left, right, up, down or space)", word,
                     key_names);
}

static bool read_number(const char *word, double *value, cb_error *error)
{
    return is_number(word, value) ||
           fail_word(error, "a number (such as -0.5, and no larger than 1e15)", word, NULL);
}

/* Drops a comment and the spaces before it. In a setting, as in YAML, `#` starts one only after a
 * space and outside quotes, so that `set background=#9cc7ee` keeps its colour. */
static void drop_comment(char *text, bool is_setting)
{
    char quote = 0;
    char *end = text;
    for (char before = ' '; *end; before = *end++) {
        if (quote && *end == quote)
            quote = 0;
        else if (!quote && strchr("\"'", *end) && is_setting && strchr(" =[{,:", before))
            quote = *end;
        else if (!quote && *end == '#' && (!is_setting || strchr(SPACES, before)))
            break;
    }
    while (end > text && strchr(SPACES, end[-1]))
        end--;
    *end = '\0';
}

static bool read_values(char *rest, struct event *event, cb_error *error)
{
    if (event->kind == EVENT_SET) {
        event->setting = rest + strspn(rest, SPACES);
        return strchr(rest, '=') || fail_word(error, "PATH=VALUE", event->setting, NULL);
    }
    if (event->kind == EVENT_DOWN || event->kind == EVENT_UP) {
        if (!read_key(next_word(&rest), &event->key, error))
            return false;
    } else if (event->kind != EVENT_END) {
        if (!read_number(next_word(&rest), &event->x, error) ||
            !read_number(next_word(&rest), &event->y, error))
            return false;
    }
    const char *extra = next_word(&rest);
    return !*extra ||
           fail(error, CB_ERROR_FILE, "'%.40s' follows a whole event; put one on a line", extra);
}

static bool read_line(char *rest, size_t line, struct recording *recording, cb_error *error)
{
    drop_comment(rest, true);
    const char *first = next_word(&rest);
    if (!*first)
        return true;
    struct event event = {.line = line};
    if (!read_frame(first, &event.frame, error))
        return false;
    char *name = next_word(&rest);
    if (!same_letters(name, event_names[EVENT_SET])) {
        if (strchr(name, '#'))
            *rest = '\0';
        drop_comment(name, false);
        drop_comment(rest, false);
    }
    int kind = find_word(name, event_names);
    if (kind < 0)
        return fail_word(error, "an event (down, up, mouse, drag, touch, click, set or end)", name,
                         event_names);
    event.kind = (enum event_kind)kind;
    return read_values(rest, &event, error) && recording_append(recording, event, error);
}

/* Windows programs save "Unicode" text as UTF-16 with a byte-order mark. */
static bool convert_utf16(const char *path, struct bytes *file, cb_error *error)
{
    if (memcmp(file->data, "\xFF\xFE", 2) != 0 && memcmp(file->data, "\xFE\xFF", 2) != 0)
        return true;
    size_t left = file->size, room = 2 * file->size;
    char *from = (char *)file->data, *text = calloc(room + 1, 1), *to = text;
    if (!text)
        return fail_memory(error);
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    bool ok = (intptr_t)converter != -1;
    if (ok) {
        ok = iconv(converter, &from, &left, &to, &room) != (size_t)-1;
        (void)iconv_close(converter);
    }
    free(file->data);
    *file = (struct bytes){(uint8_t *)text, (size_t)(to - text)};
    return ok || fail(error, CB_ERROR_FILE, "%s: error: its UTF-16 cannot be read", path);
}

static bool read_lines(const char *path, struct bytes file, struct recording *recording,
                       cb_error *error)
{
    char *text = (char *)file.data, *stop = text + file.size;
    if (strncmp(text, "\xEF\xBB\xBF", 3) == 0)
        text += 3;
    for (size_t line = 1; text < stop; line++) {
        char *end = text + strcspn(text, "\r\n");
        char *next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : 1);
        if (end < stop && !*end)
            return fail(error, CB_ERROR_FILE, "%s:%zu: error: a zero byte: this is not text", path,
                        line);
        *end = '\0';
        cb_error cause = {0};
        if (!read_line(text, line, recording, &cause))
            return fail(error, cause.status, "%s:%zu: error: %s", path, line, cause.message);
        text = next;
    }
    return true;
}

static int by_frame_then_line(const void *first, const void *second)
{
    const struct event *a = first, *b = second;
    if (a->frame != b->frame)
        return a->frame < b->frame ? -1 : 1;
    return (a->line > b->line) - (a->line < b->line);
}

bool recording_read(const char *path, struct recording *recording, cb_error *error)
{
    struct stat status;
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size == 0)
        return true; /* nothing was pressed */
    struct bytes file = {0};
    bool ok = file_read(path, MAX_INPUT_FILE, &file, error) && convert_utf16(path, &file, error) &&
              read_lines(path, file, recording, error);
    free(file.data);
    if (ok && recording->events.count)
        qsort(recording->events.items, recording->events.count, sizeof(struct event),
              by_frame_then_line);
    return ok;
}
