/* amplane/reweight.h as a caller sees it. */
#include <amplane/amplane.h>
#include <fenv.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

static const char events[] = SOURCE_DIR "/tests/data/lhe/sm_ttxh.lhe";
static const char card[] = SOURCE_DIR "/tests/data/lhe/sm_ttxh.card";

typedef struct {
    size_t value_count, summary_count;
    double sum, share;
    amplane_weight_summary ymt_up;
    int stop;
} Seen;

static int add_values(void *context, const double *values, size_t count) {
    Seen *seen = context;
    for (size_t index = 0; index < count; index++)
        seen->sum += values[index];
    seen->value_count += count;
    return 0;
}

static int note_progress(void *context, uint64_t count, double share) {
    Seen *seen = context;
    seen->share = count == 24 ? share : 0;
    return seen->stop;
}

static int keep_summary(void *context, const amplane_weight_summary *summary) {
    Seen *seen = context;
    seen->summary_count++;
    if (summary->id && strcmp(summary->id, "ymt_up") == 0)
        seen->ymt_up = *summary;
    return 0;
}

static amplane_sample_options options_for(Seen *seen) {
    return (amplane_sample_options){.size = sizeof(amplane_sample_options),
                                    .context = seen,
                                    .on_values = add_values,
                                    .on_progress = note_progress,
                                    .on_summary = keep_summary};
}

static void assert_close(double got, double expected) {
    if (!(fabs(got - expected) <= 1e-9 * expected))
        fail_msg("%.17g is not %.17g", got, expected);
}

/* |M|² is proportional to ymt². */
static void values_reach_the_caller_and_no_flag_does(void **state) {
    (void)state;
    Seen plain = {0}, doubled = {0};
    amplane_sample_options options = options_for(&plain);
    feclearexcept(FE_ALL_EXCEPT);
    assert_int_equal(amplane_sample_evaluate(events, &options, NULL), AMPLANE_OK);
    assert_int_equal(fetestexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW), 0);
    assert_int_equal(plain.value_count, 24);
    assert_close(plain.share, 1);
    options.context = &doubled;
    options.settings = (const char *const[]){"ymt = 346", NULL};
    assert_int_equal(amplane_sample_evaluate(events, &options, NULL), AMPLANE_OK);
    assert_close(doubled.sum, 4 * plain.sum);
}

static void summaries_add_up(void **state) {
    (void)state;
    Seen seen = {0};
    amplane_sample_options options = options_for(&seen);
    assert_int_equal(amplane_sample_reweight(events, card, "/dev/null", &options, NULL),
                     AMPLANE_OK);
    assert_int_equal(seen.summary_count, 9);

    amplane_weight_summary total = {.size = sizeof total};
    for (int part = 0; part < 2; part++)
        assert_int_equal(amplane_weight_summary_add(&total, &seen.ymt_up, NULL), AMPLANE_OK);
    assert_int_equal(total.events, 48);
    assert_close(total.ratio, pow(190.0 / 173, 2));
    assert_close(total.cross_section, 0.398356 * total.ratio);
    assert_close(total.effective_events, 48);
}

static void a_callback_can_stop_the_work(void **state) {
    (void)state;
    Seen seen = {.stop = 1};
    amplane_sample_options options = options_for(&seen);
    amplane_error error;
    assert_int_not_equal(amplane_sample_reweight(events, card, "stopped.lhe", &options, &error),
                         AMPLANE_OK);
    assert_non_null(strstr(error.message, "stopped"));
    assert_int_not_equal(access("stopped.lhe", F_OK), 0);
}

static void wrong_calls_are_refused(void **state) {
    (void)state;
    amplane_sample_options options = {0};
    assert_int_equal(amplane_sample_evaluate(events, &options, NULL), AMPLANE_ERROR_ARGUMENT);
    options = (amplane_sample_options){.size = sizeof options, .frame = (amplane_sample_frame)3};
    assert_int_equal(amplane_sample_evaluate(events, &options, NULL), AMPLANE_ERROR_ARGUMENT);
    assert_int_equal(amplane_sample_reweight(events, NULL, "x", NULL, NULL),
                     AMPLANE_ERROR_ARGUMENT);
    assert_int_equal(amplane_weight_summary_add(NULL, NULL, NULL), AMPLANE_ERROR_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_reach_the_caller_and_no_flag_does),
        cmocka_unit_test(summaries_add_up),
        cmocka_unit_test(a_callback_can_stop_the_work),
        cmocka_unit_test(wrong_calls_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
