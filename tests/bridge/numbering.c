/* The bridges number colour flows as MadGraph does, by its table or else by its rule. */
#include "bridge/bound_process.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define MODELS SOURCE_DIR "/tests/data/models/"

/* The flows of MadGraph 3.5.7, in its order: each leg's colour and anticolour tag, less 500. */
static const char *const cases[][2] = {
    {"g g > t t~ g", "1223100443 1243100342 3213100442 4213100243 4223100341 3243100241"},
    {"g g > g g", "41123243 31123442 41323142 21423143 31423241 21323441"},
    {"u u~ > t t~ g", "1001200332 3001200132 2001200331 3001200231"},
    {"u g > u g g", "4012103243 3012103442 4032103142 2042103143 3042103241 2032103441"},
    {"u u > u u g", "1030102032 3010102032 2030102031 3020102031"},
    {"g g > t t~ t t~", "133410042002 133410022004 233410042001 233410012004 132410032004 "
                        "132410042003 231410032004 231410042003 431410032002 431410022003 "
                        "432410032001 432410012003"},
    {"u~ d > u~ d g QED=2", "0110032032 0130012032 0120032031 0130022031"},
    {"t > b w+ g", "20100021"},
    {"e+ e- > mu+ mu-", "00000000"},
    {"u d > u d h QCD=0", "1020102000 2010102000"},
    {"z > u u~ d d~", "0010012002 0010022001"}};

static void compare(void *context) {
    const char *const *row = context;
    BoundProcess bound = {0};
    Description description = {.process = row[0], .model = "sm"};
    bound_load_model(&bound, &description);
    bound_plan(&bound, &description);
    for (const char *digit = row[1]; *digit; digit += *digit == ' ') {
        IntArray tags = {0};
        for (; *digit > ' '; digit++)
            APPEND(&bound.arena, tags, *digit - '0');
        APPEND(&bound.arena, description.flows, tags);
    }
    const Flavour *by_rule = bound.flavours.items;
    const Numbering by_table =
        numbering_create(&bound.arena, &by_rule->subprocess, &by_rule->subprocess, &description);
    assert_int_equal(by_rule->numbering.flow_count, by_table.flow_count);
    assert_memory_equal(by_rule->numbering.flow, by_table.flow,
                        (size_t)by_table.flow_count * sizeof *by_table.flow);
    for (int flow = 0; flow < by_table.flow_count; flow++)
        assert_int_equal(by_table.flow[flow], flow);
    bound_free(&bound);
}

static void the_rule_gives_madgraphs_order(void **state) {
    (void)state;
    amplane_error error;
    for (size_t index = 0; index < COUNT_OF(cases); index++)
        if (attempt(compare, (void *)cases[index], &error) != AMPLANE_OK)
            fail_msg("%s", error.message);
}

/* Of the two flows, the Higgs gives the first and the W the second. */
static void prune(void *context) {
    const Description description = {.process = "t b > t b QCD=0 / a z", .model = "sm"};
    BoundProcess defaults = {0}, pruned = {0};
    bound_load_model(&defaults, &description);
    bound_plan(&defaults, &description);
    bound_copy_model(&pruned, defaults.model);
    assert_int_equal(amplane_model_set(pruned.model, "ymb", 0, NULL), AMPLANE_OK);
    bound_rebind(&pruned, &defaults, &description);
    assert_int_equal(pruned.flavours.items->subprocess.flow_count, 1);
    assert_int_equal(pruned.flavours.items->numbering.flow_count, 2);
    *(int *)context = pruned.flavours.items->numbering.flow[0];
    bound_free(&pruned);
    bound_free(&defaults);
}

static void a_zero_coupling_keeps_the_numbers(void **state) {
    (void)state;
    int number = UNNUMBERED;
    assert_int_equal(attempt(prune, &number, NULL), AMPLANE_OK);
    assert_int_equal(number, 1);
}

typedef struct {
    const char *process;
    int legs;
    const char *tags; /* MadGraph's flows, less 500 */
    int own_flows, repeats;
} TableCase;

static void match_table(void *context) {
    const TableCase *given = context;
    BoundProcess bound = {0};
    Description description = {.process = given->process, .model = MODELS "toy_diquarks"};
    for (char *text = (char *)given->tags; text[strspn(text, " ")];) {
        IntArray tags = {0};
        for (int k = 0; k < 2 * given->legs; k++)
            APPEND(&bound.arena, tags, (int)strtol(text, &text, 10));
        APPEND(&bound.arena, description.flows, tags);
    }
    bound_load_model(&bound, &description);
    bound_plan(&bound, &description);
    const Numbering *numbering = &bound.flavours.items->numbering;
    assert_int_equal(bound.flavours.items->subprocess.flow_count, given->own_flows);
    uint64_t met = 0;
    for (int own = 0; own < given->own_flows; own++) {
        assert_int_not_equal(numbering->flow[own], UNNUMBERED);
        met |= UINT64_C(1) << numbering->flow[own];
    }
    int repeats = 0;
    for (int row = 0; row < numbering->flow_count; row++) {
        assert_true(met >> numbering->first_alike[row] & 1);
        repeats += numbering->first_alike[row] != row;
    }
    assert_int_equal(repeats, given->repeats);
    bound_free(&bound);
}

