#include "app/test/find.h"

#include "app/print.h"
#include "io/file.h"
#include "io/path.h"
#include "math/fail.h"

#include <camber/scene.h>
#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>

/* The names in a folder, sorted by their bytes. */
struct listing {
    struct dirent **entries;
    size_t count;
};

struct folder {
    char prefix[PATH_SIZE]; /* empty, or ending in a slash */
    char real[PATH_SIZE];
    struct listing files, goldens;
};

struct search {
    struct subjects *found;
    json_t *seen; /* a set of real paths */
    cb_error *error;
};

static int by_name(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static int is_file_name(const struct dirent *entry)
{
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static bool list_folder(const char *path, struct listing *listing)
{
    int count = scandir(path, &listing->entries, is_file_name, by_name);
    listing->count = count < 0 ? 0 : (size_t)count;
    return count >= 0;
}

static void listing_free(struct listing *listing)
{
    for (size_t i = 0; i < listing->count; i++)
        free(listing->entries[i]);
    free(listing->entries);
    *listing = (struct listing){0};
}

/* Name number `index` among those that start with the first `length` bytes of `start`, or NULL. */
static const char *name_like(const struct listing *listing, const char *start, size_t length,
                             size_t index)
{
    size_t low = 0;
    for (size_t high = listing->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (strncmp(listing->entries[middle]->d_name, start, length) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    const char *name = low + index < listing->count ? listing->entries[low + index]->d_name : NULL;
    return name && strncmp(name, start, length) == 0 ? name : NULL;
}

static void folder_close(struct folder *folder)
{
    listing_free(&folder->files);
    listing_free(&folder->goldens);
}

/* A folder's path leaves this much of PATH_SIZE for `golden/` and a name. */
enum { NAME_ROOM = 320 };

static const char *join(char path[PATH_SIZE], const struct folder *folder, const char *within,
                        const char *name)
{
    (void)snprintf(path, PATH_SIZE, "%.*s%s%s", PATH_SIZE - NAME_ROOM, folder->prefix, within,
                   name);
    return path;
}

/* Opens the first `length` bytes of `path`. Call folder_close whatever it returns. */
static bool folder_open(struct folder *folder, const char *path, size_t length, cb_error *error)
{
    if (length >= PATH_SIZE - NAME_ROOM)
        return fail(error, CB_ERROR_FILE, "%.200s...: the path is too long", path);
    bool needs_slash = length > 0 && path[length - 1] != '/';
    (void)snprintf(folder->prefix, PATH_SIZE, "%.*s%s", (int)length, path, needs_slash ? "/" : "");
    const char *name = length ? folder->prefix : ".";
    char goldens[PATH_SIZE];
    if (!realpath(name, folder->real) || !list_folder(name, &folder->files))
        return fail(error, CB_ERROR_FILE, "%s: cannot read: %s", name, strerror(errno));
    return list_folder(join(goldens, folder, "", "golden"), &folder->goldens) || errno == ENOENT ||
           errno == ENOTDIR ||
           fail(error, CB_ERROR_FILE, "%s: cannot read: %s", goldens, strerror(errno));
}

static bool has_extension(const char *name, const char *const *extensions)
{
    while (*extensions && !same_letters(path_extension(name), *extensions))
        extensions++;
    return *extensions;
}

static bool is_model(const char *name)
{
    return has_extension(name, (const char *[]){".gltf", ".glb", ".obj", ".fbx", ".stl", NULL});
}

static bool is_scene(const struct folder *folder, const char *name)
{
    char path[PATH_SIZE];
    struct stat status;
    /* A link that leads nowhere counts, so that it is reported. */
    return has_extension(name, (const char *[]){".yaml", ".yml", ".json", NULL}) &&
           (stat(join(path, folder, "", name), &status) != 0 ||
            (S_ISREG(status.st_mode) && cb_is_scene_file(path)));
}

static size_t stem_length(const char *name)
{
    return (size_t)(path_extension(name) - name);
}

/* Whether a scene, or for a model any scene or model, differs from this in its extension alone. */
static bool has_rival(const struct folder *folder, const char *name)
{
    size_t stem = stem_length(name);
    const char *other = NULL;
    for (size_t i = 0; (other = name_like(&folder->files, name, stem + 1, i)); i++)
        if (strcmp(other, name) != 0 && stem_length(other) == stem &&
            ((is_model(name) && is_model(other)) || is_scene(folder, other)))
            return true;
    return false;
}

/* How much of a file's name is the NAME of its goldens. A model with a rival keeps all of it. */
static size_t golden_name_length(const struct folder *folder, const char *name)
{
    return is_model(name) && has_rival(folder, name) ? strlen(name) : stem_length(name);
}

/* Reads NAME.FRAME.png. Returns the length of NAME, or 0 if it has some other form. */
static size_t parse_golden(const char *name, int64_t *frame)
{
    char stem[NAME_MAX + 1];
    (void)snprintf(stem, sizeof stem, "%.*s", (int)stem_length(name), name);
    const char *dot = path_extension(stem);
    bool is_golden = strcmp(path_extension(name), ".png") == 0 && *dot &&
                     read_integers(dot + 1, "", frame, 1) == 1 && (dot[1] != '0' || !dot[2]);
    return is_golden ? stem_length(stem) : 0;
}

static bool has_owner(const struct folder *folder, const char *golden, size_t length)
{
    const char *name = NULL;
    for (size_t i = 0; (name = name_like(&folder->files, golden, length, i)); i++)
        if (golden_name_length(folder, name) == length &&
            (is_model(name) || is_scene(folder, name)))
            return true;
    return false;
}

static bool list_stored(const struct folder *folder, const char *name, struct subject *subject)
{
    size_t length = golden_name_length(folder, name);
    if (asprintf(&subject->golden, "%sgolden/%.*s", folder->prefix, (int)length, name) < 0) {
        subject->golden = NULL;
        return false;
    }
    const char *golden = NULL;
    int64_t frame = 0;
    for (size_t i = 0; (golden = name_like(&folder->goldens, name, length, i)); i++)
        if (parse_golden(golden, &frame) == length && !ARRAY_PUSH(subject->stored, frame))
            return false;
    return true;
}

static bool add(struct search *search, const struct folder *folder, const char *name,
                enum subject_kind kind)
{
    const char *within = kind == SUBJECT_ORPHAN ? "golden/" : "";
    char path[PATH_SIZE], real[2 * PATH_SIZE];
    (void)snprintf(real, sizeof real, "%s/%s%s", folder->real, within, name);
    if (json_object_get(search->seen, real))
        return true;
    if (kind == SUBJECT_SCENE && has_rival(folder, name))
        kind = SUBJECT_TWIN;
    if (json_object_set_new_nocheck(search->seen, real, json_true()) != 0 ||
        !ARRAY_PUSH(search->found->list, (struct subject){.kind = kind}))
        return fail_memory(search->error);
    struct subject *subject = &search->found->list.items[search->found->list.count - 1];
    subject->path = strdup(join(path, folder, within, name));
    return (subject->path && (kind == SUBJECT_ORPHAN || list_stored(folder, name, subject))) ||
           fail_memory(search->error);
}

/* Passes over hidden names, and links to folders, which could lead round in a circle. */
static bool walk(struct search *search, const char *path)
{
    struct folder folder = {0};
    bool done = folder_open(&folder, path, strlen(path), search->error);
    for (size_t i = 0; done && i < folder.files.count; i++) {
        const char *name = folder.files.entries[i]->d_name;
        char child[PATH_SIZE];
        struct stat status;
        if (name[0] == '.')
            continue;
        if (lstat(join(child, &folder, "", name), &status) == 0 && S_ISDIR(status.st_mode))
            done = walk(search, child);
        else if (is_scene(&folder, name))
            done = add(search, &folder, name, SUBJECT_SCENE);
    }
    for (size_t i = 0; done && i < folder.goldens.count; i++) {
        const char *name = folder.goldens.entries[i]->d_name;
        int64_t frame = 0;
        size_t length = parse_golden(name, &frame);
        if (length && !has_owner(&folder, name, length))
            done = add(search, &folder, name, SUBJECT_ORPHAN);
    }
    folder_close(&folder);
    return done;
}

/* `folder` is kept from one file to the next, since a shell gives thousands from one place. */
static bool add_named(struct search *search, const char *path, struct folder *folder)
{
    const char *name = path_name(path);
    size_t length = (size_t)(name - path);
    if (!folder->files.count || strlen(folder->prefix) != length ||
        strncmp(folder->prefix, path, length) != 0) {
        folder_close(folder);
        if (!folder_open(folder, path, length, search->error))
            return false;
    }
    if (is_model(name) || is_scene(folder, name))
        return add(search, folder, name, is_model(name) ? SUBJECT_MODEL : SUBJECT_SCENE);
    print_line(stderr, "%s: note: passed over, since it is neither a scene nor a model", path);
    return true;
}

static int by_path(const void *a, const void *b)
{
    return strcmp(((const struct subject *)a)->path, ((const struct subject *)b)->path);
}

static const char *without_dot(const char *path)
{
    while (path[0] == '.' && (path[1] == '/' || !path[1]))
        path += 1 + strspn(path + 1, "/");
    return path;
}

bool subjects_find(struct words paths, struct subjects *subjects, cb_error *error)
{
    *subjects = (struct subjects){0};
    struct search search = {subjects, json_object(), error};
    struct folder folder = {0};
    bool done = paths.count || walk(&search, "");
    for (size_t i = 0; done && i < paths.count; i++) {
        const char *path = without_dot(paths.items[i]);
        struct stat status;
        if (stat(paths.items[i], &status) != 0)
            done = fail(error, CB_ERROR_FILE, "%s: %s", paths.items[i], strerror(errno));
        else
            done =
                S_ISDIR(status.st_mode) ? walk(&search, path) : add_named(&search, path, &folder);
    }
    folder_close(&folder);
    json_decref(search.seen);
    if (done && subjects->list.count)
        qsort(subjects->list.items, subjects->list.count, sizeof(struct subject), by_path);
    return done;
}

void subjects_free(struct subjects *subjects)
{
    for (size_t i = 0; i < subjects->list.count; i++) {
        free(subjects->list.items[i].path);
        free(subjects->list.items[i].golden);
        free(subjects->list.items[i].stored.items);
    }
    free(subjects->list.items);
}
