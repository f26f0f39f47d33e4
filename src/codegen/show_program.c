#include "codegen/show_program.h"

#include "codegen/costs.h"

#define FORM_NAME(form, count, is_complex, halves) #form,
static const char *const FORM_NAMES[] = {FORMS(FORM_NAME)};

typedef struct {
    const char *name;
    int op;
} NamedOperation;

#define ENTRY(form, kind, components, side)                                                        \
    [FORM_##                                                                                       \
        form][OPCODE(form, kind, components, side)] = {#kind, OP(TERM_##kind, components, side)},
#define ENTRIES(form, count, is_complex, halves) OPERATIONS_##form(ENTRY, form)
static const NamedOperation BY_OPCODE[FORM_COUNT][STEP_OPCODE + 1] = {FORMS(ENTRIES)};

/* The steps of an item follow each other at the program's stride. */
typedef struct {
    const Step *first, *finish;
    Form form;
    int group, level;
} StoredItem;

typedef struct {
    Listing *listing;
    const Program *program;
    unsigned slot_bytes;
    ARRAY(StoredItem) items;
} ProgramPrinter;

/* Leaves out those in which a group only waits for the others of its warp. */
static void find_items(ProgramPrinter *printer, int group) {
    const Program *program = printer->program;
    const Step *finish = &program->steps[group], *step = program->steps + finish->x;
    for (int level = 0;; step = finish + program->step_stride) {
        const unsigned sequel = finish->control >> STEP_SEQUEL_SHIFT & STEP_SEQUEL_MASK;
        if (sequel % SEQUEL_BARRIER == SEQUEL_END)
            return;
        level += (int)(sequel / SEQUEL_BARRIER);
        for (finish = step; !(finish->control & STEP_IS_FINISH);)
            finish += program->step_stride;
        if (finish->control & FINISH_STORE)
            APPEND(printer->listing->arena, printer->items,
                   (StoredItem){step, finish, (Form)(sequel % SEQUEL_BARRIER), group, level});
    }
}

static void show_profile(const ProgramPrinter *printer) {
    struct {
        double steps, operations;
    } totals[FORM_COUNT][STEP_OPCODE + 1] = {{{0}}}; /* opcode 0 stands for the finishes */
    FOR_EACH (item, printer->items)
        for (const Step *step = item->first;; step += printer->program->step_stride) {
            const unsigned opcode = step == item->finish ? 0 : step->control & STEP_OPCODE;
            const CodeTerm term = {.op = BY_OPCODE[item->form][opcode].op,
                                   .control = step->control & ~(1u << STEP_NEGATE_SHIFT)};
            if (opcode || step == item->finish) {
                totals[item->form][opcode].steps++;
                totals[item->form][opcode].operations += term_cost(item->form, &term).operations;
            }
            if (step == item->finish)
                break;
        }

    listing_section(printer->listing,
                    "Where the operations go. Forms and terms (KIND/components/side) are those of "
                    "operations.h.\n"
                    "  form        term                  steps    operations   share\n");
    for (int form = 0; form < FORM_COUNT; form++)
        for (int opcode = 0; opcode <= STEP_OPCODE; opcode++) {
            const NamedOperation term = BY_OPCODE[form][opcode];
            const double operations = totals[form][opcode].operations;
            if (operations == 0)
                continue;
            SHOW(printer->listing, "  %-11s %-15s %11.0f %13.0f %6.1f%%\n", FORM_NAMES[form],
                 opcode ? arena_format(printer->listing->arena, "%s/%d/%d", term.name,
                                       op_components(term.op), op_side(term.op))
                        : "finish",
                 totals[form][opcode].steps, operations,
                 100 * operations / printer->program->operations);
        }
}

static void show_constants(Listing *listing, const Program *program, const double *numbers) {
    listing_section(listing,
                    "Constants other than 0. s7 is slot 7 of an event's scratch memory.\n");
    const uint32_t count = program->constant_count;
    for (uint32_t slot = 0; slot < count && listing_has_room(listing, count - slot); slot++)
        if (numbers[NUMBER_CONSTANTS + slot] != 0)
            SHOW(listing, "  s%u = %.6g\n", slot, numbers[NUMBER_CONSTANTS + slot]);
}

static void show_sources(Listing *listing, const Program *program, const double *numbers) {
    static const char *const kinds[] = {
        [SOURCE_MASSLESS_SPINOR] = "massless spinor", [SOURCE_MASSIVE_SPINOR] = "massive spinor",
        [SOURCE_MASSLESS_VECTOR] = "massless vector", [SOURCE_MASSIVE_VECTOR] = "massive vector",
        [SOURCE_SPINOR_AZIMUTH] = "spinor azimuth",   [SOURCE_VECTOR_AZIMUTH] = "vector azimuth",
        [SOURCE_COUPLING_SIGN] = "coupling sign",     [SOURCE_RESONANT_SPINOR] = "resonant spinor",
        [SOURCE_RESONANT_VECTOR] = "resonant vector", [SOURCE_REAL_POLE] = "real pole",
        [SOURCE_COMPLEX_POLE] = "complex pole",       [SOURCE_VETO] = "veto",
        [SOURCE_RUNNING] = "running coupling",        [SOURCE_GS] = "g_s",
        [SOURCE_INVERSE_ENERGY] = "1/energy",         [SOURCE_MOMENTUM] = "momentum"};
    listing_section(listing, "Sources: what is computed from the momenta before any item.\n");
    for (uint32_t k = 0; k < program->source_count; k++) {
        const Source *source = &program->sources[k];
        if (!listing_has_room(listing, program->source_count - k))
            return;
        if (source->kind == SOURCE_MOMENTUM && source->momentum_out == NO_SLOT)
            continue;
        SHOW(listing, "  s%u = %s ", source->out, kinds[source->kind]);
        listing_legs(listing, source->legs);
        if (source->kind < SOURCE_GS && numbers[source->mass] != 0)
            SHOW(listing, ", mass %.6g", numbers[source->mass]);
        if (source->kind != SOURCE_MOMENTUM && source->momentum_out != NO_SLOT)
            SHOW(listing, "; s%u = the momentum", source->momentum_out);
        SHOW(listing, "\n");
    }
    for (uint32_t k = 0; k < program->form_factor_count; k++)
        SHOW(listing, "  s%u = form factor\n", program->sources[program->source_count + k].out);
}

static void show_term(const ProgramPrinter *printer, NamedOperation term, Step step) {
    Listing *listing = printer->listing;
    const unsigned x = step.x / printer->slot_bytes, y = step.y / printer->slot_bytes;
    const unsigned length = step.control >> STEP_LENGTH_SHIFT & STEP_LENGTH_MASK;
    SHOW(listing, "%s/%d/%d(s%u", term.name, op_components(term.op), op_side(term.op), x);
    switch (op_kind(term.op)) {
    case TERM_ADD_R:
    case TERM_ADD_C:
    case TERM_NORM: break;
    case TERM_SUM:
    case TERM_HADAMARD: SHOW(listing, ", length %u", length); break;
    case TERM_HALVES: SHOW(listing, ", s%u", step.z / printer->slot_bytes); break;
    case TERM_SLASH_R:
    case TERM_SLASH_C: SHOW(listing, ", s%u, s%u", y, step.z / printer->slot_bytes); break;
    case TERM_GAUGE: SHOW(listing, ", s%u, s%u, s%u", y, step.z & UINT16_MAX, step.z >> 16); break;
    case TERM_SQUARE: SHOW(listing, ", s%u, matrix %u, length %u", y, step.z, length); break;
    default: SHOW(listing, ", s%u", y);
    }
    SHOW(listing, ")");
}

static void show_finish(const ProgramPrinter *printer, const StoredItem *item) {
    const Step finish = *item->finish;
    if (finish.control & FINISH_SLASH)
        SHOW(printer->listing, ", times s%u-slash", finish.z & UINT16_MAX);
    if (finish.control & FINISH_SLASH && form_shape(item->form).halves == 2)
        SHOW(printer->listing, " + s%u", finish.z >> 16);
    if (finish.control & (FINISH_REAL_SCALE | FINISH_COMPLEX_SCALE))
        SHOW(printer->listing, ", times s%u", finish.x / printer->slot_bytes);
    SHOW(printer->listing, "\n");
}

/* A term's sign is the product of the negations after it. */
static void show_item(const ProgramPrinter *printer, const StoredItem *item) {
    const size_t stride = printer->program->step_stride;
    const unsigned out = item->finish->y / printer->slot_bytes;
    SHOW(printer->listing, "  %-9s ", FORM_NAMES[item->form]);
    if (form_shape(item->form).halves == 2)
        SHOW(printer->listing, "s%u, s%u =", out,
             out + (item->finish->control >> STEP_LENGTH_SHIFT & STEP_LENGTH_MASK));
    else if (item->form != FORM_IN_PLACE)
        SHOW(printer->listing, "s%u =", out);
    unsigned is_negative = 0, shown = 0;
    for (const Step *step = item->first; step < item->finish; step += stride)
        is_negative ^= step[stride].control >> STEP_NEGATE_SHIFT;
    for (const Step *step = item->first; step < item->finish; step += stride) {
        if (step->control & STEP_OPCODE) {
            SHOW(printer->listing, "%s", is_negative ? " - " : shown ? " + " : " ");
            show_term(printer, BY_OPCODE[item->form][step->control & STEP_OPCODE], *step);
            shown++;
        }
        is_negative ^= step[stride].control >> STEP_NEGATE_SHIFT;
    }
    if (!shown)
        SHOW(printer->listing, " 0");
    show_finish(printer, item);
}

static void show_items(const ProgramPrinter *printer, bool is_parallel) {
    listing_section(printer->listing,
                    "Items, in the order in which they run. Each adds up its terms in registers,\n"
                    "multiplies the sum as it says, and stores it.\n");
    FOR_EACH (item, printer->items) {
        if (!listing_has_room(printer->listing, (double)(item_end - item)))
            return;
        if (is_parallel && (item == printer->items.items || item->group != item[-1].group ||
                            item->level != item[-1].level))
            SHOW(printer->listing, "Group %d, level %d:\n", item->group, item->level);
        show_item(printer, item);
    }
}

void show_program(Listing *listing, const Compiled *compiled, Recipe recipe, const Point *point) {
    const Program *program = &compiled->program;
    ProgramPrinter printer = {listing, program, (unsigned)recipe.slot_bytes, {0}};
    for (int group = 0; group < recipe.warps * recipe.groups_per_warp; group++)
        find_items(&printer, group);
    double *numbers = NEW(listing->arena, double, binding_size(compiled));
    binding_fill(listing->arena, compiled, point, NULL, numbers);

    SHOW(listing, "  operations  %.0f an event\n", program->operations);
    SHOW(listing, "  items       %zu, in %u steps\n", printer.items.count, program->step_count);
    SHOW(listing, "  scratch     %u slots, of one real number each\n", program->scratch_size);
    SHOW(listing, "  registers   %d accumulators, for the states of up to %d legs\n",
         recipe.accumulators, recipe.register_legs);
    if (recipe.is_parallel)
        SHOW(listing, "  team        %d warps of %d groups, and %u levels\n", recipe.warps,
             recipe.groups_per_warp, program->level_count);
    SHOW(listing, "  result      %.6g g_s^%d times the sum of %u slots from s%u\n",
         numbers[NUMBER_NORMALISATION], 2 * program->gs_power, program->sum_count,
         program->sum_slot);
    show_profile(&printer);
    show_constants(listing, program, numbers);
    show_sources(listing, program, numbers);
    show_items(&printer, recipe.is_parallel);
}
