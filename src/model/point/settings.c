#include "model/point/settings.h"

#include "model/point/auto_widths.h"
#include "model/point/slha1.h"
#include "model/point/values.h"
#include "text/suggestion.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Cards print seven digits, of a derived value and of the inputs behind it. */
static const double SAME_VALUE = 1e-5;

static bool is_input_entry(const Parameters *parameters, size_t entry) {
    const int number = parameters->entry_parameters.items[entry];
    return number != NO_PARAMETER && parameters->list.items[number].entry == (int)entry &&
           parameters->list.items[number].kind == AMPLANE_PARAMETER_INPUT;
}

static const char *why_not_input(const Parameters *parameters, int parameter) {
    if (parameter == NO_PARAMETER)
        return "fixed by the model";
    switch (parameters->list.items[parameter].kind) {
    case AMPLANE_PARAMETER_FIXED: return "fixed by the model's restriction";
    case AMPLANE_PARAMETER_DERIVED: return "derived by the model";
    default: return "taken from another entry";
    }
}

static void take_input(Point *point, int number, const CardValue *given) {
    const Parameter *input = &point->model->parameters->list.items[number];
    if (input->is_setting && !given->position)
        return;
    if (input->block_scale != NO_PARAMETER && given->position)
        point->parameters[input->block_scale] =
            given->scale > 0
                ? given->scale
                : point->model->parameters->list.items[input->block_scale].default_value;
    point->card_lacks[number] = !given->position;
    point->parameters[number] =
        given->position && !given->is_automatic ? given->value : input->default_value;
    point->auto_bodies[number] = 0;
    if (given->position ? given->is_automatic : input->is_automatic)
        point_make_auto(point, number, AMPLANE_MAX_BODIES);
}

static void warn_if_ignored(const Point *point, size_t entry, const CardValue *given,
                            Arena *scratch, StringArray *warnings) {
    const Parameters *parameters = point->model->parameters;
    const int parameter = parameters->entry_parameters.items[entry];
    const double value = point_parameter(point, parameter);
    if (!given->position || (isnan(value) && point_has_auto_widths(point)) ||
        (!given->is_automatic && fabs(given->value - value) <= SAME_VALUE * fabs(value)))
        return;
    const char *name = parameter == NO_PARAMETER
                           ? ""
                           : arena_format(scratch, "%s = ", point_parameter_name(point, parameter));
    APPEND(scratch, *warnings,
           arena_format(scratch, "%s:%zu: '%s' = %s is ignored: it is %s, and %s%.10g is used",
                        given->place.file, given->place.line, parameters->layout.names.items[entry],
                        given->is_automatic ? "Auto" : arena_format(scratch, "%.10g", given->value),
                        why_not_input(parameters, parameter), name, value));
}

void point_read_card(Point *point, Arena *arena, Arena *scratch, const char *text, const char *name,
                     StringArray *warnings) {
    const Parameters *parameters = point->model->parameters;
    const size_t count = parameters->layout.names.count;
    const Card card = card_read_spectrum(scratch, &parameters->layout, text, name);
    const CardValue *values = card.values;
    for (size_t k = 0; k < unused_count(point); k++)
        point->unused_lines[k] = card.unused[k].count
                                     ? text_copy(arena, card.unused[k].items, card.unused[k].count)
                                     : NULL;
    point->card = text_copy(arena, name, strlen(name));
    for (size_t entry = 0; entry < count; entry++) {
        point->card_positions[entry] = values[entry].position;
        point_keep_table(point, arena, entry, values[entry].channels.items);
        if (is_input_entry(parameters, entry))
            take_input(point, parameters->entry_parameters.items[entry], &values[entry]);
    }
    FOR_EACH (input, parameters->list) /* a block's scale comes with its entries */
        if (input->block_scale != NO_PARAMETER && values[input->entry].position)
            point->card_positions[parameters->list.items[input->block_scale].entry] =
                values[input->entry].position;
    point_update(point, scratch);
    for (size_t entry = 0; entry < count; entry++)
        if (!is_input_entry(parameters, entry))
            warn_if_ignored(point, entry, &values[entry], scratch, warnings);
}

/* Names that differ only in case must be given exactly. */
static int find_name(const Parameters *parameters, const char *name) {
    int found = NO_PARAMETER, rival = NO_PARAMETER;
    for (int i = 0; (size_t)i < parameters->list.count; i++) {
        if (strcmp(name, parameters->list.items[i].name) == 0)
            return i;
        if (strcasecmp(name, parameters->list.items[i].name) == 0) {
            rival = found;
            found = i;
        }
    }
    if (rival != NO_PARAMETER)
        fail(AMPLANE_ERROR_INPUT, "the parameter '%s' could be %s or %s", name,
             parameters->list.items[rival].name, parameters->list.items[found].name);
    return found;
}

