#include "api/inquiry.h"

#include "amplitude/correlations.h"
#include "api/evaluate.h"
#include "api/terms.h"
#include "kinematics/pair_frame.h"

#include <fenv.h>
#include <string.h>

enum { MOST_SPIN_STATES = 64 };

_Static_assert((int)MAX_OPEN_LEGS == AMPLANE_MAX_SPIN_LEGS, "one limit on open legs");

const char *find_inquiry_fault(const amplane_batch *batch) {
    bool has_correlations = batch->colour_correlations || batch->spin_density ||
                            batch->spin_tensor || batch->spin_colour_tensor || batch->pair_spins;
    bool varies = batch->polynomial || batch->gradient;
    if (varies && (!batch->inputs || batch->input_count < 1))
        return "has no 'inputs' to vary";
    if (batch->diagram_values && batch->diagram_groups && batch->diagram_count < 1)
        return "has 'diagram_groups' without a 'diagram_count'";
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
        inquiry.number_count = batch->input_count;
        inquiry.degree = kind == INQUIRY_POLYNOMIAL ? polynomial_degree(batch) : 1;
    } else if (kind == INQUIRY_DIAGRAMS && batch->diagram_groups) {
        inquiry.number_count = batch->diagram_count;
    }
    return inquiry;
}

typedef struct {
    const amplane_process *process;
    const Member *member;
    Binding *binding;
    Inquiry inquiry;
    const int32_t *numbers;
    Arena arena; /* lasts while it is planned and bound */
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
    if (inquiry->kind == INQUIRY_PAIR &&
        (inquiry->legs[0] < plan->initial_count) != (inquiry->legs[1] < plan->initial_count))
        fail(AMPLANE_ERROR_ARGUMENT, "the legs of a pair must be both final or both initial");
    if (inquiry->kind == INQUIRY_MOMENTUM_GRADIENT && plan_depends_on_frame(plan))
        fail(AMPLANE_ERROR_UNSUPPORTED,
             "'%s' polarises a massive particle, so derivatives by its momenta are not supported",
             name);
}

static QuadraticForms forms_of(Arena *arena, const Plan *plan, const Inquiry *inquiry) {
    switch (inquiry->kind) {
    case INQUIRY_COLOUR: return colour_correlation_forms(arena, plan);
    case INQUIRY_SPIN_DENSITY:
        return spin_density_forms(arena, plan, inquiry->legs, inquiry->leg_count);
    case INQUIRY_TENSOR: return spin_tensor_forms(arena, plan, *inquiry->legs, false);
    case INQUIRY_COLOUR_TENSOR: return spin_tensor_forms(arena, plan, *inquiry->legs, true);
    case INQUIRY_MOMENTUM_GRADIENT:
        return (QuadraticForms){.count = 4 * plan->leg_count, .kind = FORMS_MOMENTUM_GRADIENT};
    default: return pair_spin_forms(arena, plan, inquiry->legs);
    }
}

static bool is_varying(InquiryKind kind) {
    return kind == INQUIRY_POLYNOMIAL || kind == INQUIRY_GRADIENT;
}

static Variant *make_variant(const Asking *a, Variation *variation, IntArray key) {
    Family *family = a->process->family;
    const size_t diagrams = (size_t)a->member->diagrams;
    const Plan *plan = a->binding->entry->plan;
    switch (a->inquiry.kind) {
    case INQUIRY_POLYNOMIAL:
        plan = plan_polynomial(family, diagrams, variation, a->inquiry.degree);
        break;
    case INQUIRY_GRADIENT: plan = plan_gradient(family, diagrams, variation); break;
    case INQUIRY_DIAGRAMS:
        plan = plan_diagram_values(family, diagrams, a->process->point, key);
        break;
    default: {
        check_legs(a, plan);
        const QuadraticForms forms = forms_of(&family->scratch[1], plan, &a->inquiry);
        return family_compile(family, plan, (Recipe){.forms = &forms});
    }
    }
    return family_compile(family, plan, (Recipe){.forms = &plan->terms});
}

static bool are_equal(const int *a, const int *b, size_t count) {
    return !count || memcmp(a, b, count * sizeof *a) == 0;
}

/* The family keeps it, so that a rebound process has only its numbers to compute. */
static const Variant *variant_of(Asking *a, Variation *variation) {
    Arena *arena = &a->process->family->arena;
    PlanEntry *entry = a->binding->entry;
    IntArray key = {0};
    for (int k = 0; k < a->inquiry.number_count; k++)
        APPEND(&a->arena, key, a->numbers[k]);
    if (variation)
        variation_add_pattern(variation, &a->arena, &key);
    for (InquiryVariant *known = entry->inquiries; known; known = known->next) {
        const Plan *plan = known->variant->compiled->plan;
        if (memcmp(&known->inquiry, &a->inquiry, sizeof a->inquiry) == 0 &&
            known->key.count == key.count && are_equal(known->key.items, key.items, key.count) &&
            (plan == entry->plan ||
             plan_serves(plan, variation ? variation->point : a->process->point)))
            return known->variant;
    }
    InquiryVariant *made = NEW(arena, InquiryVariant, 1);
    *made = (InquiryVariant){entry->inquiries,
                             a->inquiry,
                             {COPY(arena, key.items, key.count), key.count, key.count},
                             .variant = NULL};
    made->variant = make_variant(a, variation, key);
    entry->inquiries = made;
    return made->variant;
}

static const InquiryRoutine *find_routine(const Asking *a) {
    for (const InquiryRoutine *known = atomic_load(&a->binding->inquiries); known;
         known = known->next)
        if (memcmp(&known->inquiry, &a->inquiry, sizeof a->inquiry) == 0 &&
            are_equal(known->numbers, a->numbers, (size_t)a->inquiry.number_count))
            return known;
    return NULL;
}

