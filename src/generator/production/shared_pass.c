#include "generator/production/shared_pass.h"

#include "generator/saved/trained.h"

/* In floating-point operations. Less than the first is not worth an exchange of messages. */
static const double least_cost_a_rank = 5e7, cost_of_a_channel = 500;

static double page_cost(const Generation *generation, const Stint *stint) {
    const Bundle *bundle = &generation->bundles.items[stint->bundle];
    return PAGE_POINTS * (bundle_outline(bundle)->subprocess.operations +
                          cost_of_a_channel * (1 + bundle->grids.active_count));
}

/* Stretches of about equal cost. Each lies in few bundles, which keeps the messages small. */
static Stints *cut_stretches(Generation *generation, Stints stints, size_t count, double cost) {
    Stints *stretches = NEW(&generation->scratch, Stints, count);
    double spent = 0;
    FOR_EACH (whole, stints)
        for (Stint rest = *whole; rest.pages > 0;) {
            size_t place = (size_t)fmin(spent / cost * (double)count, (double)count - 1);
            double room = cost * (double)(place + 1) / (double)count - spent;
            Stint part = rest;
            if (place + 1 < count)
                part.pages = (uint64_t)fmin(1 + fmax(room, 0) / page_cost(generation, whole),
                                            (double)rest.pages);
            APPEND(&generation->scratch, stretches[place], part);
            spent += (double)part.pages * page_cost(generation, whole);
            rest.first_page += part.pages;
            rest.pages -= part.pages;
        }
    return stretches;
}

static void order_stretch(Generation *generation, int rank, const Pass *pass, Stints stretch) {
    SectionWriter order = post_begin_order(generation, ORDER_PASS);
    section_put_integer(&order, "goal", pass->goal);
    section_put_integer(&order, "stage", pass->stage);
    FOR_EACH (stint, stretch) {
        const Bundle *bundle = &generation->bundles.items[stint->bundle];
        section_put(&order, "stint", SECTION_BYTES, stint, sizeof *stint);
        section_put_real(&order, "reference", bundle->book.reference);
        section_put_real(&order, "power", bundle->book.power);
        trained_put(&order, order.arena, bundle);
    }
    post_order(generation, rank, &order);
}

void pass_serve(Generation *generation, Sections order) {
    Arena *scratch = &generation->scratch;
    Pass pass = {.goal = (Goal)section_integer(order, "goal"),
                 .stage = (uint32_t)section_integer(order, "stage")};
    Stints stints = {0};
    SectionGroups groups = sections_group(scratch, order, "stint");
    FOR_EACH (group, groups) {
        Stint stint;
        section_take(*group, "stint", SECTION_BYTES, &stint, sizeof stint);
        expect_sound(stint.bundle < generation->bundles.count, "there is no such bundle");
        Bundle *bundle = &generation->bundles.items[stint.bundle];
        trained_take(bundle, *group, &generation->store, scratch);
        sieve_take(bundle, *group, &generation->store, scratch);
        bundle->book.reference = section_real(*group, "reference");
        bundle->book.power = section_real(*group, "power");
        book_clear(&bundle->book, &generation->store);
        APPEND(scratch, stints, stint);
    }
    stints_run(generation, &pass, stints);

    SectionWriter reply = post_begin(generation);
    FOR_EACH (stint, stints) {
        const TallyBook *book = &generation->bundles.items[stint->bundle].book;
        section_put_integer(&reply, "passed", stint->passed);
        section_put(&reply, "book", SECTION_BYTES, book_copy(book, &generation->store, scratch),
                    book_size(book));
    }
    post_reply(generation, &reply);
}

static void add_books(Generation *generation, Stints stretch, Sections reply) {
    Arena *arena = &generation->post->incoming;
    SectionGroups groups = sections_group(arena, reply, "passed");
    expect_sound(groups.count == stretch.count, "a rank has left out a book");
    for (size_t index = 0; index < stretch.count; index++) {
        const TallyBook *book = &generation->bundles.items[stretch.items[index].bundle].book;
        void *other = arena_allocate(arena, 1, book_size(book));
        stretch.items[index].passed = section_integer(groups.items[index], "passed");
        section_take(groups.items[index], "book", SECTION_BYTES, other, book_size(book));
        book_merge(book, &generation->store, arena, other);
    }
}

Stints pass_lead(Generation *generation, const Pass *pass, Stints stints) {
    double cost = 0;
    FOR_EACH (stint, stints)
        cost += (double)stint->pages * page_cost(generation, stint);
    IntArray ranks = ranks_at_hand(generation, cost / least_cost_a_rank);
    Stints *stretches = cut_stretches(generation, stints, ranks.count, cost), all = {0};
    for (size_t place = 1; place < ranks.count; place++)
        order_stretch(generation, ranks.items[place], pass, stretches[place]);
    for (size_t place = 0; place < ranks.count; place++) {
        Sections reply;
        if (place > 0 && post_await(generation, ranks.items[place], &reply))
            add_books(generation, stretches[place], reply);
        else
            stints_run(generation, pass, stretches[place]);
        FOR_EACH (stint, stretches[place])
            APPEND(&generation->scratch, all, *stint);
    }
    return all;
}
