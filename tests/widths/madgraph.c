/* MadGraph's two-body widths in public models, from ../shared. */
#include "widths/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FOLDER SOURCE_DIR "/../shared/ufo-reference/"

/* A row is two codes and a width, with the right one in its comment where MadGraph's is wrong. */
static void check_row(amplane_decays decays, char *row) {
    static const char mark[] = "from the vertices:";
    const int32_t first = (int32_t)strtol(row, &row, 10), second = (int32_t)strtol(row, &row, 10);
    const char *right = strstr(row, mark);
    assert_near(CHANNEL(decays, first, second), strtod(right ? right + strlen(mark) : row, NULL),
                1e-6);
}

static void two_body_widths_are_madgraphs(void **state) {
    (void)state;
    FILE *file = fopen(FOLDER "widths.txt", "r");
    if (!file)
        skip();
    amplane_model *model = NULL;
    amplane_decays decays = {0};
    int missing = 0;
    for (char line[400], word[100], path[sizeof FOLDER + 100]; fgets(line, sizeof line, file);) {
        if (sscanf(line, "model %99s", word) == 1) {
            amplane_model_free(model);
            missing += amplane_model_load(word, &model, NULL) != AMPLANE_OK;
        } else if (model && sscanf(line, "card %99s", word) == 1) {
            snprintf(path, sizeof path, FOLDER "%s", word);
            assert_int_equal(amplane_model_read_card(model, path, NULL), AMPLANE_OK);
        } else if (model && sscanf(line, "particle %*s %99s", word) == 1) {
            decays = decays_of(model, (int32_t)strtol(word, NULL, 10), 2);
            assert_near(decays.alpha_s, strtod(strstr(line, "alphas") + 6, NULL), 1e-7);
        } else if (model && *line == ' ') {
            check_row(decays, line);
        }
    }
    amplane_model_free(model);
    fclose(file);
    if (missing)
        skip();
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(two_body_widths_are_madgraphs)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
