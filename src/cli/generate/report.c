#include "cli/generate/report.h"

#include "text/escape.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

int progress_draw(void *context, amplane_generator_phase phase, double share) {
    static const char full[] = "##############################";
    static const char *const names[] = {"training", "integrating", "generating"};
    ProgressBar *bar = context;
    double now = seconds_now();
    if (!bar->is_shown || phase != bar->phase)
        *bar = (ProgressBar){true, phase, now, 0};
    if (now - bar->drawn < 0.1)
        return 0;
    bar->drawn = now;
    int width = (int)strlen(full);
    fprintf(stderr, "\r%-11s [%-*.*s] %3.0f%%", names[phase], width, (int)(share * width + 0.5),
            full, 100 * share);
    if (share > 0.01 && now - bar->phase_began > 0.5) {
        long left = lround((now - bar->phase_began) * (1 - share) / share);
        fprintf(stderr, "  %ld:%02ld:%02ld left", left / 3600, left / 60 % 60, left % 60);
    }
    fputs("\033[K", stderr);
    return 0;
}

void progress_clear(ProgressBar *bar) {
    if (bar->is_shown)
        fputs("\r\033[K", stderr);
    bar->is_shown = false;
}

static void print_row(const char *name, double value, double error, double total) {
    printf("%-46s %18.6e %10.2e %8.2f%%\n", name, value, error, 100 * value / total);
}

static int compare_sizes(const void *first, const void *second) {
    double a = fabs(((const amplane_contribution *)first)->cross_section);
    double b = fabs(((const amplane_contribution *)second)->cross_section);
    return (a < b) - (a > b);
}

/* The largest few of a line's. */
static void print_parts(Arena *arena, const amplane_generator_result *result, int32_t label) {
    enum { MOST_ROWS = 8 };
    ARRAY(amplane_contribution) parts = {0};
    for (size_t index = 0; index < result->part_count; index++)
        if (result->parts[index].label == label)
            APPEND(arena, parts, result->parts[index]);
    if (parts.count < 2)
        return;
    qsort(parts.items, parts.count, sizeof *parts.items, compare_sizes);
    amplane_contribution rest = {0};
    FOR_EACH (part, parts) {
        if (part - parts.items < MOST_ROWS) {
            const char *alike = part->subprocesses > 1
                                    ? arena_format(arena, " and %d alike", part->subprocesses - 1)
                                    : "";
            print_row(arena_format(arena, "  %s%s", part->name, alike), part->cross_section,
                      part->error, result->cross_section);
            continue;
        }
        rest.cross_section += part->cross_section;
        rest.error = hypot(rest.error, part->error);
        rest.subprocesses += part->subprocesses;
    }
    if (rest.subprocesses > 0)
        print_row(arena_format(arena, "  %d others", rest.subprocesses), rest.cross_section,
                  rest.error, result->cross_section);
}

static void print_uncertainties(const amplane_generator_result *result) {
    if (result->uncertainty_count > 0)
        printf("\n%-46s %18s %10s %9s\n", "variation", "central", "up", "down");
    for (size_t k = 0; k < result->uncertainty_count; k++) {
        const amplane_uncertainty *band = &result->uncertainties[k];
        double size = fabs(band->cross_section);
        printf("%-46s %18.6e %+9.2f%% %+8.2f%%\n", band->name, band->cross_section,
               100 * band->up / size, -100 * band->down / size);
    }
}

static void print_reweighted(const amplane_generator_result *result) {
    if (result->reweighted_count > 0)
        printf("\n%-46s %18s %10s\n", "weight", "mean", "error");
    for (size_t k = 0; k < result->reweighted_count; k++) {
        const amplane_reweighted *item = &result->reweighted[k];
        printf("%-46s %18.6e %10.2e\n", item->id, item->cross_section, item->error);
    }
}

static void print_table(Arena *arena, const amplane_generator_result *result, RunFiles files,
                        int ranks, double seconds) {
    printf("%-46s %18s %10s %9s\n", "process",
           result->is_width ? "width (GeV)" : "cross section (pb)", "error", "share");
    for (const amplane_contribution *line = result->lines;
         line < result->lines + result->line_count; line++) {
        print_row(arena_format(arena, "%s @%d", line->name, line->label), line->cross_section,
                  line->error, result->cross_section);
        print_parts(arena, result, line->label);
    }
    if (result->line_count > 1)
        print_row("total", result->cross_section, result->error, result->cross_section);
    print_uncertainties(result);
    print_reweighted(result);
    if (files.events || result->events > 0) {
        printf("\nevents      %" PRIu64 " in %s", result->events,
               files.events ? files.events : "the report");
        if (result->negative_events)
            printf(", %" PRIu64 " of them negative", result->negative_events);
        printf("\nefficiency  %.3g%% of the matrix elements became events\n",
               100 * result->efficiency);
        printf("overweight  %.2g%% of the weight lies above the common one, in %" PRIu64 " events",
               100 * result->overweight, result->overweight_events);
    }
    if (files.grids)
        printf("\ngrids       %s", files.grids);
    printf("\nseed        %" PRIu64 "\ntime        %.2f s on %s, %d thread%s%s\n", result->seed,
           seconds, amplane_backend_name(result->backend), result->threads,
           result->threads == 1 ? "" : "s",
           ranks > 1 ? arena_format(arena, ", on each of %d ranks", ranks) : "");
}

