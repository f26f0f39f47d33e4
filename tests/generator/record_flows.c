#include "run_harness.h"

#include "generator/record/flows.h"

static const char *marks_of(const Outline *outline, Arena *arena) {
    const uint8_t *mask = leading_flows(arena, outline);
    char *marks = ZEROS(char, outline->subprocess.flow_count + 1);
    for (int flow = 0; flow < outline->subprocess.flow_count; flow++)
        marks[flow] = (char)('0' + (!mask || mask[flow]));
    assert_int_equal(mask != NULL, strchr(marks, '0') != NULL);
    return marks;
}

/* The flows that have the highest power of N for some diagram, in MadGraph 3.5.7's colour basis. */
static void leading_flows_are_madgraphs(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"u u~ > d d~", "01"},
                                           {"u u~ > d d~ QED<=2", "11"},
                                           {"u d > u d", "01"},
                                           {"u u > u u", "11"},
                                           {"u u~ > d d~ g", "0110"},
                                           {"u u~ > d d~ g QED<=2", "1111"},
                                           {"u u~ > u u~ g", "1111"},
                                           {"g g > t t~ u u~", "011001100110"},
                                           {"u u~ > d d~ s s~", "000110"},
                                           {"u u~ > u u~ d d~", "010111"},
                                           {"u u~ > u u~ u u~", "111111"},
                                           {"u u~ > d d~ s s~ g", "000001101001100010"},
                                           {"u d > e+ ve d d", "11"},
                                           {"u d > e+ e- u d", "01"},
                                           {"e+ e- > u u~ d d~", "01"},
                                           {"e+ e- > u u~ d d~ QED<=4", "11"},
                                           {"u d > h u d QCD=0", "11"},
                                           {"t > b u d~ g", "11"},
                                           {"u u~ > t t~, t > b u d~", "01"},
                                           {"g g > g g g", "111111111111111111111111"},
                                           {"g g > t t~ g g", "111111111111111111111111"},
                                           {"u d~ > w+", "1"},
                                           {"e+ e- > mu+ mu-", "1"}};
    int wrong = 0;
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        TestRun run = planned_run(NULL, cases[k][0]);
        const char *marks = marks_of(run.outlines.items, run.arena);
        if (strcmp(marks, cases[k][1]) != 0) {
            print_error("%s: %s, not %s\n", cases[k][0], marks, cases[k][1]);
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
}

/* Propagators do not tell the coupling orders that they go with. MadGraph has 011111, since the
 * first flow leads only with two photons. */
static void a_bound_on_orders_can_leave_a_flow_more(void **state) {
    (void)state;
    TestRun run = planned_run(NULL, "u u~ > d d~ s s~ QED<=2");
    assert_string_equal(marks_of(run.outlines.items, run.arena), "111111");
}

static void a_contact_vertex_leaves_all_flows(void **state) {
    (void)state;
    TestRun run = planned_run(NULL, "u u~ > d d~");
    Outline outline = run.outlines.items[0];
    outline.propagators.count = 0;
    assert_string_equal(marks_of(&outline, run.arena), "11");
}

/* The representation that has just the lines which leave `legs`; 0 if none has. */
static int colour_of_set(const ColourLines *lines, unsigned legs) {
    static const int representations[3][3] = {{1, -3, -6}, {3, 8, 0}, {6, 0, 0}};
    const OpenLines open = lines_leaving_legs(lines, legs);
    return open.of[0] > 2 || open.of[1] > 2 ? 0 : representations[open.of[0]][open.of[1]];
}

static void sets_have_the_colour_of_their_open_lines(void **state) {
    (void)state;
    /* u g > u g g, with the line through legs 0, 3, 1, 4 and 2 */
    const int32_t tags[][2] = {{501, 0}, {503, 502}, {504, 0}, {501, 502}, {503, 504}};
    ColourLines lines = colour_lines(tags, 5, 2);
    assert_int_equal(lines.count, 4);
    assert_int_equal(colour_of_set(&lines, 1u << 0), -3);
    assert_int_equal(colour_of_set(&lines, 1u << 2 | 1u << 4), 3);
    assert_int_equal(colour_of_set(&lines, 1u << 1 | 1u << 3), 8);
    assert_int_equal(colour_of_set(&lines, 1u << 2 | 1u << 3), 0);
    assert_int_equal(colour_of_set(&lines, 31), 1);
}

static void junctions_and_sextets_count_too(void **state) {
    (void)state;
    /* A sextet's decay: one line goes to leg 1, and the other to a junction with legs 2 and 3. The
     * last three legs have a junction of their own. */
    const int32_t tags[][2] = {{501, -502}, {501, 0}, {0, 503}, {0, 504},
                               {505, 0},    {506, 0}, {507, 0}};
    ColourLines lines = colour_lines(tags, 7, 1);
    assert_int_equal(colour_of_set(&lines, 1u << 0), -6);
    assert_int_equal(colour_of_set(&lines, 1u << 2 | 1u << 3), 3);
    assert_int_equal(colour_of_set(&lines, 1u << 1 | 1u << 2 | 1u << 3), 6);
    assert_int_equal(colour_of_set(&lines, 1u << 4 | 1u << 5 | 1u << 6), 1);
    assert_true(colour_fits(&lines, 1u << 1 | 1u << 4, 6));
    assert_true(colour_fits(&lines, 1u << 1 | 1u << 4, -3));
    assert_false(colour_fits(&lines, 1u << 2 | 1u << 3, -6));
    assert_false(colour_fits(&lines, 1u << 1 | 1u << 4, 3));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(leading_flows_are_madgraphs), TEST(a_bound_on_orders_can_leave_a_flow_more),
        TEST(a_contact_vertex_leaves_all_flows), TEST(sets_have_the_colour_of_their_open_lines),
        TEST(junctions_and_sextets_count_too)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
