/* The oracle against MadGraph's values in tests/data/reference.
 *
 * Usage: test_oracle_madgraph [MULTIPLICATIONS [PATTERN]], for larger processes than the default
 * takes, or for other files, by a path from the source tree. */
#include "oracle.h"

#include "api/model.h"
#include "api/reference_file.h"

#include <glob.h>

/* Here MadGraph's default is not the lowest order: see docs/process-syntax.md. */
#define KEEPS_HIGHER_ORDERS "eft_uux_hhg__default"

static double most_work = 1e8;
static const char *pattern = "tests/data/reference/*/*.ref";

/* False if the file's process is beyond the oracle, or too much work. */
static bool read_question(const char *path, Question *question, Forest *forest) {
    arena_clear(&oracle_memory);
    return question_read(model_point(model_of_file(path)), header_value(read_text(path), "process"),
                         question) &&
           oracle_diagrams(question, most_work, forest);
}

/* Reads a point's momenta, and then its value into `expected`. */
static Answer answer_next(const Question *question, Forest forest, const char **text,
                          double *expected) {
    Circumstances given = {.alpha_s = point_alpha_s(question->point), .has_tchannel_widths = true};
    for (int k = 0; k < 4 * question->leg_count; k++) {
        read_numbers(text, 1, expected);
        given.momenta[k / 4].at[k % 4] = *expected;
    }
    read_numbers(text, 1, expected);
    return oracle_answer(question, forest, given);
}

/* The second row of each file, which is not in the centre-of-mass frame. */
static void sums(void **state) {
    (void)state;
    glob_t paths;
    assert_int_equal(glob(source_path(pattern), 0, NULL, &paths), 0);
    size_t checked = 0, failed = 0, count = paths.gl_pathc;
    for (char **path = paths.gl_pathv; *path; path++) {
        Question question;
        Forest forest;
        if (strstr(*path, KEEPS_HIGHER_ORDERS) || !read_question(*path, &question, &forest))
            continue;
        const char *text = read_text(*path);
        while (*text == '#')
            text = strchr(text, '\n') + 1;
        text = strchr(text, '\n');
        double expected, value = (double)answer_next(&question, forest, &text, &expected).value;
        checked++;
        if (!(fabs(value - expected) <= 1e-10 * fabs(expected))) {
            print_error("%s: %.17g, expected %.17g\n", *path, value, expected);
            failed++;
        }
    }
    globfree(&paths);
    print_message("%zu of %zu files checked\n", checked, count);
    assert_int_equal(failed, 0);
    assert_true(checked > count / 2);
}

/* The files' values are not averaged over the four states of the initial legs. */
static void helicities(void **state) {
    (void)state;
    static const char *const names[] = {"epem_mupmum", "gg_ttx", "udx_wpz", "ug_ugg"};
    for (size_t k = 0; k < COUNT_OF(names); k++) {
        const char *path = source_path(format("tests/data/reference/helicity/%s.txt", names[k]));
        Question question;
        Forest forest;
        assert_true(read_question(path, &question, &forest));
        const char *text = strstr(read_text(path), "\npoint") + strlen("\npoint");
        double total, sum = 0;
        Answer answer = answer_next(&question, forest, &text, &total);
        while (strncmp(text, "\nhel", strlen("\nhel")) == 0) {
            double row[ORACLE_LEGS + 1];
            int8_t chosen[ORACLE_LEGS];
            text += strlen("\nhel");
            read_numbers(&text, (size_t)question.leg_count + 1, row);
            for (int leg = 0; leg < question.leg_count; leg++)
                chosen[leg] = (int8_t)row[leg];
            double part = (double)answer_for(&question, answer, chosen);
            assert_within(part, row[question.leg_count] / 4, 1e-10 * total);
            sum += part;
        }
        assert_close(sum, total, 1e-10);
    }
}

int main(int argc, char **argv) {
    if (argc > 1)
        most_work = strtod(argv[1], NULL);
    if (argc > 2)
        pattern = argv[2];
    const struct CMUnitTest tests[] = {TEST(sums), TEST(helicities)};
    char *no_backend[] = {argv[0], "scalar"};
    return RUN_TESTS(2, no_backend, tests);
}
