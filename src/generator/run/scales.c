#include "generator/run/scales.h"

static double square(double x) {
    return x * x;
}

/* A choice outside 1 to 4 comes here only where the scale changes no weight. One final
 * leg has no transverse energy, and MadEvent then takes its mass. */
static ScaleKind kind_of(int choice, const amplane_subprocess *subprocess) {
    if (choice == 1 && subprocess->legs > 3)
        return SCALE_TRANSVERSE_ENERGY;
    return choice == 2 || choice == 3 ? SCALE_TRANSVERSE_MASS : SCALE_PARTONIC_ENERGY;
}

ScaleChoice scale_choice(const RunCard *card, const Outline *outline, bool is_clustered) {
    const amplane_subprocess *subprocess = &outline->subprocess;
    bool is_decay = subprocess->initial_legs == 1;
    ScaleChoice choice = {.final_set = final_set(outline_kinematics(outline))};
    if (card->fixed_ren_scale || is_decay)
        choice.renormalisation2 =
            square(card->fixed_ren_scale ? card->scale : subprocess->masses[0]);
    for (int beam = 0; beam < 2; beam++)
        if (card->fixed_fac_scale[beam] || is_decay)
            choice.factorisation2[beam] = square(card->dsqrt_q2fact[beam]);
    if (choice.renormalisation2 == 0 || choice.factorisation2[0] == 0 ||
        choice.factorisation2[1] == 0) {
        int number = card->dynamical_scale_choice;
        choice.kind = number == -1 && is_clustered ? SCALE_CLUSTERING : kind_of(number, subprocess);
        bool is_halved = number == 3 || choice.kind == SCALE_CLUSTERING;
        choice.factor2 = square(card->scalefact / (is_halved ? 2 : 1));
    }
    return choice;
}
