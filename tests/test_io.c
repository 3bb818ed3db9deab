/* Files, paths, numbers, hashes and PNG output. */
#include "file/hash.h"
#include "file/number.h"
#include "file/path.h"
#include "image/image.h"
#include "support/faults.h"
#include "support/scratch.h"

#include <camber/model.h>
#include <camber/scene.h>
#include <errno.h>
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cmocka.h>

/* Each test has a folder of its own, named by `state`. */
static int enter_folder(void **state)
{
    const char *folder = scratch_path(*state);
    return mkdir(folder, 0777) || chdir(folder);
}

static void put(const char *path, const char *text)
{
    assert_true(file_write(path, text, strlen(text), NULL));
}

static void assert_holds(const char *path, const char *text)
{
    struct bytes file;
    assert_true(file_read(path, 100, &file, NULL));
    assert_string_equal(file.data, text);
    free(file.data);
}

static void assert_unreadable(const char *path, const char *cause)
{
    struct bytes file;
    cb_error error;
    assert_false(file_read(path, 100, &file, &error));
    assert_null(file.data);
    assert_ptr_equal(strstr(error.message, path), error.message);
    assert_non_null(strstr(error.message, cause));
}

static void reading_names_the_cause(void **state)
{
    (void)state;
    put("a/blank", "");
    put("pointer", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n");
    put("large", "x");
    assert_int_equal(truncate("large", 101), 0);
    assert_int_equal(mkfifo("waiting", 0600), 0);
    assert_unreadable("gone", "no such file");
    assert_unreadable("a/blank", "empty");
    assert_unreadable("a", "folder");
    assert_unreadable("pointer", "LFS");
    assert_unreadable("large", "limit");
    assert_unreadable("waiting", "pipe");
}

static void a_failed_write_leaves_the_earlier_file_and_no_other(void **state)
{
    (void)state;
    put("out/a.png", "earlier");
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    (void)signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, limit.rlim_max});
    cb_error error;
    bool done = file_write("out/a.png", "a later picture", 15, &error);
    setrlimit(RLIMIT_FSIZE, &limit);
    assert_false(done);
    assert_non_null(strstr(error.message, "out/a.png: cannot write"));
    assert_holds("out/a.png", "earlier");
    assert_int_equal(unlink("out/a.png"), 0);
    assert_int_equal(rmdir("out"), 0);
}

static void writing_keeps_links_and_permissions(void **state)
{
    (void)state;
    put("real", "earlier");
    assert_int_equal(chmod("real", 0640), 0);
    assert_int_equal(symlink("real", "link"), 0);
    put("link", "later");
    assert_holds("real", "later");
    struct stat status;
    assert_int_equal(stat("real", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0640);
    assert_false(file_write("real/below", "", 0, NULL));
}

static void links_to_nothing_are_followed_and_loops_refused(void **state)
{
    (void)state;
    put("deep/er/file", "");
    const char *links[][2] = {{"first", "near/second"},
                              {"near", "deep/er"},
                              {"deep/er/second", "../third"},
                              {"deep/third", "folder/new/end"},
                              {"deep/folder", scratch_path("far/away/")},
                              {"self", "self"},
                              {"ping", "pong"},
                              {"pong", "ping"},
                              {"below", "below/file"},
                              {"late", "made/../late"},
                              {"later", "dug/../later/file"}};
    size_t count = sizeof links / sizeof *links;
    for (size_t i = 0; i < count; i++)
        assert_int_equal(symlink(links[i][1], links[i][0]), 0);
    put("first", "text");
    assert_holds(scratch_path("far/away/new/end"), "text");
    for (size_t i = 0; i < count; i++) {
        cb_error error;
        if (i >= 5) {
            assert_false(file_write(links[i][0], "", 0, &error));
            assert_non_null(strstr(error.message, strerror(ELOOP)));
        }
        assert_int_equal(readlink(links[i][0], (char[1]){0}, 1), 1);
    }
}

static void a_moved_file_is_found(void **state)
{
    (void)state;
    put("m/wall.png", "1");
    put("m/Art/wall.png", "2");
    put("m/Textures/ROOF.png", "3");
    put("m/Textures/Roof.png", "4");
    static const char *const cases[][2] = {
        {"wall.png", "m/wall.png"},
        {"Art\\wall.png", "m/Art/wall.png"},
        {"C:\\Users\\x\\art\\WALL.PNG", "m/Art/wall.png"},
        {"\\\\server\\share\\Wall.png", "m/wall.png"},
        {"/no/such/place/wall.png", "m/wall.png"},
        {"roof.png", "m/Textures/ROOF.png"},
        {"art\\gone.png", "m/art/gone.png"},
    };
    struct spellings known = {0};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char *path = path_search(&known, NULL, "m/a.obj", cases[i][0]);
        assert_string_equal(path, cases[i][1]);
        free(path);
    }
    spellings_free(&known);
}

