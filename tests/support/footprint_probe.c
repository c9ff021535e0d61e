/* Measures one function on the Cortex-M4 for footprint.py, which has the linker choose `prepare` and
 * `measured` from the functions here. The measuring calls no library, so all that the function needs counts
 * as its own. */
#include "board.h"
#include "device_config.h"

#define PAINT 0xa5c3e187U
#define INSTRUCTIONS_PER_TICK 40U
#define REPEATS 400U

/* Placed by the linker. */
frl_status prepare(void);
frl_status measured(void);
extern volatile uint32_t stack_bottom[];
extern volatile struct { uint32_t control, reload, countdown; } systick;

static frl_context cx;
static device_config config;
static char input[1024], output[DEVICE_CONFIG_ENCODED_MAX];
static size_t input_len, output_len;

frl_status probe_nothing(void) {
    return FRL_OK;
}

frl_status probe_validate(void) {
    frl_context_init(&cx, NULL, 0);
    return device_config_validate(&cx, input, input_len);
}

frl_status probe_parse(void) {
    frl_context_init(&cx, NULL, 0);
    return device_config_parse(&cx, &config, input, input_len);
}

frl_status probe_encode(void) {
    frl_context_init(&cx, NULL, 0);
    return device_config_encode(&cx, &config, output, sizeof output, &output_len);
}

frl_status probe_explain(void) {
    frl_status status = probe_parse();
    if (status != FRL_OK)
        frl_error_format(output, sizeof output, &cx.error, &device_config_schema, input, input_len);
    return status;
}

static uint32_t stack_bytes(void) {
    volatile uint32_t *top;
    __asm__ volatile("mov %0, sp" : "=r"(top));
    volatile uint32_t *word = top;
    while (word != stack_bottom) *--word = PAINT;
    measured();
    while (word != top && *word == PAINT) word++;
    return (uint32_t)(top - word) * sizeof *word;
}

static uint32_t instructions(void) {
    const uint32_t longest = 0xffffff, run_on_processor_clock = 5;
    systick.reload = longest;
    systick.countdown = 0;
    systick.control = run_on_processor_clock;
    uint32_t start = systick.countdown;
    for (unsigned repeat = 0; repeat < REPEATS; repeat++) measured();
    uint32_t ticks = (start - systick.countdown) & longest;
    return (ticks * INSTRUCTIONS_PER_TICK + REPEATS / 2) / REPEATS;
}

int main(void) {
    if (!board_receive(input, sizeof input, &input_len) || input_len > sizeof input) return 1;
    if (prepare() != FRL_OK) return 1;
    uint32_t report[3];
    report[0] = measured();
    report[1] = stack_bytes();
    report[2] = instructions();
    board_send(report, sizeof report);
    return 0;
}
