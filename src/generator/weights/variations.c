#include "generator/weights/variations.h"

#include "generator/run/systematics.h"
#include "support/index.h"
#include "text/escape.h"

#include <string.h>

typedef struct {
    Generation *generation;
    Arena *arena;
    SystematicsRequest request;
    Variations variations;
    IntArray chosen; /* the members that --pdf lists */
    bool lists_own;  /* the run's member is among them */

    /* Of the --pdf item in hand. */
    const PdfChoice *choice;
    ARRAY(VariedMember) found;
} VariationListing;

static void check_count(double count) {
    if (count > MOST_VARIATIONS)
        fail(AMPLANE_ERROR_LIMIT,
             "systematics_arguments asks for more than the limit of %d weights", MOST_VARIATIONS);
}

/* --- Members --- */

static VariedMember member_of(Arena *arena, PdfFiles files) {
    PdfSet set = pdf_set_of(arena, &files);
    return (VariedMember){.files = files, .set = COPY(arena, &set, 1)};
}

static void find_choice(void *context) {
    VariationListing *listing = context;
    Arena *arena = listing->arena;
    const PdfChoice *choice = listing->choice;
    int32_t member = choice->member < 0 ? 0 : choice->member;
    VariedMember found = choice->name
                             ? member_of(arena, pdf_find_by_name(arena, choice->name, member))
                         : choice->id ? member_of(arena, pdf_find_by_id(arena, choice->id + member))
                                      : listing->variations.members.items[0];
    found.is_of_whole_set = choice->member < 0;
    for (int32_t k = 0; k < (found.is_of_whole_set ? found.set->size : 1); k++) {
        if (found.is_of_whole_set)
            found.files = pdf_find_by_name(arena, found.set->name, k);
        APPEND(arena, listing->found, found);
    }
}

/* As in MadGraph, the run's member is itself where it is first listed, and later a copy. */
static void choose_member(VariationListing *listing, VariedMember member) {
    Variations *variations = &listing->variations;
    VariedMember *own = variations->members.items;
    bool is_own = strcmp(member.files.grid, own->files.grid) == 0;
    own->is_of_whole_set |= is_own && member.is_of_whole_set;
    if (is_own && !listing->lists_own) {
        listing->lists_own = true;
        APPEND(listing->arena, listing->chosen, 0);
        return;
    }
    APPEND(listing->arena, listing->chosen, (int)variations->members.count);
    APPEND(listing->arena, variations->members, member);
    check_count((double)listing->chosen.count);
}

static void list_members(VariationListing *listing) {
    static const PdfSet no_set = {.name = ""};
    Arena *arena = listing->arena;
    const Pdf *pdf = &listing->generation->pdf;
    VariedMember own = {.set = &no_set};
    if (pdf->name) {
        PdfFiles files = pdf_find_by_name(arena, pdf->name, pdf->member);
        own = member_of(arena, files);
    }
    APPEND(arena, listing->variations.members, own);
    for (size_t k = 0; pdf->name && k < listing->request.pdfs.count; k++) {
        listing->choice = &listing->request.pdfs.items[k];
        listing->found.count = 0;
        amplane_error error;
        if (attempt(find_choice, listing, &error) == AMPLANE_OK)
            FOR_EACH (member, listing->found)
                choose_member(listing, *member);
        else
            generation_warn(listing->generation,
                            arena_format(arena, "the events get no weights for --pdf=%.80s: %s",
                                         listing->choice->text, error.message));
    }
    if (listing->chosen.count == 0)
        APPEND(arena, listing->chosen, 0);
}

/* --- Combinations --- */

static size_t value_count(const VariationListing *listing, int kind) {
    return kind == VARY_PDF ? listing->chosen.count : listing->request.values[kind].count;
}

static bool varies_member_alone(const EventVariation *variation) {
    return has_unit_factors(variation) && variation->dyn == -1;
}

/* The last kind runs fastest. */
static EventVariation combination(const VariationListing *listing, IntArray kinds, size_t number) {
    double values[VARY_KINDS] = {1, 1, 1, -1, 0};
    for (size_t k = kinds.count; k-- > 0;) {
        int kind = kinds.items[k];
        size_t position = number % value_count(listing, kind);
        number /= value_count(listing, kind);
        values[kind] = kind == VARY_PDF ? listing->chosen.items[position]
                                        : listing->request.values[kind].items[position];
    }
    return (EventVariation){values[VARY_MUR], values[VARY_MUF], values[VARY_ALPS],
                            .dyn = (int32_t)values[VARY_DYN], .member = (int32_t)values[VARY_PDF]};
}

/* The nominal weight is listed only before the next member's, so that its set is whole. */
static void combine(VariationListing *listing) {
    Variations *variations = &listing->variations;
    const VariedMember *own = variations->members.items;
    bool has_nominal = false;
    FOR_EACH (kinds, listing->request.together) {
        double count = 1;
        FOR_EACH (kind, *kinds)
            count *= (double)value_count(listing, *kind);
        check_count(count + (double)variations->list.count - 1);
        for (size_t number = 0; number < (size_t)count; number++) {
            EventVariation variation = combination(listing, *kinds, number);
            const PdfFiles *files = &own[variation.member].files;
            bool is_plain = varies_member_alone(&variation);
            if (is_plain && variation.member == 0)
                continue;
            if (is_plain && !has_nominal && files->member == own->files.member + 1 &&
                strcmp(files->name, own->files.name) == 0) {
                APPEND(listing->arena, variations->list, NOMINAL_VARIATION);
                has_nominal = true;
            }
            APPEND(listing->arena, variations->list, variation);
        }
    }
}

