#include "scenefile/reader.h"

#include "file/path.h"
#include "file/suggest.h"
#include "model/model.h"
#include "platform/host/folder.h"
#include "platform/memory.h"
#include "scenefile/animation.h"
#include "scenefile/locate.h"

#include <string.h>

void blocks_truncate(block_list *blocks, size_t kept)
{
    while (blocks->count > kept)
        free(blocks->items[--blocks->count]);
}

void *reader_keep(const struct reader *reader, void *block)
{
    if (block && ARRAY_PUSH(*reader->blocks, block))
        return block;
    free(block);
    complain_of_memory(reader->diag);
    return NULL;
}

void *reader_allocate(const struct reader *reader, size_t count, size_t size)
{
    return reader_keep(reader, calloc_large(count + 1, size));
}

/* In double quotes, YAML reads the \t of "art\tile.png" as a tab. No one names a file so. */
static char *restore_backslashes(const char *name)
{
    static const char letters[] = "abtnvfreNLP";
    static const char *const escaped[] = {"\a", "\b",   "\t",       "\n",     "\v",    "\f",
                                          "\r", "\x1b", "\xC2\x85", "\u2028", "\u2029"};
    char *restored = malloc(2 * strlen(name) + 1);
    if (!restored)
        return NULL;
    for (char *out = restored; (*out = *name); out++) {
        size_t i = 0;
        while (letters[i] && strncmp(name, escaped[i], strlen(escaped[i])) != 0)
            i++;
        name += letters[i] ? strlen(escaped[i]) : 1;
        if (letters[i]) {
            *out++ = '/';
            *out = letters[i];
        }
    }
    return restored;
}

/* A setting comes from a shell, whose user may well mean a file in the working folder. */
static char *resolve_file(const struct reader *reader, struct site site, const char *letters)
{
    char *name = restore_backslashes(letters);
    char *beside = name ? path_beside(source_at(reader->diag, site).path, name) : NULL;
    bool is_here = beside && !path_respell(reader->spellings, beside) &&
                   is_present(reader->setting) && file_exists(name);
    free(is_here ? beside : name);
    return is_here ? name : beside;
}

bool read_text_field(const struct reader *reader, const struct element *element,
                     const struct field *field, struct text *text)
{
    const char *letters = element_text(reader->tree, element);
    if (element->kind != ELEMENT_TEXT)
        return refuse_value(reader, element, field,
                            element->kind == ELEMENT_EMPTY ? "has no value"
                                                           : "must be text, not a list or map");
    char *copy = NULL;
    if (field->type == FIELD_NAME) {
        copy = strdup(letters);
    } else if (!*letters || same_word(letters, "none")) {
        copy = strdup("");
    } else if (field->words && field_word(field, letters) >= 0) {
        copy = strdup(field->words[field_word(field, letters)]);
    } else if ((copy = resolve_file(reader, reader_site(reader, element), letters)) &&
               !path_is_within(reader->confine, copy)) {
        free(copy); /* its spelling may be the disk's, so the message has the scene's */
        return refuse_value(reader, element, field, "names %.200s, which " OUTSIDE_CONFINEMENT,
                            letters);
    }
    *text = (struct text){reader_site(reader, element), reader_keep(reader, copy)};
    if (text->letters && field->words && field_word(field, letters) < 0 && !strchr(letters, '.') &&
        nearest_word(letters, field->words) && !file_exists(text->letters))
        return refuse_word(reader, element, field);
    return text->letters && (!reader->spellings->lacks_memory || complain_of_memory(reader->diag));
}

bool refuse_repeat(const struct reader *reader, const struct element *key,
                   const struct field *field, const struct element *first)
{
    return refuse_value(reader, key, field, "is repeated; line %d has it too",
                        line_in_source(reader->diag, element_site(first)));
}

struct map_reading {
    struct reader reader;
    char *address;
    struct pair seen[MOST_FIELDS];
};

static bool read_pair(void *user, struct pair pair)
{
    struct map_reading *reading = user;
    const struct reader *reader = &reading->reader;
    const char *key = element_text(reader->tree, pair.key);
    const struct field *field = group_field(reader->group, key);
    if (!field)
        return refuse_key(reader->diag, element_site(pair.key), reader->group, key);
    struct pair *seen = &reading->seen[field - reader->group->fields];
    if (seen->key)
        return seen->map != pair.map || seen->key == pair.key ||
               refuse_repeat(reader, pair.key, field, seen->key);
    *seen = pair;
    if (reader->group == &bend_group && !is_present(reader->setting))
        ((struct bend_keys *)(void *)reading->address)->written |= 1U
                                                                   << (field - bend_group.fields);
    return field->type == FIELD_ANIMATION ||
           read_field(reader, pair.value, field, reading->address + field->offset);
}

