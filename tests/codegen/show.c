/* The planner's stages as text. */
#include "api/harness.h"

#include "api/process.h"
#include "codegen/show_program.h"

#include <stdio.h>

static char *shown(const amplane_process *process, size_t index, amplane_stage stage) {
    size_t length = 0;
    assert_ok(amplane_process_show(process, index, stage, NULL, 0, &length, &error));
    char *text = ZEROS(char, length + 1);
    assert_ok(amplane_process_show(process, index, stage, text, length + 1, NULL, &error));
    assert_int_equal(strlen(text), length);
    return text;
}

static char *shown_for(const char *text, amplane_stage stage) {
    return shown(create(text, AMPLANE_PRECISION_DOUBLE), 0, stage);
}

static const char *after(const char *text, const char *part) {
    const char *found = strstr(text, part);
    if (!found)
        fail_msg("'%s' is not in:\n%.2000s", part, text);
    return found + strlen(part);
}

/* The lines of a section, after the two of its heading. */
static char *rows_of(const char *text, const char *heading) {
    const char *rows = after(after(after(text, heading), "\n"), "\n"), *end = strstr(rows, "\n\n");
    return format("%.*s", end ? (int)(end - rows) : (int)strlen(rows) - 1, rows);
}

static void diagrams_are_as_many_as_in_madgraph(void **state) {
    (void)state;
    static const struct {
        const char *process;
        int count;
    } cases[] = {{"t > b w+", 1},
                 {"g g > g g", 4},
                 {"g g > t t~ g", 16},
                 {"g g > t t~ g g", 123},
                 {"g g > g g g g", 220},
                 {"g g > t t~, t > b w+, t~ > b~ w-", 3},
                 {"e+ e- > b b~ mu+ vm d u~", 32},
                 {"e+ e- > b b~ mu+ vm d u~ QED=6", 264}};
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        const char *text = shown_for(cases[k].process, AMPLANE_STAGE_DIAGRAMS);
        assert_int_equal(atoi(after(text, "  diagrams ")), cases[k].count);
        int count = 0;
        for (char *rows = rows_of(text, "\nDiagrams"), *row; (row = strsep(&rows, "\n"));) {
            assert_int_equal(strtol(row, &row, 10), ++count);
            assert_null(strstr(format("%s\n", rows ? rows : ""), format("%s\n", row)));
        }
        assert_int_equal(count, cases[k].count);
    }
}

static void a_shared_plan_keeps_each_subprocess_s_particles(void **state) {
    (void)state;
    const amplane_process *process = create("u d~ > w+ g; c s~ > w+ g", AMPLANE_PRECISION_DOUBLE);
    assert_int_equal(describe(process, 0).plan, describe(process, 1).plan);
    const char *rows = rows_of(shown(process, 1, AMPLANE_STAGE_DIAGRAMS), "\nDiagrams");
    after(rows, "c~(1 4) 2 3");
    after(rows, "1 s(2 4) 3");
}

static void long_lists_are_cut(void **state) {
    (void)state;
    const amplane_process *process = create("g g > g g g g g g", AMPLANE_PRECISION_DOUBLE);
    const char *text = shown(process, 0, AMPLANE_STAGE_DIAGRAMS);
    char *rows = rows_of(text, "\nDiagrams"), *last = strrchr(rows, '\n');
    const int missing = atoi(after(last, "... and "));
    *last = '\0';
    assert_int_equal(atoi(strrchr(rows, '\n')) + missing, 34300);
    for (amplane_stage stage = 0; stage <= AMPLANE_STAGE_PROGRAM; stage++)
        assert_in_range(strlen(shown(process, 0, stage)), 500000,
                        (stage == AMPLANE_STAGE_DIAGRAMS ? 3 : 2) * 1050000); /* long lists */
}

static void every_node_is_defined_before_its_use(void **state) {
    (void)state;
    const char *text = shown_for("u u~ > t t~ z", AMPLANE_STAGE_GRAPH);
    after(text, ", mass MT, width WT\n");
    bool *is_defined = ZEROS(bool, strlen(text));
    int uses = 0, definitions = 0;
    for (const char *at = after(text, "\nNodes"); (at = strchr(at + 1, 'n'));) {
        if (at[1] < '0' || at[1] > '9')
            continue;
        if (at[-3] == '\n')
            definitions += is_defined[atoi(at + 1)] = true;
        assert_true(is_defined[atoi(at + 1)]);
        uses++;
    }
    assert_int_equal(definitions, atoi(after(text, "  nodes ")));
    assert_true(uses > 2 * definitions);
}

static void check_program(const char *text, double operations) {
    double sum = 0, part;
    for (char *rows = rows_of(text, "\nWhere"), *row; (row = strsep(&rows, "\n")); sum += part)
        assert_int_equal(sscanf(row, "%*s %*s %*d %lf", &part), 1);
    assert_within(sum, operations, 0);
    int items = 0;
    for (char *rows = rows_of(text, "\nItems"), *row; (row = strsep(&rows, "\n"));)
        items += *row == ' ';
    assert_int_equal(items, atoi(after(text, "  items ")));
}

static void clear_arena(void *arena) {
    arena_clear(arena);
}

/* The operations are counted again from the steps, also from those for a GPU's team. */
static void a_program_s_steps_add_up(void **state) {
    (void)state;
    static const char *const processes[] = {"h h > h h", "g g > t t~ g g", "u d~ > e+ ve g a"};
    Arena *arena = ZEROS(Arena, 1);
    free_later(clear_arena, arena);
    for (size_t k = 0; k < COUNT_OF(processes); k++)
        FOR_EACH_PRECISION (precision) {
            const amplane_process *process = create(processes[k], precision);
            check_program(shown(process, 0, AMPLANE_STAGE_PROGRAM),
                          describe(process, 0).operations);

            Recipe recipe = process->bindings->plain->loaded.recipe;
            recipe.is_parallel = true;
            recipe.warps = 3;
            recipe.groups_per_warp = 4;
            const Compiled *compiled =
                compile(arena, arena, process->bindings->entry->plan, recipe);
            Listing listing = {.arena = arena};
            show_program(&listing, compiled, recipe, process->point);
            check_program(listing.text.items, compiled->program.operations);
        }
}

static void short_room_and_bad_calls(void **state) {
    (void)state;
    const amplane_process *process = create("g g > t t~", AMPLANE_PRECISION_DOUBLE);
    char text[8];
    size_t length = 0;
    assert_ok(amplane_process_show(process, 0, 0, text, sizeof text, &length, &error));
    assert_string_equal(text, "g g > t");
    assert_int_equal(length, strlen(shown(process, 0, 0)));
    assert_error(amplane_process_show(process, 1, 0, NULL, 0, NULL, &error), AMPLANE_ERROR_ARGUMENT,
                 "no subprocess 1");
    assert_error(amplane_process_show(process, 0, 3, NULL, 0, NULL, &error), AMPLANE_ERROR_ARGUMENT,
                 "no stage 3");
    assert_error(amplane_process_show(process, 0, 0, NULL, 8, NULL, &error), AMPLANE_ERROR_ARGUMENT,
                 "null");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {TEST(diagrams_are_as_many_as_in_madgraph),
                                       TEST(a_shared_plan_keeps_each_subprocess_s_particles),
                                       TEST(long_lists_are_cut),
                                       TEST(every_node_is_defined_before_its_use),
                                       TEST(a_program_s_steps_add_up),
                                       TEST(short_room_and_bad_calls)};
    return RUN_TESTS(argc, argv, tests);
}
