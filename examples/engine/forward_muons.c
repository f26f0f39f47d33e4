/* Events of e+ e- > mu+ mu-, with a cut of our own, and their forward-backward asymmetry. */
#include <amplane/amplane.h>

#include <math.h>
#include <stdio.h>

enum { MUON = 3 }; /* its place in the process, from 0 */

/* The electron goes along -z. */
static double cos_theta(const amplane_events *events, size_t event) {
    const double *muon = events->momenta + 4 * (event * (size_t)events->legs + MUON);
    return -muon[3] / muon[0];
}

static int keep_central(void *context, const amplane_events *points, uint8_t *keep) {
    (void)context;
    for (size_t point = 0; point < points->count; point++)
        keep[point] = fabs(cos_theta(points, point)) < 0.8;
    return 0;
}

static int add_up(void *context, const amplane_events *events) {
    double *backward_and_forward = context;
    for (size_t event = 0; event < events->count; event++)
        backward_and_forward[cos_theta(events, event) > 0] += events->weight[event];
    return 0;
}

int main(void) {
    const amplane_generator_options options = {.size = sizeof options,
                                               .settings = (const char *[]){"lep=200", NULL},
                                               .events = 100000,
                                               .seed = 1,
                                               .cut = keep_central};
    amplane_generator_result result = {.size = sizeof result};
    amplane_model *model = NULL;
    amplane_generator *generator = NULL;
    amplane_error error;
    double sums[2] = {0};
    int failed = amplane_model_load("sm", &model, &error) ||
                 amplane_generator_create(model, "e+ e- > mu+ mu-", &options, &generator, &error) ||
                 amplane_generator_integrate(generator, &result, &error) ||
                 amplane_generator_run(generator, add_up, sums, &error);
    if (failed)
        fprintf(stderr, "forward_muons: %s\n", error.message);
    else
        printf("cross section %.3f +- %.3f pb, asymmetry %.3f\n", result.cross_section,
               result.error, (sums[1] - sums[0]) / (sums[1] + sums[0]));
    amplane_generator_free(generator);
    amplane_model_free(model);
    return failed;
}
