/* Models and parameter values given as text. */
#ifndef AMPLANE_REWEIGHT_SETTINGS_H
#define AMPLANE_REWEIGHT_SETTINGS_H

#include "support/arena.h"
#include "text/place.h"

#include <amplane/model.h>
#include <stdbool.h>

/* Loads a model that a card names, perhaps by its path on another machine. */
amplane_status load_named_model(Arena *arena, const char *name, amplane_width_scheme scheme,
                                amplane_model **model, amplane_error *error);

/* Changes an input as "NAME=VALUE" says, or calls fail(). */
void apply_setting(Arena *arena, amplane_model *model, const char *setting);

/* The most bodies for "Auto" or "Auto:N"; 0 if the text is something else. */
int read_auto(const char *text, Place place);

/* The settings that MadGraph's `compute_widths`, followed by these words, stands for. */
StringArray settings_of_compute_widths(Arena *arena, const char *arguments, Place place);

/* What a run card says of a model's running.py. */
typedef struct {
    double flavours;    /* maxjetflavor */
    double ratio;       /* mue_over_ref */
    double fixed_scale; /* mue_ref_fixed, or 0 without fixed_extra_scale */
} RunningChoice;

/* Whether the parameter follows each event's scale. */
bool is_scale(const amplane_model *model, const amplane_parameter *parameter);

bool has_running(const amplane_model *model);

/* Does nothing to a model without a running.py. */
void apply_running(amplane_model *model, RunningChoice choice);

#endif
