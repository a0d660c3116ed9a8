<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="fpcosim" tests="1" failures="1" errors="0">
    <testcase classname="fpcosim.check" time="0.145" name="unit.vec">
      <failure message="1 failed">unit.vec:1: riscv f16_neg 3C00: expected BC00 00, got BC02 00
</failure>
      <system-out>2 passed, 1 failed</system-out>
    </testcase>
    <system-out>
Mismatch in f16_neg at cycle 65, signal result (unit.vec:1)
  riscv f16_neg 3C00
  A is 1

             model                          unit
  bits       BC00                           BC02                           &#60;-- differs
  sign       -                              -
  exponent   0F                             0F
  fraction   000                            002                            &#60;-- differs
  value      -1                             -1.00195312                    &#60;-- differs
  flags      00                             00
  trap       0                              0
  In that cycle:
  result     BC00                           BC02                           &#60;-- differs

Shrunk to one line:
  riscv f16_neg 3C00 -&#62; BC00 00
Replay:
  echo 'riscv f16_neg 3C00 -&#62; BC00 00' | fpcosim check --binding=unit.binding --tie=fault=1 --vectors -
Waveform:
  gtkwave fpcosim-mismatch.fst fpcosim-mismatch.gtkw

</system-out>
  </testsuite>
</testsuites>
