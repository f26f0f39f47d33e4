/* Cards as other programs write them. They are not part of the project, so this may be skipped. */
#include "support.h"

#include <unistd.h>

#define CARDS SOURCE_DIR "/../shared/lhe/cards/"

static void test_every_card_is_read(void **state) {
    (void)state;
    const struct {
        const char *file;
        double higgs_mass;
    } cases[] = {
        {"feynrules-1.4-sm.dat", 120.0},      {"isajet-7.78.slha", 115.104301},
        {"madgraph4-sps1a.slha", 110.899057}, {"mg5-2.0.0-from-banner.dat", 120.0},
        {"softsusy-1.9.slha", 110.762378},    {"spheno-2.2.0.slha", 110.81519},
    };
    amplane_model *model = load("sm-full");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        amplane_error error;
        if (amplane_model_read_card(model, format(CARDS "%s", cases[i].file), &error))
            fail_msg("%s", error.message);
        assert_true(parameter(model, "MH").real == cases[i].higgs_mass);
    }
    amplane_model_free(model);
}

int main(void) {
    if (access(CARDS, R_OK) != 0)
        return 77;
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_every_card_is_read)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
