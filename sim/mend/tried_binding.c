#include "mend/tried_binding.h"

#include <stdlib.h>
#include <unistd.h>

#include "binding/first_binding.h"
#include "binding/guess.h"
#include "mend/details.h"
#include "operation/type.h"
#include "support/apart.h"

/* It is filled in a process of its own, which ends with it, so nothing here is freed. */
typedef struct {
    user_design *design;
    pin_list pins;
    trial tried;
    mode_codes modes;
    long_text head, per_operation;
    long_text said[MAX_FINDINGS]; /* a value for each finding; empty if any will do */
    bool has_ieee_e5m2;
} writer;

static text name_for(const writer *work, uint32_t op) {
    const fpm_format tried = fpm_format_named("e5m2"), found = fpm_format_named("e5m2ieee");
    operation_spec spec = operation_of(op)->spec;
    if (work->has_ieee_e5m2 && fpm_same_format(spec.format, tried))
        spec.format = found;
    if (work->has_ieee_e5m2 && fpm_same_format(spec.to, tried))
        spec.to = found;
    return name_of_operation(enter_operation(spec));
}

static long_text by_names(const user_design *design, const char *reason) {
    pin_list pins = list_pins(&design->wires.ports);
    long_text out = {0};
    if (reason)
        long_text_add(&out, "# These are guesses from names alone: %.*s\n",
                      (int)strcspn(reason, "\n"), reason);
    guess_contract(&out, design->build.asked->top, &pins);
    write_pins(&out, &pins, true);
    write_pins(&out, &pins, false);
    free_pins(&pins);
    return out;
}

static long_text *said_for(writer *work, const finding *one) {
    long_text *said = &work->said[one - work->tried.found];
    free_long_text(said);
    return said;
}

static bool says(const writer *work, size_t index, const char *value) {
    return !strcmp(chars_of(work->said[index]), value);
}

static bool is_first_to_say(const writer *work, size_t index) {
    for (size_t i = 0; i < index; i++)
        if (says(work, i, chars_of(work->said[index])))
            return false;
    return work->said[index].length;
}

/* Adds a `for` line for each value that is `said`, but for the usual one, which it returns. That is
 * the commonest, unless it is given. */
static const char *sort_out(writer *work, const char *start, const char *usual) {
    const size_t count = work->tried.count;
    const char *commonest = "";
    for (size_t i = 0, most = 0; i < count; i++) {
        size_t same = 0;
        for (size_t other = 0; other < count && work->said[i].length; other++)
            same += says(work, other, work->said[i].chars);
        commonest = same > most ? work->said[i].chars : commonest;
        most = same > most ? same : most;
    }
    usual = require_memory(strdup(usual ? usual : commonest));
    for (size_t i = 0; i < count; i++) {
        if (!is_first_to_say(work, i) || says(work, i, usual))
            continue;
        long_text_add(&work->per_operation, "for");
        for (size_t other = i; other < count; other++)
            if (says(work, other, work->said[i].chars))
                long_text_add(&work->per_operation, " %s",
                              name_for(work, work->tried.found[other].what->op).chars);
        long_text_add(&work->per_operation, ": %s %s\n", start, work->said[i].chars);
    }
    return usual;
}

static void drive_as_said(writer *work, pin *input, const char *usual) {
    long_text start = {0};
    long_text_add(&start, "drive %s =", input->name);
    long_text_add(&input->found, "%s", sort_out(work, start.chars, usual));
    free_long_text(&start);
}

/* ---- Operations */

static text profile_for(writer *work) {
    text profile = {0};
    const unsigned width = work->tried.data[0]->width;
    bool is_x87 = width == 80;
    FOR_EACH_FINDING(one, &work->tried)
    is_x87 |= fpm_has(result_type(one->what->op).format, FPM_HAS_INTEGER_BIT);
    text_add(&profile, is_x87 ? "x87" : "riscv");
    FOR_EACH_FINDING(one, &work->tried)
    if (one->list->bits < width && fpm_is_float(operand_type(one->what->op, 0).format)) {
        if (!still_does(&work->tried, one, &one->chosen, false))
            text_addf(&profile, "+box%u", width);
        break;
    }
    FOR_EACH_FINDING(one, &work->tried)
    if (kind_row_of(one->what->op)->selects == FPM_SELECTS_ESTIMATE &&
        operation_of(one->what->op)->model.select == FPM_ESTIMATE_ARM) {
        text_add(&profile, "+estimate=arm");
        break;
    }
    return profile;
}

