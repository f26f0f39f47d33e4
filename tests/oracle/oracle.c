#include "oracle.h"

#include "selection.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The number of values that an external index has. */
static int range_of(const Question *question, LabelKind kind, int number) {
    const ExternalLeg *leg = &question->legs[number];
    return kind == LEG_STATE ? leg->state_count
                             : abs(question->model->particles.items[leg->particle].colour);
}

/* The number of values that the indices of the first `legs` legs have together. */
static size_t range_of_legs(const Question *question, LabelKind kind, int legs) {
    size_t product = 1;
    for (int leg = 0; leg < legs; leg++)
        product *= (size_t)range_of(question, kind, leg);
    return product;
}

/* Numbers an element's states, or its colours, with the first leg's running fastest. */
static size_t position_of(const Question *question, const Sparse *tensor, const Element *element) {
    size_t position = 0;
    for (int k = 0; k < tensor->rank; k++)
        position += element->at[k] *
                    range_of_legs(question, tensor->labels[k].kind, tensor->labels[k].number);
    return position;
}

bool oracle_diagrams(const Question *question, double most, Forest *forest) {
    if (!trees_grow(question, (int)fmin(most / 100, 1e6), forest))
        return false;
    select_trees(question, &forest->trees);
    /* A colour factor is not 0 for about a tenth of the colours. */
    double colours = (double)range_of_legs(question, LEG_COLOUR, question->leg_count) / 10;
    double states = (double)range_of_legs(question, LEG_STATE, question->leg_count);
    return (double)forest->trees.count * (states + 100) * (colours + 100) <= most;
}

/* The sum of the diagrams that interfere with the same others as `example` does. */
typedef struct {
    const Branch *example;
    Complex **amplitudes; /* [colours][states], with null for colours that no diagram has */
} DiagramSum;

typedef ARRAY(DiagramSum) DiagramSums;

static DiagramSum *sum_for(const Question *question, DiagramSums *sums, const Branch *tree) {
    FOR_EACH (sum, *sums) {
        bool is_alike = true;
        FOR_EACH (condition, question->stages.items[0].conditions)
            is_alike &= !condition->is_squared ||
                        power_in_stage(question, tree, 0, condition->order) ==
                            power_in_stage(question, sum->example, 0, condition->order);
        if (is_alike)
            return sum;
    }
    size_t colours = range_of_legs(question, LEG_COLOUR, question->leg_count);
    APPEND(&oracle_memory, *sums, (DiagramSum){tree, NEW(&oracle_memory, Complex *, colours)});
    return &sums->items[sums->count - 1];
}

static void add_diagram(const Question *question, DiagramValue value, DiagramSum *sum) {
    size_t states = range_of_legs(question, LEG_STATE, question->leg_count);
    Complex *spin = NEW(&oracle_memory, Complex, states);
    FOR_EACH (element, value.spin.elements)
        spin[position_of(question, &value.spin, element)] = element->value;
    FOR_EACH (colour, value.colour.elements) {
        Complex **amplitudes = &sum->amplitudes[position_of(question, &value.colour, colour)];
        if (!*amplitudes)
            *amplitudes = NEW(&oracle_memory, Complex, states);
        for (size_t state = 0; state < states; state++)
            (*amplitudes)[state] += colour->value * spin[state];
    }
}

static Real squared_norm(Sparse tensor) {
    Real sum = 0;
    FOR_EACH (element, tensor.elements)
        sum += creall(element->value * conjl(element->value));
    return sum;
}

/* The initial states and colours, times n! for each n final legs that cannot be told apart. */
static Real divisor_of(const Question *question) {
    const int initial = question->initial_count;
    Real divisor = (Real)(range_of_legs(question, LEG_STATE, initial) *
                          range_of_legs(question, LEG_COLOUR, initial));
    for (int leg = initial; leg < question->leg_count; leg++) {
        int twins = 0;
        for (int other = initial; other <= leg; other++)
            twins += memcmp(&question->legs[leg], &question->legs[other], sizeof(ExternalLeg)) == 0;
        divisor *= twins;
    }
    return divisor;
}

Answer oracle_answer(const Question *question, Forest forest, Circumstances given) {
    const size_t states = range_of_legs(question, LEG_STATE, question->leg_count);
    const size_t colours = range_of_legs(question, LEG_COLOUR, question->leg_count);
    const Real divisor = divisor_of(question);
    Valuer valuer = {.question = question,
                     .given = given,
                     .branches = NEW(&oracle_memory, const DiagramValue *, forest.branch_count)};
    Answer answer = {.parts = NEW(&oracle_memory, Real, states)};
    DiagramSums sums = {0};
    FOR_EACH (tree, forest.trees) {
        DiagramValue value = diagram_value(&valuer, *tree);
        add_diagram(question, value, sum_for(question, &sums, *tree));
        answer.scale += squared_norm(value.spin) * squared_norm(value.colour) / divisor;
    }
    FOR_EACH (a, sums)
        FOR_EACH (b, sums) {
            if (!trees_interfere(question, a->example, b->example))
                continue;
            for (size_t colour = 0; colour < colours; colour++) {
                const Complex *x = a->amplitudes[colour], *y = b->amplitudes[colour];
                for (size_t state = 0; state < states && x && y; state++)
                    answer.parts[state] += creall(x[state] * conjl(y[state])) / divisor;
            }
        }
    for (size_t state = 0; state < states; state++)
        answer.value += answer.parts[state];
    return answer;
}

Real answer_for(const Question *question, Answer answer, const int8_t *helicities) {
    size_t position = 0;
    for (int number = 0; number < question->leg_count; number++) {
        const ExternalLeg *leg = &question->legs[number];
        int state = 0;
        while (leg->helicities[state] != helicities[number])
            if (++state == leg->state_count)
                return 0;
        position += (size_t)state * range_of_legs(question, LEG_STATE, number);
    }
    return answer.parts[position];
}
