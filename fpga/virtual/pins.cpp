#include "../../sim/link/board_pins.h"

#include "Vtop.h"

board_pins clock_board(bool rx) {
    static VerilatedContext context;
    static Vtop top(&context);
    top.rx_i = rx;
    top.clk_i = 0;
    top.eval();
    top.clk_i = 1;
    top.eval();
    return {top.tx_o != 0, top.busy_o != 0, top.error_o != 0};
}
