/* Values for single helicities, and helicities drawn by them. */
#include "reference_file.h"

#include <unistd.h>

static double *helicity_values_of(const amplane_process *process, Events events) {
    amplane_batch batch = batch_of(events);
    batch.values = NULL;
    batch.helicity_values =
        ZEROS(double, events.count *(size_t)describe(process, 0).helicity_count);
    assert_ok(amplane_evaluate(process, &batch, &error));
    return batch.helicity_values;
}

static bool row_fits(amplane_subprocess s, int row, const int8_t *given) {
    for (int leg = 0; leg < s.legs; leg++)
        if (given[leg] != AMPLANE_HELICITY_SUM && given[leg] != s.helicities[row * s.legs + leg])
            return false;
    return true;
}

/* Each row of the table as it is, and again with some of its legs summed. */
static void check_given_helicities(const amplane_process *process, Events event,
                                   const double *expected, double margin) {
    amplane_subprocess s = describe(process, 0);
    int table_size = s.helicity_count * s.legs;
    int8_t *given = ZEROS(int8_t, 2 * table_size);
    for (int k = 0; k < 2 * table_size; k++)
        given[k] = (int8_t)(k >= table_size && random_below(2) ? AMPLANE_HELICITY_SUM
                                                               : s.helicities[k % table_size]);
    amplane_batch batch = batch_of(repeat_event(event, 0, 2 * (size_t)s.helicity_count));
    batch.helicities = given;
    assert_ok(amplane_evaluate(process, &batch, &error));
    for (size_t k = 0; k < batch.count; k++) {
        double sum = 0;
        for (int row = 0; row < s.helicity_count; row++)
            sum += row_fits(s, row, given + k * (size_t)s.legs) ? expected[row] : 0;
        assert_within(batch.values[k], sum, margin);
    }
}

/* `text` is what follows the word "point". The file's values are not averaged over the spins of its
 * two initial legs, which have two states each. */
static void check_point(const amplane_process *process, const char *text, double tolerance) {
    amplane_subprocess s = describe(process, 0);
    Events event = {1, s.legs, ZEROS(Momentum, s.legs)};
    double sum, *expected = ZEROS(double, s.helicity_count);
    for (int leg = 0; leg < s.legs; leg++)
        read_numbers(&text, 4, event.momenta[leg]);
    read_numbers(&text, 1, &sum);
    const double *values = helicity_values_of(process, event);
    for (int row = 0; row < s.helicity_count; row++) {
        double numbers[MOST_LEGS + 1];
        assert_memory_equal(text, "\nhel", 4);
        text += 4;
        read_numbers(&text, (size_t)s.legs + 1, numbers);
        for (int leg = 0; leg < s.legs; leg++)
            assert_int_equal(s.helicities[row * s.legs + leg], (int)numbers[leg]);
        expected[row] = numbers[s.legs] / 4;
        assert_within(values[row], expected[row], tolerance * sum);
        assert_true(s.contributes[row] || expected[row] == 0);
    }
    assert_int_not_equal(strncmp(text, "\nhel", 4), 0);
    check_given_helicities(process, event, expected, tolerance * sum);
}

static void check_table(const char *path) {
    const amplane_model *model = model_of_file(path);
    FOR_EACH_PRECISION (precision) {
        const char *text = read_text(path);
        const amplane_process *process = create_with(model, header_value(text, "process"),
                                                     (amplane_options){.precision = precision});
        int points = 0;
        for (; (text = strstr(text, "\npoint")); points++)
            check_point(process, text += strlen("\npoint"), tolerance_of(precision));
        assert_int_equal(points, 2);
    }
}

static void madgraphs_values_in_its_order(void **state) {
    (void)state;
    static const char *const names[] = {"epem_mupmum", "gg_ttx", "udx_wpz", "ug_ugg"};
    for (size_t k = 0; k < COUNT_OF(names); k++) {
        const char *path = source_path(format("tests/data/reference/helicity/%s.txt", names[k]));
        check_table(path);
    }
}

static void madgraphs_values_for_higher_spins(void **state) {
    (void)state;
    static const char *const names[] = {"rs__uux_yz", "gravitino__epem_n1grv"};
    for (size_t k = 0; k < COUNT_OF(names); k++) {
        const char *path = source_path(format("../shared/ufo-reference/helicity/%s.txt", names[k]));
        if (access(path, R_OK) != 0 || !has_model(header_value(read_text(path), "model")))
            skip();
        check_table(path);
    }
}

static int contributing_rows(const char *text) {
    amplane_subprocess s = describe(create(text, AMPLANE_PRECISION_DOUBLE), 0);
    int count = 0;
    for (int row = 0; row < s.helicity_count; row++)
        count += s.contributes[row];
    return count;
}

static void chirality_rules_rows_out(void **state) {
    (void)state;
    assert_int_equal(contributing_rows("e+ e- > mu+ mu-"), 4);
    assert_int_equal(contributing_rows("u d~ > e+ ve"), 1);
    assert_int_equal(contributing_rows("u d~ > w+ z"), 9);
    assert_int_equal(contributing_rows("u u > u u"), 6);
    assert_int_equal(contributing_rows("g g > t t~"), 16);
}

