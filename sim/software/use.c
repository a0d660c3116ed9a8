#include "software/use.h"

#include <stdlib.h>
#include <string.h>

#include "contract/tolerance.h"
#include "operation/names.h"
#include "software/call_device.h"
#include "software/exec_device.h"
#include "user/function.h"

static bool is_plain_call(const statement *said) {
    return said->kind == SAYS_CALL && !said->globs.count;
}

/* Calls and operations alternate, and whichever comes first leads. One call alone is for all. */
static const statement *paired_call(const design_request *asked, const statement *op) {
    const statement *before = NULL, *after = NULL;
    bool has_op = false, calls_lead = false;
    size_t count = 0;
    FOR_EACH_STATEMENT(said, asked) {
        has_op |= said->kind == SAYS_OP;
        if (!is_plain_call(said))
            continue;
        count++;
        calls_lead |= !has_op;
        before = said < op ? said : before;
        after = said > op && !after ? said : after;
    }
    return calls_lead || (count == 1 && before) ? before : after;
}

/* Gives each listed operation its `call`, or NULL. */
static bool pair_calls(const wiring *wires, const statement **calls, problem *why) {
    const design_request *asked = wires->asked;
    for (size_t i = 0; i < wires->ops.count; i++)
        calls[i] = paired_call(asked, &asked->statements[wires->ops.at[i].statement]);
    FOR_EACH_STATEMENT(said, asked) {
        op_set matched;
        if (said->kind == SAYS_CALL && !match_ops(&wires->ops, said, &matched, why))
            return false;
        for (size_t i = 0; said->kind == SAYS_CALL && said->globs.count && i < wires->ops.count;
             i++)
            calls[i] = matched.has[i] ? said : calls[i];
    }
    FOR_EACH_STATEMENT(said, asked) {
        bool is_used = said->kind != SAYS_CALL;
        for (size_t i = 0; !is_used && i < wires->ops.count; i++)
            is_used = calls[i] == said;
        if (is_used)
            continue;
        bad_input(why, "--call %s is left with no operation; put each --call beside its own --op",
                  said->text);
        return blame(said->from, why);
    }
    return true;
}

/* A `*` in the name stands for the operation's. */
static bool find_call(software *code, const user_library *library, const statement *said,
                      checked_operation *one, problem *why) {
    if (!said)
        return bad_input(why, "%s has no function; give it a --call",
                         spell_without_round(one->op).chars);
    const char *star = strchrnul(said->text, '*');
    add_word(&code->names, "%.*s%s%s", (int)(star - said->text), said->text,
             *star ? name_of_operation(one->op).chars : "", star + !!*star);
    const signature *shape = signature_of(one->op);
    named_call *call = &code->calls[one - code->contract->ops];
    call->name = code->names.words[code->names.count - 1];
    call->how = (user_call){.function = find_user_function(library, call->name, why),
                            .shape = shape,
                            .places = places_of(one->op),
                            .gives_upper_bits = has_one_result(shape),
                            .drops_flags = !judged_flags(one)};
    if (call->how.gives_upper_bits)
        one->result_bits = shape->out.bits > 64 ? 128 : 64;
    return call->how.function || blame(said->from, why);
}

/* Code that was linked with -ffast-math flushes subnormals from the moment that it is loaded. It
 * must do so when it is called, and we must not. */
static bool load(software *code, const user_sources *sources, user_library *library, problem *why) {
    fenv_t own;
    fegetenv(&own);
    const bool is_loaded = load_user_library(sources, library, why);
    fegetenv(&code->environment);
    fesetenv(&own);
    return is_loaded;
}

static text fingerprint_of(const software *code, const user_library *library,
                           const design_request *asked) {
    digest sum = library->code;
    digest_request(&sum, asked);
    FOR_EACH(const checked_operation, one, code->contract->ops, code->contract->op_count) {
        digest_string(&sum, spell_operation(one->op).chars);
        digest_function(&sum, one->op);
    }
    return digest_text(sum);
}

static bool use_functions(software *code, const user_sources *sources, const wiring *wires,
                          bound_contract *chosen, word_vector *inputs) {
    problem *why = &code->result->why;
    const statement *calls[MAX_DESIGN_OPS] = {0};
    user_library library = {0};
    code->calls = allocate(chosen->contract.op_count * sizeof *code->calls);
    bool going = pair_calls(wires, calls, why) && load(code, sources, &library, why);
    for (size_t i = 0; going && i < chosen->contract.op_count; i++)
        going = find_call(code, &library, calls[chosen->listed[i]], &chosen->ops[i], why);
    for (size_t i = 0; i < library.files_read.count; i++)
        add_word(inputs, "%s", library.files_read.words[i]);
    code->fingerprint = fingerprint_of(code, &library, wires->asked);
    code->may_open_files = library.may_open_files;
    free_words(&library.files_read);
    return going;
}

software *use_software(verdict *result, const software_request *asked, const wiring *wires,
                       bound_contract *chosen, word_vector *inputs) {
    software *code = allocate(sizeof *code);
    *code = (software){.type = asked->command ? exec_device : call_device,
                       .result = result,
                       .contract = &chosen->contract,
                       .seconds = asked->seconds,
                       .command = asked->command};
    code->type.name = wires->asked->top;
    if (asked->command)
        long_text_add(&code->description, "the command `%s`", asked->command);
    else
        long_text_add(&code->description, "in software");
    FOR_EACH(checked_operation, one, chosen->ops, chosen->contract.op_count)
        one->result_bits = result_bits_of(one->op);
    if (!asked->command && !use_functions(code, &asked->sources, wires, chosen, inputs)) {
        free_software(code);
        return NULL;
    }
    result->asked.device = (device_choice){.type = &code->type, .contract = &chosen->contract};
    return code;
}

void free_software(software *code) {
    if (!code)
        return;
    free_long_text(&code->description);
    free_words(&code->names);
    free(code->calls);
    free(code);
}