/* --- Text --- */

static const char *described(Arena *arena, const char *pattern, const Variations *variations,
                             const EventVariation *variation, double number) {
    return weight_text(arena, pattern,
                       (double[]){variation->mur, variation->muf, variation->alps, variation->dyn,
                                  member_id(&variations->members.items[variation->member]),
                                  number});
}

static const char *usual_info(Arena *arena, const Variations *variations,
                              const EventVariation *variation) {
    static const char *const scales[] = {"sum pt", "HT", "HT/2", "sqrts"};
    const VariedMember *member = &variations->members.items[variation->member];
    return arena_format(
        arena, "%s%s%s%s%s", variation->mur != 1 ? "MUR=%(mur)s " : "",
        variation->muf != 1 ? "MUF=%(muf)s " : "", variation->alps != 1 ? "alpsfact=%(alps)s " : "",
        variation->dyn > 0 ? arena_format(arena, "dyn_scale_choice=%s ", scales[variation->dyn - 1])
                           : "",
        variation->member
            ? arena_format(arena, "PDF=%d MemberID=%d", member->set->first_id, member->files.member)
            : "");
}

static void name_weights(VariationListing *listing) {
    Arena *arena = listing->arena;
    const SystematicsRequest *request = &listing->request;
    const Variations *variations = &listing->variations;
    Index ids = {0};
    double number = request->start_id;
    FOR_EACH (variation, variations->list) {
        const char *format = request->weight_format ? request->weight_format : "%(id)d";
        const char *info =
            request->weight_info ? request->weight_info : usual_info(arena, variations, variation);
        const char *id = variation->id = described(arena, format, variations, variation, number);
        variation->info = described(arena, info, variations, variation, number++);
        bool is_new;
        index_insert(&listing->generation->scratch, &ids, id, strlen(id), &is_new);
        if (!is_new)
            fail(AMPLANE_ERROR_INPUT,
                 "--weight_format gives two weights the id '%.80s'; add %%(id)d to it", id);
        if (strchr(id, '\n') || strcmp(id, xml_escaped(arena, id)) != 0)
            fail(AMPLANE_ERROR_INPUT,
                 "--weight_format gives the id '%.80s', with a character that readers would not "
                 "find again in XML",
                 id);
    }
}

Variations variations_list(Generation *generation) {
    const RunCard *card = generation->card;
    VariationListing listing = {.generation = generation, .arena = &generation->arena};
    if (!card->use_syst || is_word(card->systematics_program, "none"))
        return listing.variations;
    listing.request = systematics_read(listing.arena, card->systematics_arguments);
    list_members(&listing);
    combine(&listing);
    name_weights(&listing);
    return listing.variations;
}

Variations variations_of_band(Generation *generation) {
    VariationListing listing = {.generation = generation, .arena = &generation->arena};
    listing.request = systematics_read(listing.arena, "--dyn=-1 --pdf=central");
    list_members(&listing);
    combine(&listing);
    return listing.variations;
}

/* The line that opens its group, or "" for none. */
static const char *group_of(Arena *arena, const Variations *variations,
                            const EventVariation *variation) {
    const VariedMember *member = &variations->members.items[variation->member];
    const PdfSet *set = member->set;
    if (varies_member_alone(variation))
        return !member->is_of_whole_set
                   ? ""
                   : arena_format(arena, "<weightgroup name=\"%s\" combine=\"%s\"> # %d: %s\n",
                                  set->name, xml_escaped(arena, set->error_type), set->first_id,
                                  xml_escaped(arena, set->description));
    if (variation->member == 0 && variation->alps == 1)
        return "<weightgroup name=\"Central scale variation\" combine=\"envelope\">\n";
    if (variation->member == 0 && variation->mur == 1 && variation->muf == 1 &&
        variation->dyn == -1)
        return "<weightgroup name=\"Emission scale variation\" combine=\"envelope\">\n";
    return "";
}

void variations_declare(Arena *arena, Text *text, const Variations *variations) {
    const char *open = "";
    FOR_EACH (variation, variations->list) {
        const char *group = group_of(arena, variations, variation);
        if (strcmp(group, open) != 0)
            text_format(arena, text, "%s%s", *open ? "</weightgroup>\n" : "", group);
        open = group;
        const char *attributes =
            arena_format(arena, "MUR=\"%%(mur)s\"  MUF=\"%%(muf)s\"  %s%sPDF=\"%%(pdf)d\"",
                         variation->alps != 1 ? "ALPSFACT=\"%(alps)s\"  " : "",
                         variation->dyn != -1 ? "DYN_SCALE=\"%(dyn)d\"  " : "");
        text_format(arena, text, "<weight id=\"%s\" %s > %s </weight>\n", variation->id,
                    described(arena, attributes, variations, variation, 0),
                    xml_escaped(arena, variation->info));
    }
    if (*open)
        text_format(arena, text, "</weightgroup>\n");
}
