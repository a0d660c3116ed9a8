# Checks your FPU on each push. Copy this file to .github/workflows/ in your repository, name your
# binding below, and set the repository variable FPCOSIM_URL to the address that you cloned
# fpcosim from.
name: Check the FPU
on: [push, pull_request]
permissions:
  contents: read

env:
  BINDING: fpu.binding
  FPCOSIM_URL: ${{ vars.FPCOSIM_URL }}

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - name: Install fpcosim
        run: |
          git clone --depth 1 "${FPCOSIM_URL:?set this repository variable}" "$RUNNER_TEMP/fpcosim"
          make -C "$RUNNER_TEMP/fpcosim" setup install PREFIX="$RUNNER_TEMP/tools"
          python3 "$RUNNER_TEMP/tools/share/fpcosim/prover/get_tools.py"
          echo "$RUNNER_TEMP/tools/bin" >> "$GITHUB_PATH"
      - name: Check
        # Each run draws other vectors, and prints its seed. Add --prove for a proof.
        run: fpcosim check --binding "$BINDING" --seed "$GITHUB_RUN_NUMBER" --html fpcosim.html --junit fpcosim.xml
      - name: Keep the report, and any waveform and replay
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: fpcosim
          path: fpcosim*
