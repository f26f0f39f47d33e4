#include "reweight/matching/inference.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The top has 0.9%, and the W 2.5%. */
static const double narrow_width = 0.015;

typedef struct {
    Sample *sample;
    Arena *arena;
    Theory *theory;
    const Decays *decays;
} Inference;

/* --- Orders --- */

static bool has_order(const amplane_model *model, const char *wanted) {
    const char *name;
    for (size_t index = 0; (name = amplane_model_order(model, index)); index++)
        if (is_word(name, wanted))
            return true;
    return false;
}

static bool has_new_orders(const amplane_model *model) {
    return amplane_model_order(model, (size_t)has_order(model, "QCD") + has_order(model, "QED"));
}

/* The highest in "QCD=2 QED<=4". */
static long power_of(Arena *arena, const Planned *plan, const char *order) {
    StringArray words = split_words(arena, plan->groups.items[0].subprocess.orders);
    FOR_EACH (word, words)
        if (is_word(trimmed(arena, *word, *word + strcspn(*word, "<=")), order))
            return strtol(strchr(*word, '=') + 1, NULL, 10);
    return 0;
}

/* Adds up the default orders of the steps. False if one has no diagram. */
static bool add_up_orders(Inference *inference, StringArray steps, long *qcd, long *qed) {
    *qcd = *qed = 0;
    FOR_EACH (step, steps) {
        const Planned *plan = theory_plan(inference->sample, inference->theory, *step);
        if (!plan->process)
            return false;
        *qcd += power_of(inference->arena, plan, "QCD");
        *qed += power_of(inference->arena, plan, "QED");
    }
    return true;
}

/* One insertion counts 1 in some effective theories, and 2 in others. */
static const char *one_insertion(Inference *inference, const char *reaction, const char *order) {
    for (int power = 1; power <= 2 && has_order(inference->theory->model, order); power++) {
        const char *text = arena_format(inference->arena, "%s %s==%d", reaction, order, power);
        if (theory_plan(inference->sample, inference->theory, text)->process)
            return arena_format(inference->arena, " %s<=%d", order, power);
    }
    return "";
}

/* The reaction with the orders of its recorded steps. New physics comes with other powers of QED,
 * so that is left free in a model which has some. */
static const char *with_orders(Inference *inference, const char *reaction, StringArray steps) {
    Arena *arena = inference->arena;
    const amplane_model *model = inference->theory->model;
    bool has_new_physics = has_new_orders(model);
    long qcd, qed;
    if ((steps.count == 1 && !has_new_physics) ||
        (!add_up_orders(inference, steps, &qcd, &qed) &&
         !add_up_orders(inference, (StringArray){&reaction, 1, 1}, &qcd, &qed)))
        return reaction;
    if (has_order(model, "QCD"))
        reaction = arena_format(arena, "%s QCD<=%ld", reaction, qcd);
    if (!has_new_physics)
        return has_order(model, "QED") ? arena_format(arena, "%s QED<=%ld", reaction, qed)
                                       : reaction;
    return arena_format(arena, "%s%s%s", reaction, one_insertion(inference, reaction, "NP"),
                        one_insertion(inference, reaction, "DIM6"));
}

/* --- Reactions --- */

/* A particle of a reaction. */
typedef struct {
    int32_t pdg;
    const char *name;
    const char *shape; /* its decay without orders, which sorts alike in every theory; or empty */
    const char *decay; /* "t > b e+ ve QCD<=0 QED<=2", with any decays of its products */
    Legs legs;         /* itself, or what it ends as */
} Product;

typedef ARRAY(Product) ProductList;

static int compare_products(const void *first, const void *second) {
    const Product *a = first, *b = second;
    if (!*a->shape != !*b->shape)
        return *a->shape ? -1 : 1;
    if (a->pdg != b->pdg)
        return a->pdg == -b->pdg ? (a->pdg > 0 ? -1 : 1) : labs(a->pdg) < labs(b->pdg) ? -1 : 1;
    int order = strcmp(a->shape, b->shape);
    return order ? order : a->legs.entries[0] - b->legs.entries[0];
}

/* Sorts them. */
static const char *list_names(Inference *inference, ProductList products) {
    if (products.count == 0)
        fail(AMPLANE_ERROR_INPUT, "the mothers of its particles contradict each other");
    qsort(products.items, products.count, sizeof(Product), compare_products);
    Text text = {0};
    FOR_EACH (product, products)
        text_format(inference->arena, &text, "%s%s", text.count ? " " : "", product->name);
    return text.items;
}

static void add_legs(Inference *inference, ProductList products, Legs *legs) {
    FOR_EACH (product, products)
        for (int leg = 0; leg < product->legs.count; leg++)
            if (!legs_add(legs, inference->decays, product->legs.entries[leg]))
                fail(AMPLANE_ERROR_LIMIT, "it has more than %d legs", MAX_EVENT_LEGS);
}

static Product undecayed(Inference *inference, int line) {
    int32_t pdg = inference->decays->entries[line].pdg;
    Product product = {pdg, particle_name(inference->theory->model, pdg), "", "", {0}};
    if (!product.name)
        fail_with((Fault){.remedy = AMPLANE_REMEDY_MODEL},
                  "the model has no particle with PDG code %d", pdg);
    legs_add(&product.legs, inference->decays, line);
    return product;
}

