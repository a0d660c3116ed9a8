/* A Verilated bench_top, as RTL or as a netlist, for C. fpga/virtual/pins.cpp is its other side. */
#ifndef LINK_BOARD_PINS_H
#define LINK_BOARD_PINS_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    bool tx, busy_led, error_led;
} board_pins;

/* One cycle of the board's oscillator. */
__attribute__((visibility("default"))) board_pins clock_board(bool rx);

#ifdef __cplusplus
}
#endif
#endif
