/* Reference values that are kept beside the project. Their models are found through
 * AMPLANE_MODEL_PATH. */
#include "reference_file.h"

#include <unistd.h>

#define FOLDER "../shared/reference"

static void check_folder(void **state) {
    if (strcmp(*state, "large") == 0 && !is_last_backend)
        skip();
    const char *pattern = format(FOLDER "/%s/*.ref", (const char *)*state);
    FOR_EACH_PRECISION (precision)
        if (check_reference_files(pattern, precision, false) == 0)
            skip();
}

#define FOLDER_TEST(name)                                                                          \
    { name, check_folder, NULL, free_all, name }

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {FOLDER_TEST("cudacpp"), FOLDER_TEST("large"),
                                       FOLDER_TEST("ufo"), FOLDER_TEST("smeft")};
    return access(source_path(FOLDER), F_OK) == 0 ? RUN_TESTS(argc, argv, tests) : SKIPPED;
}
