#include "generator/page/page.h"

#include "generator/page/chronicle.h"
#include "generator/page/histograms.h"
#include "text/escape.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

typedef struct {
    Arena *arena;
    Text text;
    const Generation *generation;
    const amplane_generator_result *result;
    const char *quantity, *unit;
} ReportPage;

#define ADD(page, ...) text_format((page)->arena, &(page)->text, __VA_ARGS__)

static const char style[] =
    ":root{color-scheme:light "
    "dark;--paper:#fff;--ink:#1b1f24;--faint:#59636e;--rule:#dde2e8;--data:#0b5cad}\n"
    "@media(prefers-color-scheme:dark){:root{--paper:#14181d;--ink:#e6eaef;--faint:#a2adb9;--rule:#"
    "30373f;--data:#6cb6ff}}\n"
    "body{max-width:76rem;margin:0 auto;padding:1rem 1rem "
    "3rem;background:var(--paper);color:var(--ink);"
    "font:1rem/1.5 system-ui,sans-serif}\n"
    "h1{margin:.5rem 0;font:600 1.3rem/1.4 ui-monospace,monospace;overflow-wrap:anywhere}\n"
    "h2{margin:2.2rem 0 .4rem;padding-top:.8rem;border-top:1px solid "
    "var(--rule);font-size:1.2rem}\n"
    "p,dt,th,summary{color:var(--faint)}p{max-width:48rem;margin:.4rem 0}\n"
    ".result{color:var(--ink);font-size:1.6rem}\n"
    "dl{display:flex;flex-wrap:wrap;gap:.7rem 2rem}figure svg{overflow:visible}\n"
    "dt{font-size:.85rem}dd{margin:0;overflow-wrap:anywhere}\n"
    ".table,pre{overflow-x:auto}table{border-collapse:collapse;font-variant-numeric:tabular-nums}\n"
    "th,td{padding:.15rem 0 .15rem 1.2rem;text-align:right;white-space:nowrap}th{font-weight:400}\n"
    "th:first-child,td:first-child{padding-left:0;text-align:left;white-space:normal}\n"
    ".total{font-weight:600;border-top:1px solid "
    "var(--rule)}small{color:var(--faint);white-space:nowrap}\n"
    "td svg{width:12rem;height:.7rem}rect,circle{fill:var(--data)}\n"
    "@media(max-width:44rem){td "
    "svg{display:none}table{font-size:.85rem}th,td{padding-left:.5rem}}\n"
    ".charts{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(100%,21rem),1fr));gap:"
    "1rem}\n"
    "figure{margin:.5rem 0 "
    "0;break-inside:avoid}figcaption{padding-left:17%;font-weight:600;overflow-wrap:anywhere}\n"
    "text{fill:var(--faint);font-size:12px}path{fill:none}.grid{stroke:var(--rule)}.frame{stroke:"
    "var(--faint)}\n"
    ".band{fill:var(--data);opacity:.25}.line{stroke:var(--data);stroke-width:1.5}.error{stroke:"
    "var(--data)}\n"
    ".mark{stroke:var(--ink);stroke-dasharray:4 4}\n";

/* --- The head --- */

static void add_fact(ReportPage *page, const char *name, const char *value) {
    ADD(page, "<div><dt>%s</dt><dd>%s</dd></div>\n", xml_escaped(page->arena, name),
        xml_escaped(page->arena, value));
}

/* To the second digit of the error. */
static const char *with_error(Arena *arena, double value, double error) {
    int power = value != 0 ? (int)floor(log10(fabs(value))) : 0;
    power = power >= -3 && power < 6 ? 0 : power;
    value /= pow(10, power), error /= pow(10, power);
    int decimals = (int)fmin(fmax(1 - floor(log10(error)), 0), 8);
    const char *both = arena_format(arena, "%.*f ± %.*f", decimals, value, decimals, error);
    return power ? arena_format(arena, "(%s)·10<sup>%d</sup>", both, power) : both;
}

