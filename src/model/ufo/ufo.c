/* From the objects of a UFO's files to a draft. */
#include "model/ufo/ufo.h"

#include "model/card.h"
#include "model/point/slha1.h"
#include "model/ufo/object.h"
#include "text/decimal.h"
#include "text/lines.h"

#include <stdlib.h>
#include <string.h>

/* What a variable stands for: an index into the draft, or for a particle its PDG code. */
enum { LEFT_OUT = INT32_MIN };

enum { MAX_ATTRIBUTES = 256 };

typedef struct {
    Index names;
    IntArray values;
} Variables;

typedef struct {
    Arena *arena;
    Draft *draft;
    Variables variables[UFO_FILE_COUNT];
    const NamedConstant *switches; /* those of configuration.py */
    size_t steps;
    Index pdgs; /* of the particles and their antiparticles */

    /* Of form_factors.py and propagators.py. Most models have these files and use nothing of them,
     * so a mistake there waits for a process that needs it. */
    DraftFormulas formulas;
    const amplane_error *faults[UFO_FILE_COUNT];
} UfoReader;

/* `P.t` and `t` are the same: how the file imports it is not looked at. */
static int resolve(const UfoReader *reader, UfoFile file, const UfoObject *object,
                   const SyntaxNode *node) {
    static const char *const kinds[] = {
        [UFO_PARAMETERS] = "parameter",   [UFO_FORM_FACTORS] = "form factor",
        [UFO_PROPAGATORS] = "propagator", [UFO_PARTICLES] = "particle",
        [UFO_COUPLINGS] = "coupling",     [UFO_LORENTZ] = "Lorentz structure"};
    if (node->kind != NODE_ATTRIBUTE && node->kind != NODE_NAME)
        fail_at(ufo_place(object, node), AMPLANE_ERROR_INPUT, "expected the name of a %s",
                kinds[file]);
    const Variables *variables = &reader->variables[file];
    const int number = index_find(&variables->names, node->text, strlen(node->text));
    if (number < 0)
        fail_at(ufo_place(object, node), AMPLANE_ERROR_INPUT, "unknown %s '%s'", kinds[file],
                node->text);
    return variables->values.items[number];
}

/* A formula may be given as a plain number. */
static const char *formula_of(const UfoObject *object, const char *argument, Place *place) {
    const SyntaxNode *node = ufo_argument(object, argument);
    *place = ufo_place(object, node);
    const char *string = constant_evaluate(object->scope, node).string;
    return string
               ? string
               : arena_format(object->scope.arena, "%.17g", ufo_as_number(object, node, argument));
}

static int read_order(UfoReader *reader, const UfoObject *object) {
    const int limit = ufo_integer(object, "expansion_order");
    const Order order = {.name = ufo_string(object, "name"),
                         .hierarchy = ufo_integer(object, "hierarchy"),
                         .limit = limit > 0 && limit < 99 ? limit : -1,
                         .is_auxiliary = limit == 0,
                         .has_loops = ufo_flag(object, "perturbative_expansion")};
    if (abs(order.hierarchy) > 10000)
        fail_at(object->place, AMPLANE_ERROR_LIMIT, "a hierarchy is beyond the limit of 10000");
    APPEND(reader->arena, reader->draft->orders, order);
    return 0;
}

static int read_function(UfoReader *reader, const UfoObject *object) {
    DraftFunction function = {.name = ufo_string(object, "name")};
    function.formula = formula_of(object, "expression", &function.place);
    const SyntaxNode *arguments = ufo_argument(object, "arguments");
    if (arguments->kind == NODE_STRING) { /* ('z') for ('z',) */
        APPEND(reader->arena, function.arguments, arguments->text);
    } else {
        const SyntaxNodes items = ufo_list(object, "arguments");
        FOR_EACH (item, items)
            APPEND(reader->arena, function.arguments, ufo_as_string(object, *item, "arguments"));
    }
    APPEND(reader->arena, reader->draft->functions, function);
    return 0;
}

