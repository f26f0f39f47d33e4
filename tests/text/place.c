/* An error's fields, on its way up through several attempts. */
#include "text/place.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static void fail_in_card(void *name) {
    fail_with((Fault){AMPLANE_ERROR_LIMIT, {name, 5000000000}, .remedy = AMPLANE_REMEDY_MODEL},
              "too %s", "long");
}

static void add_context(void *error) {
    rethrow_in(error, "in model %d", 2);
}

static void add_event(void *error) {
    rethrow_with((Fault){.place = {"events.lhe", 70}, .event = 3}, error);
}

static amplane_error caught(void (*work)(void *), void *context) {
    amplane_error error;
    const amplane_status status = attempt(work, context, &error);
    assert_int_equal(status, error.status);
    return error;
}

static void assert_place(const amplane_error *error, const char *file, uint64_t line) {
    assert_int_equal(error->file_length, strlen(file));
    assert_memory_equal(error->message + error->file_start, file, strlen(file));
    assert_int_equal(error->line, line);
}

static void rethrowing_keeps_the_fields(void **state) {
    (void)state;
    amplane_error error = caught(fail_in_card, "a:1: b");
    error = caught(add_context, &error);
    error = caught(add_event, &error);
    assert_string_equal(error.message,
                        "events.lhe:70: event 3: in model 2: a:1: b:5000000000: too long");
    assert_place(&error, "a:1: b", 5000000000);
    assert_string_equal(error.message + error.cause_start, "too long");
    assert_int_equal(error.status, AMPLANE_ERROR_LIMIT);
    assert_int_equal(error.event, 3);
    assert_int_equal(error.remedy, AMPLANE_REMEDY_MODEL);
}

static void a_place_stands_in_for_the_number_in_a_batch(void **state) {
    (void)state;
    amplane_error error;
    report(&error, AMPLANE_ERROR_EVENT, "off shell");
    error_prepend(&error, "event 9: ");
    error.event = 9;
    error = caught(add_event, &error);
    assert_string_equal(error.message, "events.lhe:70: event 3: off shell");
    assert_place(&error, "events.lhe", 70);
    assert_int_equal(error.event, 3);
}

static void a_long_name_leaves_room_for_the_cause(void **state) {
    (void)state;
    char name[4000] = "";
    memset(name, 'x', sizeof name - 1);
    amplane_error error = caught(fail_in_card, name);
    error = caught(add_context, &error);
    assert_string_equal(error.message + error.cause_start, "too long");
    assert_int_equal(strspn(error.message + error.file_start, "x"), error.file_length);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rethrowing_keeps_the_fields),
        cmocka_unit_test(a_place_stands_in_for_the_number_in_a_batch),
        cmocka_unit_test(a_long_name_leaves_room_for_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
