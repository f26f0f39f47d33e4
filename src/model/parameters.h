/* A model's parameters, and the circuit that takes their inputs to all values of a point. */
#ifndef AMPLANE_MODEL_PARAMETERS_H
#define AMPLANE_MODEL_PARAMETERS_H

#include "model/card.h"
#include "model/circuit.h"
#include "model/model.h"

#include <amplane/model.h>

enum { NO_ENTRY = -1 };

/* Where aS has its value, and a running block that names no scale. */
#define ALPHA_S_SCALE 91.188

typedef struct {
    const char *name;
    amplane_parameter_kind kind;
    int entry; /* in the layout */
    int gate;
    double default_value; /* of an input */
    bool is_automatic;    /* a width whose default is "auto", so that this is a placeholder */
    bool is_complex_mass;
    unsigned runs;   /* RUNS_WITH_ALPHA_S and so on */
    int block_scale; /* of one that running.py moves: the input that tells where it has its value */
    bool is_setting; /* an input of the running itself, which a card need not have */
} Parameter;

/* A term of d target / d ln μ. If it is solved, it is coefficient × g_s^gs_power × source. */
typedef struct {
    IntArray members; /* the target, then those to whose product the term is proportional */
    bool is_solved;
    int source, gs_power, coefficient_gate;
} RunningTerm;

/* These inputs follow a model's own if it has a running.py, and the blocks' scales follow them. */
enum { SETTING_FLAVOURS, SETTING_RATIO, SETTING_FIXED_SCALE, SETTING_COUNT };

struct Parameters {
    ARRAY(Parameter) list;
    int alpha_s; /* or NO_PARAMETER */

    ARRAY(RunningTerm) running;
    int settings;             /* the first */
    int scale, extra_scale;   /* MU_R and a running model's "loop 2"; or NO_PARAMETER */
    const uint8_t *gate_runs; /* null if nothing does */

    /* Besides the inputs, a card repeats each particle's mass and width. */
    CardLayout layout;
    IntArray entry_parameters; /* NO_PARAMETER for a mass or width that is always zero */

    Circuit circuit; /* input number n is parameter n */
    IntArray factor_gates;
};

#endif
