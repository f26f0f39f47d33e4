/* Draws each point's diagram for the clustering. */
#include "generator/kernels/rows.h"

/* Each propagator's 1 / |q² - pole|², in units of the whole's 1 / s² so that products stay in
 * range. Line k of row i is at [k × rows + i]. */
LANES_INLINE void weigh_lines(const ClusterTable *table, const PointTable *points, lanes_rows rows,
                              double *weights) {
    lanes_real s = lanes_zero();
    LANES_NO_UNROLL
    for (int line = table->legs - 1; line < table->line_count; line++) {
        const Carrier *carrier = &table->lines[line].carrier;
        const unsigned set = line < table->legs ? 3 : carrier->legs;
        lanes_real square = lanes_zero();
        for (int mu = 0; mu < 4; mu++) {
            lanes_real sum = lanes_zero();
            for (unsigned rest = set; rest; rest &= rest - 1) {
                int leg = (int)lanes_lowest_bit(rest);
                lanes_real p = lanes_load_rows(COLUMN_OF(points->momenta, 4 * leg + mu), rows);
                sum += leg < 2 ? -p : p;
            }
            square += mu ? -sum * sum : sum * sum;
        }
        if (line < table->legs) {
            s = square;
            continue;
        }
        lanes_real offset = (square - carrier->pole[0]) / s, width = carrier->pole[1] / s;
        lanes_real weight = 1 / (offset * offset + width * width + 1e-30);
        lanes_mask is_vetoed =
            lanes_lt(lanes_abs(lanes_sqrt(lanes_abs(square)) - carrier->mass), carrier->veto);
        lanes_store_rows(weights + (size_t)line * points->rows, rows,
                         carrier->pdg ? lanes_select(is_vetoed, 0, weight) : lanes_broadcast(1));
    }
}

/* Where all vanish, all are equal. */
LANES_INLINE lanes_real diagram_weight(const ClusterTable *table, int number, const double *weights,
                                       size_t row_count, lanes_rows rows) {
    lanes_real weight = lanes_broadcast(1);
    if (table->group_count)
        weight = lanes_load_doubles(weights + rows.first * (size_t)table->diagram_count + number,
                                    table->diagram_count, rows.count);
    else
        for (int k = 0; k < table->legs - 3; k++)
            weight *= lanes_load_rows(weights + table->diagrams[number].lines[k] * row_count, rows);
    return weight + 1e-280;
}

LANES_KERNEL(choose_diagrams, DiagramArguments) {
    const ClusterTable *table = &args.integrand->clustering;
    LANES_FOR_ROWS (rows, team, args.points.rows) {
        if (!table->group_count)
            weigh_lines(table, &args.points, rows, args.weights);
        lanes_real sum = lanes_zero();
        for (int k = 0; k < table->diagram_count; k++)
            sum += diagram_weight(table, k, args.weights, args.points.rows, rows);
        lanes_random random =
            random_of(args.source, lanes_int_load_rows(args.points.trial, rows), STREAM_DIAGRAM);
        lanes_real rest = sum * lanes_uniform(&random), passed = lanes_zero();
        for (int k = 0; k < table->diagram_count - 1; k++) {
            rest -= diagram_weight(table, k, args.weights, args.points.rows, rows);
            lanes_mask goes_on = lanes_ge(rest, 0);
            if (!lanes_any(goes_on))
                break;
            passed = lanes_select(goes_on, passed + 1, passed);
        }
        lanes_int_store_rows(args.points.diagram, rows, lanes_to_int(passed));
    }
}
