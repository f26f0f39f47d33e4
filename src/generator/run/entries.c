#include "generator/run/entries.h"

#include "text/suggestion.h"
#include "text/text.h"

#include <amplane/generate.h>

#include <string.h>

#define CHECKED(name, type, member, fallback, objector, beam)                                      \
    { name, VALUE_##type, offsetof(RunCard, member), fallback, objector, beam }
#define ENTRY(name, type, member, fallback) CHECKED(name, type, member, fallback, NULL, 0)
#define PLAIN(member, type, fallback, objector)                                                    \
    CHECKED(#member, type, member, fallback, objector, 0)

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments name members. */
#define BEAMS(name, type, member, fallback, objector)                                              \
    CHECKED(name "1", type, member[0], fallback, objector, 0),                                     \
        CHECKED(name "2", type, member[1], fallback, objector, 1)

/* The usual spellings of a cut's two limits: ptj and ptjmax, htjmin and htjmax, etajmin and etaj.
 */
#define FROM(name, member, least)                                                                  \
    ENTRY(name, MIN, member.min, least), ENTRY(name "max", MAX, member.max, "-1")
#define BETWEEN(name, member)                                                                      \
    ENTRY(name "min", MIN, member.min, "0"), ENTRY(name "max", MAX, member.max, "-1")
#define UP_TO(name, member, most)                                                                  \
    ENTRY(name "min", MIN, member.min, "0"), ENTRY(name, MAX, member.max, most)
#define BY_PDG(name, member)                                                                       \
    ENTRY(name "_min_pdg", PDG_REALS, member.min, "{}"),                                           \
        ENTRY(name "_max_pdg", PDG_REALS, member.max, "{}")
/* NOLINTEND(bugprone-macro-parentheses) */

#define J CLASS_JET
#define B CLASS_BOTTOM
#define A CLASS_PHOTON
#define L CLASS_LEPTON

const RunEntry run_entries[] = {
    PLAIN(nevents, COUNT, "10000", NULL),
    PLAIN(iseed, SEED, "0", NULL),
    PLAIN(gridpack, FLAG, "False", NULL),
    PLAIN(gridrun, FLAG, "False", NULL),
    PLAIN(gseed, SEED, "0", NULL),
    PLAIN(event_norm, NORM, "sum", NULL),

    BEAMS("lpp", INTEGER, lpp, "1", object_to_beam),
    BEAMS("ebeam", REAL, ebeam, "6500", object_to_energy),
    BEAMS("polbeam", REAL, polbeam, "0", object_to_polarisation),
    BEAMS("nb_proton", INTEGER, nb_proton, "1", object_to_protons),
    BEAMS("nb_neutron", INTEGER, nb_neutron, "0", object_to_neutrons),
    BEAMS("mass_ion", REAL, mass_ion, "-1", object_to_ion_mass),
    BEAMS("pdlabel", WORD, beam_pdlabel, "nn23lo1", object_to_pdf),
    PLAIN(lhaid, INTEGER, "230000", NULL),
    PLAIN(me_frame, LEGS, "1, 2", object_to_frame),

    PLAIN(ickkw, INTEGER, "0", object_to_matching),
    PLAIN(xqcut, REAL, "0", NULL),
    PLAIN(auto_ptj_mjj, FLAG, "True", NULL),
    PLAIN(alpsfact, POSITIVE, "1", NULL),
    PLAIN(asrwgtflavor, INTEGER, "5", NULL),
    PLAIN(pdfwgt, FLAG, "True", NULL),
    PLAIN(chcluster, FLAG, "False", NULL),
    PLAIN(ktscheme, INTEGER, "1", object_to_measure),
    PLAIN(d, POSITIVE, "1", NULL),
    PLAIN(xmtcentral, REAL, "0", NULL),
    PLAIN(ktdurham, REAL, "-1", object_to_ktdurham),
    PLAIN(ptlund, REAL, "-1", object_to_ptlund),
    PLAIN(bias_module, WORD, "None", object_to_bias),
    PLAIN(custom_fcts, WORD, "", object_to_functions),
    PLAIN(boost_event, WORD, "False", object_to_boost),
    PLAIN(time_of_flight, REAL, "-1", NULL),

    PLAIN(use_syst, FLAG, "True", NULL),
    PLAIN(systematics_program, WORD, "systematics", object_to_program),
    PLAIN(systematics_arguments, WORD, "['--mur=0.5,1,2', '--muf=0.5,1,2', '--pdf=errorset']",
          NULL),
    PLAIN(sys_scalefact, WORD, "0.5 1 2", NULL),
    PLAIN(sys_alpsfact, WORD, "None", NULL),
    PLAIN(sys_pdf, WORD, "errorset", NULL),

    PLAIN(fixed_ren_scale, FLAG, "False", NULL),
    BEAMS("fixed_fac_scale", FLAG, fixed_fac_scale, "False", NULL),
    PLAIN(scale, REAL, "91.188", object_to_scale),
    BEAMS("dsqrt_q2fact", REAL, dsqrt_q2fact, "91.188", object_to_factorisation),
    PLAIN(dynamical_scale_choice, INTEGER, "-1", object_to_scale_choice),
    PLAIN(scalefact, POSITIVE, "1", NULL),
    PLAIN(fixed_extra_scale, FLAG, "False", NULL),
    PLAIN(mue_ref_fixed, POSITIVE, "91.188", NULL),
    PLAIN(mue_over_ref, POSITIVE, "1", NULL),

    PLAIN(bwcutoff, POSITIVE, "15", NULL),
    PLAIN(cut_decays, FLAG, "False", NULL),
    PLAIN(maxjetflavor, INTEGER, "4", object_to_jet_flavours),
    PLAIN(dsqrt_shat, MIN, "0", NULL),
    FROM("ptj", pt[J], "20"),
    FROM("ptb", pt[B], "0"),
    FROM("pta", pt[A], "10"),
    FROM("ptl", pt[L], "10"),
    FROM("ej", e[J], "0"),
    FROM("eb", e[B], "0"),
    FROM("ea", e[A], "0"),
    FROM("el", e[L], "0"),
    UP_TO("etaj", eta[J], "5"),
    UP_TO("etab", eta[B], "-1"),
    UP_TO("etaa", eta[A], "2.5"),
    UP_TO("etal", eta[L], "2.5"),
    FROM("drjj", dr[J][J], "0.4"),
    FROM("drbj", dr[J][B], "0"),
    FROM("draj", dr[J][A], "0.4"),
    FROM("drjl", dr[J][L], "0.4"),
    FROM("drbb", dr[B][B], "0"),
    FROM("drab", dr[B][A], "0"),
    FROM("drbl", dr[B][L], "0"),
    FROM("draa", dr[A][A], "0.4"),
    FROM("dral", dr[A][L], "0.4"),
    FROM("drll", dr[L][L], "0.4"),
    FROM("mmjj", mm[J], "0"),
    FROM("mmbb", mm[B], "0"),
    FROM("mmaa", mm[A], "0"),
    FROM("mmll", mm[L], "0"),

    FROM("misset", misset, "0"),
    FROM("mmnl", mmnl, "0"),
    BETWEEN("ptll", ptll),
    PLAIN(ptheavy, MIN, "0", NULL),
    ENTRY("xptj", MIN, xpt[J], "0"),
    ENTRY("xptb", MIN, xpt[B], "0"),
    ENTRY("xpta", MIN, xpt[A], "0"),
    ENTRY("xptl", MIN, xpt[L], "0"),
    BETWEEN("ptj1", ptj[0]),
    BETWEEN("ptj2", ptj[1]),
    BETWEEN("ptj3", ptj[2]),
    BETWEEN("ptj4", ptj[3]),
    PLAIN(cutuse, INTEGER, "0", NULL),
    BETWEEN("ptl1", ptl[0]),
    BETWEEN("ptl2", ptl[1]),
    BETWEEN("ptl3", ptl[2]),
    BETWEEN("ptl4", ptl[3]),
    BETWEEN("ht2", ht[1]),
    BETWEEN("ht3", ht[2]),
    BETWEEN("ht4", ht[3]),
    BETWEEN("htj", htj),
    BETWEEN("iht", iht),
    PLAIN(xetamin, MIN, "0", NULL),
    PLAIN(deltaeta, MIN, "0", NULL),

    BY_PDG("pt", pt_pdg),
    BY_PDG("e", e_pdg),
    BY_PDG("eta", eta_pdg),
    PLAIN(mxx_min_pdg, PDG_REALS, "{}", NULL),
    PLAIN(mxx_only_part_antipart, PDG_FLAGS, "{default: False}", NULL),

    PLAIN(ptgmin, MIN, "0", NULL),
    PLAIN(r0gamma, REAL, "0.4", NULL),
    PLAIN(xn, REAL, "1", NULL),
    PLAIN(epsgamma, REAL, "1", NULL),
    PLAIN(isoem, FLAG, "True", NULL),
};

const size_t run_entry_count = COUNT_OF(run_entries);

#define INERT(name)                                                                                \
    { name, "" }

/* clang-format off */
static const Shorthand shorthands[] = {
    {"pdlabel", "pdlabel1=% pdlabel2=%"},
    {"fixed_fac_scale", "fixed_fac_scale1=% fixed_fac_scale2=%"},

    /* Those of MadGraph's `set`. */
    {"ebeam", "ebeam1=% ebeam2=%"},
    {"lpp", "lpp1=% lpp2=%"},
    {"lhc", "lpp1=1 lpp2=1 ebeam1=%*500 ebeam2=%*500"},
    {"lep", "lpp1=0 lpp2=0 ebeam1=%/2 ebeam2=%/2"},
    {"ilc", "lpp1=0 lpp2=0 ebeam1=%/2 ebeam2=%/2"},
    {"fixed_scale", "fixed_ren_scale=T fixed_fac_scale1=T fixed_fac_scale2=T "
                    "scale=% dsqrt_q2fact1=% dsqrt_q2fact2=%"},

    /* How MadEvent goes about its work. */
    INERT("run_tag"), INERT("python_seed"), INERT("bypass_check"),
    INERT("keep_log"), INERT("lhe_version"), INERT("nhel"), INERT("sde_strategy"),
    INERT("mc_grouped_subproc"), INERT("job_strategy"), INERT("hard_survey"),
    INERT("tmin_for_channel"), INERT("second_refine_treshold"), INERT("survey_splitting"),
    INERT("survey_nchannel_per_job"), INERT("refine_evt_by_job"), INERT("small_width_treatment"),
    INERT("hel_recycling"), INERT("hel_filtering"), INERT("hel_splitamp"), INERT("hel_zeroamp"),
    INERT("global_flag"), INERT("aloha_flag"), INERT("matrix_flag"), INERT("fixed_couplings"),

    /* Details of what is refused or left out. */
    INERT("highestmult"), INERT("clusinfo"), INERT("issgridfile"), INERT("dparameter"), INERT("pdgs_for_merging_cut"),
    INERT("bias_parameters"), INERT("ievo_eva"),

    INERT("sys_matchscale"), INERT("sys_scalecorrelation"),

    /* MadEvent ignores these too. */
    INERT("ptonium"), INERT("etaonium"),
    INERT("reweight_pdf"), INERT("pdf_set_min"), INERT("pdf_set_max"),
};
/* clang-format on */

const RunEntry *find_run_entry(const char *name) {
    for (size_t k = 0; k < COUNT_OF(run_entries); k++)
        if (is_word(name, run_entries[k].name))
            return &run_entries[k];
    return NULL;
}

const Shorthand *find_shorthand(const char *name) {
    for (size_t k = 0; k < COUNT_OF(shorthands); k++)
        if (is_word(name, shorthands[k].name))
            return &shorthands[k];
    return NULL;
}

int amplane_is_run_setting(const char *name) {
    return name && (find_run_entry(name) || find_shorthand(name));
}

const char *run_entry_name(const RunCard *card, const void *member) {
    const RunEntry *entry = run_entries;
    while ((const char *)card + entry->offset != member)
        entry++;
    return entry->name;
}

const char *nearest_run_entry(Arena *arena, const char *name) {
    Suggestion suggestion = {.wanted = name};
    for (size_t k = 0; k < COUNT_OF(shorthands); k++)
        suggestion_consider(&suggestion, shorthands[k].name);
    for (size_t k = 0; k < COUNT_OF(run_entries); k++)
        suggestion_consider(&suggestion, run_entries[k].name);
    return (size_t)suggestion.distance <= strlen(name) + 1 ? suggestion_text(arena, &suggestion)
                                                           : "";
}

const char *run_card_text(Arena *arena, const RunCard *card) {
    Text text = {0};
    text_format(arena, &text, "  %s = pdlabel\n", card->pdlabel);
    for (const RunEntry *entry = run_entries; entry < run_entries + run_entry_count; entry++)
        text_format(arena, &text, "  %s = %s\n",
                    value_text(arena, entry->type, (const char *)card + entry->offset),
                    entry->name);
    return text.items;
}
