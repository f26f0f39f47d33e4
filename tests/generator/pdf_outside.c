/* Two public sets against LHAPDF 6.5.6's values. */
#include "pdf_harness.h"

#include "text/lines.h"

#include <math.h>
#include <unistd.h>

static void values_are_those_of_lhapdf(void **state) {
    (void)state;
    const char *folder = source_path("../shared/pdfs"), *path = format("%s/values.txt", folder);
    if (access(path, R_OK) != 0)
        skip();
    setenv("LHAPDF_DATA_PATH", format("%s::", folder), 1);
    const Pdf sets[] = {load_pdf("lhapdf", 247000), load_pdf("lhapdf", 261000)};
    const int32_t flavours[] = {21, 2, 1, -2, 3, 4, 5, 22};
    StringArray lines = lines_read(test_store()->arena, path);
    int rows = 0;
    FOR_EACH (line, lines) {
        char *next;
        long id = strtol(*line, &next, 10);
        if (id == 0)
            continue;
        const Pdf *pdf = &sets[id == sets[1].id];
        double x = strtod(next, &next), q = strtod(next, &next), expected = strtod(next, &next);
        assert_close(alpha_s_of(pdf, q), expected, 1e-12);
        for (size_t k = 0; k < COUNT_OF(flavours); k++) {
            expected = strtod(next, &next);
            assert_close(xf_of(pdf, flavours[k], x, q), expected, 1e-12);
        }
        rows++;
    }
    assert_int_equal(rows, 192);
    assert_close(sets[0].alpha_s_mz, 0.13000271085472234, 1e-12);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {TEST(values_are_those_of_lhapdf)};
    return RUN_TESTS(argc, argv, tests);
}
