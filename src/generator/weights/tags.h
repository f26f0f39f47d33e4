/* The elements that follow an event's particles, as MadGraph's readers want them. Each function
 * that writes returns its end. */
#ifndef AMPLANE_GENERATOR_WEIGHTS_TAGS_H
#define AMPLANE_GENERATOR_WEIGHTS_TAGS_H

#include "generator/records.h"
#include "text/decimal.h"
#include "text/text.h"

/* The room that <scales> and <mgrwt> need together. */
enum { MOST_HISTORY_BYTES = 256 + 10 * KINEMATICS_MAX_LEGS * (1 + DECIMAL_CAPACITY) };

/* <scales>, if the event's jets have any. */
char *put_jet_scales(char *at, const Record *record);

char *put_mgrwt(char *at, const Record *record);

/* <wgt> lines with gaps for their numbers. */
typedef struct {
    Text text;
    ARRAY(uint32_t) gaps;
    double scales[2 * 100 + 1]; /* 10^(7 - e), for the exponents e from -100 */
    char exponents[2 * 100 + 1][4];
} WeightLines;

const WeightLines *weight_lines(Arena *arena, StringArray ids);

/* Writes text.count bytes. */
char *put_weight_lines(char *at, const WeightLines *lines, double weight, const double *ratios);

#endif
