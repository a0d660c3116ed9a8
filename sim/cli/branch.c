#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "cli/commands.h"
#include "cli/common_options.h"
#include "explain/conditions.h"
#include "explain/instructions.h"
#include "operation/model.h"
#include "support/suggest.h"
#include "vector/parse_operation.h"
#include "vector/print.h"

static const usage about = {
    .name = "fpcosim branch",
    .operands = "PROFILE [PREDICATE [COND [or|and COND]]]",
    .description =
        "Finds the shortest test of condition codes for each predicate, after a compare\n"
        "of a with b. With conditions, it tests the claim that they give the predicate,\n"
        "and exits with 1 and a counterexample if they do not. The conditions run on\n"
        "the device. For mips, riscv and loongarch, it names the instructions. A predicate\n"
        "has GCC's name, LLVM's, or C's operator.",
    .examples = "  fpcosim branch maverick\n"
                "  fpcosim branch x86 eq\n"
                "  fpcosim branch aarch64 ult\n"
                "  fpcosim branch arm '<' LT\n"
                "  fpcosim branch maverick ge EQ or VS",
};

/* C's operators stand for the first predicates. */
static void spell_out_operator(operand_list operands) {
    static const char *const operators[] = {"==", "!=", "<", "<=", ">", ">="};
    const int index =
        operands.count > 1 ? find_name(operands.words[1], operators, COUNT_OF(operators)) : -1;
    if (index >= 0)
        operands.words[1] = (char *)predicates[index].name;
}

/* One letter tells these names apart, so the nearest to an unknown one would be a bad guess. */
static const predicate *take_predicate(word_list *words, problem *why) {
    const char *word = take_word(words, "a predicate", why);
    text names = {0}, llvm_names = {0};
    for (const predicate *at = predicates; at < predicates + PREDICATE_COUNT; at++) {
        if (!strcasecmp(word, at->name) || !strcasecmp(word, at->llvm_name))
            return at;
        text_add_word(&names, at->name);
        text_add_word(&llvm_names, at->llvm_name);
    }
    static const char *const long_names[] = {"ordered", "unordered"};
    const char *nearest = nearest_name(word, long_names, COUNT_OF(long_names));
    bad_input(why, "unknown predicate '%.60s'", word);
    if (nearest && strlen(word) > strlen("unlt"))
        problem_append(why, "; did you mean '%s'?", nearest);
    problem_append(why, " (one of: %s; or of LLVM's: %s)", names.chars, llvm_names.chars);
    return NULL;
}

static bool take_test(word_list *words, unsigned profile, condition_test *test, problem *why) {
    static const char *const joins[] = {[JOIN_OR] = "or", [JOIN_AND] = "and"};
    const char *const *names = condition_names(flag_style_of(profile));
    const int first = take_name(words, "condition", names, CONDITION_NAME_COUNT, why);
    *test = (condition_test){.first = (unsigned)first};
    if (first < 0 || !peek_word(words))
        return first >= 0;
    const int join = take_name(words, "joining word", joins, COUNT_OF(joins), why);
    const int second =
        join < 0 ? -1 : take_name(words, "condition", names, CONDITION_NAME_COUNT, why);
    *test = (condition_test){(unsigned)first, (unsigned)second, (joining)join};
    return second >= 0 && take_end(words, why);
}

static void print_branch(const condition_table *table, const predicate *wanted) {
    const unsigned profile = table->profile;
    const condition_test test = shortest_test(table, wanted->relations);
    const condition_test swapped = shortest_test(table, exchanged(wanted->relations));
    text line = {0};
    text_addf(&line, "%s %s", wanted->name, print_test(profile, test).chars);
    printf("%-20s # reversed: %s", line.chars,
           print_test(profile, shortest_test(table, ALL_RELATIONS - wanted->relations)).chars);
    for (unsigned code = test.first + 1; test.join == JOIN_NONE && code < CONDITION_CODES; code++)
        if (table->holds[code] == wanted->relations &&
            condition_names(flag_style_of(profile))[code])
            printf("; the same: %s", condition_names(flag_style_of(profile))[code]);
    if (test.join != JOIN_NONE && swapped.join == JOIN_NONE)
        printf("; with operands exchanged: %s", print_test(profile, swapped).chars);
    putchar('\n');
}

