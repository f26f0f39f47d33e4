/* The weights of a reweight card and of a polynomial, from the code that reweights a file and as it
 * would give them for these events. Faults call fail(). */
#ifndef AMPLANE_GENERATOR_WEIGHTS_REWEIGHTING_H
#define AMPLANE_GENERATOR_WEIGHTS_REWEIGHTING_H

#include "generator/generation.h"
#include "generator/records.h"

/* Sets generation->reweighting, if the options or the grids ask for any such weight, and appends
 * the ids. A point of each subprocess is tried, so that faults show now. */
void reweighting_prepare(Generation *generation, StringArray *ids);

/* All that follows takes null for no weights. */

/* Adds their group of <initrwgt>. */
void reweighting_declare(Arena *arena, Text *text, const EventReweighting *reweighting);

/* Fills the end of each row of ratios[count][width]. Any number of threads may call it at once. */
void reweighting_compute(EventReweighting *reweighting, const Record *const *records, size_t count,
                         double *ratios, size_t width);

/* Writes an event's <wgt> lines from its ratios, and returns their end. */
char *reweighting_put(char *at, const EventReweighting *reweighting, double weight,
                      const double *ratios);
size_t reweighting_most_bytes(const EventReweighting *reweighting);

/* Fails if `output` is one of the files that the weights were made from. */
void reweighting_protect(const EventReweighting *reweighting, const char *output);

void reweighting_close(EventReweighting *reweighting);

#endif