static const char *const VARIED[][2] = {{"sm", "g g > g g g"},
                                        {"sm", "h > ta+ ta-"},
                                        {"sm", "t > b e+ ve"},
                                        {"sm", "w+ w- > z h"},
                                        {"sm", "a g > t w- b~"},
                                        {"sm", "e+{L} e- > w+{0} w-{T} a{R}"},
                                        {"sm", "u u~ > u u~ QED^2==2"},
                                        {"sm", "g g > t t~, t > b w+"},
                                        {"sm", "h h > h h"},
                                        {"toy_susy", "e+ e- > n1 n2 z"},
                                        {"toy_eft", "g g > h g NP<=1"}};

static void rows_add_up_to_the_value(void **state) {
    (void)state;
    for (size_t k = 0; k < COUNT_OF(VARIED); k++) {
        const amplane_process *process =
            create_with(load(VARIED[k][0], NULL), VARIED[k][1], (amplane_options){0});
        amplane_subprocess s = describe(process, 0);
        Events event = random_events(s, 1);
        const double *rows = helicity_values_of(process, event);
        double sum = 0;
        for (int row = 0; row < s.helicity_count; row++) {
            sum += rows[row];
            assert_true(s.contributes[row] || rows[row] == 0);
        }
        assert_close(sum, *values_of(process, event), 1e-11);
        check_given_helicities(process, event, rows, 1e-12 * fabs(sum));
    }
}

/* Polarised legs are planned with other external states, so each kind checks the other. */
static void polarised_legs_are_rows(void **state) {
    (void)state;
    static const char *const legs[] = {"g", "a", "t", "w-", "b~"}, *const marks[] = {"L", "0", "R"};
    const amplane_process *process = create("g a > t w- b~", AMPLANE_PRECISION_DOUBLE);
    amplane_subprocess s = describe(process, 0);
    Events event = random_events(s, 1);
    const double *rows = helicity_values_of(process, event);
    for (int row = 0; row < s.helicity_count; row += 5) {
        const char *text = "";
        for (int leg = 0; leg < s.legs; leg++)
            text = format("%s %s%s{%s}", text, leg == 2 ? "> " : "", legs[leg],
                          marks[s.helicities[row * s.legs + leg] + 1]);
        assert_close(*values_of(create(text, AMPLANE_PRECISION_DOUBLE), event), 4 * rows[row],
                     1e-9);
    }
}

static int32_t *draw(const amplane_process *process, Events event, size_t count,
                     const double *numbers) {
    amplane_batch batch = batch_of(repeat_event(event, 0, count));
    batch.helicity_random = numbers;
    batch.drawn_helicity = ZEROS(int32_t, count);
    assert_ok(amplane_evaluate(process, &batch, &error));
    return batch.drawn_helicity;
}

static void draws_follow_the_weights(void **state) {
    (void)state;
    enum { DRAWS = 20000 };
    FOR_EACH_PRECISION (precision) {
        const amplane_process *process = create("u g > t b~ d", precision);
        amplane_subprocess s = describe(process, 0);
        Events event = random_events(s, 1);
        const double *rows = helicity_values_of(process, event);
        double sum = *values_of(process, event), *counts = ZEROS(double, s.helicity_count);
        const int32_t *drawn = draw(process, event, DRAWS, random_numbers(DRAWS));
        for (size_t k = 0; k < DRAWS; k++) {
            assert_in_range(drawn[k], 0, s.helicity_count - 1);
            counts[drawn[k]]++;
        }
        for (int row = 0; row < s.helicity_count; row++) {
            double expected = DRAWS * rows[row] / sum;
            assert_within(counts[row], expected, 4 * sqrt(expected) + (expected > 0));
        }
    }
}

/* Numbers just inside both ends of each row's interval, and the least and greatest there are. */
static void the_first_row_past_the_number_is_drawn(void **state) {
    (void)state;
    const amplane_process *process = create("u d~ > w+ z", AMPLANE_PRECISION_DOUBLE);
    amplane_subprocess s = describe(process, 0);
    Events event = random_events(s, 1);
    const double *rows = helicity_values_of(process, event);
    double sum = *values_of(process, event), running = 0;
    int last = -1;
    for (int row = 0; row < s.helicity_count; running += rows[row++]) {
        if (rows[row] == 0)
            continue;
        double ends[] = {last < 0 ? 0 : running / sum + 1e-12, (running + rows[row]) / sum - 1e-12};
        const int32_t *drawn = draw(process, event, 2, ends);
        assert_int_equal(drawn[0], row);
        assert_int_equal(drawn[1], row);
        last = row;
    }
    assert_int_equal(*draw(process, event, 1, &(double){nextafter(1, 0)}), last);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {TEST(madgraphs_values_in_its_order),
                                       TEST(madgraphs_values_for_higher_spins),
                                       TEST(chirality_rules_rows_out),
                                       TEST(rows_add_up_to_the_value),
                                       TEST(polarised_legs_are_rows),
                                       TEST(draws_follow_the_weights),
                                       TEST(the_first_row_past_the_number_is_drawn)};
    return RUN_TESTS(argc, argv, tests);
}
