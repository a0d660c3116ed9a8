<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="fpcosim" tests="1" failures="0" errors="0">
    <testcase classname="fpcosim.check" time="0.000" name="unit.vec">
      <system-out>3 passed, 0 failed</system-out>
    </testcase>
    <system-out></system-out>
  </testsuite>
</testsuites>