static void add_facts(ReportPage *page) {
    Arena *arena = page->arena;
    const Generation *generation = page->generation;
    const amplane_generator_result *result = page->result;
    ADD(page, "<dl>\n");
    for (size_t k = 0; k < result->uncertainty_count; k++) {
        const amplane_uncertainty *band = &result->uncertainties[k];
        double size = fabs(band->cross_section);
        add_fact(
            page, arena_format(arena, "%s variation", band->name),
            arena_format(arena, "+%.3g%% −%.3g%%", 100 * band->up / size, 100 * band->down / size));
    }
    add_fact(page, "model", amplane_model_name(generation->model));
    if (!result->is_width)
        add_fact(page, "beams",
                 arena_format(arena, "%g + %g GeV", generation->card->ebeam[0],
                              generation->card->ebeam[1]));
    if (generation->pdf.name)
        add_fact(
            page, "PDF",
            arena_format(arena, "%s, member %d", generation->pdf.name, generation->pdf.member));
    if (result->events > 0) {
        add_fact(page, "events", arena_format(arena, "%" PRIu64, result->events));
        if (result->negative_events > 0)
            add_fact(page, "negative events",
                     arena_format(arena, "%" PRIu64, result->negative_events));
        add_fact(page, "efficiency", arena_format(arena, "%.3g%%", 100 * result->efficiency));
        add_fact(page, "overweight", arena_format(arena, "%.2g%%", 100 * result->overweight));
    }
    add_fact(page, "seed", arena_format(arena, "%" PRIu64, result->seed));
    add_fact(page, "Amplane", amplane_version());
    ADD(page, "</dl>\n");
}

static void add_head(ReportPage *page) {
    Arena *arena = page->arena;
    const amplane_generator_result *result = page->result;
    const char *name = arena_format(
        arena, "%s%s", xml_escaped(arena, result->lines->name),
        result->line_count > 1 ? arena_format(arena, ", and %zu more", result->line_count - 1)
                               : "");
    ADD(page,
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\"/>\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>\n"
        "<title>%s</title>\n<style>\n%s</style>\n</head>\n<body>\n<h1>%s</h1>\n"
        "<p class=\"result\">%s = %s %s</p>\n",
        name, style, name, page->quantity, with_error(arena, result->cross_section, result->error),
        page->unit);
    add_facts(page);
}

/* --- Subprocesses --- */

static int compare_magnitudes(const void *first, const void *second) {
    const amplane_contribution *a = *(const amplane_contribution *const *)first;
    const amplane_contribution *b = *(const amplane_contribution *const *)second;
    double difference = fabs(b->cross_section) - fabs(a->cross_section);
    return difference != 0 ? (difference > 0) - (difference < 0) : (a > b) - (a < b);
}

static void add_row(ReportPage *page, const amplane_contribution *item, const char *note,
                    bool is_total, double largest) {
    ADD(page, "<tr%s><td>%s <small>%s</small></td><td>%s</td><td>%.2f%%</td><td>",
        is_total ? " class=\"total\"" : "", xml_escaped(page->arena, item->name), note,
        with_error(page->arena, item->cross_section, item->error),
        100 * item->cross_section / page->result->cross_section);
    if (!is_total)
        ADD(page, "<svg aria-hidden=\"true\"><rect width=\"%.1f%%\" height=\"100%%\"/></svg>",
            fmin(100 * fabs(item->cross_section) / largest, 100));
    ADD(page, "</td></tr>\n");
}

static void add_subprocesses(ReportPage *page) {
    enum { MOST_ROWS = 20 }; /* for each line */
    Arena *arena = page->arena;
    const amplane_generator_result *result = page->result;
    const amplane_contribution **parts =
        NEW(arena, const amplane_contribution *, result->part_count);
    for (size_t k = 0; k < result->part_count; k++)
        parts[k] = &result->parts[k];
    qsort((void *)parts, result->part_count, sizeof *parts, compare_magnitudes);
    double largest = fabs(parts[0]->cross_section);

    ADD(page,
        "<h2>Subprocesses</h2>\n<div class=\"table\"><table>\n"
        "<tr><th>process</th><th>%s (%s)</th><th>share</th><th></th></tr>\n",
        page->quantity, page->unit);
    for (const amplane_contribution *line = result->lines;
         line < result->lines + result->line_count; line++) {
        add_row(page, line, arena_format(arena, "@%d", line->label), true, largest);
        amplane_contribution rest = {.name = "the rest"};
        for (size_t k = 0, rows = 0; k < result->part_count; k++) {
            const amplane_contribution *part = parts[k];
            if (part->label == line->label && rows++ < MOST_ROWS) {
                add_row(page, part,
                        part->subprocesses > 1
                            ? arena_format(arena, "and %d alike", part->subprocesses - 1)
                            : "",
                        false, largest);
            } else if (part->label == line->label) {
                rest.cross_section += part->cross_section;
                rest.error = hypot(rest.error, part->error);
                rest.subprocesses += part->subprocesses;
            }
        }
        if (rest.subprocesses > 0)
            add_row(page, &rest, arena_format(arena, "%d subprocesses", rest.subprocesses), false,
                    largest);
    }
    ADD(page, "</table></div>\n");
}

/* --- Charts --- */