typedef struct {
    int parameter, entry;
} Found;

/* MadGraph's commands name a width as in "decay WT" or "decay t" too. Returns the entry's name. */
static const char *entry_of_named_width(const Model *model, Arena *scratch, const char *name) {
    const StringArray words = split_words(scratch, name);
    if (words.count != 2 || !(is_word(words.items[0], "decay") || is_word(words.items[0], "width")))
        return NULL;
    const int parameter = find_name(model->parameters, words.items[1]);
    const Particle *found = NULL;
    FOR_EACH (particle, model->particles)
        if (is_word(particle->name, words.items[1]) ||
            is_word(particle->own_name, words.items[1]) ||
            (!found && parameter != NO_PARAMETER && particle->width == parameter))
            found = particle;
    return found ? arena_format(scratch, "decay %d", abs(found->pdg)) : NULL;
}

/* They may put an entry's block before its parameter, as in "mass MT". */
static const char *entry_of_named_input(const Parameters *parameters, Arena *scratch,
                                        const char *name) {
    const StringArray words = split_words(scratch, name);
    const int parameter = words.count == 2 ? find_name(parameters, words.items[1]) : NO_PARAMETER;
    const int entry =
        parameter == NO_PARAMETER ? NO_ENTRY : parameters->list.items[parameter].entry;
    return entry != NO_ENTRY && starts_with(parameters->layout.names.items[entry],
                                            arena_format(scratch, "%s ", words.items[0]))
               ? parameters->layout.names.items[entry]
               : NULL;
}

static Found find(const Model *model, Arena *scratch, const char *name) {
    const Parameters *parameters = model->parameters;
    int parameter = find_name(parameters, name);
    if (parameter == NO_PARAMETER && strncasecmp(name, "mdl_", 4) == 0)
        parameter = find_name(parameters, name += 4);
    if (parameter != NO_PARAMETER)
        return (Found){parameter, parameters->list.items[parameter].entry};

    const char *entry_name = card_entry_name(scratch, name);
    if (!entry_name)
        entry_name = entry_of_named_width(model, scratch, name);
    if (!entry_name)
        entry_name = entry_of_named_input(parameters, scratch, name);
    const int entry = entry_name ? card_layout_find(&parameters->layout, entry_name) : NO_ENTRY;
    if (entry != NO_ENTRY)
        return (Found){parameters->entry_parameters.items[entry], entry};
    if (strchr(name, ' '))
        fail(AMPLANE_ERROR_INPUT, "the model %s has no card entry '%s'", model->name, name);
    Suggestion suggestion = {.wanted = name};
    FOR_EACH (candidate, parameters->list)
        suggestion_consider(&suggestion, candidate->name);
    fail(AMPLANE_ERROR_INPUT, "the model %s has no parameter '%s'%s", model->name, name,
         suggestion_text(scratch, &suggestion));
}

int point_find_input(const Point *point, Arena *scratch, const char *name) {
    const Parameters *parameters = point->model->parameters;
    const Found found = find(point->model, scratch, name);
    if (found.entry == NO_ENTRY || !is_input_entry(parameters, (size_t)found.entry))
        fail(AMPLANE_ERROR_INPUT, "'%s' cannot be set in %s%s: it is %s", name, point->model->name,
             point->model->scheme == AMPLANE_WIDTHS_COMPLEX_MASS ? " with complex masses" : "",
             why_not_input(parameters, found.parameter));
    return found.parameter;
}

void point_set(Point *point, Arena *scratch, const char *name, double value) {
    const int input = point_find_input(point, scratch, name);
    if (!isfinite(value))
        fail(AMPLANE_ERROR_INPUT, "'%s' cannot be set to %g: the value must be finite", name,
             value);
    point->parameters[input] = value;
    point->card_lacks[input] = false;
    point->auto_bodies[input] = 0;
    point_update(point, scratch);
}

static amplane_parameter describe(const Point *point, Found found) {
    const Parameters *parameters = point->model->parameters;
    amplane_parameter result = {.size = sizeof result,
                                .name = point_parameter_name(point, found.parameter),
                                .kind = AMPLANE_PARAMETER_FIXED};
    if (found.parameter != NO_PARAMETER) {
        result.real = creal(point->parameters[found.parameter]);
        result.imaginary = cimag(point->parameters[found.parameter]);
        result.kind = parameters->list.items[found.parameter].kind;
        result.auto_bodies = point->auto_bodies[found.parameter];
    }
    if (found.entry != NO_ENTRY) {
        result.entry = parameters->layout.names.items[found.entry];
        result.card_position = point->card_positions[found.entry];
        if (result.kind == AMPLANE_PARAMETER_INPUT &&
            !is_input_entry(parameters, (size_t)found.entry))
            result.kind = AMPLANE_PARAMETER_FIXED;
    }
    return result;
}

