#include "generator/run/classes.h"

#include <stdlib.h>

LegClasses leg_classes(const RunCard *card, const Outline *outline) {
    const amplane_subprocess *subprocess = &outline->subprocess;
    LegClasses classes = {0};
    FOR_EACH (line, outline->propagators)
        if (line->is_required && !card->cut_decays)
            classes.spared |= line->legs;
    classes.exempt = classes.spared;
    for (int leg = subprocess->initial_legs; leg < subprocess->legs; leg++) {
        unsigned bit = 1u << leg;
        int code = abs(subprocess->pdg[leg]);
        if (code <= card->maxjetflavor || code == 21)
            classes.of[CLASS_JET] |= bit;
        else if (code <= 5)
            classes.of[CLASS_BOTTOM] |= bit;
        else if (code == 22)
            classes.of[CLASS_PHOTON] |= bit;
        else if (code >= 11 && code <= 16)
            *(code % 2 ? &classes.of[CLASS_LEPTON] : &classes.neutrinos) |= bit;
        classes.heavy |= fabs(subprocess->masses[leg]) > 10 ? bit : 0;
        classes.exempt |= fabs(subprocess->masses[leg]) > 20 ? bit : 0;
    }
    return classes;
}

LegClass class_of(const LegClasses *classes, int leg) {
    LegClass kind = CLASS_JET;
    while (kind < CLASS_COUNT && !(classes->of[kind] >> leg & 1))
        kind++;
    return kind;
}
