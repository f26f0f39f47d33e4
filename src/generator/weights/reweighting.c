#include "generator/weights/reweighting.h"

#include "generator/saved/resuming.h"
#include "generator/weights/as_sample.h"
#include "lhe/weights.h"
#include "reweight/weigher.h"

#include <string.h>

/* A card or a polynomial. */
typedef struct {
    Sample sample;
    Weigher weigher;
    int initial_legs;
} WeightSource;

/* What a thread works with. It shares the first one's models and processes. */
typedef struct Desk {
    WeightSource sources[2];
    struct Desk *next;
    bool is_free;
} Desk;

struct EventReweighting {
    Desk first; /* unchanged once it is prepared */
    size_t source_count;
    Weights declared;
    size_t most_bytes; /* of an event's lines */

    pthread_mutex_t lock; /* for the rest */
    Arena arena;
    Desk *others;
};

/* The first probes stand for a file's first block. */
static void try_probes(const Generation *generation, Weigher *weigher) {
    Sample *sample = weigher->sample;
    Evaluator *evaluator = &weigher->evaluator;
    evaluator->has_no_order = true;
    evaluator_plan(evaluator, (double)generation->result.wanted_events);
    size_t next = 0;
    for (bool is_first = true; fill_with_probes(sample, generation, &next, evaluator->capacity);
         is_first = false) {
        evaluator_prepare(evaluator);
        if (is_first)
            weigher_begin(weigher);
        evaluator_evaluate(evaluator);
        if (is_first)
            weigher_check_coverage(weigher);
    }
}

static void add_source(Generation *generation, bool is_card, StringArray *ids) {
    EventReweighting *reweighting = generation->reweighting;
    WeightSource *source = &reweighting->first.sources[reweighting->source_count++];
    Sample *sample = &source->sample;
    *sample = sample_create();
    source->initial_legs = generation->result.is_width ? 1 : 2;
    describe_as_sample(sample, generation);
    ReweightCard card;
    if (is_card) {
        const char *path = generation->options.reweight_card;
        Input input;
        input_open_text(
            &input, &sample->arena,
            arena_format(&sample->arena, "%s", path ? path : "the grids' reweight card"),
            generation->reweight_text);
        card = reweight_card_read(&sample->arena, &input);
        if (card.writes_new_events)
            fail(AMPLANE_ERROR_INPUT,
                 "%s has 'change output 2.0', which makes other events: generate without it, and "
                 "then reweight the file",
                 card.name);
    }
    weigher_create(&source->weigher, sample, is_card ? &card : NULL);
    try_probes(generation, &source->weigher);

    const char *const *description = weigher_describe(&source->weigher);
    FOR_EACH (hypothesis, source->weigher.hypotheses) {
        weights_add(&reweighting->declared, hypothesis->id, *description++);
        APPEND(&generation->arena, *ids, hypothesis->id);
    }
}

static const char *stored_text(Generation *generation, const char *name) {
    const SavedGrids *saved = generation->saved;
    return saved && section_find(saved->sections, name)
               ? section_text(&generation->arena, saved->sections, name)
               : "";
}

static void take_inputs(Generation *generation) {
    Arena *arena = &generation->arena;
    const char *path = generation->options.reweight_card, *names = generation->options.polynomial;
    generation->polynomial =
        names ? arena_format(arena, "%s", names) : stored_text(generation, "polynomial");
    generation->reweight_text = path ? "" : stored_text(generation, "reweight_card");
    if (path && *path) /* so that an empty file is not taken for none */
        generation->reweight_text =
            arena_format(arena, "%s\n", text_read(arena, path, MOST_REWEIGHT_CARD_BYTES));
}

void reweighting_prepare(Generation *generation, StringArray *ids) {
    take_inputs(generation);
    if ((!*generation->reweight_text && !*generation->polynomial) || !generation->options.train_for)
        return;
    EventReweighting *reweighting = NEW(&generation->arena, EventReweighting, 1);
    pthread_mutex_init(&reweighting->lock, NULL);
    generation->reweighting = reweighting;
    reweighting->declared.arena = &generation->arena;
    const size_t taken = ids->count;
    if (*generation->reweight_text)
        add_source(generation, true, ids);
    if (*generation->polynomial)
        add_source(generation, false, ids);
    FOR_EACH (weight, reweighting->declared.all)
        reweighting->most_bytes += strlen(weight->opening_tag) + WEIGHT_CAPACITY + sizeof " </wgt>";
    for (size_t k = 0; k < taken; k++)
        if (index_find(&reweighting->declared.ids, ids->items[k], strlen(ids->items[k])) >= 0)
            fail(AMPLANE_ERROR_INPUT,
                 "a scale or PDF variation has the id '%s' already: the reweight card's launch "
                 "needs another rwgt_name",
                 ids->items[k]);
}

