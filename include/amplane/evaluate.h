/* Evaluating a batch of events.
 *
 * A value depends on its event alone: on one back end and precision it has the same bits whatever
 * the batch size, the position in the batch and the thread count. */
#ifndef AMPLANE_EVALUATE_H
#define AMPLANE_EVALUATE_H

#include <amplane/process.h>

typedef enum amplane_memory {
    AMPLANE_MEMORY_HOST = 0,
    AMPLANE_MEMORY_DEVICE = 1 /* every array of the batch is on the process's GPU */
} amplane_memory;

typedef enum amplane_event_status {
    AMPLANE_EVENT_OK = 0,
    AMPLANE_EVENT_NOT_FINITE = 1,    /* a NaN, an infinity or a component above 1e12 GeV */
    AMPLANE_EVENT_BAD_ENERGY = 2,    /* an energy that is not positive */
    AMPLANE_EVENT_NOT_CONSERVED = 3, /* beyond what 8 printed digits explain */
    AMPLANE_EVENT_OFF_SHELL = 4,     /* likewise; or too little energy to project */
    AMPLANE_EVENT_BAD_ALPHA_S = 5,   /* negative or not finite */
    AMPLANE_EVENT_SINGULAR = 6,      /* a propagator on its pole, as for collinear legs */
    AMPLANE_EVENT_NO_SUBPROCESS = 7, /* its PDG codes fit none, or several equally well */
    AMPLANE_EVENT_BAD_HELICITY = 8   /* a helicity that its leg does not have */
} amplane_event_status;

/* In `helicities`: sum over this leg's states. Les Houches files use the same number. */
#define AMPLANE_HELICITY_SUM 9

#define AMPLANE_MAX_SPIN_LEGS 4

/* Only `size`, `count`, `momenta` and one output are needed. Arrays need no alignment beyond their
 * elements', and what is not asked for costs nothing. */