static void sextets_and_epsilons_follow_the_table(void **state) {
    (void)state;
    static const TableCase tables[] = {{"g g > six six~", 4,
                                        "3 1 1 2 3 -4 -4 2  "
                                        "2 1 3 2 3 -4 -4 1  "
                                        "4 1 3 2 3 -4 -1 2  ",
                                        3, 0},
                                       {"u u~ > six six~ QED=2", 4,
                                        "3 0 0 1 2 -3 -1 2  "
                                        "2 0 0 1 2 -3 -3 1  "
                                        "1 0 0 1 2 -3 -2 3  ",
                                        2, 1},
                                       {"u u~ > d d~ g QED=2", 5,
                                        "1 0 0 4 5 0 0 2 6 3  "
                                        "1 0 0 1 2 0 0 3 3 2  "
                                        "3 0 0 1 2 0 0 1 3 2  "
                                        "2 0 0 1 2 0 0 3 3 1  "
                                        "3 0 0 1 2 0 0 2 3 1  ",
                                        5, 0},
                                       {"u u > trip~ trip~ d~ d~ QED=2", 6,
                                        "1 0 2 0 0 3 0 4 0 5 0 6  "
                                        "1 0 2 0 0 4 0 3 0 5 0 6  "
                                        "1 0 2 0 0 4 0 5 0 3 0 6  "
                                        "1 0 2 0 0 4 0 5 0 6 0 3  "
                                        "1 0 4 0 0 2 0 3 0 5 0 6  "
                                        "1 0 4 0 0 2 0 5 0 3 0 6  "
                                        "1 0 4 0 0 2 0 5 0 6 0 3  "
                                        "1 0 4 0 0 5 0 2 0 3 0 6  "
                                        "1 0 4 0 0 5 0 2 0 6 0 3  "
                                        "1 0 4 0 0 5 0 6 0 2 0 3  ",
                                        10, 0},
                                       {"u g > trip~ d~ g", 5,
                                        "1 0 2 4 0 4 0 5 5 3  "
                                        "1 0 2 4 0 5 0 4 5 3  "
                                        "5 0 2 4 0 1 0 4 5 3  "
                                        "4 0 2 4 0 1 0 5 5 3  "
                                        "5 0 2 4 0 4 0 1 5 3  "
                                        "4 0 2 4 0 5 0 1 5 3  "
                                        "1 0 3 4 0 5 0 2 5 4  "
                                        "1 0 5 4 0 4 0 2 5 3  "
                                        "5 0 3 4 0 1 0 2 5 4  "
                                        "4 0 5 4 0 1 0 2 5 3  "
                                        "1 0 3 4 0 2 0 5 5 4  "
                                        "1 0 5 4 0 2 0 4 5 3  "
                                        "1 0 3 4 0 5 0 2 5 4  "
                                        "1 0 5 4 0 4 0 2 5 3  "
                                        "5 0 3 4 0 1 0 2 5 4  "
                                        "4 0 5 4 0 1 0 2 5 3  ",
                                        12, 4}};
    amplane_error error;
    for (size_t index = 0; index < COUNT_OF(tables); index++)
        if (attempt(match_table, (void *)&tables[index], &error) != AMPLANE_OK)
            fail_msg("%s", error.message);
}

static void plan_without_table(void *context) {
    const Description description = {.process = "g g > six six~", .model = MODELS "toy_diquarks"};
    bound_load_model(context, &description);
    bound_plan(context, &description);
}

static void and_are_refused_without_one(void **state) {
    (void)state;
    BoundProcess bound = {0};
    amplane_error error;
    assert_int_equal(attempt(plan_without_table, &bound, &error), AMPLANE_ERROR_UNSUPPORTED);
    assert_non_null(strstr(error.message, "list the flows in a description"));
    bound_free(&bound);
}

/* The table is in the opposite of MadGraph's order, and a massless tensor has two idle rows. */
static void compare_higher_helicities(void *context) {
    const char *const *row = context;
    char path[] = P_tmpdir "/amplane_XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w");
    assert_non_null(file);
    fprintf(file, "amplane-description 1\nprocess %s\nmodel " MODELS "toy_gravity\n", row[0]);
    for (int k = 0; k < 4; k++)
        fprintf(file, "helicity 1 -1 %d 1\n",
                (int[]){1, 1, -1, -1}[k] * (k % 3 ? 1 : *row[1] - '0'));
    assert_int_equal(fclose(file), 0);
    BoundProcess bound = {0};
    const Description description = description_read(&bound.arena, path);
    remove(path);
    bound_load_model(&bound, &description);
    bound_plan(&bound, &description);
    const Flavour *flavour = bound.flavours.items;
    assert_int_equal(flavour->numbering.helicity[0], 3);
    assert_int_equal(flavour->numbering.helicity[flavour->subprocess.helicity_count - 1], 0);
    bound_free(&bound);
}

static void higher_spins_have_their_helicities(void **state) {
    (void)state;
    static const char *rows[][2] = {{"e+{R} e-{L} > y0 a{R}", "2"}, {"e+{R} e-{L} > r n1{R}", "3"}};
    for (size_t k = 0; k < COUNT_OF(rows); k++) {
        amplane_error error;
        if (attempt(compare_higher_helicities, rows[k], &error))
            fail_msg("%s", error.message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_rule_gives_madgraphs_order),
                                       cmocka_unit_test(a_zero_coupling_keeps_the_numbers),
                                       cmocka_unit_test(sextets_and_epsilons_follow_the_table),
                                       cmocka_unit_test(higher_spins_have_their_helicities),
                                       cmocka_unit_test(and_are_refused_without_one)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
