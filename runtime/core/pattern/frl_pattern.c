#include "internal/frl_pattern.h"

#include <string.h>

enum { FIRST_NON_ASCII = 0x80, DFA_ACCEPT = 1 };

static bool is_continuation(unsigned char byte) {
    return (byte & 0xC0) == 0x80;
}

static size_t sequence_length(unsigned char lead) {
    return lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
}

static size_t non_ascii_symbol(const frl_alphabet *alphabet, const unsigned char *character) {
    const uint32_t symbol_mask = (1u << FRL_SYMBOL_BITS) - 1;
    size_t length = sequence_length(character[0]);
    uint32_t code_point = character[0] & (0x7Fu >> length);
    for (size_t i = 1; i < length; i++) code_point = code_point << 6 | (character[i] & 0x3Fu);

    const uint32_t key = code_point << FRL_SYMBOL_BITS | symbol_mask;
    const uint32_t *run = alphabet->runs;
    for (size_t count = alphabet->run_count; count > 1; count -= count / 2)
        if (run[count / 2] <= key) run += count / 2;
    return *run & symbol_mask;
}

/* The symbol of the character at `*at`, which moves past it. */
FRL_INLINE size_t read_symbol(const frl_alphabet *alphabet, const unsigned char *text, size_t *at) {
    const unsigned char *character = text + *at;
    if (FRL_LIKELY(*character < FIRST_NON_ASCII)) {
        *at += 1;
        return alphabet->ascii[*character];
    }
    *at += sequence_length(*character);
    return non_ascii_symbol(alphabet, character);
}

/* The symbol of the character before `*at`, which moves to its start. */
static size_t read_symbol_backward(const frl_alphabet *alphabet, const unsigned char *text, size_t *at) {
    do --*at;
    while (is_continuation(text[*at]));
    size_t start = *at;
    return read_symbol(alphabet, text, &start);
}

/* How many of up to `most` characters lead to `target` from the row with these `columns`. */
FRL_INLINE size_t count_run(const uint8_t *ascii, const uint16_t *columns, size_t target,
                            const unsigned char *text, size_t most) {
    size_t count = 0;
    while (count < most && text[count] < FIRST_NON_ASCII && columns[ascii[text[count]]] == target) count++;
    return count;
}

bool frl_dfa_matches(const frl_dfa *dfa, const char *text, size_t len) {
    enum { RUN = 1, COLUMNS = 2 };
    const unsigned char *bytes = (const unsigned char *)text;
    const uint16_t *cells = dfa->cells;
    size_t state = dfa->start;
    for (size_t at = 0; at < len && state > DFA_ACCEPT;) {
        size_t run = FRL_FOR_SPEED ? cells[state + RUN] : 0;
        if (run > 0) {
            size_t step = run == FRL_DFA_LOOP ? 0 : dfa->width;
            size_t most = step > 0 && run < len - at ? run : len - at;
            size_t count =
                count_run(dfa->alphabet.ascii, cells + state + COLUMNS, state + step, bytes + at, most);
            at += count;
            state += count * step;
            if (at == len) break;
        }
        /* Adding the symbol first leaves a single load between one state and the next. */
        const uint16_t *column = cells + COLUMNS + read_symbol(&dfa->alphabet, bytes, &at);
        state = column[state];
    }
    return cells[state] == DFA_ACCEPT;
}

/* Note [counters]
 *
 * All threads inside `set{least,most}` read the same characters, so they live and die together and differ
 * only in when they entered. Of those that have read `least` characters, the youngest can leave whenever any
 * can. The younger ones are a bit each in a ring, indexed by the tick at which they entered. A character
 * therefore costs the same whatever the counts. */
typedef struct tally {
    uint32_t life;  /* Ticks until the youngest thread has read too many; 0 if there is no thread. */
    uint32_t age;   /* Ticks for which the ring has been kept, up to `least`. Older bits are stale. */
    uint32_t exits; /* Ticks for which some thread can still leave. */
} tally;

typedef struct machine {
    const frl_nfa *nfa;
    const unsigned char *text;
    size_t len;
    size_t at;
    uint32_t tick; /* Characters read in this pass; it may wrap. */
    tally *tallies;
    uint16_t *reached; /* The steps that threads have come to at this position, each once. */
    size_t reached_count;
    uint16_t *waiting; /* The steps that wait for a character. */
    size_t waiting_count;
    uint8_t *is_reached;
    uint8_t *rings;
    uint8_t *marks; /* For each position, mark_bytes bytes with a bit per lookaround that matched there. */
    size_t mark_bytes;
} machine;

FRL_INLINE bool bit(const uint8_t *bits, size_t index) {
    return bits[index / 8] >> index % 8 & 1;
}

FRL_INLINE void set_bit(uint8_t *bits, size_t index) {
    bits[index / 8] |= (uint8_t)(1u << index % 8);
}

FRL_INLINE void clear_bit(uint8_t *bits, size_t index) {
    bits[index / 8] &= (uint8_t) ~(1u << index % 8);
}

FRL_INLINE void reach(machine *m, uint16_t step) {
    if (m->is_reached[step]) return;
    m->is_reached[step] = true;
    m->reached[m->reached_count++] = step;
}

