/* From reset to main. */
#include "board.h"

#include <stdint.h>

/* Placed by mps2-an386.ld. Volatile, so that the loops below do not become calls into the C library. */
extern volatile uint32_t data_image[], data_start[], data_end[], bss_start[], bss_end[], stack_top[];

int main(void);

void on_reset(void) {
    const volatile uint32_t *initial = data_image;
    for (volatile uint32_t *word = data_start; word != data_end; word++) *word = *initial++;
    for (volatile uint32_t *word = bss_start; word != bss_end; word++) *word = 0;
    board_stop(main() == 0);
}

static void on_fault(void) {
    board_stop(false);
}

/* No interrupt is enabled, and every other fault escalates to a hard fault, so the table can end there. */
__attribute__((section(".vectors"), used)) static const struct {
    volatile uint32_t *initial_stack;
    void (*reset)(void), (*non_maskable_interrupt)(void), (*hard_fault)(void);
} vectors = {stack_top, on_reset, on_fault, on_fault};