static void print_json_list(Arena *arena, const char *key, const amplane_contribution *items,
                            size_t count, double total) {
    printf(",\n  \"%s\": [", key);
    for (const amplane_contribution *item = items; item < items + count; item++)
        printf("%s\n    {\"name\": %s, \"label\": %d, \"subprocesses\": %d, \"cross_section\": %s, "
               "\"error\": %s, \"share\": %s}",
               item > items ? "," : "", json_string(arena, item->name), item->label,
               item->subprocesses, json_number(arena, item->cross_section, 17),
               json_number(arena, item->error, 17),
               json_number(arena, item->cross_section / total, 17));
    printf("\n  ]");
}

static void print_json_variations(Arena *arena, const amplane_generator_result *result) {
    printf(",\n  \"uncertainties\": [");
    for (size_t k = 0; k < result->uncertainty_count; k++) {
        const amplane_uncertainty *band = &result->uncertainties[k];
        printf("%s\n    {\"name\": %s, \"cross_section\": %s, \"up\": %s, \"down\": %s}",
               k ? "," : "", json_string(arena, band->name),
               json_number(arena, band->cross_section, 17), json_number(arena, band->up, 17),
               json_number(arena, band->down, 17));
    }
    printf("\n  ],\n  \"variations\": [");
    for (size_t k = 0; k < result->variation_count; k++) {
        const amplane_variation *item = &result->variations[k];
        printf("%s\n    {\"id\": %s, \"mur\": %.15g, \"muf\": %.15g, \"alps\": %.15g, \"dyn\": %d, "
               "\"pdf\": %d, \"cross_section\": %s}",
               k ? "," : "", json_string(arena, item->id), item->mur, item->muf, item->alps,
               item->dyn, item->pdf, json_number(arena, item->cross_section, 17));
    }
    printf("\n  ]");
}

static void print_json_reweighted(Arena *arena, const amplane_generator_result *result) {
    printf(",\n  \"reweighted\": [");
    for (size_t k = 0; k < result->reweighted_count; k++) {
        const amplane_reweighted *item = &result->reweighted[k];
        printf("%s\n    {\"id\": %s, \"cross_section\": %s, \"error\": %s}", k ? "," : "",
               json_string(arena, item->id), json_number(arena, item->cross_section, 17),
               json_number(arena, item->error, 17));
    }
    printf("\n  ]");
}

static void print_json(Arena *arena, const amplane_generator_result *result, RunFiles files,
                       int ranks, double seconds) {
    const struct {
        const char *key;
        double value;
    } numbers[] = {{"cross_section", result->cross_section},
                   {"error", result->error},
                   {"events", (double)result->events},
                   {"negative_events", (double)result->negative_events},
                   {"overweight_events", (double)result->overweight_events},
                   {"event_weight", result->event_weight},
                   {"efficiency", result->efficiency},
                   {"overweight", result->overweight},
                   {"training_points", (double)result->training_points},
                   {"integration_points", (double)result->integration_points},
                   {"threads", result->threads},
                   {"ranks", ranks},
                   {"seconds", seconds}};
    printf("{\n  \"unit\": \"%s\"", result->is_width ? "GeV" : "pb");
    for (size_t index = 0; index < COUNT_OF(numbers); index++)
        printf(",\n  \"%s\": %s", numbers[index].key, json_number(arena, numbers[index].value, 17));
    printf(",\n  \"seed\": %" PRIu64 ",\n  \"backend\": \"%s\",\n  \"output\": %s", result->seed,
           amplane_backend_name(result->backend), json_string(arena, files.events));
    printf(",\n  \"grids\": %s", json_string(arena, files.grids));
    print_json_list(arena, "processes", result->lines, result->line_count, result->cross_section);
    print_json_list(arena, "subprocesses", result->parts, result->part_count,
                    result->cross_section);
    print_json_variations(arena, result);
    print_json_reweighted(arena, result);
    printf("\n}\n");
}

void print_result(CliJob *job, const amplane_generator_result *result, RunFiles files, int ranks,
                  double seconds) {
    (job->request.json ? print_json : print_table)(&job->arena, result, files, ranks, seconds);
}
