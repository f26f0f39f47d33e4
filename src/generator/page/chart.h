/* A chart as an HTML figure with inline SVG. The page's style sheet gives its colours. */
#ifndef AMPLANE_GENERATOR_PAGE_CHART_H
#define AMPLANE_GENERATOR_PAGE_CHART_H

#include "text/text.h"

typedef struct {
    double left, right; /* of a step; equal for a dot */
    double value, error;
    double low, high; /* of the band; the value, for none */
} ChartPoint;

typedef ARRAY(ChartPoint) ChartPoints;

typedef struct {
    const char *title, *x_label, *y_label; /* plain text */
    ChartPoints points;                    /* from left to right; at least one */
    bool has_steps;                        /* or else dots */
    bool may_have_log_x, may_have_log_y;   /* if the range is wide, and has nothing negative */
    double mark_x, mark_y;                 /* where dashed lines go; 0 for none */
} Chart;

/* A band also gets a strip that shows it over the value. */
void chart_draw(Arena *arena, Text *text, const Chart *chart);

#endif