FRL_INLINE void enter_counter(machine *m, uint16_t step, size_t index) {
    const frl_counter *counter = &m->nfa->counters[index];
    tally *t = &m->tallies[index];
    if (t->life == 0) {
        t->age = t->exits = 0;
        m->waiting[m->waiting_count++] = step;
    }
    t->life = counter->most + 1;
    set_bit(m->rings + counter->ring, m->tick & counter->ring_mask);
}

/* Returns whether a thread is still inside. */
FRL_INLINE bool advance_counter(machine *m, const frl_step *step, const uint8_t *sets) {
    const frl_counter *counter = &m->nfa->counters[step->operand];
    tally *t = &m->tallies[step->operand];
    t->life = bit(sets, counter->set) ? t->life - 1 : 0;
    if (t->life == 0) return false;

    uint8_t *ring = m->rings + counter->ring;
    if (t->age < counter->least) t->age++;
    if (t->age == counter->least && bit(ring, (m->tick - counter->least) & counter->ring_mask))
        t->exits = counter->most - counter->least + 1;
    clear_bit(ring, m->tick & counter->ring_mask);
    if (t->exits > 0) {
        t->exits--;
        reach(m, step->next);
    }
    return true;
}

static bool is_word(unsigned char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || (byte >= '0' && byte <= '9') ||
           byte == '_';
}

FRL_INLINE bool assertion_holds(const machine *m, const frl_step *step) {
    if (step->op == FRL_OP_START) return m->at == 0;
    if (step->op == FRL_OP_END) return m->at == m->len;
    if (step->op == FRL_OP_LOOK || step->op == FRL_OP_NOT_LOOK)
        return bit(m->marks + m->at * m->mark_bytes, step->operand) == (step->op == FRL_OP_LOOK);
    bool word_before = m->at > 0 && is_word(m->text[m->at - 1]);
    bool word_after = m->at < m->len && is_word(m->text[m->at]);
    return (word_before != word_after) == (step->op == FRL_OP_BOUNDARY);
}

/* Makes every move that reads nothing. Returns whether a thread has matched. */
FRL_INLINE bool settle(machine *m) {
    bool matched = false;
    for (size_t i = 0; i < m->reached_count; i++) {
        uint16_t index = m->reached[i];
        const frl_step *step = &m->nfa->steps[index];
        if (step->op == FRL_OP_CHAR) {
            m->waiting[m->waiting_count++] = index;
        } else if (step->op == FRL_OP_FORK) {
            reach(m, step->operand);
            reach(m, step->next);
        } else if (step->op == FRL_OP_COUNT) {
            enter_counter(m, index, step->operand);
        } else if (step->op == FRL_OP_MATCH) {
            matched = true;
        } else if (assertion_holds(m, step)) {
            reach(m, step->next);
        }
    }
    while (m->reached_count > 0) m->is_reached[m->reached[--m->reached_count]] = false;
    return matched;
}

FRL_INLINE void consume(machine *m, size_t symbol) {
    const uint8_t *sets = m->nfa->sets + symbol * m->nfa->set_bytes;
    size_t kept = 0;
    m->tick++;
    for (size_t i = 0; i < m->waiting_count; i++) {
        const frl_step *step = &m->nfa->steps[m->waiting[i]];
        if (step->op == FRL_OP_COUNT) {
            if (advance_counter(m, step, sets)) m->waiting[kept++] = m->waiting[i];
        } else if (bit(sets, step->operand)) {
            reach(m, step->next);
        }
    }
    m->waiting_count = kept;
}

/* A lookaround's pass marks every match. The last pass returns true at its first. */
FRL_INLINE bool run_pass(machine *m, size_t index) {
    const frl_nfa *nfa = m->nfa;
    const frl_pass pass = nfa->passes[index];
    const size_t end = pass.backward ? 0 : m->len;
    m->at = m->len - end;
    m->waiting_count = 0;
    reach(m, pass.entry);
    for (;;) {
        if (settle(m)) {
            if (index == nfa->pass_count - 1) return true;
            set_bit(m->marks + m->at * m->mark_bytes, index);
        }
        if (m->at == end || m->waiting_count == 0) return false;
        size_t at = m->at;
        consume(m, pass.backward ? read_symbol_backward(&nfa->alphabet, m->text, &at)
                                 : read_symbol(&nfa->alphabet, m->text, &at));
        m->at = at;
    }
}

bool frl_nfa_matches(const frl_nfa *nfa, const char *text, size_t len, void *work) {
    machine m = {.nfa = nfa, .text = (const unsigned char *)text, .len = len};
    m.tallies = (void *)((uint8_t *)work + (0 - (uintptr_t)work) % _Alignof(tally));
    m.reached = (void *)(m.tallies + nfa->counter_count);
    m.waiting = m.reached + nfa->step_count;
    m.is_reached = (uint8_t *)(m.waiting + nfa->step_count);
    m.rings = m.is_reached + nfa->step_count;
    m.marks = m.rings + nfa->ring_bytes;
    m.mark_bytes = (nfa->pass_count - 1 + 7) / 8;
    /* No counter is shared between passes, so clearing them once is enough. The rings need no clearing. */
    memset(m.tallies, 0, nfa->counter_count * sizeof(tally));
    memset(m.is_reached, 0, nfa->step_count);
    memset(m.marks, 0, (len + 1) * m.mark_bytes);

    for (size_t pass = 0; pass < nfa->pass_count; pass++)
        if (run_pass(&m, pass)) return true;
    return false;
}
