#include "generator/page/histograms.h"

#include "generator/weights/factors.h"
#include "generator/weights/weights.h"

#include <math.h>
#include <string.h>

/* A bin's words are the sums of the weights, of their squares, and of those at the other scales. */
enum { WORD_WEIGHT, WORD_SQUARE, WORD_BAND, BAND_SIZE = 8, BIN_WORDS = WORD_BAND + BAND_SIZE };

enum { OCTAVES = 14, RAPIDITY_BINS = 256, WEIGHT_OCTAVE = 16, WEIGHT_BINS = 8 * WEIGHT_OCTAVE };
static const double rapidity_step = 0.1;

/* Energies have so many equal bins in each octave, which keeps their edges round. */
static const int octave_bins[QUANTITY_COUNT] = {[QUANTITY_PT] = 16, [QUANTITY_MASS] = 64};

/* The words begin with the events' count by the logarithm of their weights. Each choice of legs
 * follows, with the bins of each of its quantities. */
struct Histograms {
    const amplane_generator_result *result;
    LegChoices choices;
    const FactorPlan *band;
    int lowest_octave;
    size_t words;
    double *kept;
    bool is_filled;
};

struct HistogramWorkspace {
    const Histograms *histograms;
    FactorWorkspace *band;
    double ratios[WEIGHTS_BLOCK][BAND_SIZE];
};

static int bin_count(Observable quantity) {
    return quantity == QUANTITY_RAPIDITY ? RAPIDITY_BINS : OCTAVES * octave_bins[quantity];
}

static size_t words_of(const LegChoice *choice, Observable quantity) {
    return choice->quantities >> quantity & 1 ? (size_t)bin_count(quantity) * BIN_WORDS : 0;
}

/* It may lie outside the bins, or be NaN. */
static double position_of(const Histograms *histograms, Observable quantity, double value) {
    if (quantity == QUANTITY_RAPIDITY)
        return value / rapidity_step + RAPIDITY_BINS / 2.0;
    int exponent;
    double mantissa = 2 * frexp(value, &exponent);
    return value > 0 ? (exponent - histograms->lowest_octave + mantissa - 2) * octave_bins[quantity]
                     : -1;
}

static double edge_of(const Histograms *histograms, Observable quantity, int bin) {
    if (quantity == QUANTITY_RAPIDITY)
        return (bin - RAPIDITY_BINS / 2.0) * rapidity_step;
    int bins = octave_bins[quantity];
    return ldexp(1 + (double)(bin % bins) / bins, histograms->lowest_octave + bin / bins);
}

/* --- Filling --- */

Histograms *histograms_plan(Generation *generation) {
    Arena *arena = &generation->arena;
    Variations band = variations_of_band(generation);
    Histograms *histograms = NEW(arena, Histograms, 1);
    const double *energies = generation->card->ebeam;
    *histograms = (Histograms){.result = &generation->result,
                               .choices = observables_choose(arena, generation),
                               .band = factors_plan(generation, &band),
                               .lowest_octave = ilogb(energies[0] + energies[1]) + 1 - OCTAVES,
                               .words = WEIGHT_BINS};
    FOR_EACH (choice, histograms->choices)
        for (Observable quantity = 0; quantity < QUANTITY_COUNT; quantity++)
            histograms->words += words_of(choice, quantity);
    histograms->kept = NEW(arena, double, histograms->words);
    return histograms;
}

size_t histograms_words(const Histograms *histograms) {
    return histograms->words;
}

HistogramWorkspace *histograms_workspace(Arena *arena, const Histograms *histograms) {
    HistogramWorkspace *workspace = NEW(arena, HistogramWorkspace, 1);
    workspace->histograms = histograms;
    workspace->band = factors_workspace(arena, histograms->band);
    return workspace;
}

static void add_event(const Histograms *histograms, const Record *record, const double *ratios,
                      double *sums) {
    double weight = record->weight / histograms->result->event_weight;
    double terms[BIN_WORDS] = {weight, weight * weight};
    for (int k = 0; k < BAND_SIZE; k++)
        terms[WORD_BAND + k] = weight * ratios[k];
    sums[(int)fmin(fmax(WEIGHT_OCTAVE * log2(fabs(weight)), 0), WEIGHT_BINS - 1)]++;
    sums += WEIGHT_BINS;

    RankedLegs ranked = rank_legs(record, histograms->result->is_width ? 1 : 2);
    FOR_EACH (choice, histograms->choices) {
        double values[QUANTITY_COUNT];
        bool is_there = observables_measure(choice, &ranked, values);
        for (Observable quantity = 0; quantity < QUANTITY_COUNT;
             sums += words_of(choice, quantity++)) {
            if (!is_there || !words_of(choice, quantity))
                continue;
            double position = position_of(histograms, quantity, values[quantity]);
            if (position >= 0 && position < bin_count(quantity))
                for (size_t k = 0; k < BIN_WORDS; k++)
                    sums[(size_t)position * BIN_WORDS + k] += terms[k];
        }
    }
}