static void read_input(const UfoObject *object, DraftParameter *parameter) {
    const char *block = ufo_string(object, "lhablock");
    const SyntaxNodes codes = ufo_list(object, "lhacode");
    if (!*block || block[strcspn(block, " \t\f\v\n#/<")] || codes.count > 8)
        fail_at(object->place, AMPLANE_ERROR_INPUT,
                "%s needs a one-word 'lhablock' and at most 8 numbers in 'lhacode'",
                parameter->name);
    parameter->entry = text_lower(object->scope.arena, block);
    FOR_EACH (code, codes)
        parameter->entry = arena_format(object->scope.arena, "%s %d", parameter->entry,
                                        ufo_as_integer(object, *code, "lhacode"));
    const SyntaxNode *value = ufo_argument(object, "value");
    if (value->kind == NODE_STRING)
        value = python_parse_expression(object->scope.arena, value->text, ufo_place(object, value));
    parameter->value = to_seven_digits(ufo_as_number(object, value, "value"));
    const SyntaxNode *scale = ufo_optional(object, "scale");
    parameter->scale = scale ? ufo_as_number(object, scale, "scale") : 0;
}

static bool is_second_of(const UfoObject *object, const char *argument, const char *first,
                         const char *second) {
    const char *word = ufo_string(object, argument);
    if (strcmp(word, first) != 0 && strcmp(word, second) != 0)
        fail_at(object->place, AMPLANE_ERROR_INPUT, "'%s' must be '%s' or '%s', not '%s'", argument,
                first, second, word);
    return strcmp(word, second) == 0;
}

static int read_parameter(UfoReader *reader, const UfoObject *object) {
    DraftParameter parameter = {.place = object->place,
                                .name = ufo_string(object, "name"),
                                .is_complex = is_second_of(object, "type", "real", "complex")};
    if (strcmp(parameter.name, "ZERO") == 0)
        return LEFT_OUT;
    if (is_second_of(object, "nature", "internal", "external"))
        read_input(object, &parameter);
    else
        parameter.formula = formula_of(object, "value", &parameter.place);
    APPEND(reader->arena, reader->draft->parameters, parameter);
    return (int)reader->draft->parameters.count - 1;
}

static const char *mass_or_width(const UfoReader *reader, const UfoObject *object,
                                 const char *argument) {
    const SyntaxNode *node = ufo_argument(object, argument);
    if (node->kind == NODE_STRING)
        return strcasecmp(node->text, "ZERO") == 0 ? NULL : node->text;
    const int parameter = resolve(reader, UFO_PARAMETERS, object, node);
    return parameter == LEFT_OUT ? NULL : reader->draft->parameters.items[parameter].name;
}

static int read_form_factor(UfoReader *reader, const UfoObject *object) {
    DraftFormula form_factor = {.name = ufo_string(object, "name")};
    form_factor.formula = formula_of(object, "value", &form_factor.place);
    APPEND(reader->arena, reader->formulas, form_factor);
    return (int)reader->formulas.count - 1;
}

static int read_propagator(UfoReader *reader, const UfoObject *object) {
    DraftFormula propagator = {.name = ufo_string(object, "name")};
    const char *denominator = ufo_flag(object, "denominator")
                                  ? formula_of(object, "denominator", &propagator.place)
                                  : "P(-1,id)**2 - Mass(id)**2 + 1j*Mass(id)*Width(id)";
    const char *numerator = formula_of(object, "numerator", &propagator.place);
    propagator.formula = arena_format(reader->arena, "(%s)/(%s)", numerator, denominator);
    APPEND(reader->arena, reader->formulas, propagator);
    return (int)reader->formulas.count - 1;
}

typedef struct {
    const UfoReader *reader;
    UfoFile file;
    const UfoObject *object;
    const SyntaxNode *node;
    DraftFormula result;
} FormulaSearch;

/* Of a propagator for each gauge, number 0 is the unitary one's. */
static void search_formula(void *context) {
    FormulaSearch *search = context;
    const SyntaxNode *node = search->node;
    if (search->reader->faults[search->file])
        rethrow(search->reader->faults[search->file]);
    if (node->kind == NODE_LIST && node->operands.count)
        node = node->operands.items[0];
    for (size_t i = 0; search->node->kind == NODE_DICTIONARY && i < search->node->operands.count;
         i += 2)
        if (ufo_as_integer(search->object, search->node->operands.items[i], "propagator") == 0)
            node = search->node->operands.items[i + 1];
    const int number = resolve(search->reader, search->file, search->object, node);
    search->result = search->reader->formulas.items[number];
}

