# Radiona ULX3S, v2.x and v3.0.x. Pins and clock: doc/constraints/ulx3s_v20.lpf in
# github.com/emard/ulx3s
FAMILY := ecp5
CHIP := 85k
PACKAGE := CABGA381
CLOCK_HZ := 25000000
BAUD := 3000000
# The most that its FT231X can do.
BRIDGE_BAUD := 3000000
LEDS_ACTIVE_LOW := 0
UNITS ?= compare convert apu arithmetic
SOCKET_CLOCK := direct
SOCKET_HZ := 25000000
# The ESP32's boot strap, on L2. From v3.1.6 it is on another pin: see docs/boards.md.
TIED_HIGH := wifi_gpio0

LOADER_BOARD := ulx3s
USB_ID := 0403:6015
MEMORIES := sram flash
BLOCKS := 1
