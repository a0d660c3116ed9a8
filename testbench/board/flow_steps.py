"""The parts of the board flow that need no place and route: flow_steps.py CLASS."""

import re
import subprocess
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory

from fpcosim.board.boards import board_names, find_board
from fpcosim.board.clocks import MHZ, Clock, at_most, baud_at, clocks_of
from fpcosim.board.dsp_timing import longest_path_ns
from fpcosim.board.fit import TooLarge, require_fit, utilisation
from fpcosim.board.flow import Routed, search
from fpcosim.board.portable import write_portable
from fpcosim.board.timing import Limit, too_early
from fpcosim.tools import UsageError, environment

ROOT = Path(__file__).resolve().parents[2]


class Clocks(unittest.TestCase):
    def chosen(self, board, *limits):
        """The clock in MHz, or None, when the placements have these limits in turn."""
        clocks, waiting = clocks_of(find_board(board)), list(limits)

        def attempt(clock: Clock) -> Routed:
            return Routed(clock, Limit(waiting.pop(0) * MHZ, "clk"), "")

        last = search(
            attempt(next(one for one in clocks if one.source == "direct")), clocks, attempt
        )
        self.assertEqual(waiting, [])
        return last.clock.hz / MHZ if last.limit.hz >= last.clock.hz else None

    def test_the_clock_follows_the_limit(self):
        self.assertEqual(self.chosen("ulx3s", 28), 25)
        self.assertEqual(self.chosen("ulx3s", 55, 54), 50)
        self.assertEqual(self.chosen("icebreaker", 9.3, 9), 8.4375)
        self.assertEqual(self.chosen("icebreaker", 3.5, 3.4), 3)

    def test_a_clock_that_is_missed_is_not_kept(self):
        self.assertEqual(self.chosen("ulx3s", 55, 44, 60), 40)
        self.assertEqual(self.chosen("ulx3s", 55, 26), 25)
        self.assertEqual(self.chosen("ulx3s", 55, 0), 25)
        self.assertIsNone(self.chosen("icebreaker", 0.2))
        self.assertIsNone(self.chosen("ulx3s", 20, 16, 12, 9, 6))

    def test_icepll_gives_the_same_settings(self):
        for mhz in (17, 24, 41, 90):
            clock = at_most(clocks_of(find_board("hx8k")), mhz * MHZ)
            said = subprocess.check_output(["icepll", "-i", "12", "-o", str(clock.hz / MHZ)])
            settings = re.findall(rb"(?:DIV[RFQ]|FILTER_RANGE): +(\d+)", said)
            self.assertEqual(list(map(int, settings)), list(clock.parameters.values()))

    def test_every_oscillator_takes_its_usual_baud_rate(self):
        for board in map(find_board, board_names()):
            self.assertEqual(baud_at(board, board.oscillator_hz, 0), board.baud)
        self.assertEqual(baud_at(find_board("hx8k"), 3 * MHZ, 0), MHZ)
        self.assertIsNone(baud_at(find_board("hx8k"), 3 * MHZ, 2 * MHZ))


def sdf_cell(kind: str, name: str, source: str, sink: str) -> str:
    return (
        f'(CELLTYPE "{kind}") (INSTANCE {name})\n(IOPATH CLK {source} (0:0:0)\n'
        f"(SETUPHOLD (posedge {sink}) (posedge CLK) (0:0:0)\n"
    )


