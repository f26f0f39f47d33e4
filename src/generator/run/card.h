/* MadGraph's leading-order run card, as docs/run-card.md describes it. Faults call fail(). */
#ifndef AMPLANE_GENERATOR_RUN_CARD_H
#define AMPLANE_GENERATOR_RUN_CARD_H

#include "generator/outline.h"

typedef enum { CLASS_JET, CLASS_BOTTOM, CLASS_PHOTON, CLASS_LEPTON, CLASS_COUNT } LegClass;

enum { CUT_RANKS = 4 };

/* As the card has them: a negative limit is none. */
typedef struct {
    double min, max;
} CardLimits;

typedef struct {
    int32_t pdg; /* 0 for the key "default" */
    double value;
} PdgValue;

typedef ARRAY(PdgValue) PdgValues;

typedef struct {
    PdgValues min, max;
} PdgLimits;

typedef enum { NORM_AVERAGE, NORM_SUM, NORM_UNITY } EventNorm;

/* The values in force. A member that stands for several entries has the name that they share. */
typedef struct {
    int64_t nevents;
    uint64_t iseed;
    EventNorm event_norm;
    double time_of_flight;

    int lpp[2];          /* 0 or ±1; 0 for a decay */
    double ebeam[2];     /* for a decay, half its mass */
    double polbeam[2];   /* in percent */
    const char *pdlabel; /* in lower case; "none" without PDFs */
    int32_t lhaid;
    unsigned me_frame; /* a bit for each leg, from 0; 0 for the partonic frame */

    bool fixed_ren_scale, fixed_fac_scale[2];
    double scale, dsqrt_q2fact[2], scalefact;
    int dynamical_scale_choice;

    int ickkw, asrwgtflavor;
    double xqcut, xmtcentral, alpsfact, d;
    bool auto_ptj_mjj, pdfwgt, chcluster;

    double bwcutoff, dsqrt_shat;
    bool fixed_extra_scale; /* of a model's running.py */
    double mue_ref_fixed, mue_over_ref;
    int maxjetflavor, cutuse;
    bool cut_decays;
    CardLimits pt[CLASS_COUNT], e[CLASS_COUNT], eta[CLASS_COUNT], mm[CLASS_COUNT];
    CardLimits dr[CLASS_COUNT][CLASS_COUNT]; /* the smaller class first */
    CardLimits misset, mmnl, ptll, htj, iht;
    CardLimits ptj[CUT_RANKS], ptl[CUT_RANKS], ht[CUT_RANKS]; /* by rank; ht[0] is unused */
    double xpt[CLASS_COUNT], ptheavy, xetamin, deltaeta;
    PdgLimits pt_pdg, e_pdg, eta_pdg;
    PdgValues mxx_min_pdg, mxx_only_part_antipart;
    double ptgmin, r0gamma, xn, epsgamma;
    bool isoem;

    bool use_syst;
    const char *systematics_program, *systematics_arguments; /* for run/systematics.h */

    /* These matter only to the reader, or have values at which they do nothing. */
    const char *beam_pdlabel[2], *bias_module, *custom_fcts, *boost_event;
    const char *sys_scalefact, *sys_alpsfact, *sys_pdf;
    int nb_proton[2], nb_neutron[2], ktscheme;
    double mass_ion[2], ktdurham, ptlund;
    bool gridpack, gridrun;
    uint64_t gseed;
} RunCard;

/* Without a `path`, the defaults are those for the subprocesses, of which there is at least one.
 * `settings` may be null, or else ends with null; each is "NAME=VALUE". Whatever would change the
 * result and is not supported is refused by name and value. */
RunCard *run_card_read(Arena *arena, const char *path, const char *const *settings,
                       Outlines outlines, StringArray *warnings);

/* The same for a card in memory, whose lines all have their ends. Messages call it `path`. */
RunCard *run_card_parse(Arena *arena, const char *path, const char *text,
                        const char *const *settings, Outlines outlines, StringArray *warnings);

/* A card with the present values, not escaped for XML. */
const char *run_card_text(Arena *arena, const RunCard *card);

#endif
