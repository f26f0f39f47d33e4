/* The variations of generated events. Each weight in a file is found again from that file's own
 * <mgrwt>, as MadGraph's module does it, with each member loaded alone. */
#include "generation_harness.h"
#include "pdf_harness.h"

#include "pdf/interpolate.h"
#include "text/lines.h"

#include <stdio.h>

enum { SET_ID = 991000, EVENTS = 40 }; /* more than are weighed at once */

#define REPLICAS "lhaid=991000;use_syst=T;"

static const char *path_of(const char *name) {
    static bool is_written;
    if (!is_written)
        toy_pdf_write_replicas(toy_pdf_install(), "ToyReplicas", SET_ID);
    is_written = true;
    return format("%s/%s", toy_pdf_install(), name);
}

typedef struct {
    char *text, *warning;
    amplane_generator_result result;
} Written;

static void keep_warning(void *written, amplane_notice_kind kind, const char *text) {
    if (kind == AMPLANE_NOTICE_WARNING)
        ((Written *)written)->warning = format("%s", text);
}

static Written written(const char *process, const char *settings, int threads, int events) {
    const char *path = path_of("events.lhe");
    Written *file = ZEROS(Written, 1);
    amplane_generator *source =
        new_generator(NULL, process, settings,
                      (amplane_generator_options){.engine = &(amplane_options){.threads = threads},
                                                  .events = events,
                                                  .accuracy = 0.1,
                                                  .context = file,
                                                  .on_notice = keep_warning});
    assert_ok(amplane_generator_write(source, path, &error));
    file->text = text_read(test_store()->arena, path, 1 << 26);
    file->result = result_of(source);
    return *file;
}

static char *after(const char *text, const char *part) {
    char *found = strstr(text, part);
    if (!found)
        fail_msg("no '%s' in '%.300s'", part, text);
    return found + strlen(part);
}

/* --- An event, as a reader sees it --- */

typedef struct {
    int count;
    double pdg[MOST_LEGS], x[MOST_LEGS], scale[MOST_LEGS];
} ReadLine;

typedef struct {
    double weight, scales[5]; /* by dynamical_scale_choice */
    double power, renormalisation_scale, vertices[MOST_LEGS];
    int vertex_count;
    ReadLine beams[2];
} ReadEvent;

static void read_numbers(char **at, double *values, int count) {
    for (int k = 0; k < count; k++)
        values[k] = strtod(*at, at);
}

static ReadEvent read_event(char *at) {
    ReadEvent event = {0};
    double head[6], row[13], energy = 0, pz = 0;
    read_numbers(&at, head, 6);
    event.weight = head[2];
    for (int line = 0; line < (int)head[0]; line++) {
        read_numbers(&at, row, 13);
        if (row[1] != 1)
            continue;
        double pt = hypot(row[6], row[7]);
        event.scales[1] += row[9] * pt / hypot(pt, row[8]);
        event.scales[2] += hypot(pt, row[10]);
        energy += row[9], pz += row[8];
    }
    event.scales[3] = event.scales[2] / 2;
    event.scales[4] = sqrt(energy * energy - pz * pz);
    at = after(at, "<mgrwt>\n<rscale>");
    event.power = strtod(at, &at);
    event.renormalisation_scale = strtod(at, &at);
    event.vertex_count = (int)strtol(after(at, "</rscale>\n<asrwt>"), &at, 10);
    read_numbers(&at, event.vertices, event.vertex_count);
    for (int beam = 0; beam < 2; beam++) {
        ReadLine *line = &event.beams[beam];
        line->count =
            (int)strtol(after(at, beam ? "<pdfrwt beam=\"2\">" : "<pdfrwt beam=\"1\">"), &at, 10);
        read_numbers(&at, line->pdg, line->count);
        read_numbers(&at, line->x, line->count);
        read_numbers(&at, line->scale, line->count);
    }
    return event;
}

static double density(const Pdf *pdf, double code, bool is_anti, double x, double scale) {
    int column = pdf_column(pdf, (int32_t)(is_anti && code != 21 ? -code : code));
    lanes_real xf[PDF_MAX_FLAVOURS];
    pdf_evaluate(&pdf->table, lanes_broadcast(x), lanes_broadcast(scale * scale), 1u << column, xf);
    return lanes_get(xf[column], 0);
}

static double coupling(const Pdf *pdf, double scale) {
    return lanes_get(alpha_s_at(&pdf->alpha_s, lanes_broadcast(scale * scale)), 0);
}

