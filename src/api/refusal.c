#include "api/evaluate.h"

#include "backend/arrays.h"
#include "kinematics/projection.h"
#include "text/place.h"

typedef struct {
    const amplane_process *process;
    const amplane_batch *batch;
    size_t event;
    amplane_event_status status;
    const Member *member;
    int32_t order[MAX_LEGS]; /* where the caller has each leg */
} Refusal;

static const char *leg_name(const Refusal *r, int leg) {
    return r->process->family->model->particles.items[r->member->subprocess->legs[leg].particle]
        .name;
}

static Finding find_again(const Refusal *r, const double *masses) {
    const Subprocess *subprocess = r->member->subprocess;
    Momentum momenta[MAX_LEGS] = {{0}};
    for (int leg = 0; leg < subprocess->leg_count; leg++) {
        float narrow[4];
        bool is_float = r->batch->momenta_precision == AMPLANE_PRECISION_SINGLE;
        batch_copy_leg(r->batch, r->event, r->order[leg], is_float ? (void *)narrow : momenta[leg]);
        for (int mu = 0; is_float && mu < 4; mu++)
            momenta[leg][mu] = narrow[mu];
    }
    Kinematics kinematics = {subprocess->leg_count, subprocess->initial_count, masses};
    return prepare_event(kinematics, (Resonances){0}, r->process->family->options.off_shell, true,
                         momenta);
}

static double signed_root(double square) {
    return copysign(sqrt(fabs(square)), square);
}

static void explain_momenta(const Refusal *r) {
    static const char *const components[] = {"E", "px", "py", "pz"};
    const double *masses = r->process->bindings[r->member->diagrams].masses;
    Finding f = find_again(r, masses);
    if (f.status == AMPLANE_EVENT_NOT_CONSERVED)
        fail(AMPLANE_ERROR_EVENT, "momentum is not conserved: final minus initial %s is %.6g GeV",
             components[f.where], f.found);
    if (f.where < 0)
        fail(AMPLANE_ERROR_EVENT, "the legs cannot be put on their mass shells at √s = %.9g GeV",
             signed_root(f.found));
    int place = r->order[f.where] + 1;
    const char *name = leg_name(r, f.where);
    if (f.status == AMPLANE_EVENT_OFF_SHELL)
        fail_with((Fault){AMPLANE_ERROR_EVENT, .remedy = AMPLANE_REMEDY_OFF_SHELL},
                  "leg %d (%s) is off shell: its mass is %.9g GeV, and the model's is %.9g", place,
                  name, signed_root(f.found), masses[f.where]);
    if (f.status == AMPLANE_EVENT_BAD_ENERGY)
        fail(AMPLANE_ERROR_EVENT, "leg %d (%s) has the energy %.9g; all energies must be positive",
             place, name, f.found);
    if (f.status == AMPLANE_EVENT_NOT_FINITE)
        fail(AMPLANE_ERROR_EVENT, "leg %d (%s) has the component %g, which is %s", place, name,
             f.found, isfinite(f.found) ? "above the limit of 1e12 GeV" : "not finite");
    fail(AMPLANE_ERROR_EVENT,
         "the momenta are off shell or not conserved, by just over the tolerance");
}

static void explain_helicities(const Refusal *r) {
    const Subprocess *subprocess = r->member->subprocess;
    for (int leg = 0; leg < subprocess->leg_count; leg++) {
        int given =
            (int)r->batch->helicities[r->event * (size_t)r->batch->legs + (size_t)r->order[leg]];
        if (given != AMPLANE_HELICITY_SUM &&
            !(subprocess->legs[leg].helicities & helicity_bit(given)))
            fail(AMPLANE_ERROR_EVENT, "leg %d (%s) cannot have the helicity %d in '%s'",
                 r->order[leg] + 1, leg_name(r, leg), given, subprocess->name);
    }
}

static void explain(void *context) {
    const Refusal *r = context;
    if (r->status == AMPLANE_EVENT_BAD_ALPHA_S)
        fail(AMPLANE_ERROR_EVENT, "alpha_s is %g; it must be finite and not negative",
             r->batch->alpha_s ? r->batch->alpha_s[r->event] : point_alpha_s(r->process->point));
    if (r->status == AMPLANE_EVENT_SINGULAR)
        fail(AMPLANE_ERROR_EVENT,
             "|M|² is singular: a propagator without a width is on its pole, as for collinear or "
             "soft massless legs%s",
             r->process->bindings[r->member->diagrams].entry->plan->runs
                 ? "; or a running coupling has no smooth value at this alpha_s or scale"
                 : "");
    if (r->status == AMPLANE_EVENT_BAD_HELICITY)
        explain_helicities(r);
    explain_momenta(r);
}

static amplane_status find_cause(Refusal r, amplane_error *error) {
    int member = r.batch->subprocess;
    for (int leg = 0; leg < MAX_LEGS; leg++)
        r.order[leg] = leg;
    if (r.batch->pdg) {
        const int32_t *pdg = r.batch->pdg + r.event * (size_t)r.batch->legs;
        int legs = unpadded_legs(pdg, r.batch->legs);
        const int32_t *chosen = chosen_member(r.batch, r.event);
        const ProcessSet *set = &r.process->family->set;
        Match match = process_set_match(set, pdg, legs, chosen, r.order);
        if (!is_settled(match) && chosen)
            return report(error, AMPLANE_ERROR_EVENT, "its legs are not those of subprocess %d",
                          *chosen);
        if (!is_settled(match))
            return report_no_match(set, match, pdg, legs, AMPLANE_ERROR_EVENT, error);
        member = match.member;
    }
    r.member = &r.process->family->set.members.items[member];
    return attempt(explain, &r, error);
}

amplane_status explain_refusal(const amplane_process *process, const amplane_batch *batch,
                               size_t event, amplane_event_status status, amplane_error *error) {
    if (!error)
        return AMPLANE_ERROR_EVENT;
    find_cause((Refusal){process, batch, event, .status = status}, error);
    error->event = event + 1;
    if (batch->count > 1)
        error_prepend(error, "event %zu: ", event + 1);
    return error->status;
}
