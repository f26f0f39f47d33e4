#include "generator/page/chart.h"

#include "text/escape.h"

#include <math.h>

/* In the units of the picture. */
enum {
    WIDTH = 400,
    HEIGHT = 300,
    LEFT = 68,
    RIGHT = 386,
    TOP = 8,
    BOTTOM = 258,
    STRIP = 58,
    GAP = 12
};

typedef struct {
    double least, most;
    bool is_log;
    double start, end; /* where those two are drawn */
} ChartAxis;

typedef struct {
    Arena *arena;
    Text *text;
    ChartAxis x, y;
} Canvas;

#define DRAW(canvas, ...) text_format((canvas)->arena, (canvas)->text, __VA_ARGS__)

/* --- Axes --- */

/* What lies outside goes to the nearer end. */
static double place_on(const ChartAxis *axis, double value) {
    value = fmin(fmax(value, axis->least), axis->most);
    double share = axis->is_log ? log(value / axis->least) / log(axis->most / axis->least)
                                : (value - axis->least) / (axis->most - axis->least);
    return axis->start + share * (axis->end - axis->start);
}

static ChartAxis padded(double least, double most, bool is_log, double share) {
    if (is_log)
        return (ChartAxis){least * pow(least / most, share), most * pow(most / least, share), true,
                           0, 0};
    double margin = most > least ? share * (most - least) : most != 0 ? 0.1 * fabs(most) : 1;
    return (ChartAxis){least == 0 ? 0 : least - margin, most + margin, false, 0, 0};
}

static ChartAxis x_axis_of(const Chart *chart) {
    double least = chart->points.items->left,
           most = chart->points.items[chart->points.count - 1].right;
    ChartAxis axis = padded(least, most, chart->may_have_log_x && least > 0 && most > 5 * least,
                            chart->has_steps ? 0 : 0.05);
    axis.start = LEFT, axis.end = RIGHT;
    return axis;
}

static ChartAxis y_axis_of(const Chart *chart) {
    double least = INFINITY, most = -INFINITY, smallest = INFINITY, lowest = 0;
    FOR_EACH (point, chart->points) {
        least = fmin(least, fmin(point->low, point->value - point->error));
        most = fmax(most, fmax(point->high, point->value + point->error));
        smallest = point->value > 0 ? fmin(smallest, point->value) : smallest;
        lowest = fmin(lowest, point->value + 2 * point->error);
    }
    if (chart->may_have_log_y && lowest == 0 && most > 30 * smallest)
        return padded(smallest / 1.5, most, true, 0.04);
    return chart->has_steps ? padded(fmin(least, 0), fmax(most, 0), false, 0.06)
                            : padded(least, most, false, 0.06);
}

typedef struct {
    double values[32];
    int count;
} Ticks;

/* Round numbers, of which there are at most about `most`. */
static Ticks ticks_of(const ChartAxis *axis, int most) {
    static const double factors[] = {1, 2, 5, 10};
    Ticks ticks = {0};
    if (axis->is_log) {
        double decades = log10(axis->most / axis->least);
        int step = (int)ceil(decades / most), each = 3 * decades <= most + 1 ? 3 : 1;
        for (int power = step * (int)floor(log10(axis->least) / step); pow(10, power) <= axis->most;
             power += step)
            for (int k = 0; k < each; k++) {
                double value = factors[k] * pow(10, power);
                if (value >= axis->least && value <= axis->most)
                    ticks.values[ticks.count++] = value;
            }
        return ticks;
    }
    double least_step = (axis->most - axis->least) / most, unit = pow(10, floor(log10(least_step)));
    int choice = 0;
    while (choice < 3 && factors[choice] * unit < least_step)
        choice++;
    double step = factors[choice] * unit, first = ceil(axis->least / step);
    for (; ticks.count <= most && (first + ticks.count) * step <= axis->most; ticks.count++)
        ticks.values[ticks.count] = (first + ticks.count) * step;
    return ticks;
}

/* With a real minus sign, and with a power of ten where it would be long. */
static const char *tick_text(Arena *arena, double value) {
    const char *sign = value < 0 ? "−" : "";
    double size = fabs(value);
    if (size == 0 || (size > 0.999e-3 && size < 0.999e5))
        return arena_format(arena, "%s%.6g", sign, size);
    int power = (int)floor(log10(size) + 1e-9);
    double lead = size / pow(10, power);
    return arena_format(arena, "%s%s10<tspan dy=\"-5\" font-size=\"9\">%s%d</tspan>", sign,
                        lead < 1 + 1e-9 ? "" : arena_format(arena, "%.5g·", lead),
                        power < 0 ? "−" : "", power < 0 ? -power : power);
}

static void draw_line(Canvas *canvas, const char *kind, double x1, double y1, double x2,
                      double y2) {
    DRAW(canvas, "<path class=\"%s\" d=\"M%.1f %.1fL%.1f %.1f\"/>", kind, x1, y1, x2, y2);
}