static double factor_of(const ReadEvent *event, amplane_variation varied, const Pdf *pdf,
                        int antiproton) {
    double other = event->scales[varied.dyn > 0 ? varied.dyn : 0];
    double scale = varied.mur * (varied.dyn > 0 ? other : event->renormalisation_scale);
    double factor = pow(coupling(pdf, scale), event->power);
    for (int k = 0; k < event->vertex_count; k++)
        factor *= coupling(pdf, varied.alps * event->vertices[k]);
    for (int beam = 0; beam < 2; beam++) {
        const ReadLine *line = &event->beams[beam];
        int last = line->count - 1;
        if (last < 0)
            continue;
        scale = varied.muf * (varied.dyn > 0 ? other : line->scale[last]);
        factor *= density(pdf, line->pdg[last], beam == antiproton, line->x[last], scale);
        for (int k = 0; k < last; k++) {
            double own = fmin(varied.alps * line->scale[k], scale);
            factor *= density(pdf, line->pdg[k], beam == antiproton, line->x[k], own) /
                      density(pdf, line->pdg[k], beam == antiproton, line->x[k + 1], own);
        }
    }
    return factor;
}

/* Of a run with the replicas, or with `own` alone. `antiproton` is a beam, or -1. */
static void check_weights(Written file, const Pdf *own, int antiproton) {
    Pdf members[TOY_REPLICAS + 1];
    for (int k = 0; k <= TOY_REPLICAS; k++)
        members[k] = own ? *own : load_pdf("lhapdf", SET_ID + k);
    size_t count = file.result.variation_count;
    double *means = ZEROS(double, count);
    char *at = file.text;
    for (int number = 0; number < EVENTS; number++) {
        ReadEvent event = read_event(at = after(at, "<event>"));
        amplane_variation nominal = {.mur = 1, .muf = 1, .alps = 1, .dyn = -1};
        double unit = event.weight / factor_of(&event, nominal, members, antiproton);
        for (size_t k = 0; k < count; k++) {
            amplane_variation varied = file.result.variations[k];
            double weight = strtod(after(at, format("<wgt id='%s'>", varied.id)), &at);
            const Pdf *pdf = &members[own ? 0 : varied.pdf - SET_ID];
            assert_close(weight, unit * factor_of(&event, varied, pdf, antiproton), 2e-5);
            means[k] += weight / EVENTS;
        }
    }
    for (size_t k = 0; k < count; k++)
        assert_close(file.result.variations[k].cross_section, means[k], 1e-6);
}

/* --- Tests --- */

/* The lines are as MadGraph 3.5.7 writes them for this set. */
static void usual_weights_have_madgraphs_ids(void **state) {
    (void)state;
    Written file = written("p p > z j", REPLICAS "dynamical_scale_choice=3", 1, EVENTS);
    assert_null(file.warning);
    assert_int_equal(file.result.variation_count, 45 + TOY_REPLICAS);
    const char *const parts[] = {
        "True = use_syst",
        "<initrwgt>\n<weightgroup name=\"Central scale variation\" combine=\"envelope\">\n"
        "<weight id=\"1\" MUR=\"0.5\"  MUF=\"0.5\"  PDF=\"991000\" > MUR=0.5 MUF=0.5  </weight>\n",
        "<weight id=\"23\" MUR=\"1.0\"  MUF=\"1.0\"  DYN_SCALE=\"3\"  PDF=\"991000\" > "
        "dyn_scale_choice=HT/2  </weight>\n",
        "</weightgroup>\n<weightgroup name=\"ToyReplicas\" combine=\"replicas\"> # 991000: A toy",
        "<weight id=\"45\" MUR=\"1.0\"  MUF=\"1.0\"  PDF=\"991000\" >  </weight>\n"
        "<weight id=\"46\" MUR=\"1.0\"  MUF=\"1.0\"  PDF=\"991001\" > PDF=991000 MemberID=1 "
        "</weight>\n",
        "</weightgroup>\n</initrwgt>\n</header>"};
    const char *at = file.text;
    for (size_t k = 0; k < COUNT_OF(parts); k++)
        at = after(at, parts[k]);
    check_weights(file, NULL, -1);

    const amplane_variation *list = file.result.variations;
    const amplane_uncertainty *bands = file.result.uncertainties;
    double most = 0, mean = 0, squares = 0;
    for (size_t k = 0; k < 44; k++)
        most = list[k].dyn == -1 ? fmax(most, list[k].cross_section) : most;
    for (size_t k = 45; k < 45 + TOY_REPLICAS; k++)
        mean += list[k].cross_section / TOY_REPLICAS;
    for (size_t k = 45; k < 45 + TOY_REPLICAS; k++)
        squares += pow(list[k].cross_section - mean, 2);
    assert_int_equal(file.result.uncertainty_count, 3);
    assert_string_equal(bands[0].name, "scale");
    assert_close(bands[0].cross_section + bands[0].up, most, 1e-6);
    assert_string_equal(bands[2].name, "PDF");
    assert_close(bands[2].down, sqrt(squares / (TOY_REPLICAS - 1)), 1e-9);
}

static void members_vary_outside_the_grid_and_in_antiprotons(void **state) {
    (void)state;
    Written file = written(
        "g u > z u",
        REPLICAS "lpp2=-1;systematics_arguments=--muf=0.01,1000 --mur=3 "
                 "--dyn=-1 --together=muf,pdf,mur --start_id=1001 --weight_format=w%(id)d_%(muf)s",
        1, EVENTS);
    assert_int_equal(file.result.variation_count, 2 * (TOY_REPLICAS + 1));
    assert_string_equal(file.result.variations[1].id, "w1002_0.01");
    check_weights(file, NULL, 1);
}