/* Keyframes name objects, so they are read last, wherever they stand. */
static bool read_map(const struct reader *reader, const struct element *element, void *address)
{
    struct map_reading reading = {.reader = *reader, .address = address};
    if (!tree_each_pair(reader->tree, element, read_pair, &reading, reader->diag))
        return false;
    if (reader->group != &scene_group)
        return true;
    const struct element *size =
        reading.seen[group_field(&scene_group, "size") - scene_group.fields].value;
    if (size && size->kind != ELEMENT_NULL)
        reader->description->written_height = reader->description->size[1];
    const struct field *animate = group_field(&scene_group, "animate");
    const struct element *keyframes = reading.seen[animate - scene_group.fields].value;
    return index_names(reader) &&
           (!keyframes || read_field(reader, keyframes, animate, &reader->description->animate));
}

/* `mesh: house.glb` names a file where `mesh: box` names a shape. */
static const struct field *shorthand_of(const struct group *group, const char *text)
{
    return group == &mesh_group && strpbrk(text, "./\\") ? group_field(group, "file")
                                                         : group->fields;
}

/* The group at `address` holds its defaults. */
static bool read_group(const struct reader *reader, const struct element *element,
                       const struct field *field, void *address)
{
    const struct group *group = field->group;
    const char *text = element_text(reader->tree, element);
    struct reader inner = *reader;
    inner.group = group;
    if (element->kind == ELEMENT_EMPTY && group->fields->type != FIELD_COLOR)
        return true;
    *(struct site *)address = reader_site(reader, element);
    if (element->kind == ELEMENT_MAP)
        return read_map(&inner, element, address);
    bool is_value = group->has_shorthand && *text == '1'; /* `outline: 1` is a width */
    if (group->is_switch && flag_of(text) == 1 && !is_value)
        return true;
    if (element->kind == ELEMENT_LIST && strcmp(field->key, "light") == 0)
        return refuse_value(reader, element, field, "is the one sun; did you mean `lights`?");
    if (!group->has_shorthand)
        return refuse_value(reader, element, field, "must be %sa map of keys, such as `%s`",
                            group->is_switch ? "`true`, `false` or " : "", group->fields->key);
    struct field shorthand = *shorthand_of(group, text);
    shorthand.key = field->key;
    return read_field(reader, element, &shorthand, (char *)address + shorthand.offset);
}

static bool read_stack(const struct reader *reader, const struct element *element,
                       const struct field *field, struct bend_keys *bend)
{
    struct field one = *field;
    one.size = sizeof *bend;
    if (element->children > CB_MAX_BENDS)
        return complain_of_limit(reader->diag, element_site(element),
                                 "`bend` lists %u bends, past the limit of 4", element->children);
    for (const struct element *item = element + 1; item < element_next(element);
         item = element_next(item), bend++) {
        if (!read_field(reader, element_resolve(item), &one, bend))
            return false;
        bend->site = reader_site(reader, item);
    }
    return true;
}

struct key_tally {
    const struct tree *tree;
    size_t listed; /* in the object at hand */
    bool is_found;
};

static bool tally_instances(void *user, struct pair pair)
{
    struct key_tally *tally = user;
    if (!tally->is_found && same_word(element_text(tally->tree, pair.key), "instances")) {
        tally->is_found = true;
        tally->listed = pair.value->kind == ELEMENT_LIST ? pair.value->children : 1;
    }
    return true;
}

/* Entries take far more room than their elements, so a list is looked over before any is made. */
static bool check_list_size(const struct reader *reader, const struct element *element,
                            const struct field *field)
{
    size_t instances = 0;
    if (field->most > 0 && element->children > field->most)
        return complain_of_limit(reader->diag, element_site(element),
                                 "`%s` has %u entries, past the limit of %.0f", field->group->name,
                                 element->children, field->most);
    for (const struct element *item = element + 1; item < element_next(element);
         item = element_next(item)) {
        struct key_tally tally = {reader->tree, 1, false};
        if (element_resolve(item)->kind != ELEMENT_MAP)
            return refuse_value(reader, item, field, "must hold maps, such as {%s: ...}",
                                field->group->fields->key);
        if (field->group == &object_group && !tree_each_pair(reader->tree, element_resolve(item),
                                                             tally_instances, &tally, reader->diag))
            return false;
        instances += tally.listed;
        if (instances > CB_MAX_INSTANCES)
            return complain_of_limit(reader->diag, element_site(item),
                                     "this is past the limit of 16 million instances in a scene");
    }
    return true;
}