static const DraftFormula *find_formula(const UfoReader *reader, UfoFile file,
                                        const UfoObject *object, const SyntaxNode *node) {
    FormulaSearch search = {reader, file, object, node, {.name = ""}};
    search.result.fault = catch_fault(reader->arena, search_formula, &search);
    return COPY(reader->arena, &search.result, 1);
}

static int read_particle(UfoReader *reader, const UfoObject *object) {
    const DraftParticle particle = {
        .place = object->place,
        .name = ufo_string(object, "name"),
        .antiname = ufo_string(object, "antiname"),
        .pdg = ufo_integer(object, "pdg_code"),
        .spin = ufo_integer(object, "spin"),
        .colour = ufo_integer(object, "color"),
        .mass = mass_or_width(reader, object, "mass"),
        .width = mass_or_width(reader, object, "width"),
        .charge = ufo_as_number(object, ufo_argument(object, "charge"), "charge"),
        .propagator =
            ufo_flag(object, "propagator")
                ? find_formula(reader, UFO_PROPAGATORS, object, ufo_argument(object, "propagator"))
                : NULL};
    if (particle.spin < 0 || ufo_flag(object, "goldstone") || ufo_flag(object, "goldstoneboson") ||
        ufo_flag(object, "GoldstoneBoson"))
        return LEFT_OUT;
    if (particle.pdg == 0 || particle.spin == 0)
        fail_at(object->place, AMPLANE_ERROR_INPUT, "%s has 0 for its PDG code or for 2s + 1",
                particle.name);

    /* Some models write out an antiparticle in full, where others call anti(). */
    const int opposite = -particle.pdg;
    const int twin = index_find(&reader->pdgs, &opposite, sizeof opposite);
    if (twin >= 0 && strcmp(reader->draft->particles.items[twin].antiname, particle.name) == 0)
        return particle.pdg;
    bool is_new;
    index_insert(reader->arena, &reader->pdgs, &particle.pdg, sizeof particle.pdg, &is_new);
    if (!is_new)
        fail_at(object->place, AMPLANE_ERROR_INPUT, "two particles have the PDG code %d",
                particle.pdg);
    APPEND(reader->arena, reader->draft->particles, particle);
    return particle.pdg;
}

static int read_antiparticle(const UfoReader *reader, const UfoObject *object) {
    const SyntaxNode *method = object->call->operands.items[0];
    const int pdg = resolve(reader, UFO_PARTICLES, object,
                            method->operands.count ? method->operands.items[0] : method);
    const int number = index_find(&reader->pdgs, &pdg, sizeof pdg);
    const DraftParticle *particle = number < 0 ? NULL : &reader->draft->particles.items[number];
    if (particle && strcmp(particle->name, particle->antiname) == 0)
        fail_at(object->place, AMPLANE_ERROR_INPUT, "%s is its own antiparticle", particle->name);
    return pdg == LEFT_OUT ? LEFT_OUT : -pdg;
}

static int compare_powers(const void *a, const void *b) {
    return strcmp(((const DraftPower *)a)->order, ((const DraftPower *)b)->order);
}

static int read_coupling(UfoReader *reader, const UfoObject *object) {
    if (ufo_argument(object, "value")->kind == NODE_DICTIONARY) /* a counterterm's poles */
        return LEFT_OUT;
    DraftCoupling coupling = {.name = ufo_string(object, "name")};
    coupling.formula = formula_of(object, "value", &coupling.place);
    const SyntaxNodes orders =
        ufo_as_items(object, ufo_argument(object, "order"), NODE_DICTIONARY, "order");
    for (size_t i = 0; i < orders.count; i += 2)
        APPEND(reader->arena, coupling.orders,
               (DraftPower){ufo_as_string(object, orders.items[i], "order"),
                            ufo_as_integer(object, orders.items[i + 1], "order")});
    if (orders.count)
        qsort(coupling.orders.items, coupling.orders.count, sizeof(DraftPower), compare_powers);
    APPEND(reader->arena, reader->draft->couplings, coupling);
    return (int)reader->draft->couplings.count - 1;
}

