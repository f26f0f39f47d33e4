/* What the model tests share. */
#ifndef AMPLANE_TESTS_MODEL_SUPPORT_H
#define AMPLANE_TESTS_MODEL_SUPPORT_H

#include "api/model.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define MODELS SOURCE_DIR "/tests/data/models/"

amplane_model *load(const char *name);
const Model *structure_of(const amplane_model *model);
amplane_parameter parameter(const amplane_model *model, const char *name);
size_t warning_count(const amplane_model *model);

/* The vertex of these particles, written as "t~ t g", or null. */
const Vertex *find_vertex(const amplane_model *model, const char *particles);
double complex coupling_value(const amplane_model *model, const VertexTerm *term);

/* Creates a process and frees it. */
amplane_status try_process(const amplane_model *model, const char *text, amplane_error *error);

void assert_close(double complex value, double complex expected);
void assert_contains(const char *text, const char *part);

/* What is added to the files of a small model. It has the inputs aS = 0.1, x = 2 and y = -3 ("in
 * 1", "in 2") and M = 5, the derived G, the particles s (a scalar of mass M), a, g, q and Q (its
 * antiquark), the structure One = 1, the coupling I = i, and no vertex. */
typedef struct {
    const char *functions, *parameters, *particles, *couplings, *lorentz, *vertices;
    /* These files exist only if given. */
    const char *init, *configuration, *orders, *running, *restriction, *defaults, *default_card;
} Additions;

/* Loads it from a temporary folder. */
amplane_model *load_with(Additions additions);
void assert_refused(Additions additions, amplane_status status, const char *message_part);

/* Formats into a buffer that the next few calls leave alone. */
PRINTF_LIKE(1, 2) const char *format(const char *pattern, ...);

/* `opening` and `closing` repeated around `middle`. The caller frees it. */
char *nest(const char *opening, const char *middle, const char *closing, size_t count);

#endif