class Timing(unittest.TestCase):
    # A register, 5 ns, a DSP block, 7 ns, and the register again.
    SDF = (
        "(INTERCONNECT r/O m\\[0\\]_DSP/A_0 (0:0:5000)\n"
        "(INTERCONNECT m\\[0\\]_DSP/O_0 r/I0 (0:0:7000)\n"
        + sdf_cell("ICESTORM_LC", "r", "O", "I0")
        + sdf_cell("ICESTORM_DSP", "m\\[0\\]_DSP", "O_0", "A_0")
    )

    def period(self, **settings):
        parameters = {"TOPOUTPUT_SELECT": "11", "BOTOUTPUT_SELECT": "11", **settings}
        return longest_path_ns(self.SDF, 10, {"m[0]": {"parameters": parameters}})

    def test_a_path_goes_through_a_dsp_that_has_no_register(self):
        self.assertEqual(self.period(), 5 + 10 + 7)
        self.assertEqual(self.period(B_REG="1", TOP_8x8_MULT_REG="1"), 5 + 10 + 7)
        self.assertEqual(self.period(A_REG="1"), 10 + 7)
        self.assertEqual(self.period(TOPOUTPUT_SELECT="01", BOTOUTPUT_SELECT="01"), 10 + 7)

    def test_only_the_known_false_hold_time_is_excused(self):
        path = "Warning: Hold/min time violation for clock 'clk':\nInfo:  hold -0.12 {} Source {}\n"
        self.assertIsNone(too_early(path.format("1.18", "rom.ADB5")))
        self.assertEqual(too_early(path.format("-0.20", "rom.ADB5")), "rom.ADB5")
        self.assertEqual(too_early(path.format("0.00", "q.D")), "q.D")


class Fit(unittest.TestCase):
    def refusal(self, cells, dsps):
        log = f"Info: \t ICESTORM_LC: {cells}/ 5280  99%\nInfo: \t ICESTORM_DSP:  {dsps}/  8  50%\n"
        try:
            return require_fit(find_board("icebreaker"), utilisation(log))
        except TooLarge as error:
            return str(error)

    def test_it_says_by_how_much_and_what_has_room(self):
        self.assertIsNone(self.refusal(5280, 8))
        self.assertRegex(self.refusal(6000, 0), r"6,000 logic cells .* 720 too many.\n.*on: hx8k ")
        self.assertRegex(self.refusal(5000, 30), r"30 DSPs .* 22 too many.\n.*on: ulx3s [^,]*,640")
        self.assertIn("none of our boards", self.refusal(90000, 0))


class Portable(unittest.TestCase):
    GATE = "logic on; always_latch if (!clk) on = enable; wire gated = clk & on;"

    def written(self, body):
        with TemporaryDirectory() as name:
            (Path(name) / "design.sv").write_text(
                '`line 1 "mine.sv" 0\nmodule fpcosim_top(input clk, enable, d, output logic q);\n'
                f"{body}\nendmodule\n"
            )
            write_portable(Path(name), True)
            return (Path(name) / "flat.v").read_text()

    def test_a_clock_gate_becomes_an_enable(self):
        if not environment():
            self.skipTest("it needs the pinned Yosys")
        verilog = self.written(f"{self.GATE} always_ff @(posedge gated) q <= d;")
        self.assertRegex(verilog, r"posedge clk\)\s+if \(enable\) q <= d")

    def test_what_cannot_be_timed_is_refused_by_name(self):
        with self.assertRaisesRegex(UsageError, "q is a latch"):
            self.written("always_latch if (enable) q = d;")
        with self.assertRaisesRegex(UsageError, "q has a clock that"):
            self.written("wire gated = clk & enable; always_ff @(posedge gated) q <= d;")


class HeaderPins(unittest.TestCase):
    PIN = r'(?m)^(?:set_io (?:-pullup yes )?|LOCATE COMP "|IO_LOC ")([^" ]+)"? (?:SITE ")?(\w+)(.*)'

    def test_the_manual_has_those_of_the_pin_files(self):
        section = (ROOT / "docs/boards/socket.md").read_text().partition("## Header pins")[2]
        heads, _, *rows = (
            [cell.strip(" `") for cell in line.strip("|").split("|")]
            for line in re.findall(r"(?m)^\|.*", section)
        )
        self.assertEqual(sorted(heads[1:]), board_names())
        for column, board in list(enumerate(map(find_board, heads[1:]), 1)):
            pins = {
                port: rest.partition("# ")[2].replace("PMOD ", "").replace(" pin ", ".") or pin
                for port, pin, rest in re.findall(self.PIN, board.pins("socket").read_text())
                if port not in ("clk_i", *board.tied_high)
            }
            self.assertEqual({row[0]: row[column] for row in rows}, pins, board.name)
            self.assertEqual(len(set(pins.values())), len(pins), board.name)


if __name__ == "__main__":
    unittest.main()
