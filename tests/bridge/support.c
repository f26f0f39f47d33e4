#include "bridge/support.h"

#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

Reference read_reference(const char *name, int legs) {
    Reference reference;
    FILE *file = fopen(text_of(DATA "/reference/%s.ref", name), "r");
    assert_non_null(file);
    for (char comment[256]; fscanf(file, " #%255[^\n]", comment) == 1;) {
    }
    for (int point = 0; point < POINTS; point++) {
        for (int index = 0; index < 4 * legs; index++)
            assert_int_equal(fscanf(file, "%lf", &reference.momenta[point * 4 * legs + index]), 1);
        assert_int_equal(fscanf(file, "%lf", &reference.values[point]), 1);
    }
    fclose(file);
    return reference;
}

void make_mock(void) {
    succeed("rm -rf mock-dir && cp -r \"$DATA/../bridge/mock\" mock-dir && cd mock-dir && "
            "chmod -R u+w . && mkdir -p Cards lib bin/internal SubProcesses/P1_gg_ululxg/G1 && "
            "ln -s \"$DATA/models/toy_susy\" bin/internal/ufomodel && "
            "(cd SubProcesses/P1_gg_ululxg && touch genps.inc cluster.inc coupl.inc "
            "fbridge_common.inc) && "
            "cat \"$DATA/reference/cards/toy_susy.dat\" > Cards/param_card.dat");
}

void assert_near(double value, double expected, double tolerance) {
    if (!(fabs(value - expected) <= tolerance * fabs(expected)))
        fail_msg("%.17g is not %.17g", value, expected);
}

amplane_process *create_process(const char *model_name, const char *card, const char *text) {
    amplane_model *model = NULL;
    amplane_process *process = NULL;
    amplane_error error;
    if (amplane_model_load(model_name, &model, &error) ||
        amplane_model_read_card(model, text_of(DATA "/reference/cards/%s", card), &error) ||
        amplane_process_create(model, text, NULL, &process, &error))
        fail_msg("%s", error.message);
    amplane_model_free(model);
    return process;
}

amplane_subprocess first_subprocess(const amplane_process *process) {
    amplane_subprocess subprocess = {.size = sizeof subprocess};
    assert_int_equal(amplane_process_subprocess(process, 0, &subprocess, NULL), AMPLANE_OK);
    return subprocess;
}

void load_symbol(void *library, const char *name, void *pointer) {
    void *symbol = library ? dlsym(library, name) : NULL;
    if (!symbol)
        fail_msg("%s", dlerror());
    memcpy(pointer, &symbol, sizeof symbol);
}
