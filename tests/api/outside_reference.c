/* One folder of the reference values that are kept beside the project: outside_reference FOLDER
 * [BACKEND]. It counts as skipped unless AMPLANE_MODEL_PATH has all of their models. */
#include "reference_file.h"

static const char *folder;

static void check_folder(void **state) {
    (void)state;
    if (strcmp(folder, "large") == 0 && !is_last_backend)
        skip();
    const char *pattern = format("../shared/reference/%s/*.ref", folder);
    size_t checked = 0;
    FOR_EACH_PRECISION (precision)
        checked = check_reference_files(pattern, precision, false);
    if (checked == 0)
        skip();
}

int main(int argc, char **argv) {
    if (argc < 2)
        return 2;
    folder = argv[1];
    const struct CMUnitTest tests[] = {TEST(check_folder)};
    return RUN_TESTS(argc - 1, argv + 1, tests);
}
