#include "api/inquiry.h"

#include "amplitude/correlations.h"
#include "api/evaluate.h"
#include "api/terms.h"
#include "kinematics/pair_frame.h"

#include <fenv.h>
#include <string.h>

enum { MOST_SPIN_STATES = 64, PAIR_BLOCK = 1 << 14 };

_Static_assert((int)MAX_OPEN_LEGS == AMPLANE_MAX_SPIN_LEGS, "one limit on open legs");

const char *find_inquiry_fault(const amplane_batch *batch) {
    bool has_correlations = batch->colour_correlations || batch->spin_density ||
                            batch->spin_tensor || batch->spin_colour_tensor || batch->pair_spins;
    bool varies = batch->polynomial || batch->gradient;
    if (varies && (!batch->inputs || batch->input_count < 1))
        return "has no 'inputs' to vary";
    if ((has_correlations || varies || batch->diagram_values || batch->momentum_gradient) &&
        batch->helicities)
        return "has 'helicities', but asks for a result that is a sum over them";
    if (batch->spin_density &&
        (batch->spin_leg_count < 1 || batch->spin_leg_count > AMPLANE_MAX_SPIN_LEGS))
        return "must name 1 to 4 legs for its spin density matrix";
    if (batch->spin_density &&
        (batch->spin_state_count < 1 || batch->spin_state_count > MOST_SPIN_STATES))
        return "must have 1 to 64 states in its spin density matrix";
    return NULL;
}

static Inquiry inquiry_of(const amplane_batch *batch, InquiryKind kind) {
    Inquiry inquiry = {.kind = kind};
    if (kind == INQUIRY_SPIN_DENSITY) {
        inquiry.state_count = batch->spin_state_count;
        for (; inquiry.leg_count < batch->spin_leg_count; inquiry.leg_count++)
            inquiry.legs[inquiry.leg_count] = batch->spin_legs[inquiry.leg_count];
    } else if (kind == INQUIRY_PAIR) {
        inquiry = (Inquiry){
            kind, 3, .legs = {batch->pair_legs[0], batch->pair_legs[1], batch->pair_legs[2]}};
    } else if (kind == INQUIRY_TENSOR || kind == INQUIRY_COLOUR_TENSOR) {
        inquiry = (Inquiry){kind, 1, .legs = {batch->tensor_leg}};
    } else if (kind == INQUIRY_POLYNOMIAL || kind == INQUIRY_GRADIENT) {
        inquiry.input_count = batch->input_count;
        inquiry.degree = kind == INQUIRY_POLYNOMIAL ? polynomial_degree(batch) : 1;
    }
    return inquiry;
}

typedef struct {
    const amplane_process *process;
    const Member *member;
    Binding *binding;
    Inquiry inquiry;
    const int32_t *inputs;
} Asking;

static _Noreturn void refuse_leg(const Asking *a, int leg, const char *reason) {
    const Subprocess *subprocess = a->member->subprocess;
    fail(AMPLANE_ERROR_ARGUMENT, "the %s of '%s' %s",
         a->process->family->model->particles.items[subprocess->legs[leg].particle].name,
         subprocess->name, reason);
}

static void check_legs(const Asking *a, const Plan *plan) {
    const Inquiry *inquiry = &a->inquiry;
    const char *name = a->member->subprocess->name;
    int states = 1;
    for (int k = 0, seen = 0; k < inquiry->leg_count; seen |= 1 << inquiry->legs[k++]) {
        int number = inquiry->legs[k];
        if (number < 0 || number >= plan->leg_count)
            fail(AMPLANE_ERROR_ARGUMENT, "a leg to correlate is not among the %d of '%s'",
                 plan->leg_count, name);
        if (seen >> number & 1)
            refuse_leg(a, number, "is named twice among the legs to correlate");
        const PlanLeg *leg = &plan->legs[number];
        states *= __builtin_popcount(leg->helicities);
        if (inquiry->kind == INQUIRY_SPIN_DENSITY && leg->spin == SPIN_THREE_HALVES)
            refuse_leg(a, number, "has spin 3/2, whose spin density matrix is not supported");
        if (inquiry->kind == INQUIRY_PAIR && k < 2 &&
            (leg->spin != 2 || leg->helicities != HELICITY_TRANSVERSE))
            refuse_leg(a, number, "is no unpolarised fermion, as those of a pair must be");
        if ((inquiry->kind == INQUIRY_TENSOR || inquiry->kind == INQUIRY_COLOUR_TENSOR) &&
            (!leg_is_linear(leg) || leg->mass != NO_PARAMETER))
            refuse_leg(a, number, "has no spin tensor: it is no unpolarised massless vector");
    }
    if (inquiry->kind == INQUIRY_SPIN_DENSITY && states != inquiry->state_count)
        fail(AMPLANE_ERROR_ARGUMENT,
             "the spin density matrix has %d rows, but its legs have %d states in '%s'",
             inquiry->state_count, states, name);
}