static void matched_events_vary_their_emissions(void **state) {
    (void)state;
    Written file = written("u u~ > z g g", REPLICAS "ickkw=1;xqcut=20", 1, EVENTS);
    const char *at =
        after(file.text, "<weightgroup name=\"Emission scale variation\" combine=\"envelope\">\n"
                         "<weight id=\"45\" MUR=\"1.0\"  MUF=\"1.0\"  ALPSFACT=\"0.5\"  "
                         "PDF=\"991000\" > alpsfact=0.5  <");
    at = after(after(at, "\n<scales pt_clust_3=\""), "\" pt_clust_5=\"");
    after(after(at, "<asrwt>2 "), "\"> 2 ");
    assert_string_equal(file.result.uncertainties[1].name, "emission scale");
    check_weights(file, NULL, -1);
}

static void jets_are_numbered_after_the_resonances(void **state) {
    (void)state;
    Written file = written("u u~ > z g, z > e+ e-", "ickkw=1;xqcut=20", 1, 1);
    after(after(file.text, "\n<scales pt_clust_4=\""), "\" pt_clust_6=\"");
    assert_null(strstr(file.text, "rwgt>"));
}

/* The module knows only the set's alpha_s, and not the one that made the events. */
static void built_in_label_varies_the_sets_coupling(void **state) {
    (void)state;
    Written file = written("g g > t t~", "systematics_arguments=--pdf=central", 1, EVENTS);
    Pdf set = load_pdf("lhapdf", 247000);
    assert_int_equal(file.result.variation_count, 44);
    check_weights(file, &set, -1);
}

static void without_pdfs_alpha_s_varies(void **state) {
    (void)state;
    Pdf none = load_pdf("lhapdf", 247000);
    none.alpha_s = alpha_s_of_card(test_store()->arena, test_store(), 0.118);
    const char *const processes[] = {"e+ e- > u u~ g", "t > b w+ g"};
    for (size_t k = 0; k < COUNT_OF(processes); k++) {
        Written file = written(processes[k], "use_syst=T;ptj=20;drjj=0.4;drbj=0.4", 1, EVENTS);
        assert_true(file.result.uncertainties[0].up > 0.05 * file.result.cross_section);
        check_weights(file, &none, -1);
    }
}

static void missing_members_leave_the_scales(void **state) {
    (void)state;
    toy_pdf_write(path_of(""), "ToyCentral", 992000);
    assert_int_equal(remove(path_of("ToyCentral/ToyCentral_0001.dat")), 0);
    Written file = written("u u~ > z", "lhaid=992000;use_syst=T", 1, 10);
    after(after(file.warning, "no weights for --pdf=errorset: member 1 of"), "install it with");
    assert_int_equal(file.result.variation_count, 44);
    assert_close(file.result.variations[20].cross_section, file.result.variations[21].cross_section,
                 1e-6);

    file = written("u u~ > z", "use_syst=T;systematics_program=none", 1, 10);
    after(file.text, "</mgrwt>\n</event>");
}

static void faults_show_at_the_start(void **state) {
    (void)state;
    toy_pdf_write(path_of(""), "ToyBroken", 993000);
    write_pdf_file("ToyBroken/ToyBroken_0001.dat", "---\n0.1 1\n");
    const char *const cases[][2] = {
        {"lhaid=993000;use_syst=T", "ToyBroken_0001.dat:2: the file is cut"},
        {"systematics_arguments=--weight_format=%(mur)s", "two weights the id '0.5'"},
        {"systematics_arguments=--weight_format=<%(id)d", "in XML"}};
    amplane_generator *made;
    for (size_t k = 0; k < COUNT_OF(cases); k++)
        assert_error(try_generator(NULL, "u u~ > z", cases[k][0],
                                   (amplane_generator_options){
                                       .engine = &(amplane_options){.threads = 2}, .events = 1},
                                   &made, &error),
                     AMPLANE_ERROR_INPUT, cases[k][1]);
}

static void threads_change_nothing(void **state) {
    (void)state;
    Written one = written("u u~ > z g", REPLICAS, 1, 3000),
            three = written("u u~ > z g", REPLICAS, 3, 3000);
    assert_true(strcmp(one.text, three.text) == 0);
    for (size_t k = 0; k < one.result.variation_count; k++)
        assert_true(one.result.variations[k].cross_section ==
                    three.result.variations[k].cross_section);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {TEST(usual_weights_have_madgraphs_ids),
                                       TEST(members_vary_outside_the_grid_and_in_antiprotons),
                                       TEST(matched_events_vary_their_emissions),
                                       TEST(jets_are_numbered_after_the_resonances),
                                       TEST(built_in_label_varies_the_sets_coupling),
                                       TEST(without_pdfs_alpha_s_varies),
                                       TEST(missing_members_leave_the_scales),
                                       TEST(faults_show_at_the_start),
                                       TEST(threads_change_nothing)};
    return RUN_TESTS(argc, argv, tests);
}
