#include "reference_file.h"

#include <glob.h>
#include <libgen.h>
#include <stdio.h>
#include <unistd.h>

char *read_text(const char *path) {
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    char *text = NULL;
    size_t capacity = 0;
    ssize_t length = getdelim(&text, &capacity, '\0', file);
    fclose(file);
    free_later(free, text);
    assert_true(length > 0);
    return text;
}

const char *header_value(const char *text, const char *key) {
    const char *opening = format("# %s: ", key), *value = strstr(text, opening);
    if (!value)
        return "";
    value += strlen(opening);
    return format("%.*s", (int)strcspn(value, "\n"), value);
}

void read_numbers(const char **text, size_t count, double *numbers) {
    for (size_t k = 0; k < count; k++) {
        char *end;
        numbers[k] = strtod(*text, &end);
        assert_ptr_not_equal(end, *text);
        *text = end;
    }
}

amplane_model *model_of_file(const char *path) {
    const char *text = read_text(path);
    const bool is_complex = strcmp(header_value(text, "widths"), "complex-mass") == 0;
    amplane_model *model =
        load_in_scheme(header_value(text, "model"), NULL,
                       is_complex ? AMPLANE_WIDTHS_COMPLEX_MASS : AMPLANE_WIDTHS_FIXED);
    const char *card = format("%s/%s", dirname(format("%s", path)), header_value(text, "card"));
    assert_ok(amplane_model_read_card(model, card, &error));
    return model;
}

bool has_model(const char *name) {
    name = format("%.*s", (int)strcspn(name, "-"), name);
    char *folders = format("%s", getenv("AMPLANE_MODEL_PATH"));
    for (const char *folder; (folder = strsep(&folders, ":"));)
        if (*folder && access(format("%s/%s", folder, name), F_OK) == 0)
            return true;
    return strcmp(name, "sm") == 0;
}

typedef struct {
    Events events;
    double *values;
} ReferenceRows;

static ReferenceRows read_rows(const char *text, int legs) {
    while (*text == '#')
        text += strcspn(text, "\n") + 1;
    size_t most = 1;
    for (const char *at = text; *at; at++)
        most += *at == '\n';
    ReferenceRows rows = {{0, legs, ZEROS(Momentum, most * (size_t)legs)}, ZEROS(double, most)};
    for (; text[strspn(text, " \n")]; rows.events.count++) {
        for (int leg = 0; leg < legs; leg++)
            read_numbers(&text, 4, event_at(rows.events, rows.events.count)[leg]);
        read_numbers(&text, 1, &rows.values[rows.events.count]);
    }
    assert_true(rows.events.count > 0);
    return rows;
}

static bool agrees(const char *path, const char *text, amplane_precision precision) {
    amplane_options options = {.precision = precision};
    if (strcmp(header_value(text, "tchannel-widths"), "zero") == 0)
        options.tchannel_widths = AMPLANE_TCHANNEL_WIDTHS_ZERO;
    if (strstr(header_value(text, "note"), "off their mass shell"))
        options.off_shell = AMPLANE_OFF_SHELL_KEEP;
    double tolerance = strtod(header_value(text, "tolerance"), NULL);
    if (tolerance == 0 || precision == AMPLANE_PRECISION_SINGLE)
        tolerance = tolerance_of(precision);

    const amplane_process *process =
        create_with(model_of_file(path), header_value(text, "process"), options);
    ReferenceRows rows = read_rows(text, describe(process, 0).legs);
    amplane_batch batch = batch_of(rows.events);
    batch.event_status = ZEROS(int32_t, batch.count);
    assert_ok(amplane_evaluate(process, &batch, &error));
    assert_memory_equal(values_of(process, rows.events), batch.values,
                        batch.count * sizeof(double));
    for (size_t k = 0; k < batch.count; k++)
        if (!(fabs(batch.values[k] - rows.values[k]) <= tolerance * fabs(rows.values[k]))) {
            print_error("%s, row %zu: %.17g, expected %.17g\n", path, k + 1, batch.values[k],
                        rows.values[k]);
            return false;
        }
    return true;
}

static void free_paths(void *paths) {
    globfree(paths);
}

size_t check_reference_files(const char *pattern, amplane_precision precision, bool needed) {
    glob_t *paths = ZEROS(glob_t, 1);
    if (glob(source_path(pattern), 0, NULL, paths) != 0)
        return 0;
    free_later(free_paths, paths);
    size_t checked = 0, failed = 0;
    for (char **path = paths->gl_pathv; *path; path++) {
        const char *text = read_text(*path);
        if (!needed && !has_model(header_value(text, "model")))
            continue;
        checked++;
        failed += !agrees(*path, text, precision);
    }
    assert_int_equal(failed, 0);
    return checked == paths->gl_pathc ? checked : 0;
}
