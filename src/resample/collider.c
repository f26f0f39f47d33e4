#include "resample/collider.h"

#include "resample/densities.h"

enum { STEPS = 16 }; /* of an integral over rapidity */

const RunCard *sample_run_card(Sample *sample, const amplane_process *process) {
    Arena *arena = &sample->arena;
    const char *text = element_text(arena, sample->reader.header, "MGRunCard");
    if (!text)
        fail(AMPLANE_ERROR_UNSUPPORTED,
             "the file has no <MGRunCard>, which would tell its beams, scales and cuts");
    const size_t count = amplane_process_subprocess_count(process);
    Outline *outlines = NEW(arena, Outline, count);
    for (size_t k = 0; k < count; k++)
        outlines[k] = outline_of(arena, sample->model, process, k);
    return run_card_parse(
        arena, "<MGRunCard>", text_normalise(arena, arena_format(arena, "%s\n", text)),
        (const char *[]){"use_syst=False", NULL}, (Outlines){outlines, count}, &(StringArray){0});
}

void collider_open(Collider *collider, Sample *sample, const RunCard *card) {
    Arena *arena = &sample->arena;
    collider->has_pdfs = card->lpp[0] != 0;
    store_open(&collider->store, arena, LANES_SCALAR, 0);
    const double alpha_s = alpha_s_in(sample->model);
    if (collider->has_pdfs)
        collider->pdf = pdf_load(arena, &collider->store, card->pdlabel, card->lhaid);
    else
        collider->pdf.alpha_s =
            alpha_s_of_card(arena, &collider->store, isnan(alpha_s) ? 0.118 : alpha_s);
    collider->card = card;
}

void collider_close(Collider *collider) {
    if (collider->store.arena)
        store_close(&collider->store);
}

Collision collision_of(const Collider *collider, const int32_t *pdg, Momentum *momenta,
                       HardScales scales) {
    Collision collision = {.scales = scales};
    for (int leg = 0; collider->has_pdfs && leg < 2; leg++) {
        const int beam = momenta[leg][3] < 0;
        const bool has_antiparticle = pdg[leg] != 21 && pdg[leg] != 22;
        collision.pdg[beam] = has_antiparticle ? pdg[leg] * collider->card->lpp[beam] : pdg[leg];
        collision.x[beam] = momenta[leg][0] / collider->card->ebeam[beam];
    }
    return collision;
}

/* The sum of x₁ f₁ x₂ f₂ for the collision boosted by each of `count` rapidities. */
static double add_luminosities(const Collider *collider, const Collision *collision,
                               const double *rapidities, size_t count, double *alpha_s) {
    double x[2][STEPS], factorisation2[2][STEPS], renormalisation2[STEPS];
    double luminosities[STEPS], couplings[STEPS], sum = 0;
    LuminosityLookup lookup = {.table = collider->has_pdfs ? &collider->pdf.table : NULL,
                               .running = &collider->pdf.alpha_s,
                               .count = count,
                               .x = {x[0], x[1]},
                               .factorisation2 = {factorisation2[0], factorisation2[1]},
                               .renormalisation2 = renormalisation2,
                               .luminosity = luminosities,
                               .alpha_s = couplings};
    for (int beam = 0; beam < 2; beam++) {
        const int column =
            collider->has_pdfs ? pdf_column(&collider->pdf, collision->pdg[beam]) : 0;
        if (column < 0)
            fail(AMPLANE_ERROR_INPUT, "the PDF set %s has no parton %d", collider->pdf.name,
                 collision->pdg[beam]);
        lookup.columns[beam] = (unsigned)column;
        for (size_t k = 0; k < count; k++) {
            x[beam][k] = collision->x[beam] * exp(beam ? -rapidities[k] : rapidities[k]);
            factorisation2[beam][k] = collision->scales.factorisation2[beam];
            renormalisation2[k] = collision->scales.renormalisation2;
        }
    }
    check_lanes(lanes_launch_rows(&look_up_luminosities, LANES_SCALAR, count, &lookup,
                                  sizeof lookup, NULL));
    for (size_t k = 0; k < count; k++)
        sum += x[0][k] < 1 && x[1][k] < 1 ? luminosities[k] : 0;
    *alpha_s = couplings[0];
    return sum;
}

/* dσ is f₁ f₂ |M|² / ŝ times d³p/2E of each final leg, and the δ function of their pT. */
double collider_factor(const Collider *collider, const Collision *collision, double *alpha_s) {
    const double luminosity = add_luminosities(collider, collision, &(double){0}, 1, alpha_s);
    const double tau = collision->x[0] * collision->x[1];
    return collider->has_pdfs ? luminosity / (tau * tau) : 1;
}

static double integrate(const Collider *collider, const Collision *collision, double from,
                        double to) {
    double rapidities[STEPS], alpha_s;
    for (int k = 0; k < STEPS; k++)
        rapidities[k] = from + (to - from) * (k + 0.5) / STEPS;
    return to > from ? fabs(add_luminosities(collider, collision, rapidities, STEPS, &alpha_s)) *
                           (to - from)
                     : 0;
}

double collider_shortfall(const Collider *collider, const Collision *before,
                          const Collision *after) {
    if (!collider->has_pdfs)
        return 0;
    const double least = log(after->x[1]), most = -log(after->x[0]);
    const double from = fmax(log(before->x[1]), least), to = fmin(-log(before->x[0]), most);
    const double missed =
        integrate(collider, after, least, from) + integrate(collider, after, to, most);
    return missed > 0 ? missed / integrate(collider, after, from, to) : 0;
}