void histograms_fill(HistogramWorkspace *workspace, const Record *const *records, size_t count,
                     double *sums) {
    factors_compute(workspace->band, records, count, (double *)workspace->ratios, BAND_SIZE);
    for (size_t event = 0; event < count; event++)
        add_event(workspace->histograms, records[event], workspace->ratios[event], sums);
}

void histograms_keep(Histograms *histograms, const double *sums) {
    memcpy(histograms->kept, sums, histograms->words * sizeof *sums);
    histograms->is_filled = true;
}

bool histograms_are_filled(const Histograms *histograms) {
    return histograms->is_filled;
}

/* --- Drawing --- */

static double sum_of(const double *bins, int first, int end, int word) {
    double sum = 0;
    for (int bin = first; bin < end; bin++)
        sum += bins[bin * BIN_WORDS + word];
    return sum;
}

/* How many bins from one end hold no more than `spare` of the squares, which are about the events.
 */
static int sparse_bins(const double *bins, int from, int step, int count, double spare) {
    int skipped = 0;
    for (int bin = from; skipped < count && (spare -= sum_of(bins, bin, bin + 1, WORD_SQUARE)) >= 0;
         bin += step)
        skipped++;
    return skipped;
}

static ChartPoint joined_bins(const Histograms *histograms, Observable quantity, const double *bins,
                              int first, int end) {
    ChartPoint point = {.left = edge_of(histograms, quantity, first),
                        .right = edge_of(histograms, quantity, end)};
    double unit = histograms->result->event_weight / (double)histograms->result->events /
                  (point.right - point.left);
    point.low = point.high = point.value = unit * sum_of(bins, first, end, WORD_WEIGHT);
    point.error = unit * sqrt(sum_of(bins, first, end, WORD_SQUARE));
    for (int k = 0; k < BAND_SIZE; k++) {
        double varied = unit * sum_of(bins, first, end, WORD_BAND + k);
        point.low = fmin(point.low, varied);
        point.high = fmax(point.high, varied);
    }
    return point;
}

/* The range leaves out the last 0.05% at either end. A constant may straddle two bins. */
static ChartPoints points_of(Arena *arena, const Histograms *histograms, Observable quantity,
                             const double *bins) {
    int count = bin_count(quantity), width = 1;
    double events = sum_of(bins, 0, count, WORD_SQUARE);
    int first = sparse_bins(bins, 0, 1, count, 5e-4 * events);
    int end = count - sparse_bins(bins, count - 1, -1, count, 5e-4 * events);
    ChartPoints points = {0};
    while (end - first > width * fmin(fmax(sqrt(events) / 2, 12), 64))
        width *= 2;
    for (int from = first, to; end - first > 2 && from < end; from = to) {
        to = from - from % width + width;
        to = to < end ? to : end;
        APPEND(arena, points, joined_bins(histograms, quantity, bins, from, to));
    }
    return points;
}

Charts histograms_charts(Arena *arena, const Histograms *histograms, Observable wanted) {
    static const char *const symbols[QUANTITY_COUNT] = {"pT", "y", "m"};
    bool is_energy = wanted != QUANTITY_RAPIDITY, is_width = histograms->result->is_width;
    Chart chart = {
        .x_label = arena_format(arena, "%s%s", symbols[wanted], is_energy ? " (GeV)" : ""),
        .y_label = arena_format(arena, "d%s/d%s (%s%s)", is_width ? "Γ" : "σ", symbols[wanted],
                                is_width ? "GeV" : "pb", is_energy ? "/GeV" : ""),
        .has_steps = true,
        .may_have_log_x = is_energy,
        .may_have_log_y = is_energy};
    Charts charts = {0};
    const double *bins = histograms->kept + WEIGHT_BINS;
    FOR_EACH (choice, histograms->choices)
        for (Observable quantity = 0; quantity < QUANTITY_COUNT;
             bins += words_of(choice, quantity++)) {
            if (quantity != wanted || !words_of(choice, quantity))
                continue;
            chart.title = choice->name;
            chart.points = points_of(arena, histograms, quantity, bins);
            if (chart.points.count > 0)
                APPEND(arena, charts, chart);
        }
    return charts;
}

Chart histograms_weight_chart(Arena *arena, const Histograms *histograms) {
    Chart chart = {.title = "The events",
                   .x_label = "|weight| over the common weight",
                   .y_label = "share of the events",
                   .has_steps = true,
                   .may_have_log_x = true,
                   .may_have_log_y = true};
    int end = WEIGHT_BINS;
    while (end > 4 && histograms->kept[end - 1] == 0)
        end--;
    for (int bin = 0; bin < end; bin++) {
        double share = histograms->kept[bin] / (double)histograms->result->events;
        APPEND(arena, chart.points,
               (ChartPoint){exp2((double)bin / WEIGHT_OCTAVE), exp2((bin + 1.0) / WEIGHT_OCTAVE),
                            share, 0, share, share});
    }
    return chart;
}
