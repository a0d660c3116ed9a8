#include "report/error_plot.h"

#include <inttypes.h>
#include <math.h>

#include "report/quoting.h"
#include "support/suggest.h"
#include "vector/print.h"

enum { LEFT = 64, TOP = 12, WIDTH = 880, HEIGHT = 280, GAP = 16, BELOW = 48 };

/* The bands of one sign that are in use, and where they are drawn. */
typedef struct {
    int first, end;
    double x;
} panel;

typedef struct {
    FILE *out;
    panel sides[2];
    double band_width, reach; /* the second in ulp, either way */
} plot;

static panel used_bands(const op_errors *errors, int side) {
    panel used = {side * BANDS_OF_A_SIGN, (side + 1) * BANDS_OF_A_SIGN, 0};
    while (used.first < used.end && !errors->bands[used.first].is_used)
        used.first++;
    while (used.first < used.end && !errors->bands[used.end - 1].is_used)
        used.end--;
    return used;
}

static double y_of(const plot *drawn, double ulps) {
    return TOP + HEIGHT * (1 - fmax(-1, fmin(1, ulps / drawn->reach))) / 2;
}

static void print_levels(const plot *drawn) {
    double stride = 0.25;
    while (drawn->reach > 4 * stride)
        stride *= 2;
    for (int level = -(int)(drawn->reach / stride); level * stride <= drawn->reach; level++)
        fprintf(drawn->out,
                "<path d=\"M%d %.1fh%d\" stroke=\"%s\"/><text x=\"%d\" y=\"%.1f\" "
                "text-anchor=\"end\">%g</text>\n",
                LEFT, y_of(drawn, level * stride), WIDTH, level ? "#e4e4e4" : "#888", LEFT - 6,
                y_of(drawn, level * stride) + 4, level * stride);
}

/* The likeliest first, as one that would crowd another is left out. */
static void print_ticks(const plot *drawn, int side) {
    enum { ROOM = 44 };
    static const int powers[] = {0,  -16, 16,  -8, 8,  -120, 120,    -1000, 1000,
                                 -4, 4,   -12, 12, -2, 2,    -16000, 16000};
    const panel *own = &drawn->sides[side];
    double taken[COUNT_OF(powers)];
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(powers); i++) {
        const double band = side ? BANDS_OF_A_SIGN + band_position(powers[i])
                                 : BANDS_OF_A_SIGN - band_position(powers[i]);
        const double x = own->x + (band - own->first) * drawn->band_width;
        const double to_middle =
            side ? x - own->x : own->x + (own->end - own->first) * drawn->band_width - x;
        bool fits = band >= own->first && band <= own->end && to_middle >= ROOM / 3.0;
        for (size_t other = 0; other < count; other++)
            fits &= fabs(taken[other] - x) >= ROOM;
        if (!fits)
            continue;
        taken[count++] = x;
        fprintf(drawn->out,
                "<path d=\"M%1$.1f %2$dv5\" stroke=\"#888\"/><text x=\"%1$.1f\" y=\"%3$d\" "
                "text-anchor=\"middle\">%4$s",
                x, TOP + HEIGHT, TOP + HEIGHT + 21, side ? "" : "&#8722;");
        fprintf(drawn->out,
                powers[i] ? "2<tspan dy=\"-5\" font-size=\"9\">%d</tspan></text>\n" : "1</text>\n",
                powers[i]);
    }
}

static void print_bands(const plot *drawn, const op_errors *errors, const panel *own) {
    for (int band = own->first; band < own->end; band++) {
        const error_band *one = &errors->bands[band];
        const double top = y_of(drawn, one->most), bottom = y_of(drawn, one->least);
        if (one->is_used)
            fprintf(drawn->out,
                    "<rect x=\"%.2f\" y=\"%.1f\" width=\"%.2f\" height=\"%.1f\" "
                    "fill=\"%s\"><title>%.3g to %.3g ulp</title></rect>\n",
                    own->x + (band - own->first) * drawn->band_width, top - 0.75, drawn->band_width,
                    bottom - top + 1.5,
                    one->most > drawn->reach || one->least < -drawn->reach ? "#c0392b" : "#2a6fb0",
                    one->least, one->most);
    }
}

/* A result that passes is within one more ulp than is allowed of the exact value. */
static void print_plot(FILE *out, const op_errors *errors, double allowed) {
    plot drawn = {out,
                  {used_bands(errors, 0), used_bands(errors, 1)},
                  0,
                  ceil(2 * fmin(errors->largest, allowed + 1) + 0.01) / 2};
    const int negative = drawn.sides[0].end - drawn.sides[0].first,
              positive = drawn.sides[1].end - drawn.sides[1].first;
    if (!negative && !positive)
        return;
    const int gap = negative && positive ? GAP : 0;
    drawn.band_width = (double)(WIDTH - gap) / (negative + positive);
    drawn.sides[0].x = LEFT;
    drawn.sides[1].x = LEFT + negative * drawn.band_width + gap;
    fprintf(out,
            "<svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"Error against input\" "
            "font-size=\"12\">\n",
            LEFT + WIDTH + 24, TOP + HEIGHT + BELOW);
    print_levels(&drawn);
    for (int side = 0; side < 2; side++) {
        print_bands(&drawn, errors, &drawn.sides[side]);
        print_ticks(&drawn, side);
    }
    fprintf(out,
            "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">input</text>"
            "<text transform=\"translate(14 %d) rotate(-90)\" text-anchor=\"middle\">result "
            "&#8722; exact value, in ulp</text></svg>\n",
            LEFT + WIDTH / 2, TOP + HEIGHT + BELOW - 6, TOP + HEIGHT / 2);
}

void print_errors_html(FILE *out, const error_list *list, const design_contract *contract) {
    if (!list->count)
        return;
    fputs("<h2>Error against the exact value</h2>\n<div id=\"errors\">\n", out);
    if (contract)
        fputs("<p>Each bar spans the errors in one band of inputs. A red one runs off the "
              "scale.</p>\n",
              out);
    FOR_EACH(const op_errors, one, list->at, list->count) {
        if (!one->count)
            continue;
        print_element(out, "<p><code>", print_operation(one->op).chars, "</code>: ");
        fprintf(out, "mean %.4g ulp, largest %.4g ulp, in %" PRIu64 " finite results</p>\n",
                one->sum / (double)one->count, one->largest, one->count);
        if (contract)
            print_plot(out, one, (double)find_checked_op(contract, one->op)->ulp);
    }
    fputs("</div>\n", out);
}
