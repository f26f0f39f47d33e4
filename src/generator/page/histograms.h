/* The report's distributions. No range is known before the events, so they go into many narrow
 * bins, which are joined for drawing. The bins are among the sums of weights.h. Faults call fail().
 */
#ifndef AMPLANE_GENERATOR_PAGE_HISTOGRAMS_H
#define AMPLANE_GENERATOR_PAGE_HISTOGRAMS_H

#include "generator/page/chart.h"
#include "generator/page/observables.h"

typedef struct HistogramWorkspace HistogramWorkspace; /* one thread's */

Histograms *histograms_plan(Generation *generation);
size_t histograms_words(const Histograms *histograms);
HistogramWorkspace *histograms_workspace(Arena *arena, const Histograms *histograms);

/* At most WEIGHTS_BLOCK events, with weights in the unit of the cross section. */
void histograms_fill(HistogramWorkspace *workspace, const Record *const *records, size_t count,
                     double *sums);

/* Keeps the sums of a whole run. The functions below need those. */
void histograms_keep(Histograms *histograms, const double *sums);
bool histograms_are_filled(const Histograms *histograms);

typedef ARRAY(Chart) Charts;

/* Those that are not of a constant. */
Charts histograms_charts(Arena *arena, const Histograms *histograms, Observable quantity);

/* The share of the events by the size of their weight. */
Chart histograms_weight_chart(Arena *arena, const Histograms *histograms);

#endif
