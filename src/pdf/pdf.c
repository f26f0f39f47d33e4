#include "pdf/pdf.h"

#include "pdf/info.h"
#include "pdf/search.h"
#include "text/lines.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

/* MadGraph carries its own grids of these fits, and runs alpha_s by itself. */
typedef struct {
    const char *label, *name;
    int32_t id;
    int loops;
    double alpha_s_mz;
} BuiltIn;

static const BuiltIn built_ins[] = {
    {"nn23lo1", "NNPDF23_lo_as_0130_qed", 247000, 2, 0.130},
    {"nn23lo", "NNPDF23_lo_as_0119_qed", 246800, 2, 0.119},
    {"nn23nlo", "NNPDF23_nlo_as_0119_qed", 244800, 2, 0.119},
    {"cteq6l1", "cteq6l1", 10042, 1, 0.130},
};

static const BuiltIn *built_in_of(const char *label) {
    for (size_t k = 0; k < COUNT_OF(built_ins); k++)
        if (is_word(label, built_ins[k].label))
            return &built_ins[k];
    return NULL;
}

static PdfFiles find_named(Arena *arena, const char *label) {
    if (is_word(label, "cteq6_l") || is_word(label, "cteq6_m") || is_word(label, "cteq6_d"))
        fail(AMPLANE_ERROR_UNSUPPORTED,
             "pdlabel = %s has no set in LHAPDF 6. The nearest is pdlabel = lhapdf with lhaid = %d",
             label, is_word(label, "cteq6_l") ? 10042 : 10150);
    const char *slash = strchrnul(label, '/'), *digits = *slash ? slash + 1 : "0";
    size_t length = strspn(digits, "0123456789");
    if (length == 0 || length > 6 || digits[length])
        fail(AMPLANE_ERROR_INPUT, "pdlabel = %.80s is neither a set's name nor NAME/MEMBER", label);
    return pdf_find_by_name(arena, text_copy(arena, label, (size_t)(slash - label)),
                            (int32_t)strtol(digits, NULL, 10));
}

typedef struct {
    Arena *arena, scratch;
    Store *store;
    const char *label;
    int32_t lhaid;
    Pdf pdf;
} PdfLoading;

static void load(void *context) {
    PdfLoading *loading = context;
    Arena *arena = loading->arena, *scratch = &loading->scratch;
    const BuiltIn *built_in = built_in_of(loading->label);
    bool is_numbered = is_word(loading->label, "lhapdf");
    PdfFiles files = built_in      ? pdf_find_by_name(scratch, built_in->name, 0)
                     : is_numbered ? pdf_find_by_id(scratch, loading->lhaid)
                                   : find_named(scratch, loading->label);

    Pdf *pdf = &loading->pdf;
    Info info = pdf_info(scratch, &files);
    const char *text = text_read(scratch, files.grid, MOST_GRID_BYTES);
    const char *values = strstr(text, "---") ? strstr(text, "---") : text;
    pdf->checksum = libdeflate_crc32(0, values, strlen(values));
    PdfGrid grid = grid_parse(scratch, &info, text, files.grid);
    pdf->table = grid_table(scratch, loading->store, &grid);
    pdf->alpha_s = built_in ? alpha_s_of_madevent(scratch, loading->store, built_in->alpha_s_mz,
                                                  built_in->loops)
                            : alpha_s_of_set(loading->store, &info);
    pdf->alpha_s_mz = built_in ? built_in->alpha_s_mz : pdf->alpha_s.at_mz;

    int32_t first_id = info_first_id(&info);
    pdf->id = built_in       ? built_in->id
              : is_numbered  ? loading->lhaid
              : first_id > 0 ? first_id + files.member
                             : 0;
    pdf->name = arena_format(arena, "%s", files.name);
    pdf->member = files.member;
    FOR_EACH (flavour, grid.shape.flavours)
        APPEND(arena, pdf->flavours, *flavour);
    const char *paths[] = {files.info, files.grid, files.defaults};
    for (size_t k = 0; k < COUNT_OF(paths) && paths[k]; k++)
        APPEND(arena, pdf->files, arena_format(arena, "%s", paths[k]));
}

Pdf pdf_load(Arena *arena, Store *store, const char *label, int32_t lhaid) {
    /* The text of a grid is larger than its table, and is not kept. */
    PdfLoading loading = {.arena = arena, .store = store, .label = label, .lhaid = lhaid};
    amplane_error error;
    amplane_status status = attempt(load, &loading, &error);
    arena_clear(&loading.scratch);
    if (status != AMPLANE_OK)
        rethrow(&error);
    return loading.pdf;
}
