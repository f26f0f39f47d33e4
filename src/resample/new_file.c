#include "resample/new_file.h"

#include "text/decimal.h"

#include <string.h>

enum { DIGITS = 11 };

static void copy_up_to(NewFile *file, size_t offset) {
    const char *source = file->sample->reader.block.text.items;
    text_add(&file->sample->arena, &file->text, source + file->copied, source + offset);
    file->copied = offset;
}

static void put_real(NewFile *file, double value) {
    char *start = text_reserve(&file->sample->arena, &file->text, 1 + DECIMAL_CAPACITY);
    char *end = value == 0 ? stpcpy(start, " 0") : decimal_write(stpcpy(start, " "), value, DIGITS);
    file->text.count += (size_t)(end - start);
}

static void put_lines(NewFile *file, const Event *event, const Channel *channel,
                      const MovedEvent *moved) {
    const Block *block = &file->sample->reader.block;
    Decays decays;
    decays_read(&decays, block->entries.items + event->first_entry, (int)event->entry_count);
    for (int line = 0; line < decays.count; line++) {
        const Entry *entry = &decays.entries[line];
        const Motion *motion = &block->motions.items[event->first_entry + (size_t)line];
        text_format(&file->sample->arena, &file->text, "\n %d %d %d %d %.0f %.0f", entry->pdg,
                    entry->status, entry->mothers[0], entry->mothers[1], motion->colours[0],
                    motion->colours[1]);
        const int leg = legs_find(&channel->legs, line);
        Momentum p;
        add_up_set(leg >= 0 ? 1u << leg : decays_products(&decays, &channel->legs, line),
                   (Momentum *)moved->momenta, p);
        for (int mu = 1; mu <= 4; mu++)
            put_real(file, p[mu % 4]);
        put_real(file, leg >= 0 ? moved->masses[leg] : mass_of(p));
        text_format(&file->sample->arena, &file->text, " %.7g %.7g", motion->lifetime,
                    motion->spin);
    }
}

/* Other weights are those of the old hypothesis, and <mgrwt> is of the old momenta. */
static void copy_tags(NewFile *file, const Event *event, bool has_moved) {
    const char *source = file->sample->reader.block.text.items, *closing = NULL;
    Scanner scanner = {.position = file->copied};
    for (const char *tag; (tag = next_tag(&scanner, source)) && tag < source + event->end;) {
        if (closing && tag_is(tag, closing) && tag_end(tag)) {
            file->copied = (size_t)(tag_end(tag) + strspn(tag_end(tag), "\r\n") - source);
            closing = NULL;
        } else if (!closing) {
            closing = tag_is(tag, "rwgt")                 ? "/rwgt"
                      : tag_is(tag, "weights")            ? "/weights"
                      : has_moved && tag_is(tag, "mgrwt") ? "/mgrwt"
                                                          : NULL;
            if (closing)
                copy_up_to(file, (size_t)(tag - source));
        }
    }
}

static void spool_text(NewFile *file) {
    spool_write(&file->spool, &file->text.count, sizeof file->text.count);
    spool_write(&file->spool, file->text.items, file->text.count);
    file->text.count = 0;
}

static void count_event(NewFile *file, int32_t id, double weight) {
    Arena *arena = &file->sample->arena;
    bool is_new;
    const int number = index_insert(arena, &file->process_ids, &id, sizeof id, &is_new);
    if (is_new)
        APPEND(arena, file->header.lines, (InitLine){.id = id});
    InitLine *line = &file->header.lines.items[number];
    line->cross_section += weight;
    line->largest = fmax(line->largest, fabs(weight));
    file->events++;
}

void new_file_add(NewFile *file, const Event *event, const Channel *channel,
                  const MovedEvent *moved, double weight) {
    if (moved && moved->factor == 0) {
        copy_up_to(file, event->text.start);
        file->copied = event->text.end;
        file->dropped++;
        return;
    }
    const bool has_moved = moved && moved->has_moved;
    copy_up_to(file, event->first_row.start);
    text_format(&file->sample->arena, &file->text, "%zu %d ", event->entry_count,
                event->process_id);
    spool_text(file);
    spool_write(&file->spool, &weight, sizeof weight);
    count_event(file, event->process_id, weight);
    put_real(file, has_moved ? moved->scale : event->scale);
    put_real(file, event->alpha_qed);
    put_real(file, has_moved ? moved->alpha_s : event->alpha_s);
    if (has_moved)
        put_lines(file, event, channel, moved);
    file->copied = has_moved ? event->rows_end : event->first_row.end;
    file->header.has_moved_events |= has_moved;
    copy_tags(file, event, has_moved);
}

void new_file_end_block(NewFile *file) {
    copy_up_to(file, file->sample->reader.block.length);
    file->copied = 0;
}

void new_file_write(NewFile *file, Output *output, double share,
                    const amplane_weight_summary *summary) {
    Sample *sample = file->sample;
    const double factor = share * (summary->trials - (double)file->dropped);
    double size = 0;
    FOR_EACH (line, file->header.lines)
        size += fabs(line->cross_section);
    FOR_EACH (line, file->header.lines) {
        line->error =
            size > 0 ? summary->cross_section_error * sqrt(fabs(line->cross_section) / size) : 0;
        line->cross_section *= share;
        line->largest *= fabs(factor);
    }
    const char *header = new_header_text(sample, &file->header);
    output_write(output, header, strlen(header));
    arena_clear(&sample->scratch);

    spool_text(file);
    spool_rewind(&file->spool);
    for (uint64_t left = file->events;; left--) {
        size_t length;
        spool_read(&file->spool, &length, sizeof length);
        char *text = text_reserve(&sample->arena, &file->text, length + DECIMAL_CAPACITY);
        spool_read(&file->spool, text, length);
        output_write(output, text, length);
        if (left == 0)
            return;
        double weight;
        spool_read(&file->spool, &weight, sizeof weight);
        output_write(output, text, (size_t)(decimal_write(text, factor * weight, DIGITS) - text));
    }
}
