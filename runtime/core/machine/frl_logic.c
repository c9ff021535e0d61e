/* The logic tables that steer a value to another table: by its JSON type, into a variant, or as raw text. */
#include "frl_frames.h"

#include "internal/frl_token.h"

static frl_action choose_by_type(frl_machine *m) {
    const frl_choice_table *choice = (const frl_choice_table *)m->table;
    switch (m->first) {
    case '{': m->table = choice->object; break;
    case '[': m->table = choice->array; break;
    case '"': m->table = choice->string; break;
    case 't': m->table = choice->is_true; break;
    case 'f': m->table = choice->is_false; break;
    case 'n': m->table = choice->is_null; break;
    default: m->table = choice->number; break;
    }
    return FRL_DO_VISIT;
}

const frl_logic frl_choice = {.visit = choose_by_type};

static frl_action restrict_numbers(frl_machine *m) {
    const frl_profile_table *table = (const frl_profile_table *)m->table;
    frl_restrict(&m->scan, table->admits);
    m->table = table->inner;
    return FRL_DO_VALUE;
}

const frl_logic frl_set_profile = {.visit = restrict_numbers};

static frl_action refuse_value(frl_machine *m) {
    const frl_refusal_table *refusal = (const frl_refusal_table *)m->table;
    if (refusal->blames_array) frl_pop_frame(m);
    m->table = &refusal->base.head;
    return frl_reject(m, refusal->keyword, NULL);
}

const frl_logic frl_refuse_value = {.visit = refuse_value};

static frl_action enter_variant(frl_machine *m) {
    const frl_variant_table *table = (const frl_variant_table *)m->table;
    if (m->out) {
        frl_store_integer(m->out, table->size, table->variant);
        m->out += table->offset;
    }
    m->table = table->inner;
    return FRL_DO_VISIT;
}

const frl_logic frl_set_variant = {.visit = enter_variant};

static frl_action discard_value(frl_machine *m) {
    m->table = ((const frl_raw_table *)m->table)->inner;
    m->out = NULL;
    return FRL_DO_VISIT;
}

const frl_logic frl_discard = {.visit = discard_value};

static frl_action begin_raw(frl_machine *m) {
    if (m->out) {
        if (m->is_partial && (m->first | 0x20) == '{') return FRL_DO_HOLD;
        if (!frl_push_frame(m, 1)) return FRL_DO_FAIL;
    }
    return discard_value(m);
}

static frl_action store_raw(frl_machine *m) {
    frl_pop_frame(m);
    const char *start = frl_byte_at(&m->scan, m->at);
    return frl_store_json(&m->scan, start, m->p, (frl_json *)(void *)m->out) ? FRL_DO_LEAVE : FRL_DO_FAIL;
}

const frl_logic frl_keep_raw = {.visit = begin_raw, .resume = store_raw};

FRL_INLINE const frl_table *memoized_variant(frl_machine *m, const frl_probe_table *table, uint32_t start) {
    return table->variants[frl_memoized(&m->scan, frl_byte_at(&m->scan, start), table->type)];
}

static frl_action begin_probe(frl_machine *m) {
    const frl_probe_table *table = (const frl_probe_table *)m->table;
    if (!table->probe) {
        m->table = memoized_variant(m, table, m->at);
        return FRL_DO_VISIT;
    }
    if (m->out) {
        if (m->is_partial) return FRL_DO_HOLD;
        if (!frl_push_frame(m, 1)) return FRL_DO_FAIL;
        m->probed_arena = frl_probe_begin(&m->scan).arena;
    }
    m->table = table->probe;
    m->out = NULL;
    return FRL_DO_VISIT;
}

static frl_action store_probed(frl_machine *m) {
    const frl_frame *frame = m->frame;
    if (!m->probed_arena) {
        frl_pop_frame(m);
        return FRL_DO_LEAVE;
    }
    frl_probe_end(&m->scan, (frl_probe){frame->base, m->probed_arena});
    m->probed_arena = NULL;
    m->table = memoized_variant(m, (const frl_probe_table *)frame->table, frame->start);
    m->out = frame->out;
    m->p = frl_byte_at(&m->scan, frame->start);
    return FRL_DO_VALUE;
}

const frl_logic frl_probe_variant = {.visit = begin_probe, .resume = store_probed};