static int read_lorentz(UfoReader *reader, const UfoObject *object) {
    DraftLorentz lorentz = {object->place, ufo_string(object, "name"), .formula = "external"};
    const SyntaxNode *form_factors = ufo_optional(object, "formfactors");
    if (form_factors && form_factors->kind == NODE_LIST)
        FOR_EACH (node, form_factors->operands)
            APPEND(reader->arena, lorentz.form_factors,
                   *find_formula(reader, UFO_FORM_FACTORS, object, *node));
    if (ufo_optional(object, "structure"))
        lorentz.formula = formula_of(object, "structure", &lorentz.place);
    APPEND(reader->arena, reader->draft->lorentz, lorentz);
    return (int)reader->draft->lorentz.count - 1;
}

static const SyntaxNode *pick(const UfoObject *object, const char *list, const SyntaxNode *index) {
    const SyntaxNodes items = ufo_list(object, list);
    const int number = ufo_as_integer(object, index, "couplings");
    if (number < 0 || (size_t)number >= items.count)
        fail_at(ufo_place(object, index), AMPLANE_ERROR_INPUT,
                "a coupling refers to item %d of '%s', which has %zu", number, list, items.count);
    return items.items[number];
}

/* `(colour, lorentz): coupling`, where a list of couplings may stand for the one. */
static void read_terms(UfoReader *reader, const UfoObject *object, DraftVertex *vertex,
                       const SyntaxNode *key, SyntaxNode *value) {
    const SyntaxNodes pair = ufo_as_items(object, key, NODE_LIST, "couplings");
    if (pair.count != 2)
        fail_at(ufo_place(object, key), AMPLANE_ERROR_INPUT,
                "a key of 'couplings' must be (colour, Lorentz structure)");
    DraftTerm term = {
        .colour = ufo_as_string(object, pick(object, "color", pair.items[0]), "color"),
        .lorentz = resolve(reader, UFO_LORENTZ, object, pick(object, "lorentz", pair.items[1]))};
    const SyntaxNodes couplings =
        value->kind == NODE_LIST ? value->operands : (SyntaxNodes){&value, 1, 1};
    FOR_EACH (coupling, couplings) {
        term.coupling = resolve(reader, UFO_COUPLINGS, object, *coupling);
        if (term.coupling == LEFT_OUT)
            fail_at(ufo_place(object, *coupling), AMPLANE_ERROR_INPUT,
                    "a tree-level vertex has the counterterm %s", (*coupling)->text);
        APPEND(reader->arena, vertex->terms, term);
    }
}

static int read_vertex(UfoReader *reader, const UfoObject *object) {
    DraftVertex vertex = {.place = object->place, .name = ufo_string(object, "name")};
    const SyntaxNodes particles = ufo_list(object, "particles");
    FOR_EACH (particle, particles) {
        const int pdg = resolve(reader, UFO_PARTICLES, object, *particle);
        if (pdg == LEFT_OUT)
            return LEFT_OUT;
        APPEND(reader->arena, vertex.pdgs, pdg);
    }
    if (particles.count < 3) {
        APPEND(reader->arena, reader->draft->warnings,
               arena_format(reader->arena,
                            "%s:%zu: the vertex %s has fewer than three legs, and is in no diagram",
                            object->place.file, object->place.line, vertex.name));
        return LEFT_OUT;
    }
    const SyntaxNodes couplings =
        ufo_as_items(object, ufo_argument(object, "couplings"), NODE_DICTIONARY, "couplings");
    for (size_t i = 0; i < couplings.count; i += 2)
        read_terms(reader, object, &vertex, couplings.items[i], couplings.items[i + 1]);
    APPEND(reader->arena, reader->draft->vertices, vertex);
    return 0;
}

/* Each list of `run_objects` is a term of a renormalisation-group equation: a parameter, then those
 * to whose product the term is proportional. */
