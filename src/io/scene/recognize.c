/* Telling scene files from other YAML. */
#include "io/file.h"
#include "io/scene/fields.h"
#include "io/scene/inputs.h"
#include "io/scene/syntax.h"
#include "io/scene/tree.h"

#include <string.h>
#include <sys/stat.h>

static bool is_other_key(void *user, struct pair pair)
{
    const char *key = node_text(user, pair.key);
    return !same_word(key, "camber") && !same_word(key, "objects");
}

/* Where the text cannot be parsed, the keys are looked for at the start of a line, or in quotes. */
static bool looks_like_scene(const char *path)
{
    static const char *const signs[] = {"\ncamber:", "\nobjects:", "\"camber\":", "\"objects\":"};
    cb_error ignored;
    struct source source = {.path = path, .error = &ignored};
    struct bytes file;
    if (!file_read(path, MAX_SCENE_BYTES, &file, NULL))
        return true;
    char *text = (char *)file.data;
    (void)syntax_prepare(&text, file.size, &source);
    bool found = false;
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++)
        found = found || strcasestr(text, signs[i]) ||
                strncasecmp(text, signs[i] + 1, strlen(signs[i] + 1)) == 0;
    free(text);
    return found;
}

bool is_scene_file(const char *path)
{
    cb_error error = {0};
    struct source source = {.path = path, .error = &error};
    struct bytes file;
    struct stat status;
    if (!path || (stat(path, &status) == 0 && status.st_size == 0))
        return false;
    if (!file_read(path, MAX_SCENE_BYTES, &file, NULL))
        return true;
    struct tree tree;
    bool is_scene = false;
    if (!tree_read(&tree, (char *)file.data, file.size, &source))
        is_scene = error.status == CB_ERROR_RESOURCES || looks_like_scene(path);
    else if (tree.nodes.items->kind == NODE_MAP)
        is_scene = !tree_each_pair(&tree, tree.nodes.items, is_other_key, &tree, &source);
    tree_free(&tree);
    return is_scene;
}
