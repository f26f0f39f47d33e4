/* What the header of an event file says of how its events were made. */
#ifndef AMPLANE_LHE_BANNER_H
#define AMPLANE_LHE_BANNER_H

#include "lhe/commands.h"

typedef enum {
    DECAYS_CORRELATED,  /* with the whole chain's matrix element, and masses around the pole */
    DECAYS_ON_SHELL,    /* likewise, but with masses on the pole */
    DECAYS_UNCORRELATED /* on the pole, and without regard to the parent's spin */
} SpinMode;

/* MadSpin's card. */
typedef struct {
    StringArray definitions;
    StringArray decays; /* "t > w+ b, w+ > l+ vl" */
    SpinMode mode;
} MadSpin;

/* What the header does not say is null, empty or zero. */
typedef struct {
    Commands commands;
    const char *card; /* the parameter card's text */
    MadSpin madspin;
    bool is_nlo;
    /* Amplane made the events without them. MadEvent does too, but its reweighting keeps them. */
    bool has_no_tchannel_widths;

    bool is_in_lab;      /* the frame of its helicities */
    IntArray frame_legs; /* otherwise me_frame, from 1; empty for the partonic frame */

    double bwcutoff; /* 15, as in MadEvent, unless the run card has another */

    /* For running couplings. Without a run card they are 5, 1 and 91.188. */
    double maxjetflavor, mue_over_ref, mue_ref_fixed;
    bool fixed_extra_scale;

    double polarisations[2];       /* of the beams, from -1 to 1 */
    bool has_polarised_pdfs;       /* the effective vector approximation */
    bool weights_are_not_averaged; /* event_norm is "sum" or "unity" */
} Banner;

Banner banner_parse(Arena *arena, const char *header);

static inline bool has_polarised_beams(const Banner *banner) {
    return banner->polarisations[0] != 0 || banner->polarisations[1] != 0 ||
           banner->has_polarised_pdfs;
}

/* Whether the events of both follow the same matrix element. */
bool banners_agree(Arena *arena, const Banner *a, const Banner *b);

#endif
