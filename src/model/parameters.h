/* A model's parameters, and the circuit that takes their inputs to all values of a point. */
#ifndef AMPLANE_MODEL_PARAMETERS_H
#define AMPLANE_MODEL_PARAMETERS_H

#include "model/card.h"
#include "model/circuit.h"
#include "model/model.h"

#include <amplane/model.h>

enum { NO_ENTRY = -1 };

typedef struct {
    const char *name;
    amplane_parameter_kind kind;
    int entry; /* in the layout */
    int gate;
    double default_value; /* of an input */
    bool is_automatic;    /* a width whose default is "auto", so that this is a placeholder */
    bool is_complex_mass;
} Parameter;

/* In each term, the first parameter runs with the scale unless one of the others is zero. */
typedef ARRAY(IntArray) RunningTerms;

struct Parameters {
    ARRAY(Parameter) list;
    int alpha_s; /* or NO_PARAMETER */
    RunningTerms running;

    /* Besides the inputs, a card repeats each particle's mass and width. */
    CardLayout layout;
    IntArray entry_parameters; /* NO_PARAMETER for a mass or width that is always zero */

    Circuit circuit; /* input number n is parameter n */
    IntArray factor_gates;
};

#endif
