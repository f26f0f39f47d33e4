#include "generator/widths.h"

#include <amplane/widths.h>
#include <stdlib.h>

/* A line's s has a rounding error of some 1e-16 E², which must be small beside MΓ. Few collisions
 * of partons give a line more than 1 TeV. */
static double resolved_width(const RunCard *card, double mass, bool is_at_rest) {
    double square = is_at_rest ? 0 : card->ebeam[0] * card->ebeam[1];
    if (card->lpp[0] || card->lpp[1])
        square = fmin(square, 1e6);
    return fmin(1e-14 * fmax(square, mass * mass) / mass, 1e-4 * mass);
}

/* As the user's model has it. */
static amplane_particle particle_of(const Generation *generation, int32_t pdg) {
    amplane_particle particle = {.size = sizeof particle};
    amplane_model_find_particle(generation->model, pdg, &particle, NULL);
    return particle;
}

bool widen_resonances(Generation *generation, Outlines outlines) {
    amplane_error error;
    FOR_EACH (outline, outlines)
        FOR_EACH (propagator, outline->propagators) {
            if (!propagator->is_required || propagator->width == 0)
                continue;
            double least = fmax(1e-8 * propagator->mass,
                                resolved_width(generation->card, propagator->mass, false));
            if (propagator->width >= least)
                continue;
            if (!generation->widened &&
                (amplane_model_copy(generation->model, &generation->widened, &error) ||
                 amplane_model_freeze_widths(generation->widened, &error)))
                rethrow(&error);
            const char *entry = arena_format(&generation->arena, "decay %d", abs(propagator->pdg));
            if (amplane_model_set(generation->widened, entry, least, &error))
                rethrow_in(&error,
                           "a width of %g GeV is too narrow to integrate, and must be raised",
                           propagator->width);
        }
    if (!generation->widened)
        return false;
    amplane_process *narrow = generation->process, *wide;
    if (amplane_process_rebind(narrow, generation->widened, &wide, &error))
        rethrow(&error);
    generation->process = wide;
    amplane_process_free(narrow);
    return true;
}

/* A peak's integral goes as 1 / Γ. */
double width_correction(const Generation *generation, const Outline *outline) {
    double factor = 1;
    FOR_EACH (propagator, outline->propagators) {
        double width = fabs(particle_of(generation, propagator->pdg).width);
        if (propagator->is_required && width != 0)
            factor *= propagator->width / width;
    }
    return factor;
}

void check_peaks(const Generation *generation, const Poles *poles) {
    FOR_EACH (line, poles->outline->propagators) {
        bool is_at_rest = line->legs == poles->all;
        bool has_fixed_mass = is_at_rest && !poles->beams.has_pdf[0] && !poles->beams.has_pdf[1];
        if (!line->is_s_channel || line->is_required || line->width == 0 || has_fixed_mass)
            continue;
        amplane_particle particle = particle_of(generation, line->pdg);
        double width = fabs(particle.width);
        if (line->width <= width &&
            width >= resolved_width(generation->card, line->mass, is_at_rest))
            continue;
        Interval range = poles_mass_range(poles, line->legs);
        if (range.least < line->mass && line->mass < range.most)
            fail(
                AMPLANE_ERROR_INPUT,
                "in '%s', the peak of %s is too narrow to integrate, with a width of %g GeV; write "
                "its decay after a comma, leave it out with '/ %s', or cut that mass away from %g "
                "GeV",
                poles->outline->subprocess.name, particle.name, width, particle.name, line->mass);
    }
}
