#include "resample/new_header.h"

#include "generator/record/header.h"
#include "text/escape.h"

#include <string.h>

/* Puts `element` in the place of the first of that name; or, if there is none, ends the header. */
static const char *with_element(Arena *arena, const char *text, const char *name,
                                const char *element) {
    Span old;
    if (!find_element(text, name, &old)) {
        find_element(text, "header", &old);
        old.start = old.end = (size_t)((const char *)memrchr(text, '<', old.end) - text);
    }
    old.end += text[old.end] == '\n' && old.end > old.start;
    return arena_format(arena, "%.*s%s%s", (int)old.start, text, element, text + old.end);
}

static const char *with_card(Arena *arena, const char *text, const char *name, const char *card) {
    return with_element(arena, text, name, card_element(arena, name, card));
}

static StringArray lines_in(Arena *arena, const char *text) {
    StringArray lines = {0};
    for (size_t length; text && *(text += strspn(text, "\r\n")); text += length)
        APPEND(arena, lines, text_copy(arena, text, length = strcspn(text, "\r\n")));
    return lines;
}

static bool sets_entry(Arena *arena, const char *line, const char *name) {
    const char *end = line + strcspn(line, "!#"), *sign = memchr(line, '=', (size_t)(end - line));
    return sign && (is_word(trimmed(arena, sign + 1, end), name) ||
                    is_word(trimmed(arena, line, sign), name));
}

/* Events that have moved lose their <mgrwt>, which `use_syst` promises. */
static const char *run_card(Arena *arena, const char *old, bool has_moved_events) {
    const StringArray lines = lines_in(arena, old);
    Text text = {0};
    FOR_EACH (line, lines)
        if (!sets_entry(arena, *line, "event_norm") &&
            !(has_moved_events && sets_entry(arena, *line, "use_syst")))
            text_format(arena, &text, "%s\n", *line);
    text_format(arena, &text, "average = event_norm\n%s",
                has_moved_events ? "False = use_syst\n" : "");
    return text.items;
}

/* Later commands take the place of earlier ones. */
static const char *process_card(Sample *sample, const char *old, const Launch *launch) {
    Arena *arena = &sample->scratch;
    const Commands process =
        launch->process ? sample_other_process(sample, launch->process) : sample->process;
    return arena_format(arena, "%s\nimport model %s\n%s", old ? old : "",
                        launch->model ? launch->model : sample->model_name,
                        process.lines.count > 0 ? commands_card(arena, &process) : "");
}

/* IDWTUP is -4: the weights differ, and their mean is the cross section. */
static const char *init_text(Sample *sample, InitLines lines) {
    const Reader *reader = &sample->reader;
    Text text = {0};
    text_format(&sample->scratch, &text, "<init>\n");
    for (size_t k = 0; k < COUNT_OF(reader->beams); k++)
        text_format(&sample->scratch, &text, k / 2 == 1 ? "%.10e " : "%.0f ", reader->beams[k]);
    text_format(&sample->scratch, &text, "-4 %zu\n", lines.count);
    FOR_EACH (line, lines)
        text_format(&sample->scratch, &text, "%.7e %.7e %.7e %d\n", line->cross_section,
                    line->error, line->largest, line->id);
    text_format(&sample->scratch, &text, "%s", strchrnul(reader->header + reader->init + 1, '<'));
    return text.items;
}

const char *new_header_text(Sample *sample, const NewHeader *header) {
    Arena *arena = &sample->scratch;
    const Hypothesis *hypothesis = header->hypothesis;
    const char *text = text_copy(arena, sample->reader.header, sample->reader.init);
    if (!find_element(text, "header", &(Span){0}))
        text = arena_format(arena, "%s<header>\n</header>\n", text);
    text = with_element(arena, text, "initrwgt", "");
    text = with_element(arena, text, "MGGenerationInfo", "");
    text = with_element(arena, text, "slha", slha_element(arena, hypothesis->model));
    text = with_element(arena, text, "AmplaneReweight",
                        arena_format(arena, "<AmplaneReweight id='%s'>\n%s</AmplaneReweight>\n",
                                     xml_escaped(arena, hypothesis->id),
                                     xml_escaped(arena, header->description)));
    const char *old = element_text(arena, text, "MGRunCard");
    if (old)
        text = with_card(arena, text, "MGRunCard", run_card(arena, old, header->has_moved_events));
    if (hypothesis->launch->model || hypothesis->launch->process)
        text = with_card(
            arena, text, "MG5ProcCard",
            process_card(sample, element_text(arena, text, "MG5ProcCard"), hypothesis->launch));
    return arena_format(arena, "%s%s", text, init_text(sample, header->lines));
}