static void bind_inquiry(void *context) {
    Asking *a = context;
    const amplane_process *process = a->process;
    const Inquiry inquiry = a->inquiry;
    if (find_routine(a))
        return;
    Variation *variation = is_varying(inquiry.kind)
                               ? terms_vary(process, &a->arena, a->numbers, inquiry.number_count,
                                            inquiry.kind == INQUIRY_GRADIENT)
                               : NULL;
    const Variant *variant = variant_of(a, variation);
    const Plan *plan = variant->compiled->plan;
    InquiryRoutine *made = NEW(process->arena, InquiryRoutine, 1);
    *made = (InquiryRoutine){atomic_load(&a->binding->inquiries), inquiry, .plan = plan};
    if (inquiry.number_count)
        made->numbers = COPY(process->arena, a->numbers, (size_t)inquiry.number_count);
    made->routine = process_bind(process, a->binding, plan, variant, variation);
    atomic_store(&a->binding->inquiries, made);
}

/* Fills one array of the batch, and its statuses and values. */
static amplane_status run_pass(const amplane_process *process, const Member *member,
                               amplane_batch pass, const BatchArray *array, amplane_error *error) {
    Family *family = process->family;
    Asking asking = {process,
                     member,
                     &process->bindings[member->diagrams],
                     inquiry_of(&pass, array->inquiry),
                     array->inquiry == INQUIRY_DIAGRAMS ? pass.diagram_groups : pass.inputs,
                     {.limit = PLANNING_BYTES, .purpose = "planning"}};
    amplane_status status =
        find_routine(&asking) ? AMPLANE_OK : family_attempt(family, bind_inquiry, &asking, error);
    arena_clear(&asking.arena);
    const InquiryRoutine *found = find_routine(&asking);
    if (status != AMPLANE_OK || (status = check_running(found->plan, &pass, error)) != AMPLANE_OK)
        return status;
    BatchArrays arrays;
    batch_arrays(&pass, &arrays);
    for (int k = 0; k < arrays.count; k++)
        if (arrays.items[k] != array && (arrays.items[k]->inquiry || arrays.items[k]->wanted))
            batch_set_pointer(&pass, arrays.items[k], NULL);
    Routines routines = {found->routine, .forms_offset = array->is.offset};
    return backend_run(&family->backend, routines, &pass, error);
}

static void read_leg(const amplane_batch *batch, size_t event, int leg, Momentum p) {
    const bool is_float = batch->momenta_precision == AMPLANE_PRECISION_SINGLE;
    float narrow[4];
    batch_copy_leg(batch, event, leg, is_float ? (void *)narrow : p);
    for (int mu = 0; is_float && mu < 4; mu++)
        p[mu] = narrow[mu];
}

/* The spins of a refused event are NaN, and stay so. */
static void turn_pair_spins(const Binding *binding, const amplane_batch *batch) {
    const int *legs = batch->pair_legs;
    const double masses[] = {binding->masses[legs[0]], binding->masses[legs[1]]};
    fenv_t callers;
    feholdexcept(&callers);
    for (size_t event = 0; event < batch->count; event++) {
        Momentum momenta[3];
        for (int k = 0; k < 3; k++)
            read_leg(batch, event, legs[k], momenta[k]);
        spins_to_pair_frame(momenta, masses, batch->pair_spins + 16 * event);
    }
    fesetenv(&callers);
}

/* A polynomial's plan is for another point, and that of single diagrams has no colour. */
static bool gives_values(InquiryKind kind) {
    return kind != INQUIRY_POLYNOMIAL && kind != INQUIRY_DIAGRAMS;
}

/* Each pass writes the statuses anew. So a plan goes after those whose poles it has too. */
static const InquiryKind PASS_ORDER[] = {INQUIRY_DIAGRAMS, NO_INQUIRY,
                                         INQUIRY_COLOUR,   INQUIRY_SPIN_DENSITY,
                                         INQUIRY_TENSOR,   INQUIRY_COLOUR_TENSOR,
                                         INQUIRY_PAIR,     INQUIRY_MOMENTUM_GRADIENT,
                                         INQUIRY_GRADIENT, INQUIRY_POLYNOMIAL};

amplane_status evaluate_inquiries(const amplane_process *process, const Member *member,
                                  const amplane_batch *batch, const BatchArrays *arrays,
                                  amplane_error *error) {
    amplane_batch plain = *batch;
    const BatchArray *of_kind[COUNT_OF(PASS_ORDER)] = {0};
    bool lacks_values = batch->values;
    for (int k = 0; k < arrays->count; k++) {
        const BatchArray *array = arrays->items[k];
        if (!array->inquiry)
            continue;
        of_kind[array->inquiry] = array;
        batch_set_pointer(&plain, array, NULL);
        lacks_values = lacks_values && !gives_values(array->inquiry);
    }
    BatchArrays others;
    batch_arrays(&plain, &others);
    const bool runs_plain = lacks_values || others.wanted;

    amplane_status status = AMPLANE_OK;
    for (size_t k = 0; status == AMPLANE_OK && k < COUNT_OF(PASS_ORDER); k++) {
        const InquiryKind kind = PASS_ORDER[k];
        amplane_batch pass = *batch;
        pass.values = gives_values(kind) && !runs_plain ? batch->values : NULL;
        pass.recomputed = runs_plain ? NULL : batch->recomputed;
        if (kind == NO_INQUIRY && runs_plain)
            status = evaluate_member(process, member, &plain, &others, error);
        else if (of_kind[kind])
            status = run_pass(process, member, pass, of_kind[kind], error);
    }
    if (status == AMPLANE_OK && batch->pair_spins)
        turn_pair_spins(&process->bindings[member->diagrams], batch);
    return status;
}