/* Writes pictures, and a model, small models and a scene that all name them in the wrong case. */
static void misspell_textures(int count)
{
    static const char triangle[] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n",
                      face[] = "f 1/1 2/1 3/1\n";
    FILE *obj = fopen("all.obj", "w"), *mtl = fopen("all.mtl", "w"), *scene = fopen("s.yaml", "w");
    (void)fprintf(obj, "mtllib all.mtl\n%s", triangle);
    (void)fprintf(scene, "objects:\n- mesh: all.obj\n");
    for (int i = 0; i < count; i++) {
        char name[32], text[200];
        (void)snprintf(name, sizeof name, "art/t%d.png", i);
        assert_true(cb_image_save(name, &(cb_image){1, 1, (uint8_t[]){1, 2, 3, 255}}, NULL));
        (void)fprintf(obj, "usemtl m%d\n%s", i, face);
        (void)fprintf(mtl, "newmtl m%d\nmap_Kd ART/T%d.PNG\n", i, i);
        (void)fprintf(scene, "- {mesh: box, material: {texture: Art/T%d.png}}\n", i);
        if (i % 1000)
            continue;
        (void)snprintf(name, sizeof name, "%d.obj", i);
        (void)snprintf(text, sizeof text, "mtllib all.mtl\n%susemtl m%d\n%s", triangle, i, face);
        put(name, text);
        (void)fprintf(scene, "- mesh: %s\n", name);
    }
    assert_int_equal(fclose(obj) | fclose(mtl) | fclose(scene), 0);
}

struct listings {
    int watcher, count;
};

/* Called for each file that is read, which keeps inotify's queue short. */
static void count_listings(void *user, cb_notice notice, const char *text)
{
    struct listings *listings = user;
    _Alignas(struct inotify_event) char events[4096];
    if (notice == CB_NOTICE_WARNING)
        fail_msg("%s", text);
    for (ssize_t size; (size = read(listings->watcher, events, sizeof events)) > 0;) {
        for (char *at = events; at < events + size;) {
            const struct inotify_event *event = (void *)at;
            listings->count += event->mask == (IN_OPEN | IN_ISDIR);
            at += sizeof *event + event->len;
        }
    }
}

static bool load_misspelt(void *user, cb_error *error)
{
    cb_listener listener = {count_listings, user};
    cb_model *model =
        cb_model_load(&(cb_model_desc){.path = "all.obj", .listener = listener}, error);
    cb_scene *scene =
        model ? cb_scene_load(&(cb_scene_desc){.path = "s.yaml", .listener = listener}, error)
              : NULL;
    bool is_loaded = scene != NULL;
    cb_scene_destroy(scene);
    cb_model_destroy(model);
    return is_loaded;
}

static void a_folder_is_listed_once_for_4000_misspelt_names(void **state)
{
    (void)state;
    misspell_textures(2);
    assert_true(fail_each_allocation(load_misspelt, &(struct listings){.watcher = -1}) > 10);
    misspell_textures(4000);

    /* With no closing between them, two openings would be reported as one. */
    struct listings listings = {.watcher = inotify_init1(IN_NONBLOCK)};
    assert_true(inotify_add_watch(listings.watcher, "art", IN_OPEN | IN_CLOSE) >= 0);
    assert_true(load_misspelt(&listings, NULL));
    close(listings.watcher);
    assert_int_equal(listings.count, 2); /* for the model, and for the scene */
}

static void numbers_round_as_strtod_does(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 20000; i++) {
        char text[1100];
        double exact = ldexp(cb_random(1, i), (int)(cb_random(2, i) % (i % 2 ? 60 : 1900)) - 60);
        int digits = (int)(cb_random(3, i) % (i % 100 ? 20 : 1000));
        (void)snprintf(text, sizeof text, "%+.*e", digits, i % 3 ? fmin(exact, 1e300) : -1 / exact);
        double value = 0;
        assert_ptr_equal(number_parse(text, &value), text + strlen(text));
        assert_true(value == strtod(text, NULL));
    }
    double value = 0;
    assert_string_equal(number_parse(".5e", &value), "e");
    assert_true(value == 0.5);
    assert_string_equal(number_parse("5.,", &value), ",");
    assert_string_equal(number_parse("1e99999999999999999999", &value), "");
    assert_true(isinf(value));
    assert_null(number_parse("nan", &value));
    assert_null(number_parse("-.", &value));
}