static void write_operations(writer *work) {
    const trial *tried = &work->tried;
    const text profile = profile_for(work);
    const pin *port = work->modes.port;
    const unsigned implied = !port ? 1 : (1U << (port->width == 2 ? FPM_RMM : FPM_ROUND_COUNT)) - 1;
    /* One line has those with the same first word and the same modes. */
    FOR_EACH_FINDING(one, &work->tried) {
        const text name = name_for(work, one->what->op);
        const unsigned modes = one->follows_port ? work->modes.modes : one->modes;
        long_text *said = said_for(work, one);
        long_text_add(said, "%.*s", (int)strcspn(name.chars, "_") + 1, name.chars);
        for (unsigned mode = 0;
             takes_a_mode(one->what->op) && (modes != implied || !port) && mode < FPM_ROUND_COUNT;
             mode++)
            if (modes >> mode & 1)
                long_text_add(said, "%s%s%s",
                              modes & ((1U << mode) - 1) ? ","
                              : modes & (modes - 1)      ? " {"
                                                         : " ",
                              round_names[mode],
                              modes & (modes - 1) && !(modes >> mode >> 1) ? "}" : "");
    }
    for (size_t i = 0; i < tried->count; i++) {
        if (!is_first_to_say(work, i))
            continue;
        const char *key = work->said[i].chars, *modes = strchr(key, '_') + 1;
        long_text kinds = {0};
        for (size_t other = i; other < tried->count; other++)
            if (says(work, other, key))
                list_add(&kinds, ",", "%s",
                         name_for(work, tried->found[other].what->op).chars + (modes - key));
        add_commented(&work->head, "found; the profile is a guess",
                      strchr(kinds.chars, ',') ? "op %s %.*s{%s}%s" : "op %s %.*s%s%s",
                      profile.chars, (int)(modes - key), key, kinds.chars, modes);
        free_long_text(&kinds);
    }
}

/* ---- Inputs */

static void write_operands(writer *work) {
    for (role part = ROLE_OPERAND; is_operand_role(part); part++)
        take_role_back(&work->pins, part);
    for (unsigned data = 0; data < work->tried.data_count; data++) {
        FOR_EACH_FINDING(one, &work->tried) {
            const uint8_t *from = one->what->source,
                          *at = memchr(from, (int)data, operands_of(one->what->op));
            long_text_add(said_for(work, one), "%s",
                          at ? model_operand_name((unsigned)(at - from)) : "");
        }
        drive_as_said(work, work->tried.data[data], NULL);
    }
}

static bool needs_its_value(writer *work, const finding *one, const pin *input) {
    setting chosen = one->chosen;
    uint32_t *value = &chosen.of[place_of(&work->tried.bench, input)];
    for (*value = 0; !(*value >> input->width); ++*value)
        if (!still_does(&work->tried, one, &chosen, true))
            return true;
    return false;
}

static text mode_expression(const mode_codes *modes) {
    text value = {0};
    for (unsigned mode = 0; mode < FPM_ROUND_COUNT; mode++)
        if (modes->modes >> mode & 1 && modes->code[mode] != mode)
            text_addf(&value, "round == %u ? %u : ", mode, modes->code[mode]);
    text_add(&value, "round");
    return value;
}

static void write_selector(writer *work, pin *input) {
    const size_t place = place_of(&work->tried.bench, input);
    const bool is_mode = input == work->modes.port;
    bool matters = is_mode || work->tried.base.of[place] != input->level;
    FOR_EACH_FINDING(one, &work->tried) {
        long_text *said = said_for(work, one);
        matters |= one->chosen.of[place] != work->tried.base.of[place];
        if (!is_mode || (!one->follows_port && needs_its_value(work, one, input)))
            long_text_add(said, "%u", one->chosen.of[place]);
    }
    if (matters)
        drive_as_said(work, input, is_mode ? mode_expression(&work->modes).chars : NULL);
}

/* ---- Outputs */

