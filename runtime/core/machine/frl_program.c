/* Evaluates formulas. See note [programs]. */
#include "frl_program.h"

FRL_TINY bool literal_holds(const uint32_t *words, uint32_t literal) {
    return frl_bit(words, literal / 2) != (literal & 1);
}

FRL_TINY void assign_bit(uint32_t *words, size_t bit, bool value) {
    words[bit / 32] = (words[bit / 32] & ~(UINT32_C(1) << bit % 32)) | (uint32_t)value << bit % 32;
}

/* Answers go to the container that holds the value, past any frame that only waits for its end. */
FRL_INLINE uint32_t *answers_for(const frl_frame *frame) {
    frl_frame *parent = frame->outer;
    while (!parent->closer) parent = parent->outer;
    return frl_words_of(parent);
}

FRL_INLINE frl_memo *memo_at(const frl_machine *m, uint32_t distance) {
    return (frl_memo *)(void *)(m->probed_arena - distance);
}

/* Goes back to read a finished value again. False if a stream no longer has its text. */
FRL_INLINE bool rewind_to(frl_machine *m, uint32_t offset) {
    if (offset < m->scan.origin) return false;
    m->p = frl_byte_at(&m->scan, offset);
    m->is_partial = false;
    return true;
}

/* `step` is at the keyword and the site of a check that has failed. */
FRL_COLD static frl_action fail_check(frl_machine *m, const uint32_t *step, bool blames_frame) {
    frl_frame *frame = m->frame;
    const frl_program_table *table = (const frl_program_table *)frame->table;
    const frl_table *rerun = NULL;
    for (uint32_t i = 0; i < step[1] && !rerun; i++)
        if (literal_holds(frl_words_of(frame), step[2 + 2 * i])) rerun = table->reruns[step[3 + 2 * i]];
    const bool is_scalar = !frame->closer;
    if (rerun && !is_scalar && !rewind_to(m, frame->start)) rerun = NULL;
    if (blames_frame) frl_pop_frame(m);
    m->table = &table->base.head;
    frl_reject(m, *step & 0xff, NULL);
    m->scan.cx->error.site = *step >> 8 & 0xfffff;
    if (!rerun) return FRL_DO_FAIL;
    /* The error stands unless the rerun finds a better one. */
    m->last = m->frame;
    m->table = rerun;
    m->out = NULL;
    return is_scalar ? FRL_DO_VISIT : FRL_DO_VALUE;
}

frl_action frl_run_program(frl_machine *m, uint32_t start,
                           frl_action then) { /* NOLINT(readability-function-cognitive-complexity) */
    frl_frame *frame = m->frame;
    const frl_program_table *table = (const frl_program_table *)frame->table;
    uint32_t *words = frl_words_of(frame);
    for (const uint32_t *step = table->steps + start;;) {
        const uint32_t argument = *step >> 4;
        switch ((frl_operation)(*step++ & 15)) {
        case FRL_OPERATION_END: return then;
        case FRL_OPERATION_TEST: {
            const frl_test *test = &table->tests[*step++];
            assign_bit(words, argument, test->holds(m, test));
            if (FRL_UNLIKELY(m->scan.cx->error.status == FRL_NO_SPACE)) return FRL_DO_FAIL;
            break;
        }
        case FRL_OPERATION_COUNT:
            assign_bit(words, argument, (step[0] ? words[step[0]] : frame->count) >= step[1]);
            step += 2;
            break;
        case FRL_OPERATION_GATE: {
            uint32_t holding = 0;
            for (uint32_t i = 0; i < step[2]; i++) holding += literal_holds(words, step[3 + i]);
            assign_bit(words, argument, holding >= step[0] && holding <= step[1]);
            step += 3 + step[2];
            break;
        }
        case FRL_OPERATION_SET:
            words[argument / 32] |= (uint32_t)literal_holds(words, *step++) << argument % 32;
            break;
        case FRL_OPERATION_MARK: words[argument] |= *step++; break;
        case FRL_OPERATION_ADD: words[argument] += literal_holds(words, *step++); break;
        case FRL_OPERATION_FAIL_ANSWERS: {
            uint32_t *answers = answers_for(frame);
            for (uint32_t i = 0; i < (argument + 1) / 32; i++) answers[i] = UINT32_MAX;
            if ((argument + 1) % 32) answers[(argument + 1) / 32] |= (UINT32_C(1) << (argument + 1) % 32) - 1;
            answers[0] &= ~UINT32_C(1);
            break;
        }
        case FRL_OPERATION_ANSWER:
            assign_bit(answers_for(frame), argument + 1, !literal_holds(words, *step++));
            break;
        case FRL_OPERATION_CLASS:
            if (literal_holds(words, *step++)) frame->member = (uint16_t)argument;
            break;
        case FRL_OPERATION_CHECK:
            if (!literal_holds(words, argument)) return fail_check(m, step, then == FRL_DO_LEAVE);
            step += 2 + 2 * step[1];
            break;
        case FRL_OPERATION_RETRY:
            if (literal_holds(words, argument)) {
                m->table = frame->table;
                frl_reject(m, FRL_KW_PATTERN_PROPERTIES, NULL);
                if (!rewind_to(m, words[table->word_count - 1])) return FRL_DO_FAIL;
                m->last = frame;
                m->table = table->reruns[*step];
                m->out = NULL;
                return FRL_DO_COLON;
            }
            step++;
            break;
        case FRL_OPERATION_OPEN_MEMO:
            if (m->probed_arena) {
                const frl_memo *memo = frl_add_memo(&m->scan, frl_byte_at(&m->scan, frame->start), *step);
                if (!memo) return FRL_DO_FAIL;
                words[argument] = (uint32_t)(m->probed_arena - (const unsigned char *)memo);
            }
            step++;
            break;
        case FRL_OPERATION_MEMO:
            if (m->probed_arena && literal_holds(words, step[0]))
                memo_at(m, words[argument])->variant = step[1];
            step += 2;
            break;
        }
    }
}

static frl_action check_scalar(frl_machine *m) {
    const frl_program_table *table = (const frl_program_table *)m->table;
    if (!frl_push_frame(m, table->word_count)) return FRL_DO_FAIL;
    const frl_action action = frl_run_program(m, 0, FRL_DO_LEAVE);
    if (action != FRL_DO_LEAVE) return action;
    frl_pop_frame(m);
    m->table = table->store;
    return m->out && table->store ? FRL_DO_VISIT : FRL_DO_LEAVE;
}

const frl_logic frl_scalar_program = {.visit = check_scalar};
