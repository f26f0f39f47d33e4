#include "cli/reweight/summary.h"

#include "text/escape.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    amplane_weight_summary *items; /* the events' own weight is first */
    size_t count;
} Totals;

/* In the order of the files, so that the result does not depend on which rank did what. */
static Totals add_files(CliJob *job, Files files) {
    const File *first = &files.items[0];
    Totals totals = {NEW(&job->arena, amplane_weight_summary, first->weights.count),
                     first->weights.count};
    FOR_EACH (file, files) {
        if (file->weights.count != totals.count)
            fail(AMPLANE_ERROR_INPUT, "%s and %s got different numbers of weights", first->input,
                 file->input);
        for (size_t index = 0; index < totals.count; index++) {
            amplane_weight_summary *total = &totals.items[index];
            total->size = sizeof *total;
            total->id = first->weights.items[index].id;
            job_check(job,
                      amplane_weight_summary_add(total, &file->weights.items[index], &job->error));
            total->is_collapsed &= !job->request.polynomial;
        }
    }
    return totals;
}

static void print_table(Files files, Totals totals) {
    int width = (int)strlen("(original)");
    FOR_EACH (total, totals)
        if (total->id && (int)strlen(total->id) > width)
            width = (int)strlen(total->id);
    printf("%-*s  %18s  %9s  %12s  %9s  %16s\n", width, "weight", "cross section (pb)", "error",
           "ratio", "error", "effective events");
    FOR_EACH (total, totals)
        printf("%-*s  %18.6e  %9.2e  %12.6g  %9.2e  %16.1f%s\n", width,
               total->id ? total->id : "(original)", total->cross_section,
               total->cross_section_error, total->ratio, total->ratio_error,
               total->effective_events, total->is_collapsed ? "  collapsed" : "");
    printf("%" PRIu64 " event%s in %zu file%s\n", totals.items[0].events,
           totals.items[0].events == 1 ? "" : "s", files.count, files.count == 1 ? "" : "s");
}

static void print_weight(Arena *arena, const amplane_weight_summary *total) {
    const struct {
        const char *key;
        double value;
    } members[] = {{"cross_section", total->cross_section},
                   {"cross_section_error", total->cross_section_error},
                   {"ratio", total->ratio},
                   {"ratio_error", total->ratio_error},
                   {"effective_events", total->effective_events}};
    printf("{\"id\": %s, ", json_string(arena, total->id));
    for (size_t k = 0; k < COUNT_OF(members); k++)
        printf("\"%s\": %s, ", members[k].key, json_number(arena, members[k].value, 12));
    printf("\"collapsed\": %s}", total->is_collapsed ? "true" : "false");
}

static void print_json(Arena *arena, Files files, Totals totals) {
    printf("{\n  \"events\": %" PRIu64 ",\n  \"original\": ", totals.items[0].events);
    print_weight(arena, &totals.items[0]);
    printf(",\n  \"weights\": [");
    for (size_t index = 1; index < totals.count; index++) {
        printf("%s\n    ", index > 1 ? "," : "");
        print_weight(arena, &totals.items[index]);
    }
    printf("\n  ],\n  \"files\": [");
    FOR_EACH (file, files)
        printf("%s\n    {\"input\": %s, \"output\": %s, \"events\": %" PRIu64 ", \"skipped\": %s}",
               file > files.items ? "," : "", json_string(arena, file->input),
               json_string(arena, file->output), file->weights.items[0].events,
               file->weights.items[0].is_reused ? "true" : "false");
    printf("\n  ]\n}\n");
}

static void warn_of_collapse(Arena *arena, Totals totals) {
    enum { MAX_NAMED = 10 };
    int count = 0;
    FOR_EACH (total, totals)
        if (total->is_collapsed && ++count <= MAX_NAMED)
            print_warning(arena_format(arena,
                                       "the effective sample size of '%s' collapses to %.1f of "
                                       "%.1f events: the sample covers this point poorly",
                                       total->id, total->effective_events,
                                       totals.items[0].effective_events));
    if (count > MAX_NAMED)
        print_warning(arena_format(arena, "so does that of %d more weights", count - MAX_NAMED));
}

void print_summary(CliJob *job, Files files) {
    Totals totals = add_files(job, files);
    if (job->request.json)
        print_json(&job->arena, files, totals);
    else
        print_table(files, totals);
    check_printed();
    warn_of_collapse(&job->arena, totals);
}
