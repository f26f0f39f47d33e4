/* What a batch needs to know to ask for `polynomial`, `gradient` and `diagram_values`. */
#ifndef AMPLANE_TERMS_H
#define AMPLANE_TERMS_H

#include <amplane/process.h>

/* The number of an input parameter, for a batch's `inputs`. `name` is as amplane_model_set takes
 * it, and the number is that of amplane_model_parameter. */
AMPLANE_API amplane_status amplane_process_find_input(const amplane_process *process,
                                                      const char *name, int32_t *input,
                                                      amplane_error *error);

/* The highest degree in these inputs that a subprocess's value has, but at least 2. If one is no
 * polynomial in them, the error says why. */
AMPLANE_API amplane_status amplane_process_polynomial_degree(const amplane_process *process,
                                                             const int32_t *inputs,
                                                             int32_t input_count, int32_t *degree,
                                                             amplane_error *error);

/* The number of coefficients, (input_count + degree)! / (input_count! degree!). It is 0 above the
 * limit of 100 000, and for a negative argument. */
AMPLANE_API size_t amplane_polynomial_size(int32_t input_count, int32_t degree);

/* The number of a subprocess's diagrams, which are in the order of AMPLANE_STAGE_DIAGRAMS. As many
 * as `capacity` get a row of legs - 3 numbers in `propagators`: the `legs` of each of their
 * amplane_propagator, in descending order. A row ends in 0 if a vertex has more than three legs. */
AMPLANE_API amplane_status amplane_process_diagrams(const amplane_process *process,
                                                    size_t subprocess, size_t *count,
                                                    uint32_t *propagators, size_t capacity,
                                                    amplane_error *error);

/* In the same places, their `pdg`. */
AMPLANE_API amplane_status amplane_process_diagram_particles(const amplane_process *process,
                                                             size_t subprocess, int32_t *pdg,
                                                             size_t capacity, amplane_error *error);

#endif
