#include "generator/weights/weights.h"

#include "generator/page/chronicle.h"
#include "generator/page/histograms.h"
#include "generator/weights/factors.h"
#include "generator/weights/reweighting.h"
#include "generator/weights/tags.h"
#include "generator/weights/uncertainties.h"

#include <math.h>
#include <string.h>

struct WeightColumns {
    const Histograms *histograms; /* or null */
    bool has_mgrwt;
    StringArray ids;
    const WeightLines *lines;
    Variations variations; /* the first columns */
    const FactorPlan *factors;
    EventReweighting *reweighting; /* the others */
};

struct WeightWorkspace {
    const WeightColumns *columns;
    FactorWorkspace *factors;
    HistogramWorkspace *histograms;
};

const WeightColumns *weights_prepare(Generation *generation) {
    Arena *arena = &generation->arena;
    WeightColumns *columns = NEW(arena, WeightColumns, 1);
    columns->has_mgrwt = generation->card->use_syst;
    if (generation->options.wants_report) {
        generation->chronicle = NEW(arena, Chronicle, 1);
        columns->histograms = generation->histograms = histograms_plan(generation);
    }
    if (generation->result.wanted_events > 0)
        columns->variations = variations_list(generation);
    if (columns->variations.list.count > 0)
        columns->factors = factors_plan(generation, &columns->variations);
    FOR_EACH (variation, columns->variations.list)
        APPEND(arena, columns->ids, variation->id);
    columns->lines = weight_lines(arena, columns->ids);
    reweighting_prepare(generation, &columns->ids);
    columns->reweighting = generation->reweighting;
    return columns;
}

size_t weights_count(const WeightColumns *columns) {
    return columns->ids.count;
}

const char *weights_id(const WeightColumns *columns, size_t column) {
    return columns->ids.items[column];
}

const char *weights_header(Arena *arena, const WeightColumns *columns) {
    if (columns->ids.count == 0)
        return "";
    Text text = {0};
    text_format(arena, &text, "<initrwgt>\n");
    variations_declare(arena, &text, &columns->variations);
    reweighting_declare(arena, &text, columns->reweighting);
    text_format(arena, &text, "</initrwgt>\n");
    return text.items;
}

WeightWorkspace *weights_workspace(Arena *arena, const WeightColumns *columns) {
    WeightWorkspace *workspace = NEW(arena, WeightWorkspace, 1);
    workspace->columns = columns;
    if (columns->factors)
        workspace->factors = factors_workspace(arena, columns->factors);
    if (columns->histograms)
        workspace->histograms = histograms_workspace(arena, columns->histograms);
    return workspace;
}

void weights_compute(WeightWorkspace *workspace, const Record *const *records, size_t count,
                     double *ratios) {
    if (workspace->factors)
        factors_compute(workspace->factors, records, count, ratios, workspace->columns->ids.count);
    reweighting_compute(workspace->columns->reweighting, records, count, ratios,
                        workspace->columns->ids.count);
}

size_t weights_most_bytes(const WeightColumns *columns) {
    return MOST_HISTORY_BYTES + sizeof "<rwgt>\n</rwgt>\n" + columns->lines->text.count +
           reweighting_most_bytes(columns->reweighting);
}

char *weights_put(char *at, const WeightColumns *columns, const Record *record, double weight,
                  const double *ratios) {
    at = put_jet_scales(at, record);
    if (columns->has_mgrwt)
        at = put_mgrwt(at, record);
    if (columns->ids.count == 0)
        return at;
    at = put_weight_lines(stpcpy(at, "<rwgt>\n"), columns->lines, weight, ratios);
    at = reweighting_put(at, columns->reweighting, weight, ratios + columns->variations.list.count);
    return stpcpy(at, "</rwgt>\n");
}

/* The sums of the events' own weights and of each column, and of each column's squares. The
 * report's histograms follow. */
static size_t column_words(const WeightColumns *columns) {
    return 1 + 2 * columns->ids.count;
}

size_t weights_sum_words(const WeightColumns *columns) {
    return column_words(columns) +
           (columns->histograms ? histograms_words(columns->histograms) : 0);
}

void weights_add_up(WeightWorkspace *workspace, const Record *const *records, size_t count,
                    const double *ratios, double *sums) {
    const size_t width = workspace->columns->ids.count;
    if (workspace->histograms)
        histograms_fill(workspace->histograms, records, count,
                        sums + column_words(workspace->columns));
    for (size_t event = 0; event < count; event++, ratios += width) {
        const double own = records[event]->weight;
        sums[0] += own;
        for (size_t k = 0; k < width; k++) {
            const double weight = own * ratios[k];
            sums[1 + k] += weight;
            sums[1 + width + k] += weight * weight;
        }
    }
}

/* An error has that of the mean, and that of the integral to which the weights are scaled. */
static void list_reweighted(Generation *generation, const double *means, const double *squares) {
    const WeightColumns *columns = generation->weights;
    amplane_generator_result *result = &generation->result;
    const size_t first = columns->variations.list.count, count = columns->ids.count - first;
    amplane_reweighted *list = NEW(&generation->arena, amplane_reweighted, count);
    for (size_t k = first; k < first + count; k++) {
        double variance = fmax(squares[k] - means[k] * means[k], 0) / (double)result->events;
        list[k - first] = (amplane_reweighted){
            columns->ids.items[k], means[k],
            hypot(sqrt(variance), means[k] * result->error / result->event_weight)};
    }
    result->reweighted = list;
    result->reweighted_count = count;
}

void weights_conclude(Generation *generation, const double *sums) {
    const WeightColumns *columns = generation->weights;
    if (generation->histograms)
        histograms_keep(generation->histograms, sums + column_words(columns));
    if (generation->result.events == 0)
        return;
    double *means = NEW(&generation->scratch, double, column_words(columns));
    for (size_t k = 0; k < column_words(columns); k++)
        means[k] = sums[k] / (double)generation->result.events;
    if (columns->variations.list.count > 0)
        uncertainties_find(generation, &columns->variations, means[0], means + 1);
    if (columns->reweighting)
        list_reweighted(generation, means + 1, means + 1 + columns->ids.count);
}
