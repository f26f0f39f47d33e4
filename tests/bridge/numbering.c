/* Without a table to follow, the bridges number colour flows as MadGraph does. */
#include "bridge/bound_process.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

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

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_rule_gives_madgraphs_order),
                                       cmocka_unit_test(a_zero_coupling_keeps_the_numbers)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
