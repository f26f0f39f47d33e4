/* A model as its source states it, in UFO's terms: formulas are text and nothing is checked yet.
 * The built-in Standard Model and the UFO reader both write one. */
#ifndef AMPLANE_MODEL_DRAFT_H
#define AMPLANE_MODEL_DRAFT_H

#include "model/parameters.h"
#include "text/place.h"
#include "text/text.h"

/* A restriction writes these for inputs that default to 0 and 1, but are to stay free. */
#define ALMOST_ZERO 0.000001e-99
#define ALMOST_ONE 9.999999e-1

typedef struct {
    Place place;
    const char *name;
    const char *entry;   /* an input's place in a card, "mass 6"; null if it is derived */
    double value;        /* an input's default */
    double restricted;   /* an input's value in the restriction, if the draft has one */
    const char *formula; /* of a derived parameter */
    double scale;        /* at which a running input has its default; or 0 */
    bool is_complex;
    bool is_automatic; /* a width whose default is "auto", so that `value` is a placeholder */

    /* In the complex-mass scheme: */
    bool has_real_masses;     /* its formula, and all behind that, takes them as they were */
    const char *complex_twin; /* the parameter that stands for it in all other formulas; or null */
    const char *former_entry; /* of an input that has become derived; or null */
} DraftParameter;

typedef struct {
    Place place;
    const char *name;
    StringArray arguments;
    const char *formula;
} DraftFunction;

/* A form factor, or a propagator's numerator over its denominator. */
typedef struct {
    Place place;
    const char *name, *formula;
    const amplane_error *fault; /* why there is no formula, or null */
} DraftFormula;

typedef ARRAY(DraftFormula) DraftFormulas;

/* Stands for the antiparticle too. The two are one if their names are. */
typedef struct {
    Place place;
    const char *name, *antiname;
    int pdg, spin, colour;
    const char *mass, *width; /* parameters; null for none */
    double charge;
    const DraftFormula *propagator; /* its own, or null */
} DraftParticle;

typedef struct {
    const char *order;
    int power;
} DraftPower;

typedef struct {
    Place place;
    const char *name, *formula;
    ARRAY(DraftPower) orders;
} DraftCoupling;

typedef struct {
    Place place;
    const char *name, *formula;
    DraftFormulas form_factors;
} DraftLorentz;

typedef struct {
    const char *colour; /* the formula */
    int lorentz, coupling;
} DraftTerm;

typedef struct {
    Place place;
    const char *name;
    IntArray pdgs;
    ARRAY(DraftTerm) terms;
} DraftVertex;

typedef struct {
    Place place;
    IntArray members; /* as a RunningTerm's */
    const char *formula;
} DraftRunning;

typedef struct {
    const char *name;
    ARRAY(DraftParameter) parameters;
    ARRAY(DraftFunction) functions;
    ARRAY(DraftParticle) particles;
    ARRAY(DraftCoupling) couplings;
    ARRAY(DraftLorentz) lorentz;
    ARRAY(DraftVertex) vertices;
    ARRAY(Order) orders;
    ARRAY(DraftRunning) running;
    bool is_restricted;
    const char **complex_masses; /* in that scheme each particle's parameter, or null for none */
    StringArray files, texts;    /* that it was read from */
    StringArray warnings;
} Draft;

/* Calls work(context), and returns the mistake in the model that it fails with, or null. A failure
 * of another kind, such as a limit, is passed on. */
static inline const amplane_error *catch_fault(Arena *arena, void (*work)(void *), void *context) {
    amplane_error error;
    const amplane_status status = attempt(work, context, &error);
    if (status && status != AMPLANE_ERROR_INPUT && status != AMPLANE_ERROR_UNSUPPORTED)
        rethrow(&error);
    return status ? COPY(arena, &error, 1) : NULL;
}

/* For the key of an index. */
static inline void add_bytes(Arena *arena, Text *key, const void *data, size_t size) {
    if (size)
        text_add(arena, key, data, (const char *)data + size);
}

#endif