static void print_counterexample(const condition_table *table, const predicate *wanted,
                                 condition_test test, fpm_relation relation) {
    const operation_spec specs[] = {predicate_spec(table->profile, wanted),
                                    condition_spec(table->profile, test.first),
                                    condition_spec(table->profile, test.second)};
    step line = example_of(table->profile, relation);
    for (size_t i = 0; i < (test.join == JOIN_NONE ? 2U : 3U); i++) {
        line.op = enter_operation(specs[i]);
        answer given = model_answer(line);
        given.status &= FPM_STATUS_FLAGS;
        printf("  %s\n", print_line(line, given).chars);
    }
}

static int judge_claim(const condition_table *table, const predicate *wanted, condition_test test) {
    static const char *const relation_names[] = {[FPM_UNORDERED] = "unordered",
                                                 [FPM_EQUAL] = "equal",
                                                 [FPM_LESS] = "less",
                                                 [FPM_GREATER] = "greater"};
    const unsigned wrong = relations_of(table, test) ^ wanted->relations;
    printf("On %s, %s %s %s", profile_name(table->profile), print_test(table->profile, test).chars,
           wrong ? "does not implement" : "implements", wanted->name);
    if (!wrong) {
        puts(".");
        return EXIT_MATCHED;
    }
    const fpm_relation relation = 1U << __builtin_ctz(wrong);
    printf(": it %s on %s. Counterexample:\n", wanted->relations & relation ? "fails" : "holds",
           relation_names[relation]);
    print_counterexample(table, wanted, test, relation);
    printf("Use %s.\n", print_test(table->profile, shortest_test(table, wanted->relations)).chars);
    return EXIT_MISMATCH;
}

static int answer_words(word_list *words, const settings *asked, problem *why) {
    const char *name = take_word(words, "a profile", why);
    unsigned profile;
    if (!name || !parse_profile(name, asked->dialect, &profile, why))
        return why->status;
    const predicate *first = predicates, *last = &predicates[IEEE_PREDICATE_COUNT - 1];
    if (peek_word(words) && (first = last = take_predicate(words, why)) == NULL)
        return why->status;

    const bool has_codes = !refusal_of(condition_spec(profile, 0));
    if (!has_codes && peek_word(words))
        bad_input(why, "%s has no condition codes; leave '%.60s' out", name, peek_word(words));
    condition_table table;
    condition_test claimed;
    if (!why->status && !has_codes && !has_named_instructions(profile))
        bad_input(why, "this profile has no condition codes, and its instructions are not known");
    if (why->status || (has_codes && !measure_conditions(&asked->device, profile, &table, why)))
        return why->status;
    if (has_codes && peek_word(words))
        return take_test(words, profile, &claimed, why) ? judge_claim(&table, first, claimed)
                                                        : why->status;
    for (const predicate *wanted = first; wanted <= last; wanted++)
        if (wanted >= predicates + IEEE_PREDICATE_COUNT)
            printf("%s %s  # needs no compare\n", wanted->name,
                   wanted->relations ? "always" : "never");
        else if (has_codes)
            print_branch(&table, wanted);
        else
            printf("%s %s\n", wanted->name, name_instructions(profile, wanted).chars);
    return EXIT_MATCHED;
}

int branch_main(const char *program, int argc, char **argv) {
    settings asked = default_settings(program, "branch");
    const option_group groups[] = {
        {device_options, &asked}, {timing_options, &asked}, {dialect_options, &asked}, {0}};
    operand_list operands;
    char line[256];
    word_list words;
    problem why = {0};
    if (!parse_arguments(argc, argv, &about, groups, &operands, &why))
        return problem_report(&why);
    spell_out_operator(operands);
    if (!join_operands(operands, line, sizeof line, &why) || !split_words(line, &words, &why))
        return problem_report(&why);
    const int status = answer_words(&words, &asked, &why);
    return why.status || !flush_output(&why) ? problem_report(&why) : status;
}