static int read_running(UfoReader *reader, const UfoObject *object) {
    const SyntaxNodes terms = ufo_list(object, "run_objects");
    FOR_EACH (term, terms) {
        const SyntaxNodes names = ufo_as_items(object, *term, NODE_LIST, "run_objects");
        IntArray parameters = {0};
        FOR_EACH (name, names)
            APPEND(reader->arena, parameters, resolve(reader, UFO_PARAMETERS, object, *name));
        DraftRunning running = {.members = parameters};
        running.formula = formula_of(object, "value", &running.place);
        if (parameters.count && position_in(parameters, LEFT_OUT) < 0)
            APPEND(reader->arena, reader->draft->running, running);
    }
    return 0;
}

static const struct {
    const char *class_name;
    int (*read)(UfoReader *reader, const UfoObject *object);
    const char *signature[11];
} classes[UFO_FILE_COUNT] = {
    [UFO_ORDERS] = {"CouplingOrder",
                    read_order,
                    {"name", "expansion_order", "hierarchy", "perturbative_expansion"}},
    [UFO_FUNCTIONS] = {"Function", read_function, {"name", "arguments", "expression"}},
    [UFO_PARAMETERS] = {"Parameter",
                        read_parameter,
                        {"name", "nature", "type", "value", "texname", "lhablock", "lhacode"}},
    [UFO_FORM_FACTORS] = {"FormFactor", read_form_factor, {"name", "type", "value"}},
    [UFO_PROPAGATORS] = {"Propagator", read_propagator, {"name", "numerator", "denominator"}},
    [UFO_PARTICLES] = {"Particle",
                       read_particle,
                       {"pdg_code", "name", "antiname", "spin", "color", "mass", "width", "texname",
                        "antitexname", "charge"}},
    [UFO_COUPLINGS] = {"Coupling", read_coupling, {"name", "value", "order"}},
    [UFO_LORENTZ] = {"Lorentz", read_lorentz, {"name", "spins", "structure"}},
    [UFO_VERTICES] = {"Vertex",
                      read_vertex,
                      {"name", "particles", "color", "lorentz", "couplings"}},
    [UFO_RUNNING] = {"Running", read_running, {"name", "run_objects", "value"}},
};

static void bind(Arena *arena, Variables *variables, const SyntaxNode *target, int value) {
    if (!target || target->kind != NODE_NAME)
        return;
    bool is_new;
    const int number =
        index_insert(arena, &variables->names, target->text, strlen(target->text), &is_new);
    if (is_new)
        APPEND(arena, variables->values, value);
    variables->values.items[number] = value;
}

/* One object a statement, each with the later assignments to its attributes. */
static UfoObject *collect_objects(ConstantScope scope, UfoFile file, UfoStatements statements) {
    Arena *arena = scope.arena;
    UfoObject *objects = NEW(arena, UfoObject, statements.count);
    Variables variables = {0};
    for (size_t i = 0; i < statements.count; i++) {
        const UfoStatement statement = statements.items[i];
        const SyntaxNode *target = statement.target, *value = statement.value;
        const bool has_stray_comma = value->kind == NODE_LIST && value->operands.count == 1;
        scope.names = statement.names;
        objects[i] = (UfoObject){.scope = scope,
                                 .place = {scope.file, value->line},
                                 .call = has_stray_comma ? value->operands.items[0] : value,
                                 .signature = classes[file].signature};
        bind(arena, &variables, target, (int)i);
        if (target && target->kind == NODE_ATTRIBUTE &&
            target->operands.items[0]->kind == NODE_NAME) {
            const char *name = target->operands.items[0]->text;
            const int number = index_find(&variables.names, name, strlen(name));
            if (number >= 0)
                APPEND(arena, objects[variables.values.items[number]].assignments, statement);
        }
    }
    return objects;
}

static bool has_call(const SyntaxNode *node, const char *callee) {
    FOR_EACH (operand, node->operands)
        if (has_call(*operand, callee))
            return true;
    return strcmp(python_callee(node), callee) == 0;
}