/* The pair is evaluated in its own frame, where a massive particle's helicity is another. */
static void check_pair(const Asking *a, const Plan *plan) {
    const int *legs = a->inquiry.legs;
    if ((legs[0] < plan->initial_count) != (legs[1] < plan->initial_count))
        fail(AMPLANE_ERROR_ARGUMENT, "the legs of a pair must be both final or both initial");
    if (plan_depends_on_frame(plan))
        fail(AMPLANE_ERROR_UNSUPPORTED,
             "'%s' polarises a massive particle, which depends on the frame, so it has a spin "
             "density matrix but no spins in a pair's frame",
             a->member->subprocess->name);
}

static QuadraticForms forms_of(Arena *arena, const Plan *plan, const Inquiry *inquiry) {
    switch (inquiry->kind) {
    case INQUIRY_COLOUR: return colour_correlation_forms(arena, plan);
    case INQUIRY_SPIN_DENSITY:
        return spin_density_forms(arena, plan, inquiry->legs, inquiry->leg_count);
    case INQUIRY_TENSOR: return spin_tensor_forms(arena, plan, *inquiry->legs, false);
    case INQUIRY_COLOUR_TENSOR: return spin_tensor_forms(arena, plan, *inquiry->legs, true);
    case INQUIRY_MOMENTUM_GRADIENT:
        return (QuadraticForms){.count = 4 * plan->leg_count, .are_momentum_gradient = true};
    default: return pair_spin_forms(arena, plan, inquiry->legs);
    }
}

static const Variant *variant_of(const Asking *a) {
    Family *family = a->process->family;
    PlanEntry *entry = a->binding->entry;
    for (InquiryVariant *known = entry->inquiries; known; known = known->next)
        if (memcmp(&known->inquiry, &a->inquiry, sizeof a->inquiry) == 0)
            return known->variant;
    check_legs(a, entry->plan);
    if (a->inquiry.kind == INQUIRY_PAIR)
        check_pair(a, entry->plan);
    if (a->inquiry.kind == INQUIRY_MOMENTUM_GRADIENT && plan_depends_on_frame(entry->plan))
        fail(AMPLANE_ERROR_UNSUPPORTED,
             "'%s' polarises a massive particle, so derivatives by its momenta are not supported",
             a->member->subprocess->name);
    QuadraticForms forms = forms_of(&family->scratch[1], entry->plan, &a->inquiry);
    InquiryVariant *made = NEW(&family->arena, InquiryVariant, 1);
    *made = (InquiryVariant){
        entry->inquiries, a->inquiry,
        family_compile(family, &family->arena, entry->plan, (Recipe){.forms = &forms})};
    entry->inquiries = made;
    return made->variant;
}

static Variant *labelled_variant(const Asking *a) {
    const amplane_process *process = a->process;
    const size_t diagrams = (size_t)a->member->diagrams;
    const Inquiry *inquiry = &a->inquiry;
    const Plan *plan =
        inquiry->kind == INQUIRY_POLYNOMIAL
            ? plan_polynomial(process, diagrams, a->inputs, inquiry->input_count, inquiry->degree)
        : inquiry->kind == INQUIRY_GRADIENT
            ? plan_gradient(process, diagrams, a->inputs, inquiry->input_count)
            : plan_diagram_values(process, diagrams);
    return family_compile(process->family, process->arena, plan, (Recipe){.forms = &plan->terms});
}

static const InquiryRoutine *find_routine(const Asking *a) {
    const size_t input_bytes = (size_t)a->inquiry.input_count * sizeof *a->inputs;
    for (const InquiryRoutine *known = atomic_load(&a->binding->inquiries); known;
         known = known->next)
        if (memcmp(&known->inquiry, &a->inquiry, sizeof a->inquiry) == 0 &&
            (!input_bytes || memcmp(known->inputs, a->inputs, input_bytes) == 0))
            return known;
    return NULL;
}

static void bind_inquiry(void *context) {
    const Asking *a = context;
    if (find_routine(a))
        return;
    InquiryRoutine *made = NEW(a->process->arena, InquiryRoutine, 1);
    *made = (InquiryRoutine){atomic_load(&a->binding->inquiries), .inquiry = a->inquiry};
    if (a->inquiry.input_count)
        made->inputs = COPY(a->process->arena, a->inputs, (size_t)a->inquiry.input_count);
    made->own =
        a->inquiry.kind >= INQUIRY_POLYNOMIAL && a->inquiry.kind != INQUIRY_MOMENTUM_GRADIENT
            ? labelled_variant(a)
            : NULL;
    made->routine = process_bind(a->process, a->binding, made->own ? made->own : variant_of(a));
    atomic_store(&a->binding->inquiries, made);
}

/* A polynomial's plan is for another point, and that of single diagrams has no colour. */
static bool gives_values(const BatchArray *array) {
    return array->inquiry != INQUIRY_POLYNOMIAL && array->inquiry != INQUIRY_DIAGRAMS;
}