static long_text past(const char *value, int clocks) {
    long_text whole = {0};
    long_text_add(&whole, clocks ? "$past(%s, %d)" : "%s", value, clocks);
    return whole;
}

static void add_read(pin *output, role part, const char *value, int clocks) {
    long_text late = past(value, clocks);
    list_add(&output->found, "\n", "read %s = %s", model_roles().names[part], late.chars);
    free_long_text(&late);
}

static void write_results(writer *work, role part, int clocks) {
    take_role_back(&work->pins, part);
    FOR_EACH_FINDING(one, &work->tried) {
        const bool is_class = signature_of(one->what->op)->out.at[0].kind == FIELD_CLASS;
        long_text *said = said_for(work, one);
        if (is_class == (part == ROLE_CLASS_MASK))
            *said = past(one->read->result->name, clocks - one->read->delay);
    }
    const char *usual =
        sort_out(work, part == ROLE_RESULT ? "read result =" : "read class_mask =", NULL);
    for (size_t i = 0; *usual && i < work->tried.count; i++)
        if (says(work, i, usual) && is_first_to_say(work, i))
            add_read(work->tried.found[i].read->result, part, usual, 0);
}

static void write_flags(writer *work, const flag_places *flags, int clocks) {
    pin *whole = NULL;
    unsigned found = 0, in_order = 0;
    for (unsigned flag = 0; flag < EXCEPTION_COUNT; flag++) {
        whole = whole ? whole : flags->port[flag];
        found |= (unsigned)(flags->port[flag] != NULL) << flag;
        in_order |= (unsigned)(whole && flags->port[flag] == whole && flags->bit[flag] == flag)
                    << flag;
    }
    const bool is_whole = whole && found == in_order && whole->width == EXCEPTION_COUNT;
    if (found)
        take_role_back(&work->pins, ROLE_FLAGS);
    text missed = {0};
    add_flag_names(&missed, flags->raised & ~found);
    if (missed.length)
        long_text_add(&work->head, "# No output followed these flags: %s\n", missed.chars);
    if (is_whole)
        add_read(whole, ROLE_FLAGS, whole->name, clocks);
    for (unsigned flag = 0; !is_whole && flag < EXCEPTION_COUNT; flag++) {
        pin *port = flags->port[flag];

        if (!port)
            continue;
        long_text value = {0};
        long_text_add(&value, port->width == 1 ? "%s" : "%s[%u]", port->name, flags->bit[flag]);
        take_role_back(&work->pins, ROLE_INEXACT + flag);
        add_read(port, ROLE_INEXACT + flag, value.chars, clocks);
        free_long_text(&value);
    }
}

/* The findings that are the first to use their strobe. Returns how many. */
static size_t list_strobes(writer *work, const finding **firsts) {
    size_t count = 0;
    FOR_EACH_FINDING(one, &work->tried) {
        size_t same = 0;
        while (same < count && firsts[same]->read->strobe != one->read->strobe)
            same++;
        if (same == count)
            firsts[count++] = one;
    }
    return count;
}

static void write_tags(writer *work, const finding **firsts, size_t count, int clocks) {
    pin *in[MAX_TAPS], *out[MAX_TAPS];
    size_t found = 0;
    while (found < count && find_tag(&work->tried, firsts[found], &in[found], &out[found]))
        found++;
    take_role_back(&work->pins, ROLE_TAG);
    take_role_back(&work->pins, ROLE_OUT_TAG);
    if (!found || found < count)
        return;
    unsigned bits = MAX_TAG_BITS;
    long_text value = {0};
    for (size_t i = 0; i < count; i++) {
        bits = in[i]->width < bits ? in[i]->width : bits;
        free_long_text(&in[i]->found);
        long_text_add(&in[i]->found, "tag");
        if (i + 1 < count)
            long_text_add(&value, "%s ? ", firsts[i]->read->strobe->name);
        long_text_add(&value, i + 1 < count ? "%s : " : "%s", out[i]->name);
    }
    add_commented(&work->head, "found", "tags %u", bits);
    add_read(out[0], ROLE_OUT_TAG, value.chars, clocks);
    free_long_text(&value);
}

