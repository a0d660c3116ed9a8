/* The `bench` design behind a pseudo-terminal. Simulated time stands still while nothing happens.
 */
#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <stdio.h>
#include <unistd.h>

#include "cli/options.h"
#include "link/bridge.h"
#include "operation/value.h"
#include "support/interrupt.h"

enum { SLICES_BETWEEN_POLLS = 4 };

static const usage about = {
    .name = "virtual-board",
    .operands = "",
    .description = "Simulates a board with the bench design, and prints the port to give to\n"
                   "fpcosim as --dut serial:PORT. Ctrl-C stops it.",
    .examples = "  virtual-board --flip 5000 --baud-error -2",
};

typedef struct {
    uint64_t value, most;
    const char *name;
} count_option;

static bool take_count(void *context, const char *word, problem *why) {
    count_option *count = context;
    return parse_count(word, count->name, 0, count->most, &count->value, why);
}

static bool take_percent(void *context, const char *word, problem *why) {
    uint64_t size;
    const bool valid = parse_count(word + (*word == '-'), "--baud-error", 0, 50, &size, why);
    *(double *)context = (*word == '-' ? -0.01 : 0.01) * (double)size;
    return valid;
}

static void exchange(bridge *usb, int terminal, bool waiting) {
    uint8_t bytes[4096];
    size_t count = 0;
    while (count < sizeof bytes && bridge_receive(usb, &bytes[count]))
        count++;
    /* As on a real bridge, bytes that nobody reads are lost. */
    if (count && write(terminal, bytes, count) < 0)
        return;
    if (waiting)
        poll(&(struct pollfd){terminal, POLLIN, 0}, 1, 200);
    const size_t room = bridge_room(usb);
    const ssize_t got = read(terminal, bytes, room < sizeof bytes ? room : sizeof bytes);
    for (ssize_t i = 0; i < got; i++)
        bridge_send(usb, bytes[i]);
}

static void serve(bridge *usb, int terminal, uint64_t unplug_after) {
    for (bool resting = false; !interrupted() && usb->to_board.bytes < unplug_after;) {
        exchange(usb, terminal, resting);
        for (int i = 0; i < SLICES_BETWEEN_POLLS && !(resting && bridge_is_idle(usb)); i++)
            resting = bridge_run(usb);
    }
    const double byte_times = (double)usb->now / usb->clocks_per_bit / 10;
    printf("In %.0f bit times, the link was busy %.0f%% to the board and %.0f%% from it. "
           "The error LED is %s.\n",
           10 * byte_times, 100 * (double)usb->to_board.bytes / byte_times,
           100 * (double)usb->from_board.bytes / byte_times,
           usb->pins.error_led == usb->dark.error_led ? "off" : "on");
}

#define COUNT_OPTION(count, argument, help)                                                        \
    { (const option_entry[]){{(count).name + 2, 0, argument, help, take_count}, {0}}, &(count) }

int main(int argc, char **argv) {
    count_option latency = {1000, 100000, "--latency"}, drop = {0, INT32_MAX, "--drop"},
                 flip = {0, INT32_MAX, "--flip"}, repeat = {0, INT32_MAX, "--repeat"},
                 unplug = {UINT64_MAX, UINT64_MAX, "--unplug"};
    double baud_error = 0;
    static const option_entry baud_options[] = {
        {"baud-error", 0, "PERCENT", "How much faster the host's bits are", take_percent}, {0}};
    const option_group groups[] = {
        COUNT_OPTION(latency, "US", "USB's delay each way, in microseconds (default: 1000)"),
        COUNT_OPTION(drop, "N", "Lose one byte in N"),
        COUNT_OPTION(flip, "N", "Flip a bit of one byte in N"),
        COUNT_OPTION(repeat, "N", "Send one byte in N twice"),
        COUNT_OPTION(unplug, "N", "Disconnect after N bytes from the host"),
        {baud_options, &baud_error},
        {0}};
    operand_list operands;
    problem why = {0};
    int terminal, port;
    if (parse_arguments(argc, argv, &about, groups, &operands, &why) && operands.count)
        bad_input(&why, "unexpected '%s'", operands.words[0]);
    if (why.status)
        return problem_report(&why);
    if (openpty(&terminal, &port, NULL, NULL, NULL) || fcntl(terminal, F_SETFL, O_NONBLOCK)) {
        perror("virtual-board: cannot make a pseudo-terminal");
        return EXIT_TOOL_FAILED;
    }

    static bridge usb;
    usb.clock_board = clock_board;
    usb.clocks_per_bit = CLOCK_HZ / (BAUD * (1 + baud_error));
    usb.latency = latency.value * CLOCK_HZ / 1000000;
    usb.fault_every[FAULT_DROP] = (unsigned)drop.value;
    usb.fault_every[FAULT_FLIP] = (unsigned)flip.value;
    usb.fault_every[FAULT_REPEAT] = (unsigned)repeat.value;
    catch_interrupts();
    printf("%s\nThe board is simulated. Try: fpcosim run --count 2000 --dut serial:%s\n",
           ttyname(port), ttyname(port));
    fflush(stdout);
    serve(&usb, terminal, unplug.value);
    return 0;
}
