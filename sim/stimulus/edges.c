#include "stimulus/edges.h"

#include "operation/model.h"

/* Inexact is left out, as it would change at every exact case. */
static unsigned behaviour_at(uint32_t op, wide operand) {
    const signature_field *output = signature_of(op)->out.at;
    step line;
    answer right;
    start_step(&line, op);
    line.operand[0] =
        from_bits(fpm_insert_integer_bit(operand_type(op, 0).format, to_bits(operand))) |
        box_of(operand_type(op, 0));
    ask_model(&line, &right);
    const wide result = element_of(right.words, output, 0);
    const unsigned class =
        fpm_is_float(output->format) ? class_of(result_type(op), result) : !!result;
    return class << 8 | (right.status & ~FPM_INEXACT);
}

/* The edges between the two, if no behaviour comes back. False once the list has `most`. */
static bool bisect(uint32_t op, wide low, wide high, unsigned at_low, unsigned at_high,
                   edge_list *edges, size_t most) {
    if (at_low == at_high || edges->count == most)
        return edges->count < most;
    if (high - low == 1) {
        edges->at[edges->count++] = high;
        return true;
    }
    const wide middle = low + (high - low) / 2;
    const unsigned at_middle = behaviour_at(op, middle);
    return bisect(op, low, middle, at_low, at_middle, edges, most) &&
           bisect(op, middle, high, at_middle, at_high, edges, most);
}

/* Binade by binade near 1, and in one stride to each end. */
void find_edges(uint32_t op, edge_list *edges) {
    enum { NEAR = 24, FOR_EACH_STRIDE = 4 };
    const field_list *inputs = &signature_of(op)->in;
    edges->count = 0;
    if (inputs->values != 1 || inputs->at[0].count > 1 || !fpm_is_float(inputs->at[0].format))
        return;
    const layout format = layout_of(inputs->at[0].format);
    for (int side = 0; side < 2; side++) {
        const wide sign = side ? format.sign : 0;
        wide low = 1;
        for (int power = -NEAR; low < format.largest; power++) {
            const int exponent = format.bias + power;
            const wide high = power > NEAR || power > format.greatest_power
                                  ? format.largest
                                  : with_exponent(&format, exponent, 0);
            if (exponent < 1 || high <= low)
                continue;
            const size_t most = edges->count + FOR_EACH_STRIDE,
                         room = (size_t)MAX_EDGES / (2 - side);
            bisect(op, sign | low, sign | high, behaviour_at(op, sign | low),
                   behaviour_at(op, sign | high), edges, most < room ? most : room);
            low = high;
        }
    }
}

wide near_an_edge(const edge_list *edges, const layout *format, random_state *random) {
    const wide edge = edges->at[random_below(random, edges->count)];
    const wide distance =
        random_wide(random, one_in(random, 2) ? 2 : random_from(random, 0, format->fraction_bits));
    return (one_in(random, 2) ? edge + distance : edge - distance - 1) & format->mask;
}