static void read_file(UfoReader *reader, UfoFile file, UfoText source) {
    Arena *arena = reader->arena;
    ConstantScope scope = {arena, source.path, reader->switches, &reader->steps};
    const UfoStatements statements = ufo_settle(
        &scope, python_parse_file(arena, text_normalise(arena, source.text), source.path));
    if (file == UFO_CONFIGURATION) {
        reader->switches = scope.names;
        return;
    }
    const UfoObject *objects = collect_objects(scope, file, statements);
    for (size_t i = 0; i < statements.count; i++) {
        const char *callee = python_callee(objects[i].call);
        const SyntaxNode *target = statements.items[i].target;
        if (*callee &&
            objects[i].call->operands.count + objects[i].assignments.count > MAX_ATTRIBUTES)
            fail_at(objects[i].place, AMPLANE_ERROR_LIMIT,
                    "an object has more than the limit of %d attributes", MAX_ATTRIBUTES);
        if (strcmp(callee, classes[file].class_name) == 0)
            bind(arena, &reader->variables[file], target, classes[file].read(reader, &objects[i]));
        else if (file == UFO_PARTICLES && strcmp(callee, "anti") == 0)
            bind(arena, &reader->variables[file], target, read_antiparticle(reader, &objects[i]));
        else if (objects[i].call->kind == NODE_CALL && strncmp(callee, "CT", 2) != 0)
            fail_at(objects[i].place, AMPLANE_ERROR_UNSUPPORTED,
                    "expected %s(...), not a call of '%s': a model is read as data, and never run",
                    classes[file].class_name, callee);
        else if (has_call(objects[i].call, classes[file].class_name))
            fail_at(
                objects[i].place, AMPLANE_ERROR_UNSUPPORTED,
                "each %s(...) needs a statement of its own: a model is read as data, and never run",
                classes[file].class_name);
    }
}

typedef struct {
    UfoReader *reader;
    UfoFile file;
    UfoText source;
} FileReading;

static void read_formula_file(void *context) {
    const FileReading *reading = context;
    read_file(reading->reader, reading->file, reading->source);
}

Draft *ufo_parse(Arena *arena, const UfoText files[UFO_FILE_COUNT]) {
    UfoReader reader = {.arena = arena, .draft = NEW(arena, Draft, 1)};
    for (UfoFile file = 0; file < UFO_FILE_COUNT; file++)
        if (files[file].text && (file == UFO_FORM_FACTORS || file == UFO_PROPAGATORS))
            reader.faults[file] =
                catch_fault(arena, read_formula_file, &(FileReading){&reader, file, files[file]});
        else if (files[file].text)
            read_file(&reader, file, files[file]);
    if (!reader.draft->particles.count)
        fail(AMPLANE_ERROR_INPUT, "%s defines no particle", files[UFO_PARTICLES].path);
    return reader.draft;
}

void ufo_take_card(Arena *arena, Draft *draft, UfoText card, UfoCard kind) {
    CardLayout layout = {0};
    FOR_EACH (parameter, draft->parameters)
        if (parameter->entry)
            card_layout_add(arena, &layout, parameter->entry);
    const CardValue *values = card_read_spectrum(arena, &layout, card.text, card.path).values;
    FOR_EACH (parameter, draft->parameters) {
        if (!parameter->entry)
            continue;
        const CardValue *given = &values[card_layout_find(&layout, parameter->entry)];
        /* MadGraph too does without the renormalisation scale of a loop model. */
        if (!given->position && kind != UFO_PARAMCARD && !starts_with(parameter->entry, "loop "))
            fail(AMPLANE_ERROR_INPUT, "%s lacks '%s' (%s)", card.path, parameter->entry,
                 parameter->name);
        const bool has_value = given->position && !given->is_automatic;
        if (given->position)
            parameter->is_automatic = given->is_automatic;
        if (kind == UFO_RESTRICT)
            parameter->restricted = has_value ? given->value : ALMOST_ONE;
        if (has_value)
            parameter->value = kind == UFO_PARAMCARD         ? given->value
                               : given->value == ALMOST_ZERO ? 0
                               : given->value == ALMOST_ONE  ? 1
                                                             : to_seven_digits(given->value);
    }
    draft->is_restricted = true;
}