/* The syntax cannot decay just some of several identical particles. */
static bool makes_chain(const Inference *inference, int resonance) {
    const Decays *decays = inference->decays;
    int32_t pdg = decays->entries[resonance].pdg;
    for (int line = 0; line < decays->count; line++)
        if (decays->entries[line].status == OUTGOING && decays->entries[line].pdg == pdg)
            return false;
    amplane_particle particle = {.size = sizeof particle};
    return amplane_model_find_particle(inference->sample->model, pdg, &particle, NULL) ==
               AMPLANE_OK &&
           particle.spin < 3 && particle.width < narrow_width * fabs(particle.mass);
}

/* The lines that came from `parent`. A resonance with one product is only a copy. */
static void list_children(Inference *inference, int parent, IntArray *children) {
    const Decays *decays = inference->decays;
    for (int line = 0; line < decays->count; line++) {
        int32_t status = decays->entries[line].status;
        if (decays->parents[line] != parent)
            continue;
        if (status == OUTGOING || (status == RESONANCE && decays->child_counts[line] > 1))
            APPEND(inference->arena, *children, line);
        else if (status == RESONANCE)
            list_children(inference, line, children);
    }
}

static Product decayed(Inference *inference, const char *name, int parent);

/* Adds the step in which `parent` splits, and those of the resonances that make no chain. */
static void open_up(Inference *inference, const char *name, int parent, ProductList *products,
                    StringArray *steps) {
    IntArray children = {0};
    ProductList recorded = {0};
    list_children(inference, parent, &children);
    FOR_EACH (child, children) {
        Product product = undecayed(inference, *child);
        APPEND(inference->arena, recorded, product);
        if (inference->decays->entries[*child].status == RESONANCE) {
            if (!makes_chain(inference, *child)) {
                open_up(inference, product.name, *child, products, steps);
                continue;
            }
            product = decayed(inference, product.name, *child);
        }
        APPEND(inference->arena, *products, product);
    }
    const char *step =
        arena_format(inference->arena, "%s > %s", name, list_names(inference, recorded));
    APPEND(inference->arena, *steps, step);
}

/* With NO_PARENT it is the whole event, and `name` its initial state. */
static Product decayed(Inference *inference, const char *name, int parent) {
    ProductList products = {0};
    StringArray steps = {0};
    open_up(inference, name, parent, &products, &steps);
    Text shape = {0}, decay = {0};
    text_format(inference->arena, &shape, "%s > %s", name, list_names(inference, products));
    const char *reaction = text_copy(inference->arena, shape.items, shape.count);
    text_format(inference->arena, &decay, "%s", with_orders(inference, reaction, steps));
    FOR_EACH (product, products) {
        if (!*product->shape)
            continue;
        text_format(inference->arena, &shape, ", %s", product->shape);
        text_format(inference->arena, &decay, strchr(product->decay, ',') ? ", (%s)" : ", %s",
                    product->decay);
    }
    Product result = {.name = name, .shape = shape.items, .decay = decay.items};
    result.pdg = parent == NO_PARENT ? 0 : inference->decays->entries[parent].pdg;
    add_legs(inference, products, &result.legs);
    return result;
}

static bool needs_quark_mixing(Sample *sample, const Theory *theory, const Planned *plan) {
    const char *name = base_name(&sample->scratch, theory->model_name);
    name += starts_with(name, "loop_") ? strlen("loop_") : 0;
    if (plan->failure->status != AMPLANE_ERROR_INPUT ||
        !(is_word(name, "sm") || starts_with(name, "sm-")))
        return false;
    amplane_model **model = sample_new_model(sample);
    return amplane_model_load("sm-ckm", model, NULL) == AMPLANE_OK &&
           amplane_process_create(*model, plan->text, NULL, sample_new_processes(sample, 1),
                                  NULL) == AMPLANE_OK;
}

Planned *infer_process(Sample *sample, Theory *theory, const Decays *decays, Legs *legs) {
    Inference inference = {sample, &sample->scratch, theory, decays};
    ProductList initial = {0};
    for (int line = 0; line < decays->count; line++)
        if (decays->entries[line].status == INCOMING)
            APPEND(&sample->scratch, initial, undecayed(&inference, line));
    Product whole = decayed(&inference, list_names(&inference, initial), NO_PARENT);
    legs->count = 0;
    add_legs(&inference, initial, legs);
    legs->initial_count = legs->count;
    add_legs(&inference, (ProductList){&whole, 1, 1}, legs);

    Planned *plan = theory_plan(sample, theory, whole.decay);
    if (theory->is_optional)
        return plan;
    if (!plan->process && needs_quark_mixing(sample, theory, plan))
        fail_with((Fault){.remedy = AMPLANE_REMEDY_QUARK_MIXING},
                  "%s needs quark mixing, which %s lacks", plan->text, theory->model_name);
    if (!plan->process)
        rethrow_in(plan->failure, "inferred as %s", plan->text);
    notify(sample, AMPLANE_NOTICE_NOTE, "inferred subprocess: %s  [%.200s]", plan->text,
           plan->groups.items[0].subprocess.orders);
    return plan;
}
