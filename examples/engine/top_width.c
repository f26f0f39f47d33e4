/* The top quark's width for several masses: one plan, bound to each set of parameter values. */
#include <amplane/amplane.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const double pi = 3.14159265358979323846;

static void check(amplane_status status, const amplane_error *error) {
    if (status == AMPLANE_OK)
        return;
    fprintf(stderr, "top_width: %s\n", error->message);
    exit(EXIT_FAILURE);
}

/* Γ = p |M|² / (8π m²), where p is either product's momentum in the rest frame. */
static double two_body_width(const amplane_process *decay) {
    amplane_error error;
    amplane_subprocess legs = {.size = sizeof legs};
    check(amplane_process_subprocess(decay, 0, &legs, &error), &error);
    double m = legs.masses[0], m1 = legs.masses[1], m2 = legs.masses[2];
    double energy = (m * m + m1 * m1 - m2 * m2) / (2 * m), p = sqrt(energy * energy - m1 * m1);

    const double momenta[1][3][4] = {{{m, 0, 0, 0}, {energy, 0, 0, p}, {m - energy, 0, 0, -p}}};
    double value;
    int32_t status; /* asking for it has the momenta checked */
    amplane_batch batch = {.size = sizeof batch,
                           .count = 1,
                           .momenta = momenta,
                           .values = &value,
                           .event_status = &status};
    check(amplane_evaluate(decay, &batch, &error), &error);
    return p * value / (8 * pi * m * m);
}

int main(void) {
    amplane_error error;
    amplane_model *model;
    amplane_process *planned;
    check(amplane_model_load("sm", &model, &error), &error);
    check(amplane_process_create(model, "t > b w+", NULL, &planned, &error), &error);

    for (int mass = 171; mass <= 175; mass++) {
        amplane_process *decay;
        check(amplane_model_set(model, "MT", mass, &error), &error);
        check(amplane_process_rebind(planned, model, &decay, &error), &error);
        printf("mass %d GeV: width %.4f GeV\n", mass, two_body_width(decay));
        amplane_process_free(decay);
    }
    amplane_process_free(planned);
    amplane_model_free(model);
    return 0;
}