size_t point_parameter_count(const Point *point) {
    return point->model->parameters->list.count;
}

amplane_parameter point_describe(const Point *point, int parameter) {
    return describe(point,
                    (Found){parameter, point->model->parameters->list.items[parameter].entry});
}

amplane_parameter point_find(const Point *point, Arena *scratch, const char *name) {
    return describe(point, find(point->model, scratch, name));
}

typedef struct {
    char *text;
    size_t capacity, length;
} CardBuffer;

PRINTF_LIKE(2, 3) static void print(CardBuffer *output, const char *format, ...) {
    const size_t room = output->length < output->capacity ? output->capacity - output->length : 0;
    va_list arguments;
    va_start(arguments, format);
    output->length +=
        (size_t)vsnprintf(room ? output->text + output->length : NULL, room, format, arguments);
    va_end(arguments);
}

enum { NUMBER_CAPACITY = 40 };

/* MadGraph's Fortran reads only a number's first 20 characters, and would take a part of the
 * exponent for the whole. So a longer number goes without one; or else, if that would leave it
 * under seven digits, with so many that the Fortran stops. */
static void spell_exactly(char digits[NUMBER_CAPACITY], double value) {
    enum { READ_BY_FORTRAN = 20 };
    int precision = 5, length;
    do
        length = snprintf(digits, NUMBER_CAPACITY, "%.*e", ++precision, value);
    while (strtod(digits, NULL) != value);
    const int exponent = (int)strtol(strchr(digits, 'e') + 1, NULL, 10);
    if (length > READ_BY_FORTRAN && exponent >= -11 && exponent < precision)
        snprintf(digits, NUMBER_CAPACITY, "%.*f", precision - exponent, value);
    else if (length > READ_BY_FORTRAN)
        snprintf(digits, NUMBER_CAPACITY, "%.16e", value);
}

static void write_entry(CardBuffer *output, const Point *point, size_t entry) {
    const Parameters *parameters = point->model->parameters;
    const int parameter = parameters->entry_parameters.items[entry];
    const double value = point_parameter(point, parameter);
    if (!isfinite(value) && !point_auto_bodies(point, parameter))
        return;
    char digits[NUMBER_CAPACITY] = "Auto"; /* stays for one that could not be computed */
    if (isfinite(value))
        spell_exactly(digits, value);

    const char *name = parameters->layout.names.items[entry];
    print(output, "%s%8s %s # %s", strncmp(name, "decay ", 6) == 0 ? "DECAY" : " ",
          name + strcspn(name, " "), digits, point_parameter_name(point, parameter));
    if (!is_input_entry(parameters, entry))
        print(output, " (%s)", why_not_input(parameters, parameter));
    print(output, "\n%s", point->decay_tables[entry] ? point->decay_tables[entry] : "");
}

static bool is_block_scale(const Parameters *parameters, size_t entry) {
    return parameters->settings != NO_PARAMETER &&
           parameters->entry_parameters.items[entry] >= parameters->settings + SETTING_COUNT;
}

static void write_block_line(CardBuffer *output, const Point *point, size_t first) {
    const Parameters *parameters = point->model->parameters;
    const char *name = parameters->layout.names.items[first];
    print(output, "\nBlock %.*s", (int)strcspn(name, " "), name);
    FOR_EACH (input, parameters->list)
        if (input->block_scale != NO_PARAMETER && parameters->layout.blocks.items[input->entry] ==
                                                      parameters->layout.blocks.items[first]) {
            print(output, " Q= %.17g", point_parameter(point, input->block_scale));
            break;
        }
    print(output, "\n");
}

size_t point_write_card(const Point *point, char *text, size_t capacity) {
    const CardLayout *layout = &point->model->parameters->layout;
    CardBuffer output = {text, capacity, 0};
    print(&output, "# Parameters of %s\n", point->model->name);
    int next_block = 0;
    for (size_t first = 0; first < layout->names.count; first++) {
        if (layout->blocks.items[first] != next_block)
            continue;
        const char *name = layout->names.items[first];
        if (strncmp(name, "decay ", 6) == 0)
            print(&output, "\n");
        else
            write_block_line(&output, point, first);
        for (size_t entry = first; entry < layout->names.count; entry++)
            if (layout->blocks.items[entry] == next_block &&
                !is_block_scale(point->model->parameters, entry))
                write_entry(&output, point, entry);
        if (point->unused_lines[next_block])
            print(&output, "%s", point->unused_lines[next_block]);
        next_block++;
    }
    if (point->unused_lines[next_block])
        print(&output, "\n%s", point->unused_lines[next_block]);
    return output.length;
}
