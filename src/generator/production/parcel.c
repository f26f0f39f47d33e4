#include "generator/production/parcel.h"

#include <string.h>

size_t parcel_capacity(const Generation *generation) {
    enum { MOST_WEIGHT_BYTES = 4 << 20 };
    size_t fitting = MOST_WEIGHT_BYTES / (1 + weights_most_bytes(generation->weights));
    return fitting < WEIGHTS_BLOCK ? fitting + 1 : WEIGHTS_BLOCK;
}

static void open_press(Press *press) {
    const Generation *generation = press->generation;
    press->workspace = weights_workspace(&press->arena, generation->weights);
    press->format =
        event_format(generation->model, generation->result.is_width ? 1 : 2, press->weight_factor);
    press->format.time_of_flight = generation->card->time_of_flight;
    press->ratios = NEW(&press->arena, double,
                        parcel_capacity(generation) * weights_count(generation->weights));
}

void press_close(Press *press) {
    packer_close(&press->packer);
    arena_clear(&press->arena);
}

static void weigh_events(Parcel *parcel, Press *press, Record *const *records, size_t count) {
    const Generation *generation = press->generation;
    for (size_t row = 0; row < count; row++) {
        double weight = records[row]->weight;
        parcel->counts.negative += weight < 0;
        parcel->counts.overweight += fabs(weight) > 1;
        parcel->counts.excess += fabs(weight) - 1;
        records[row]->weight = weight * generation->result.event_weight;
    }
    if (!press->ratios)
        open_press(press);
    weights_compute(press->workspace, (const Record *const *)records, count, press->ratios);
    weights_add_up(press->workspace, (const Record *const *)records, count, press->ratios,
                   parcel->sums);
}

static void add_text(Arena *arena, Text *text, Press *press, Record *const *records, size_t count) {
    const WeightColumns *columns = press->generation->weights;
    size_t room = MOST_EVENT_BYTES + weights_most_bytes(columns), width = weights_count(columns);
    for (size_t row = 0; row < count; row++) {
        const Record *record = records[row];
        char *at = event_put(text_reserve(arena, text, room), &press->format, record);
        at = weights_put(at, columns, record, record->weight * press->weight_factor,
                         press->ratios + row * width);
        text->count = (size_t)(event_put_end(at) - text->items);
    }
}

static void add_records(Parcel *parcel, const Press *press, Record *const *records, size_t count) {
    size_t width = press->form == FORM_POINTS ? 0 : weights_count(press->generation->weights);
    size_t size = count * (sizeof(Record) + width * sizeof(double));
    Record *copies = (Record *)text_reserve(&parcel->arena, &parcel->bytes, size);
    double *weights = (double *)(copies + count);
    for (size_t row = 0; row < count; row++) {
        copies[row] = *records[row];
        for (size_t k = row * width; k < (row + 1) * width; k++)
            weights[k] = records[row]->weight * press->ratios[k];
    }
    parcel->bytes.count = size;
}

void parcel_make(Parcel *parcel, Press *press, Record *const *records, size_t count) {
    size_t words = weights_sum_words(press->generation->weights);
    if (!parcel->sums)
        parcel->sums = NEW(&parcel->arena, double, words);
    memset(parcel->sums, 0, words * sizeof *parcel->sums);
    parcel->counts = (ParcelCounts){.events = count};
    parcel->bytes.count = press->text.count = 0;
    if (count == 0)
        return;
    if (press->form != FORM_POINTS)
        weigh_events(parcel, press, records, count);
    if (press->form == FORM_PACKED) {
        add_text(&press->arena, &press->text, press, records, count);
        packer_add(&press->packer, &parcel->arena, &parcel->bytes, press->text.items,
                   press->text.count);
    } else if (press->form == FORM_TEXT) {
        add_text(&parcel->arena, &parcel->bytes, press, records, count);
    } else {
        add_records(parcel, press, records, count);
    }
}
