#include "text/escape.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define BAD "\xEF\xBF\xBD"

static void check_escapes(void *arena) {
    const char *const cases[][3] = {
        {"", "\"\"", ""},
        {"<a&'\"\\>", "\"<a&'\\\"\\\\>\"", "&lt;a&amp;&apos;&quot;\\&gt;"},
        {"\x1B\t\n", "\"\\u001b\\u0009\\u000a\"", "  \n"},
        {"é√\xF0\x9F\x98\x80", "\"é√\xF0\x9F\x98\x80\"", "é√\xF0\x9F\x98\x80"},
        {"\xE9t\xE9", "\"" BAD "t" BAD "\"", BAD "t" BAD},                /* Latin-1 */
        {"\xE2\x88\"", "\"" BAD BAD "\\\"\"", BAD BAD "&quot;"},          /* cut short */
        {"\xC0\xBC", "\"" BAD BAD "\"", BAD BAD},                         /* overlong */
        {"\xED\xA0\x80", "\"" BAD BAD BAD "\"", BAD BAD BAD},             /* a surrogate */
        {"\xEF\xBF\xBF", "\"" BAD BAD BAD "\"", BAD BAD BAD},             /* not in XML */
        {"\xF4\x90\x80\x80", "\"" BAD BAD BAD BAD "\"", BAD BAD BAD BAD}, /* past U+10FFFF */
    };
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        assert_string_equal(json_string(arena, cases[k][0]), cases[k][1]);
        assert_string_equal(xml_escaped(arena, cases[k][0]), cases[k][2]);
    }
    assert_string_equal(json_string(arena, NULL), "null");
    assert_string_equal(json_number(arena, NAN, 3), "null");
    assert_string_equal(json_number(arena, 1 / 3e9, 3), "3.33e-10");
}

static void any_bytes_give_valid_text(void **state) {
    (void)state;
    Arena arena = {0};
    assert_int_equal(attempt(check_escapes, &arena, NULL), AMPLANE_OK);
    arena_clear(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_bytes_give_valid_text)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