static void add_section(ReportPage *page, const char *title, const char *legend, Charts charts) {
    if (charts.count == 0)
        return;
    ADD(page, "<h2>%s</h2>\n<p>%s</p>\n<div class=\"charts\">\n", title, legend);
    FOR_EACH (chart, charts)
        chart_draw(page->arena, &page->text, chart);
    ADD(page, "</div>\n");
}

static void add_course(ReportPage *page, Charts *charts, const char *title, Milestones milestones,
                       bool is_spread) {
    Chart chart = {.title = title,
                   .x_label = "points so far",
                   .y_label =
                       is_spread ? "standard deviation over mean"
                                 : arena_format(page->arena, "%s (%s)", page->quantity, page->unit),
                   .may_have_log_x = true,
                   .may_have_log_y = is_spread,
                   .mark_y = is_spread ? 0 : page->result->cross_section};
    FOR_EACH (milestone, milestones) {
        double value = is_spread ? milestone->spread : milestone->estimate;
        APPEND(page->arena, chart.points,
               (ChartPoint){milestone->points, milestone->points, value,
                            is_spread ? 0 : milestone->error, value, value});
    }
    if (chart.points.count > 0)
        APPEND(page->arena, *charts, chart);
}

static void add_convergence(ReportPage *page) {
    const Chronicle *chronicle = page->generation->chronicle;
    Charts charts = {0};
    add_course(page, &charts, "Training: each pass's estimate", chronicle->training, false);
    add_course(page, &charts, "Training: the weights' spread", chronicle->training, true);
    add_course(page, &charts, "Integral: all passes so far", chronicle->integration, false);
    add_section(page, "Convergence",
                "Training is frozen before the integral begins. The dashed line is the result.",
                charts);
    if (charts.count == 0)
        ADD(page, "<h2>Convergence</h2>\n<p>Another job trained and integrated, and saved its "
                  "grids.</p>\n");
}

static void add_spectra(ReportPage *page) {
    const double *shares = page->generation->chronicle->shares, visible = 1e-7;
    Chart chart = {.title = "The integral's points",
                   .x_label = "|weight| over the maximum",
                   .y_label = "share of Σ|weight|",
                   .has_steps = true,
                   .may_have_log_x = true,
                   .may_have_log_y = true,
                   .mark_x = 1};
    int first = 0, end = SHARE_BINS;
    while (first < end && shares[first] < visible)
        first++;
    while (end > SHARE_BINS_BELOW_MAXIMUM + 1 && shares[end - 1] < visible)
        end--;
    for (int bin = first; bin < end; bin++) {
        double share = shares[bin] < visible ? 0 : shares[bin];
        APPEND(page->arena, chart.points,
               (ChartPoint){share_bin_edge(bin), share_bin_edge(bin + 1), share, 0, share, share});
    }
    Charts charts = {0};
    if (chart.points.count > 0)
        APPEND(page->arena, charts, chart);
    if (page->result->events > 0)
        APPEND(page->arena, charts,
               histograms_weight_chart(page->arena, page->generation->histograms));
    add_section(
        page, "Weights",
        "A point below the maximum becomes an event with the chance of its weight over that, and "
        "gets the common weight. One above it keeps its larger weight.",
        charts);
}

static void add_distributions(ReportPage *page) {
    static const char *const titles[QUANTITY_COUNT] = {"Transverse momentum", "Rapidity", "Mass"};
    const char *legend =
        "Of the events, in the laboratory. Bars are statistical errors. The band spans "
        "μR and μF from half to twice their values, and is absent if they change nothing.";
    for (Observable quantity = 0; quantity < QUANTITY_COUNT && page->result->events > 0; quantity++)
        add_section(page, titles[quantity], legend,
                    histograms_charts(page->arena, page->generation->histograms, quantity));
}

Text page_text(Arena *arena, const Generation *generation) {
    const amplane_generator_result *result = &generation->result;
    ReportPage page = {arena,
                       {0},
                       generation,
                       result,
                       result->is_width ? "Γ" : "σ",
                       result->is_width ? "GeV" : "pb"};
    add_head(&page);
    add_subprocesses(&page);
    add_convergence(&page);
    add_spectra(&page);
    add_distributions(&page);
    ADD(&page,
        "<h2>Cards</h2>\n<details><summary>Process</summary><pre>%s</pre></details>\n"
        "<details><summary>Run card</summary><pre>%s</pre></details>\n</body>\n</html>\n",
        xml_escaped(arena, commands_card(arena, &generation->commands)),
        xml_escaped(arena, run_card_text(arena, generation->card)));
    return page.text;
}
