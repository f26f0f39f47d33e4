#include "generator/record/history.h"

void history_complete(EventHistory *history, double power, double alpha_s, bool is_mirrored,
                      uint64_t random_bits) {
    const double rounding = 1e-2; /* of single precision */
    double whole = fabs(power - round(power)) < rounding
                       ? round(power)
                       : floor(power + (double)(random_bits >> 11) * 0x1p-53);
    whole = fmin(fmax(whole, history->vertex_count), 2 * KINEMATICS_MAX_LEGS);
    history->alpha_s_power = (int32_t)whole - history->vertex_count;
    if (history->jet_scales[2] > 0)
        history->total_factor *= pow(alpha_s, whole);
    if (is_mirrored) {
        BeamLine first = history->beams[0];
        history->beams[0] = history->beams[1];
        history->beams[1] = first;
    }
}