static void draw_frame(Canvas *canvas, const char *label, int most_ticks) {
    const ChartAxis *x = &canvas->x, *y = &canvas->y;
    Ticks across = ticks_of(x, 7), up = ticks_of(y, most_ticks);
    for (int k = 0; k < across.count; k++) {
        double place = place_on(x, across.values[k]);
        draw_line(canvas, "grid", place, y->start, place, y->end);
        if (y->start == BOTTOM)
            DRAW(canvas, "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">%s</text>", place,
                 BOTTOM + 17, tick_text(canvas->arena, across.values[k]));
    }
    for (int k = 0; k < up.count; k++) {
        double place = place_on(y, up.values[k]);
        draw_line(canvas, "grid", LEFT, place, RIGHT, place);
        DRAW(canvas, "<text x=\"%d\" y=\"%.1f\" text-anchor=\"end\">%s</text>", LEFT - 5, place + 4,
             tick_text(canvas->arena, up.values[k]));
    }
    DRAW(canvas, "\n<path class=\"frame\" d=\"M%d %.1fV%.1fH%dV%.1fZ\"/>", LEFT, y->start, y->end,
         RIGHT, y->start);
    DRAW(canvas,
         "<text transform=\"translate(12 %.1f) rotate(-90)\" text-anchor=\"middle\">%s</text>\n",
         (y->start + y->end) / 2, xml_escaped(canvas->arena, label));
}

/* --- Data --- */

static void draw_band(Canvas *canvas, ChartPoints points) {
    DRAW(canvas, "<path class=\"band\" d=\"");
    FOR_EACH (point, points) {
        double left = place_on(&canvas->x, point->left);
        DRAW(canvas, "M%.1f %.1fH%.1fV%.1fH%.1fZ", left, place_on(&canvas->y, point->low),
             place_on(&canvas->x, point->right), place_on(&canvas->y, point->high), left);
    }
    DRAW(canvas, "\"/>\n");
}

static void draw_values(Canvas *canvas, const Chart *chart) {
    const ChartAxis *x = &canvas->x, *y = &canvas->y;
    DRAW(canvas, "<path class=\"line\" d=\"");
    FOR_EACH (point, chart->points)
        DRAW(canvas, "%c%.1f %.1fH%.1f", point == chart->points.items ? 'M' : 'L',
             place_on(x, point->left), place_on(y, point->value), place_on(x, point->right));
    DRAW(canvas, "\"/>\n");
    FOR_EACH (point, chart->points) {
        double middle = (place_on(x, point->left) + place_on(x, point->right)) / 2;
        if (point->error > 0)
            draw_line(canvas, "error", middle, place_on(y, point->value - point->error), middle,
                      place_on(y, point->value + point->error));
        if (!chart->has_steps)
            DRAW(canvas, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3\"/>", middle,
                 place_on(y, point->value));
    }
}

/* The band over the value, where that stands out from its error. Empty if it would be invisible. */
static ChartPoints relative_band(Arena *arena, const Chart *chart, double *reach) {
    ChartPoints band = {0};
    *reach = 0;
    FOR_EACH (point, chart->points)
        if (fabs(point->value) > 1.5 * point->error) {
            ChartPoint own = {point->left,
                              point->right,
                              1,
                              0,
                              point->low / point->value,
                              point->high / point->value};
            *reach = fmax(*reach, fmax(fabs(own.low - 1), fabs(own.high - 1)));
            APPEND(arena, band, own);
        }
    return *reach > 1e-4 ? band : (ChartPoints){0};
}

void chart_draw(Arena *arena, Text *text, const Chart *chart) {
    Canvas canvas = {arena, text, x_axis_of(chart), y_axis_of(chart)};
    double reach;
    ChartPoints band = relative_band(arena, chart, &reach);
    canvas.y.start = band.count > 0 ? BOTTOM - STRIP - GAP : BOTTOM;
    canvas.y.end = TOP;
    const char *title = xml_escaped(arena, chart->title),
               *x_label = xml_escaped(arena, chart->x_label);
    DRAW(&canvas,
         "<figure><figcaption>%s</figcaption>\n<svg viewBox=\"0 0 %d %d\" role=\"img\" "
         "aria-label=\"%s: %s against %s\">\n",
         title, WIDTH, HEIGHT, title, xml_escaped(arena, chart->y_label), x_label);
    draw_frame(&canvas, chart->y_label, 6);
    if (band.count > 0)
        draw_band(&canvas, chart->points);
    double mark_x = place_on(&canvas.x, chart->mark_x), mark_y = place_on(&canvas.y, chart->mark_y);
    if (chart->mark_x != 0)
        draw_line(&canvas, "mark", mark_x, canvas.y.start, mark_x, TOP);
    if (chart->mark_y != 0 && chart->mark_y > canvas.y.least && chart->mark_y < canvas.y.most)
        draw_line(&canvas, "mark", LEFT, mark_y, RIGHT, mark_y);
    draw_values(&canvas, chart);
    if (band.count > 0) {
        reach = 1.15 * fmin(reach, 1);
        canvas.y = (ChartAxis){1 - reach, 1 + reach, false, BOTTOM, BOTTOM - STRIP};
        draw_frame(&canvas, "ratio", 4);
        draw_band(&canvas, band);
        draw_line(&canvas, "line", LEFT, place_on(&canvas.y, 1), RIGHT, place_on(&canvas.y, 1));
    }
    DRAW(&canvas, "\n<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">%s</text></svg></figure>\n",
         (LEFT + RIGHT) / 2, HEIGHT - 5, x_label);
}