static void every_bit_and_the_length_change_a_hash(void **state)
{
    (void)state;
    uint8_t bytes[19] = {0};
    uint64_t plain = hash_bytes(0, bytes, sizeof bytes);
    assert_int_not_equal(plain, hash_bytes(0, bytes, sizeof bytes - 1));
    assert_int_not_equal(plain, hash_bytes(1, bytes, sizeof bytes));
    for (size_t bit = 0; bit < 8 * sizeof bytes; bit++) {
        bytes[bit / 8] = (uint8_t)(1 << bit % 8);
        assert_int_not_equal(plain, hash_bytes(0, bytes, sizeof bytes));
        bytes[bit / 8] = 0;
    }
}

static bool round_trip(void *user, cb_error *error)
{
    (void)user;
    static const uint16_t depths[] = {0, 1, 258, 65535, 4096, 77};
    struct png_desc source = {3, 2, depths, .is_grey16 = true, .note = "草地\nline two"};
    struct bytes file = {0};
    struct red_image image = {0};
    char *note = NULL;
    bool done = image_save_png("deep/a.png", &source, error) &&
                image_load_red("deep/a.png", &image, error) &&
                file_read("deep/a.png", 1000, &file, error) && image_read_note(file, &note, error);
    if (done) {
        assert_memory_equal(image.values, depths, sizeof depths);
        assert_string_equal(note, source.note);
    }
    free(note);
    free(file.data);
    free(image.values);
    return done;
}

static void a_png_keeps_sixteen_bits_and_its_note(void **state)
{
    (void)state;
    assert_true(fail_each_allocation(round_trip, NULL) >= 5);
}

/* From one pixel, through flat colour, to noise that does not shrink. */
static void a_hasty_png_has_the_same_pixels(void **state)
{
    (void)state;
    enum { SIDE = 200 };
    static uint8_t pixels[4 * SIDE * SIDE];
    for (uint32_t trial = 0; trial < 12; trial++) {
        const int side = trial < 3 ? 1 : SIDE;
        for (uint32_t i = 0; i < sizeof pixels; i++)
            pixels[i] = (uint8_t)(cb_random(trial, i) % (1U << trial % 9));
        cb_image image = {0};
        assert_true(image_save_png("a.png",
                                   &(struct png_desc){side, side, pixels, .is_hasty = true}, NULL));
        assert_true(cb_image_load("a.png", &image, NULL));
        assert_memory_equal(image.pixels, pixels, 4 * (size_t)side * (size_t)side);
        cb_image_free(&image);
    }
}

static void bad_arguments_are_refused_by_name(void **state)
{
    (void)state;
    cb_error error;
    cb_image image = {CB_MAX_SIDE + 1, 1, (uint8_t[4]){0}};
    assert_false(cb_image_save("a.png", &image, &error));
    assert_int_equal(error.status, CB_ERROR_LIMIT);
    assert_false(cb_image_save("a.png", &(cb_image){1, 1, NULL}, &error));
    assert_string_equal(error.message, "image.pixels is null");
    assert_false(cb_image_load(NULL, &image, &error));
    assert_string_equal(error.message, "path is null");
    assert_null(cb_model_load(NULL, NULL));
    assert_null(cb_model_load(&(cb_model_desc){0}, NULL));
}

#define IN_FOLDER(test) cmocka_unit_test_prestate_setup_teardown(test, enter_folder, NULL, #test)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(reading_names_the_cause),
        IN_FOLDER(a_failed_write_leaves_the_earlier_file_and_no_other),
        IN_FOLDER(writing_keeps_links_and_permissions),
        IN_FOLDER(links_to_nothing_are_followed_and_loops_refused),
        IN_FOLDER(a_moved_file_is_found),
        IN_FOLDER(a_folder_is_listed_once_for_4000_misspelt_names),
        cmocka_unit_test(numbers_round_as_strtod_does),
        cmocka_unit_test(every_bit_and_the_length_change_a_hash),
        IN_FOLDER(a_hasty_png_has_the_same_pixels),
        IN_FOLDER(a_png_keeps_sixteen_bits_and_its_note),
        IN_FOLDER(bad_arguments_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