static bool read_list(const struct reader *reader, const struct element *element,
                      const struct field *field, struct list *list)
{
    const struct group *group = field->group;
    if (element->kind != ELEMENT_LIST)
        return element->kind == ELEMENT_EMPTY ||
               refuse_value(reader, element, field, "must be a list: start each entry with `- `");
    if (!check_list_size(reader, element, field))
        return false;
    char *items = reader_allocate(reader, element->children, group->size);
    if (!items)
        return false;
    *list = (struct list){reader_site(reader, element), items, element->children, 0, 0};
    struct reader inner = *reader;
    inner.group = group;
    char *blank = items + list->count * group->size; /* reader_allocate leaves one spare */
    group_reset(group, blank);
    for (const struct element *item = element + 1; item < element_next(element);
         item = element_next(item)) {
        memcpy(items, blank, group->size);
        *(struct site *)(void *)items = reader_site(reader, item);
        if (!read_map(&inner, element_resolve(item), items))
            return false;
        items += group->size;
    }
    return true;
}

struct nodes_reading {
    const struct reader *reader;
    struct list *nodes;
    const struct element *map;
};

static bool read_node(void *user, struct pair pair)
{
    const struct nodes_reading *reading = user;
    const struct reader *reader = reading->reader;
    const char *name = element_text(reader->tree, pair.key);
    if (node_named(reading->nodes, name))
        return pair.map != reading->map ||
               complain(reader->diag, element_site(pair.key), "node `%.80s` is repeated", name);
    struct node_keys *node = node_add(reader, reading->nodes, name, reader_site(reader, pair.key));
    if (!node)
        return false;
    struct site site = node->site;
    struct field one = {.key = name, .group = &node_group};
    bool good = pair.value->kind == ELEMENT_NULL || read_group(reader, pair.value, &one, node);
    node->site = site;
    return good;
}

static bool read_nodes(const struct reader *reader, const struct element *element,
                       const struct field *field, struct list *nodes)
{
    if (element->kind != ELEMENT_MAP)
        return element->kind == ELEMENT_EMPTY ||
               refuse_value(reader, element, field,
                            "must be a map, such as {Door: {visible: false}}");
    nodes->site = reader_site(reader, element);
    return tree_each_pair(reader->tree, element, read_node,
                          &(struct nodes_reading){reader, nodes, element}, reader->diag);
}

/* `null` restores any default, and `none` or `false` takes away what a scene can do without. But a
 * clip may well be named `Off`. */
static bool asks_for_default(const struct reader *reader, const struct element *element,
                             const struct field *field)
{
    const char *text = element_text(reader->tree, element);
    if (field->group == &clip_group && element->kind == ELEMENT_TEXT)
        return strcmp(text, "none") == 0 || strcmp(text, "false") == 0;
    bool is_dispensable = field->type >= FIELD_LIST || (field->traits & OPTIONAL);
    return element->kind == ELEMENT_NULL ||
           (is_dispensable && (same_word(text, "none") || (*text != '0' && flag_of(text) == 0)));
}

bool read_field(const struct reader *reader, const struct element *element,
                const struct field *field, void *address)
{
    field_reset(field, address);
    if (field->traits & INCLUDES)
        return !is_present(reader->setting) ||
               refuse_value(reader, element, field, "works only in a scene's file");
    if (asks_for_default(reader, element, field))
        return true;
    switch (field->type) {
    case FIELD_NAME:
    case FIELD_FILE:
        return read_text_field(reader, element, field, address);
    case FIELD_ARRAY:
        return read_array(reader, element, field, address);
    case FIELD_LIST:
        return read_list(reader, element, field, address);
    case FIELD_NODES:
        return read_nodes(reader, element, field, address);
    case FIELD_ANIMATION:
        return read_animation(reader, element);
    case FIELD_GROUP:
        return is_stack(field) && element->kind == ELEMENT_LIST
                   ? read_stack(reader, element, field, address)
                   : read_group(reader, element, field, address);
    default:
        return read_numeric(reader, element, field, address);
    }
}

/* A later format may have keys that this one lacks, so its number is looked at before them. */
static bool check_version(void *user, struct pair pair)
{
    const struct reader *reader = user;
    const struct field any_version = {.key = "camber", .size = sizeof(double), .traits = POSITIVE};
    double version = 1;
    if (!same_word(element_text(reader->tree, pair.key), "camber") ||
        pair.value->kind == ELEMENT_NULL)
        return true;
    return read_numeric(reader, pair.value, &any_version, &version) &&
           (version <= LATEST_FORMAT ||
            complain(
                reader->diag, element_site(pair.value),
                "the scene is in format %.80s and needs a later Camber; this one reads up to %d",
                element_text(reader->tree, pair.value), LATEST_FORMAT));
}

bool read_scene(const struct reader *reader)
{
    const struct element *root = &reader->tree->elements.items[reader->tree->root];
    struct reader top = *reader;
    top.group = &scene_group;
    if (root->kind != ELEMENT_MAP)
        return complain(reader->diag, element_site(root),
                        root->kind == ELEMENT_EMPTY
                            ? "the scene is empty"
                            : "a scene is a map of keys, such as `objects:`");
    reader->description->site = element_site(root);
    return tree_each_pair(reader->tree, root, check_version, &top, reader->diag) &&
           read_map(&top, root, reader->description);
}
