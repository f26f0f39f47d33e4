/* The names and numbers here are the file's, and stay when the structs change. */
#include "generator/saved/channel_tables.h"

#include "support/integers.h"

enum { MOST_CHANNELS = 1 << 16, MOST_CURVES_AN_AXIS = 64 };

_Static_assert(CURVE_FLAT == 0 && CURVE_LOWER == 1 && CURVE_UPPER == 2 && CURVE_PEAK == 3 &&
                   sizeof(CurveKind) == sizeof(int32_t) && NO_CHILD == -1 && KNOTS == 33,
               "stored files have these values: convert them, or raise the format's version");

typedef enum { CELL_INTEGER, CELL_FLAG, CELL_REAL } CellType;

typedef struct {
    const char *name; /* null after the last */
    CellType type;
    size_t offset;
    bool is_optional; /* as one that is added later must be; it is 0 in files without it */
} TableColumn;

#define COLUMN(name, type, row, member)                                                            \
    { name, CELL_##type, offsetof(row, member), false }
#define AXIS(member)                                                                               \
    COLUMN("node." #member ".first", INTEGER, MapNode, member.first),                              \
        COLUMN("node." #member ".count", INTEGER, MapNode, member.count)

static const TableColumn channel_columns[] = {
    COLUMN("channel.first_node", INTEGER, MapChannel, first_node),
    COLUMN("channel.nodes", INTEGER, MapChannel, node_count),
    COLUMN("channel.roots", INTEGER, MapChannel, root_count),
    {0}};

static const TableColumn node_columns[] = {
    COLUMN("node.leg", INTEGER, MapNode, leg),
    COLUMN("node.first_child", INTEGER, MapNode, children[0]),
    COLUMN("node.second_child", INTEGER, MapNode, children[1]),
    COLUMN("node.is_exchange", FLAG, MapNode, is_exchange),
    COLUMN("node.least_mass", REAL, MapNode, least_mass),
    COLUMN("node.most_mass", REAL, MapNode, most_mass),
    COLUMN("node.least_pt", REAL, MapNode, least_pt),
    COLUMN("node.most_pt", REAL, MapNode, most_pt),
    COLUMN("node.most_rapidity", REAL, MapNode, most_rapidity),
    AXIS(mass),
    AXIS(fraction),
    AXIS(azimuth),
    AXIS(pt),
    AXIS(rapidity),
    AXIS(direction),
    {0}};

static const TableColumn curve_columns[] = {COLUMN("curve.kind", INTEGER, Curve, kind),
                                            COLUMN("curve.offset", REAL, Curve, offset),
                                            COLUMN("curve.pole", REAL, Curve, pole),
                                            {0}};

typedef union {
    int64_t integer;
    double real;
} Cell;

static SectionType stored_type(const TableColumn *column) {
    return column->type == CELL_REAL ? SECTION_REALS : SECTION_INTEGERS;
}

static void put_table(SectionWriter *writer, Arena *scratch, const TableColumn *column,
                      const void *rows, size_t count, size_t row_size) {
    Cell *cells = NEW(scratch, Cell, count);
    for (; column->name; column++) {
        for (size_t row = 0; row < count; row++) {
            const void *member = (const char *)rows + row * row_size + column->offset;
            if (column->type == CELL_REAL)
                cells[row].real = *(const double *)member;
            else
                cells[row].integer =
                    column->type == CELL_FLAG ? *(const bool *)member : *(const int32_t *)member;
        }
        section_put(writer, column->name, stored_type(column), cells, count);
    }
}

static void *take_table(Arena *arena, Arena *scratch, Sections sections, const TableColumn *column,
                        size_t *count, size_t row_size) {
    *count = section_need(sections, column->name, stored_type(column))->count;
    char *rows = arena_allocate(arena, *count, row_size);
    Cell *cells = NEW(scratch, Cell, *count);
    for (; column->name; column++) {
        if (column->is_optional && !section_find(sections, column->name))
            continue;
        section_take(sections, column->name, stored_type(column), cells, *count);
        for (size_t row = 0; row < *count; row++) {
            void *member = rows + row * row_size + column->offset;
            Cell cell = cells[row];
            expect_sound(column->type == CELL_REAL ? !isnan(cell.real)
                                                   : cell.integer >= -1 && cell.integer < 1 << 24,
                         "a number of a channel is out of range");
            if (column->type == CELL_REAL)
                *(double *)member = cell.real;
            else if (column->type == CELL_FLAG)
                *(bool *)member = cell.integer != 0;
            else
                *(int32_t *)member = (int32_t)cell.integer;
        }
    }
    return rows;
}

#define PUT_TABLE(columns, array)                                                                  \
    put_table(writer, scratch, columns, (array).items, (array).count, sizeof *(array).items)
#define TAKE_TABLE(columns, array)                                                                 \
    (array).items =                                                                                \
        take_table(arena, scratch, sections, columns, &(array).count, sizeof *(array).items)

void channels_put(SectionWriter *writer, Arena *scratch, const ChannelSet *set) {
    PUT_TABLE(channel_columns, set->channels);
    PUT_TABLE(node_columns, set->nodes);
    PUT_TABLE(curve_columns, set->curves);
}

/* --- What follows from the tables, and whether they make sense --- */

/* The axis that starts at a curve. */
typedef struct {
    int32_t count, channel;
} AxisStart;

/* Returns how many axes the node has. */
static int note_axes(const ChannelSet *set, const Poles *poles, int number, int place,
                     AxisStart *starts) {
    const MapChannel *channel = &set->channels.items[number];
    const MapNode *node = &set->nodes.items[channel->first_node + place];
    int pdfs = poles->beams.has_pdf[0] + poles->beams.has_pdf[1], count = 0;
    bool splits = node->children[0] != NO_CHILD, is_root = place < channel->root_count;
    const struct {
        MapAxis axis;
        bool is_needed;
    } axes[] = {{node->mass, splits && (!is_root || pdfs > 0)},
                {node->fraction, splits},
                {node->azimuth, false},
                {node->pt, place < channel->root_count - 1},
                {node->rapidity, is_root && pdfs == 2},
                {node->direction, false}};
    for (size_t k = 0; k < COUNT_OF(axes); k++) {
        MapAxis axis = axes[k].axis;
        if (axis.count == 0 && !axes[k].is_needed)
            continue;
        expect_sound(axis.first >= 0 && axis.count > 0 && axis.count <= MOST_CURVES_AN_AXIS &&
                         (size_t)axis.first < set->curves.count && starts[axis.first].count == 0,
                     "a variable has no curves of its own");
        starts[axis.first] = (AxisStart){axis.count, number};
        count++;
    }
    return count;
}

/* Every node but the roots is the child of one before it, and each final leg is one leaf. */
static void check_forest(const ChannelSet *set, const Poles *poles, const MapChannel *channel) {
    bool has_two_pdfs = poles->beams.has_pdf[0] && poles->beams.has_pdf[1];
    expect_sound(channel->root_count >= 1 && channel->root_count <= channel->node_count &&
                     channel->node_count <= MAX_MAP_NODES && channel->first_node >= 0 &&
                     (size_t)channel->first_node + (size_t)channel->node_count <=
                         set->nodes.count &&
                     (channel->root_count == 1 || has_two_pdfs),
                 "a channel has no proper nodes");
    unsigned reached = (1u << channel->root_count) - 1, legs = 0;
    for (int place = 0; place < channel->node_count; place++) {
        const MapNode *node = &set->nodes.items[channel->first_node + place];
        bool is_leaf = node->children[0] == NO_CHILD, is_sound = reached >> place & 1;
        for (int side = 0; side < 2 && !is_leaf && is_sound; side++) {
            int child = node->children[side];
            is_sound = child > place && child < channel->node_count && !(reached >> child & 1);
            reached |= is_sound ? 1u << child : 0;
        }
        if (is_leaf)
            is_sound &=
                node->leg >= 0 && node->leg < KINEMATICS_MAX_LEGS && !(legs >> node->leg & 1);
        expect_sound(is_sound, "a channel is no forest");
        legs |= is_leaf ? 1u << node->leg : 0;
    }
    expect_sound(legs == poles->all, "a channel has other legs than its subprocess");
}

ChannelSet channels_take(Arena *arena, Arena *scratch, Sections sections, const Poles *poles) {
    ChannelSet set = {0};
    TAKE_TABLE(channel_columns, set.channels);
    TAKE_TABLE(node_columns, set.nodes);
    TAKE_TABLE(curve_columns, set.curves);
    expect_sound(set.channels.count > 0 && set.channels.count <= MOST_CHANNELS,
                 "a bundle has no channels, or too many");
    FOR_EACH (curve, set.curves)
        expect_sound((unsigned)curve->kind <= CURVE_PEAK, "a curve is of an unknown kind");

    AxisStart *starts = NEW(scratch, AxisStart, set.curves.count);
    for (int number = 0; number < (int)set.channels.count; number++) {
        int axes = 0;
        check_forest(&set, poles, &set.channels.items[number]);
        for (int place = 0; place < set.channels.items[number].node_count; place++)
            axes += note_axes(&set, poles, number, place, starts);
        set.most_axes = larger(set.most_axes, axes);
    }
    expect_sound(set.most_axes <= MAX_AXES, "a channel has too many variables");
    for (size_t curve = 0, left = 0; curve < set.curves.count; curve++, left--) {
        AxisStart start = starts[curve];
        expect_sound((left == 0) == (start.count > 0) &&
                         (size_t)start.count <= set.curves.count - curve,
                     "a curve does not belong to just one variable");
        if (left > 0)
            continue;
        left = (size_t)start.count;
        APPEND(arena, set.axes, (MapAxis){(int32_t)curve, start.count});
        APPEND(arena, set.axis_channels, start.channel);
    }
    return set;
}
