/* Models and parameter values given as text. */
#ifndef AMPLANE_REWEIGHT_SETTINGS_H
#define AMPLANE_REWEIGHT_SETTINGS_H

#include "support/arena.h"
#include "text/place.h"

#include <amplane/model.h>

/* Loads a model that a card names, perhaps by its path on another machine. */
amplane_status load_named_model(Arena *arena, const char *name, amplane_width_scheme scheme,
                                amplane_model **model, amplane_error *error);

/* Changes an input as "NAME=VALUE" says, or calls fail(). */
void apply_setting(Arena *arena, amplane_model *model, const char *setting);

/* The most bodies for "Auto" or "Auto:N"; 0 if the text is something else. */
int read_auto(const char *text, Place place);

/* The settings that MadGraph's `compute_widths`, followed by these words, stands for. */
StringArray settings_of_compute_widths(Arena *arena, const char *arguments, Place place);

#endif
