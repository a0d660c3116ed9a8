#include "report/html_claims.h"

#include <string.h>

#include "report/quoting.h"

static bool assume_the_same(const claim *one, const claim *other) {
    bool same = one->assumes.count == other->assumes.count;
    for (size_t i = 0; same && i < one->assumes.count; i++)
        same = !strcmp(one->assumes.words[i], other->assumes.words[i]);
    return same;
}

static void print_outcome(FILE *out, const claim *one) {
    static const char *const colours[] = {[CLAIM_UNDECIDED] = "open",
                                          [CLAIM_PROVED] = "good",
                                          [CLAIM_REFUTED] = "bad",
                                          [CLAIM_REFUSED] = "open"};
    print_element(out, "<tr><td><code>", one->operation.chars, "</code></td>");
    fprintf(out, "<td class=\"%s\"><b>%s</b>", one->is_waived ? "open" : colours[one->status],
            claim_status_name(one->status));
    if (one->status == CLAIM_PROVED)
        print_markup_text(out, chars_of(one->scope));
    else
        print_element(out, "<div class=\"lines\">", one->reason, "</div>");
    fprintf(out, "</td><td>%s</td><td class=\"count\">%.2f</td>", claim_method_name(one->method),
            one->seconds);
}

/* Neighbours that assume the same share one cell for it. */
void print_claims_html(FILE *out, const claim_list *claims) {
    if (!claims->count)
        return;
    fputs("<h3>Claims, and what each assumes</h3>\n<table "
          "id=\"claims\">\n<tr><th>Operation</th><th>Status</th>"
          "<th>Method</th><th>Seconds</th><th>Assumes</th></tr>\n",
          out);
    for (size_t at = 0, shared_until = 0; at < claims->count; at++) {
        const claim *one = &claims->at[at];
        print_outcome(out, one);
        if (at == shared_until) {
            while (shared_until < claims->count && assume_the_same(one, &claims->at[shared_until]))
                shared_until++;
            fprintf(out, "<td rowspan=\"%zu\"><ul>", shared_until - at);
            for (size_t i = 0; assumption_at(claims, one, i); i++)
                print_element(out, "<li>", assumption_at(claims, one, i), "</li>");
            fputs("</ul></td>", out);
        }
        fputs("</tr>\n", out);
    }
    fputs("</table>\n", out);
}