typedef struct amplane_batch {
    size_t size;
    size_t count;

    /* Component mu (E, px, py, pz in GeV; all energies positive) of leg k of event i is
     * momenta[i * event_stride + k * leg_stride + mu * component_stride]. Strides count elements.
     * If all three are 0 the array is [count][legs][4], which is Fortran's P(0:3, legs, count). */
    const void *momenta;
    ptrdiff_t event_stride, leg_stride, component_stride;
    amplane_precision momenta_precision; /* double or float elements */

    /* With device memory the work is queued on `stream`, a cudaStream_t, and the call returns
     * without waiting; refused events then show in `event_status` alone. */
    amplane_memory memory;
    void *stream;

    /* For a mixed batch: each event's PDG codes, [count][legs], as amplane_process_match takes
     * them and padded with 0. Momenta and helicities follow the same order. Host memory only.
     * Without `pdg`, all events are of subprocess number `subprocess`, and `legs` may be 0. */
    const int32_t *pdg;
    int32_t legs;
    int32_t subprocess;

    const double *alpha_s; /* [count]; null for the model's value */

    /* [count][legs]. `values` then holds only these helicities' part of the averaged sum. */
    const int8_t *helicities;

    /* [count]: |M|², summed over final and averaged over initial spins and colours, and divided by
     * the symmetry factor of identical final particles. */
    double *values;

    /* [count] of amplane_event_status. Asking for it turns the checks on: an event that fails one
     * gets the value NaN and no meaningful draws, the others are unaffected, and the error
     * describes the first. */
    int32_t *event_status;

    /* Each helicity's part of the averaged sum, [count][helicity_count]. Not in a mixed batch. */
    double *helicity_values;

    /* [count] each. The row of the subprocess's helicity table drawn is the first whose running
     * share of the sum exceeds the number, which lies in [0, 1); or -1 if all vanish. Given
     * `helicities` limit neither this draw nor the next. */
    const double *helicity_random;
    int32_t *drawn_helicity;

    /* Likewise a colour flow, with weights that are |flow amplitude|² summed over helicities. */
    const double *flow_random;
    int32_t *drawn_flow;
    int32_t *drawn_colour_tags; /* [count][legs][2]: the drawn flow's row of `colour_tags` */

    /* Limits the draw for event i to the flows marked 1 in row flow_mask_row[i] of `flow_masks`,
     * which is [flow_mask_count][flow_count]. All flows take part if there is no such row, or if
     * the marked ones all vanish. Not in a mixed batch. */
    const uint8_t *flow_masks;
    const int32_t *flow_mask_row;
    size_t flow_mask_count;

    /* [count][helicity_count][flow_count][2]: real and imaginary parts of the colour-flow
     * amplitudes, each helicity up to a phase of its own. Not in a mixed batch. */
    double *flow_amplitudes;

    /* [count]: in single precision 1 for an event that was computed again in double, else 0. */
    int32_t *recomputed;

    /* [count], with `pdg`: each event's subprocess, where its codes alone would not tell. */
    const int32_t *subprocesses;

    /* Correlations, as docs/correlations.md defines them. They are normalised like `values`, and
     * computed in double precision. Not with `helicities`. Legs count from 0, and in a mixed batch
     * they are places in a row of `pdg`. */

    double *colour_correlations; /* [count][legs][legs]: <M|T_i·T_j|M> */

    /* [count][n][n][2]: Σ M(row) M*(column), complex, over the helicities of the first
     * `spin_leg_count` of `spin_legs`. The first is slowest, and each runs from + to -.
     * `spin_state_count` must be n, the product of their numbers of states, and at most 64. */
    double *spin_density;
    int32_t spin_legs[AMPLANE_MAX_SPIN_LEGS], spin_leg_count, spin_state_count;

    /* Re <M^μ|M^ν> for the gluon or photon `tensor_leg`, [count][4][4]; and the same with its T·T_j
     * in between, [count][legs][4][4]. */
    double *spin_tensor, *spin_colour_tensor;
    int32_t tensor_leg;

    /* [count][4][4]: Tr(ρ σ_μ ⊗ σ_ν) over (1, r, n, k), for the fermions pair_legs[0] and [1] in
     * their rest frame. pair_legs[2] is the beam that r points towards. Host memory only. */
    int32_t pair_legs[3];
    double *pair_spins;

    /* The results of docs/terms.md, for which the same holds. <amplane/terms.h> has their sizes. */

    /* The parameters to vary: [input_count] of amplane_process_find_input, in host memory. */
    const int32_t *inputs;
    int32_t input_count;

    /* [count][amplane_polynomial_size]: the coefficient of each monomial of the inputs. For the
     * degree 2, which 0 also stands for, it is the lower triangle over (1, inputs...), by rows. */
    int32_t polynomial_degree;
    double *polynomial;

    double *gradient; /* [count][input_count]: the value's derivatives, at fixed momenta */

    /* [count][diagrams]: each one's own square, without colour. Not in a mixed batch. */
    double *diagram_values;

    /* [count][legs][4]: 0, and the value's derivatives by px, py and pz, with the leg's energy
     * following on its shell. Only changes that conserve four-momentum have a meaning. */
    double *momentum_gradient;

    /* If not null, [diagram_count] in host memory: each diagram's column of `diagram_values`, or -1
     * for none. A column is then the square of the sum of its diagrams, and a row ends with the
     * last column that is named. */
    const int32_t *diagram_groups;
    int32_t diagram_count;

    /* [count]: each event's renormalisation scale in GeV, for couplings that depend on the input
     * MU_R; null for the model's value. Those of a model's running.py follow `alpha_s`. */
    const double *scale;
} amplane_batch;

AMPLANE_API amplane_status amplane_evaluate(const amplane_process *process,
                                            const amplane_batch *batch, amplane_error *error);

/* One of a batch's arrays, the momenta apart, for bindings to other languages. */
typedef struct amplane_array {
    const char *name;
    size_t offset;       /* of its pointer in amplane_batch */
    const char *element; /* as NumPy names it: "float64", "complex128", "int32", "int8", "uint8" */
    /* A letter an axis: events, masks, legs, helicities, flows, spin states, coefficients, inputs,
     * diagrams; or a digit. */
    const char *shape;
    int32_t is_output;
} amplane_array;

/* Array number `index`, or null after the last. */
AMPLANE_API const amplane_array *amplane_batch_array(size_t index);

#endif
