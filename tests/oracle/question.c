#include "question.h"

#include "sparse.h"

#include <limits.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

static int particle_named(const Model *model, const char *word) {
    size_t length = strcspn(word, "{");
    FOR_EACH (particle, model->particles)
        if (strlen(particle->name) == length && strncmp(particle->name, word, length) == 0)
            return (int)(particle - model->particles.items);
    abort();
}

static bool names(const char *polarisation, int helicity) {
    if (abs(helicity) == 1 && strpbrk(polarisation, helicity < 0 ? "LT" : "RT"))
        return true;
    return strstr(polarisation, helicity ? arena_format(&oracle_memory, "%+d", helicity) : "0");
}

static ExternalLeg read_leg(const Question *question, const char *word, int stage) {
    ExternalLeg leg = {.particle = particle_named(question->model, word), .stage = stage};
    const Particle *particle = &question->model->particles.items[leg.particle];
    const char *chosen = strchr(word, '{');
    bool is_massive = point_parameter(question->point, particle->mass) != 0;
    for (int twice = 1 - particle->spin; twice < particle->spin; twice += 2) {
        const int helicity = twice % 2 ? twice : twice / 2;
        if ((is_massive || abs(twice) == particle->spin - 1) &&
            (!chosen || names(chosen, helicity)))
            leg.helicities[leg.state_count++] = helicity;
    }
    return leg;
}

/* NAME or NAME^2, then =, <=, == or >, then a number. */
static Condition read_condition(const Model *model, const char *word) {
    size_t length = strcspn(word, "^<=>");
    const char *relation = word + strcspn(word, "<=>");
    int value = atoi(relation + strspn(relation, "<=>"));
    Condition condition = {WEIGHTED, INT_MIN, value, word[length] == '^'};
    FOR_EACH (order, model->orders)
        if (strlen(order->name) == length && strncmp(order->name, word, length) == 0)
            condition.order = (int)(order - model->orders.items);
    if (strncmp(relation, "==", 2) == 0)
        condition.least = value;
    if (*relation == '>')
        condition = (Condition){condition.order, value + 1, INT_MAX, condition.is_squared};
    return condition;
}

typedef ARRAY(ExternalLeg) ExternalLegs;

/* Appends the stage's particles to `legs`, and returns the number before the first `>`. */
static int read_stage(Question *question, char *text, ExternalLegs *legs) {
    const Model *model = question->model;
    Stage stage = {.parent = -1, .present_in_s_channel = NO_PARTICLE};
    IntArray *list = NULL;
    int initial_count = 0;
    for (char *rest, *word = strtok_r(text, " ()", &rest); word;
         word = strtok_r(NULL, " ()", &rest))
        if (strcmp(word, ">") == 0 && initial_count)
            stage.present_in_s_channel = legs->items[--legs->count].particle;
        else if (strcmp(word, ">") == 0)
            initial_count = (int)legs->count;
        else if (strpbrk(word, "=>"))
            APPEND(&oracle_memory, stage.conditions, read_condition(model, word));
        else if (*word == '/' || *word == '$')
            list = *word == '/' ? &stage.absent : &stage.absent_in_s_channel;
        else if (list)
            APPEND(&oracle_memory, *list, particle_named(model, word));
        else
            APPEND(&oracle_memory, *legs, read_leg(question, word, (int)question->stages.count));
    APPEND(&oracle_memory, question->stages, stage);
    return initial_count;
}

/* Puts the products of the last stage, which follow its resonance in `decay`, in its place. */
static bool attach_decay(Question *question, ExternalLegs decay, ExternalLegs *legs) {
    Stage *stage = &question->stages.items[question->stages.count - 1];
    stage->resonance = decay.items[0].particle;
    ExternalLegs result = {0};
    int found = 0;
    for (int k = 0; k < (int)legs->count; k++) {
        if (k < question->initial_count || legs->items[k].particle != stage->resonance) {
            APPEND(&oracle_memory, result, legs->items[k]);
            continue;
        }
        found++;
        stage->parent = legs->items[k].stage;
        for (size_t product = 1; product < decay.count; product++)
            APPEND(&oracle_memory, result, decay.items[product]);
    }
    *legs = result;
    return found == 1;
}

static bool is_beyond_the_oracle(const char *text) {
    static const char pattern[] = "@|\\) *[^,) ]"     /* conditions on a whole chain */
                                  "|\\{.*,|,.*\\{"    /* polarisation in a chain */
                                  "| \\$ |=-"         /* one $, or orders counted from the lowest */
                                  "|( [A-Z]+=).*\\1"; /* an order given twice */
    regex_t compiled;
    if (regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB) != 0)
        abort();
    const bool is_found = regexec(&compiled, text, 0, NULL, 0) == 0;
    regfree(&compiled);
    return is_found;
}

bool question_read(const Point *point, const char *text, Question *question) {
    *question = (Question){.model = point_model(point), .point = point};
    if (is_beyond_the_oracle(text))
        return false;
    char *rest = arena_format(&oracle_memory, "%s", text);
    ExternalLegs legs = {0};
    question->initial_count = read_stage(question, strsep(&rest, ","), &legs);
    while (rest) {
        ExternalLegs decay = {0};
        read_stage(question, strsep(&rest, ","), &decay);
        if (!attach_decay(question, decay, &legs))
            return false;
    }
    if (legs.count > ORACLE_LEGS)
        abort();
    FOR_EACH (leg, legs) {
        for (int stage = leg->stage; stage >= 0; stage = question->stages.items[stage].parent)
            question->stages.items[stage].legs |= 1u << question->leg_count;
        question->legs[question->leg_count++] = *leg;
    }
    return true;
}