/* Returns the clocks by which out_valid is delayed, to wait for the latest output. */
static int write_handshake(writer *work, int clocks) {
    pin_list *pins = &work->pins;
    bool is_held = !pins->with_role[ROLE_IN_READY] && pins->with_role[ROLE_CLK];
    FOR_EACH_PIN(one, pins)
    if (is_held && !one->port->is_input && one->width == 1 && is_named(one->name, "*stall")) {
        list_add(&one->found, "\n", "read in_ready = !%s", one->name);
        is_held = false;
    }
    FOR_EACH_FINDING(one, &work->tried)
    clocks += is_held && !clocks && !find_latency(&work->tried, one);
    const finding *firsts[MAX_TAPS];
    const size_t count = list_strobes(work, firsts);
    if (is_held)
        add_commented(&work->head, "guess; drop it for a pipeline", "hold");
    else
        write_tags(work, firsts, count, clocks);
    long_text any = {0};
    for (size_t i = 0; i < count; i++)
        list_add(&any, " || ", "%s", firsts[i]->read->strobe->name);
    add_read(work->tried.found->read->strobe, ROLE_OUT_VALID, any.chars, clocks);
    free_long_text(&any);
    return clocks;
}

static void write_latencies(writer *work) {
    FOR_EACH_FINDING(one, &work->tried)
    long_text_add(said_for(work, one), "%d", find_latency(&work->tried, one));
    add_commented(&work->head, "found", "latency %s", sort_out(work, "latency", NULL));
}

/* Roles are taken back last, as the rig goes by them. */
static void write_findings(writer *work) {
    trial *tried = &work->tried;
    choose_taps(tried);
    release_answers(tried);
    work->modes = find_modes(tried);
    const flag_places flags = find_flags(tried);
    work->has_ieee_e5m2 = has_ieee_e5m2(tried, &flags);
    write_operations(work);
    FOR_EACH_PIN(one, &work->pins)
    if (is_selector(tried, one))
        write_selector(work, one);
    int clocks = flags.delay;
    FOR_EACH_FINDING(one, tried)
    clocks = one->read->delay > clocks ? one->read->delay : clocks;
    if (tried->found->read->strobe)
        clocks = write_handshake(work, clocks);
    else if (work->pins.with_role[ROLE_CLK])
        write_latencies(work);
    write_operands(work);
    write_results(work, ROLE_RESULT, clocks);
    write_results(work, ROLE_CLASS_MASK, clocks);
    write_flags(work, &flags, clocks - flags.delay);
    take_role_back(&work->pins, ROLE_OUT_VALID);
    if (work->modes.port)
        take_role_back(&work->pins, ROLE_ROUND);
}

static long_text try_design(void *context) {
    writer *work = context;
    user_design *design = work->design;
    problem why = {0};
    work->pins = list_pins(&design->wires.ports);
    design->build.jobs = (unsigned)sysconf(_SC_NPROCESSORS_ONLN);
    if (!choose_data_pins(&work->tried, &work->pins))
        return by_names(
            design,
            "no input is as wide as an IEEE number. Recoded or packed operands need an expression");
    if (!open_trial_rig(&work->tried.bench, &design->build, &design->wires.ports, &work->pins,
                        &why))
        return by_names(design, why.text);
    find_operations(&work->tried);
    if (!work->tried.count)
        return by_names(design, "no setting that was tried gave an operation's answers");
    write_findings(work);
    long_text out = work->head;
    long_text_add(&out,
                  work->tried.was_cut_short
                      ? "# The trial reached its limit, so the design may have more operations.\n"
                      : "# No other setting that was tried gave a known operation's answers.\n");
    write_pins(&out, &work->pins, true);
    write_pins(&out, &work->pins, false);
    if (work->per_operation.length)
        long_text_add(&out, "\n# Found\n%s", work->per_operation.chars);
    return out;
}

long_text write_first_binding(user_design *design, unsigned seconds) {
    if (!seconds)
        return by_names(design, NULL);
    writer *work = allocate(sizeof *work);
    work->design = design;
    work->tried.deadline = time(NULL) + seconds - seconds / 4; /* leaves time for the details */
    const long_text tried = run_apart(try_design, work, seconds);
    free(work);
    return tried.length
               ? tried
               : by_names(design, "the trial crashed, was interrupted or ran out of --timeout");
}