void reweighting_declare(Arena *arena, Text *text, const EventReweighting *reweighting) {
    if (!reweighting)
        return;
    text_format(arena, text, "%s", weight_group_tag(arena, 0));
    FOR_EACH (weight, reweighting->declared.all)
        text_format(arena, text, "%s\n", weight->declaration);
    text_format(arena, text, "</weightgroup>\n");
}

typedef struct {
    EventReweighting *reweighting;
    Desk *desk;
} DeskSearch;

static void find_desk(void *context) {
    DeskSearch *search = context;
    EventReweighting *reweighting = search->reweighting;
    Desk **link = &reweighting->others;
    while (*link && !(*link)->is_free)
        link = &(*link)->next;
    if (!*link)
        *link = NEW(&reweighting->arena, Desk, 1);
    search->desk = *link;
    search->desk->is_free = false;
}

/* One whose work fails is never free again. */
static Desk *take_desk(EventReweighting *reweighting) {
    DeskSearch search = {reweighting, NULL};
    amplane_error error;
    pthread_mutex_lock(&reweighting->lock);
    const amplane_status status = attempt(find_desk, &search, &error);
    pthread_mutex_unlock(&reweighting->lock);
    if (status != AMPLANE_OK)
        rethrow(&error);
    for (size_t k = 0; k < reweighting->source_count; k++) {
        WeightSource *source = &search.desk->sources[k];
        if (source->weigher.sample)
            continue;
        source->initial_legs = reweighting->first.sources[k].initial_legs;
        source->sample = sample_copy(&reweighting->first.sources[k].sample);
        weigher_copy(&source->weigher, &source->sample, &reweighting->first.sources[k].weigher);
    }
    return search.desk;
}

static void compute(WeightSource *source, const Record *const *records, size_t count,
                    double *ratios, size_t width) {
    Weigher *weigher = &source->weigher;
    Evaluator *evaluator = &weigher->evaluator;
    for (size_t first = 0, part; first < count; first += part) {
        part = count - first < evaluator->capacity ? count - first : evaluator->capacity;
        fill_with_records(weigher->sample, records + first, part, source->initial_legs);
        evaluator_prepare(evaluator);
        evaluator_evaluate(evaluator);
        for (size_t event = 0; event < part; event++)
            for (size_t weight = 0; weight < weigher->hypotheses.count; weight++)
                ratios[(first + event) * width + weight] = weigher_ratio(weigher, weight, event);
    }
}

void reweighting_compute(EventReweighting *reweighting, const Record *const *records, size_t count,
                         double *ratios, size_t width) {
    if (!reweighting)
        return;
    Desk *desk = take_desk(reweighting);
    ratios += width - reweighting->declared.all.count;
    for (size_t k = 0; k < reweighting->source_count; k++) {
        compute(&desk->sources[k], records, count, ratios, width);
        ratios += desk->sources[k].weigher.hypotheses.count;
    }
    pthread_mutex_lock(&reweighting->lock);
    desk->is_free = true;
    pthread_mutex_unlock(&reweighting->lock);
}

char *reweighting_put(char *at, const EventReweighting *reweighting, double weight,
                      const double *ratios) {
    for (size_t k = 0; reweighting && k < reweighting->declared.all.count; k++) {
        at = stpcpy(at, reweighting->declared.all.items[k].opening_tag);
        at = stpcpy(weight_write(at, weight * ratios[k]), " </wgt>\n");
    }
    return at;
}

size_t reweighting_most_bytes(const EventReweighting *reweighting) {
    return reweighting ? reweighting->most_bytes : 0;
}

void reweighting_protect(const EventReweighting *reweighting, const char *output) {
    if (reweighting)
        weigher_protect(&reweighting->first.sources[0].weigher, output);
}

static void close_desk(Desk *desk) {
    for (size_t k = 0; k < COUNT_OF(desk->sources); k++)
        sample_close(&desk->sources[k].sample);
}

void reweighting_close(EventReweighting *reweighting) {
    if (!reweighting)
        return;
    for (Desk *desk = reweighting->others; desk; desk = desk->next)
        close_desk(desk);
    close_desk(&reweighting->first);
    arena_clear(&reweighting->arena);
    pthread_mutex_destroy(&reweighting->lock);
}
