#include "resample/hard_scales.h"

#include "generator/clustering/verdict.h"
#include "reweight/sample.h"

#include <string.h>

static bool depends_on_alpha_s(Arena *scratch, const Outline *outline) {
    const size_t count = amplane_model_parameter_count(outline->model);
    uint8_t *depends = NEW(scratch, uint8_t, count);
    amplane_error error;
    if (amplane_process_dependencies(outline->process, depends, count, &error))
        rethrow(&error);
    for (size_t k = 0; k < count; k++)
        if (depends[k] && is_word(parameter_at(outline->model, k).name, "aS"))
            return true;
    return false;
}

ScaleRule scale_rule(Arena *arena, Arena *scratch, const RunCard *card, const Outline *outline) {
    const bool is_clustered = needs_clustering(card, outline, depends_on_alpha_s(scratch, outline));
    ScaleRule rule = {
        outline->subprocess.legs, scale_choice(card, outline, is_clustered), {.legs = 0}};
    if (is_clustered)
        rule.clustering = cluster_table(arena, scratch, card, outline);
    return rule;
}

static double dynamic_scale(const ScaleRule *rule, Momentum *partonic) {
    double sum = 0;
    for (int leg = 2; leg < rule->legs; leg++) {
        const double *p = partonic[leg];
        if (rule->choice.kind == SCALE_TRANSVERSE_ENERGY)
            sum += p[0] * hypot(p[1], p[2]) / sqrt(dot3(p, p));
        else if (rule->choice.kind == SCALE_TRANSVERSE_MASS)
            sum += sqrt((p[0] + p[3]) * (p[0] - p[3]));
        else
            sum += p[0];
    }
    return sum;
}

/* The clustering has leg 0 along +z. */
static HardScales clustered_scales(const ScaleRule *rule, Momentum *partonic, int diagram) {
    const bool is_turned = partonic[0][3] < 0;
    for (int leg = 0; is_turned && leg < rule->legs; leg++) {
        partonic[leg][2] = -partonic[leg][2];
        partonic[leg][3] = -partonic[leg][3];
    }
    ClusterVerdict verdict = {.renormalisation2 = rule->choice.renormalisation2};
    for (int leg = 0; leg < 2; leg++) {
        verdict.factorisation2[leg] = rule->choice.factorisation2[leg != is_turned];
        verdict.is_fixed[leg] = verdict.factorisation2[leg] > 0;
    }
    cluster_event(&rule->clustering, partonic, diagram, &verdict);
    return (HardScales){verdict.renormalisation2,
                        {verdict.factorisation2[is_turned], verdict.factorisation2[!is_turned]}};
}

HardScales hard_scales(const ScaleRule *rule, Momentum *momenta, int diagram) {
    const ScaleChoice *choice = &rule->choice;
    HardScales scales = {choice->renormalisation2,
                         {choice->factorisation2[0], choice->factorisation2[1]}};
    if (choice->kind == SCALE_FIXED)
        return scales;
    Momentum partonic[KINEMATICS_MAX_LEGS], total;
    memcpy(partonic, momenta, (size_t)rule->legs * sizeof *momenta);
    add_up(2, partonic, total);
    boost_to_rest(total, rule->legs, partonic);
    if (choice->kind == SCALE_CLUSTERING)
        return clustered_scales(rule, partonic, diagram);
    const double dynamic2 = choice->factor2 * pow(dynamic_scale(rule, partonic), 2);
    if (scales.renormalisation2 == 0)
        scales.renormalisation2 = dynamic2;
    for (int beam = 0; beam < 2; beam++)
        if (scales.factorisation2[beam] == 0)
            scales.factorisation2[beam] = dynamic2;
    return scales;
}

int find_diagram(const ScaleRule *rule, Momentum *momenta, double scale) {
    const double rounding = 1e-6;
    int nearest = 0;
    double least = INFINITY;
    for (int diagram = 0; diagram < rule->clustering.diagram_count && least > rounding; diagram++) {
        const double distance = fabs(shower_scale(hard_scales(rule, momenta, diagram)) / scale - 1);
        if (distance < least) {
            least = distance;
            nearest = diagram;
        }
    }
    return nearest;
}