/* Fills one array of the batch, the statuses, and the values if it can. */
static amplane_status run_pass(const amplane_process *process, const Member *member,
                               const amplane_batch *batch, const BatchArray *array,
                               amplane_error *error) {
    Asking asking = {process, member, &process->bindings[member->diagrams],
                     inquiry_of(batch, array->inquiry), batch->inputs};
    amplane_status status = find_routine(&asking)
                                ? AMPLANE_OK
                                : family_attempt(process->family, bind_inquiry, &asking, error);
    if (status != AMPLANE_OK || !batch->count)
        return status;
    const InquiryRoutine *found = find_routine(&asking);
    if (found->own &&
        (status = check_running(found->own->compiled->plan, batch, error)) != AMPLANE_OK)
        return status;
    amplane_batch pass = *batch;
    pass.values = gives_values(array) ? batch->values : NULL;
    BatchArrays arrays;
    batch_arrays(batch, &arrays);
    for (int k = 0; k < arrays.count; k++)
        if (arrays.items[k] != array && (arrays.items[k]->inquiry || arrays.items[k]->wanted))
            batch_set_pointer(&pass, arrays.items[k], NULL);
    Routines routines = {found->routine, .forms_offset = array->is.offset};
    return backend_run(&process->family->backend, routines, &pass, error);
}

/* A refused event is replaced by nothing in particular: its results are struck out afterwards. */
static void copy_to_pair_frame(const amplane_batch *batch, size_t event, Momentum *momenta) {
    bool is_float = batch->momenta_precision == AMPLANE_PRECISION_SINGLE;
    for (int leg = 0; leg < batch->legs; leg++) {
        float narrow[4];
        batch_copy_leg(batch, event, leg, is_float ? (void *)narrow : momenta[leg]);
        for (int mu = 0; is_float && mu < 4; mu++)
            momenta[leg][mu] = narrow[mu];
    }
    to_pair_frame(batch->legs, momenta, batch->pair_legs[0], batch->pair_legs[1],
                  batch->pair_legs[2]);
}

static amplane_status run_pair_blocks(const amplane_process *process, const Member *member,
                                      const amplane_batch *batch, const BatchArray *array,
                                      Momentum *momenta, amplane_error *error) {
    amplane_batch block = {.momenta = momenta, .legs = batch->legs};
    memcpy(block.pair_legs, batch->pair_legs, sizeof block.pair_legs);
    batch_set_dense(&block, (size_t)block.legs);
    amplane_status status = run_pass(process, member, &block, array, error); /* checks the legs */
    for (size_t first = 0; status == AMPLANE_OK && first < batch->count; first += PAIR_BLOCK) {
        block.count = batch->count - first < PAIR_BLOCK ? batch->count - first : PAIR_BLOCK;
        block.alpha_s = batch->alpha_s ? batch->alpha_s + first : NULL;
        block.pair_spins = batch->pair_spins + 16 * first;
        for (size_t k = 0; k < block.count; k++)
            copy_to_pair_frame(batch, first + k, momenta + k * (size_t)block.legs);
        status = run_pass(process, member, &block, array, error);
    }
    return status;
}

/* The statuses are there already, found in the caller's frame. */
static amplane_status run_pair(const amplane_process *process, const Member *member,
                               const amplane_batch *batch, const BatchArray *array,
                               amplane_error *error) {
    WorkspacePool *pool = &process->family->backend.workspaces;
    Workspace *workspace = pool_take(pool);
    size_t events = batch->count < PAIR_BLOCK ? batch->count : PAIR_BLOCK;
    size_t bytes = events * (size_t)batch->legs * sizeof(Momentum);
    fenv_t callers;
    feholdexcept(&callers);
    amplane_status status =
        workspace && buffer_reserve(&workspace->sorted, LANES_HOST, bytes) == LANES_OK
            ? run_pair_blocks(process, member, batch, array, workspace->sorted.data, error)
            : report(error, AMPLANE_ERROR_MEMORY, "out of memory");
    fesetenv(&callers);
    if (workspace)
        pool_return(pool, workspace);
    for (size_t event = 0; batch->event_status && event < batch->count; event++)
        for (size_t k = 0; batch->event_status[event] != AMPLANE_EVENT_OK && k < 16; k++)
            batch->pair_spins[16 * event + k] = NAN;
    return status;
}

amplane_status evaluate_inquiries(const amplane_process *process, const Member *member,
                                  const amplane_batch *batch, const BatchArrays *arrays,
                                  amplane_error *error) {
    amplane_status status = AMPLANE_OK;
    amplane_batch rest = *batch;
    const BatchArray *pair = NULL;
    bool lacks_values = batch->values || batch->event_status || batch->recomputed;
    for (int k = 0; status == AMPLANE_OK && k < arrays->count; k++) {
        const BatchArray *array = arrays->items[k];
        if (array->inquiry)
            batch_set_pointer(&rest, array, NULL);
        if (array->inquiry == INQUIRY_PAIR) {
            pair = array;
        } else if (array->inquiry) {
            status = run_pass(process, member, batch, array, error);
            lacks_values = lacks_values && batch->values && !gives_values(array);
        }
    }
    BatchArrays others;
    batch_arrays(&rest, &others);
    if (status == AMPLANE_OK && (lacks_values || others.wanted))
        status = evaluate_member(process, member, &rest, &others, error);
    return status == AMPLANE_OK && pair ? run_pair(process, member, batch, pair, error) : status;
}
