/* Finding models and restrictions by name. */
#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char parent[] = P_tmpdir "/amplane-path-XXXXXX";

static const char *const own_files[] = {"sm/restrict_mine.dat", "sm/restrict_ckm.dat",
                                        "loop_sm/restrict_mine.dat"};

/* Each file restricts the built-in model to a massive charm quark and a massless bottom quark. */
static int make_path(void **state) {
    (void)state;
    assert_non_null(mkdtemp(parent));
    assert_int_equal(mkdir(format("%s/sm", parent), 0700), 0);
    assert_int_equal(mkdir(format("%s/loop_sm", parent), 0700), 0);
    for (size_t i = 0; i < COUNT_OF(own_files); i++) {
        FILE *file = fopen(format("%s/%s", parent, own_files[i]), "w");
        assert_non_null(file);
        fputs("block sminputs\n1 128\n2 1.2e-5\n3 0.12\nblock wolfenstein\n1 0\n2 0\n3 0\n4 0\n"
              "block mass\n4 1.3\n5 0\n6 170\n11 0\n13 0\n15 0\n23 91\n25 125\n"
              "block yukawa\n4 0.6\n5 0\n6 170\n11 0\n13 0\n15 0\n"
              "decay 6 1.4\ndecay 15 0\ndecay 23 2.5\ndecay 24 2.1\ndecay 25 0.004\n",
              file);
        assert_int_equal(fclose(file), 0);
    }
    return setenv("AMPLANE_MODEL_PATH", format(SOURCE_DIR "/none::%s:" MODELS, parent), 1);
}

static int remove_path(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(own_files); i++)
        unlink(format("%s/%s", parent, own_files[i]));
    return rmdir(format("%s/sm", parent)) | rmdir(format("%s/loop_sm", parent)) | rmdir(parent);
}

static void test_names(void **state) {
    (void)state;
    const char *const good[] = {"toy_susy", "toy_susy-default", "toy_eft-full", MODELS "toy_eft/"};
    for (size_t i = 0; i < COUNT_OF(good); i++)
        amplane_model_free(load(good[i]));
    const char *const bad[][2] = {
        {"toy", "unknown model 'toy'"},
        {"", "unknown model ''"},
        {"-full", "unknown model '-full'"},
        {"none/sm", "unknown model 'none/sm'"},
        {"toy_eft-default", "no restriction 'default'"},
        {"toy_susy-light", "toy_susy/restrict_light.dat; it has default, full"},
        {"sm-light", "no sm/restrict_light.dat in AMPLANE_MODEL_PATH; it has c_mass, ckm,"},
        {MODELS, "is not a UFO model: it has no parameters.py"}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        amplane_model *model;
        amplane_error error;
        assert_int_equal(amplane_model_load(bad[i][0], &model, &error), AMPLANE_ERROR_INPUT);
        assert_contains(error.message, bad[i][1]);
    }
}

static void test_a_file_restricts_the_built_in_model(void **state) {
    (void)state;
    char path[100];
    snprintf(path, sizeof path, "%s/sm-mine", parent);
    const char *const names[] = {"sm-mine", "sm-ckm", "loop_sm-mine", path};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        amplane_model *model = load(names[i]);
        assert_true(parameter(model, "MC").real == 1.3 && parameter(model, "MT").real == 170);
        assert_non_null(find_vertex(model, "c~ c h"));
        assert_null(find_vertex(model, "b~ b h"));
        assert_null(find_vertex(model, "s~ u w-"));
        amplane_model_free(model);
    }
}

static void test_sm_stands_in_for_loop_sm(void **state) {
    (void)state;
    amplane_model *model = load("loop_sm-ckm_no_b_mass");
    assert_non_null(find_vertex(model, "u~ b w+"));
    assert_null(find_vertex(model, "b~ b h"));
    assert_int_equal(parameter(model, "WTau").kind, AMPLANE_PARAMETER_FIXED);
    assert_int_equal(amplane_model_set(model, "loop 1", 100, NULL), AMPLANE_OK);
    assert_int_equal(warning_count(model), 0);
    amplane_model_free(model);
}

static void print_listing(const amplane_model_listing *listing, void *stream) {
    fprintf(stream, "%s%s:", listing->name, listing->folder ? "" : " (built in)");
    for (size_t k = 0; k < listing->restriction_count; k++) {
        fprintf(stream, " %s", listing->restrictions[k]);
        amplane_model_free(load(format("%s-%s", listing->name, listing->restrictions[k])));
    }
    fputc('\n', stream);
}

static void test_what_is_listed_loads(void **state) {
    (void)state;
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    assert_non_null(stream);
    assert_int_equal(amplane_model_list(print_listing, stream, NULL), AMPLANE_OK);
    assert_int_equal(fclose(stream), 0);
    assert_contains(text, "\nsm (built in): c_mass ckm ckm_lepton_masses ");
    assert_contains(text, " mine no_b_mass ");
    assert_contains(text, "\ntoy_eft: full\n");
    assert_contains(text, "\ntoy_susy: default full\n");
    assert_null(strstr(text, "README"));
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_names),
        cmocka_unit_test(test_a_file_restricts_the_built_in_model),
        cmocka_unit_test(test_sm_stands_in_for_loop_sm),
        cmocka_unit_test(test_what_is_listed_loads),
    };
    return cmocka_run_group_tests(tests, make_path, remove_path);
}
