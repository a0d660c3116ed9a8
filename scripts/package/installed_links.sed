# Points the manual's links at the installed files. A link to one that is not installed becomes text.
s#\[([^]]*)\]\(\.\./(fpga|scripts|sim|testbench)/[^)]*\)#\1#g
s#\]\(\.\./(examples|python|rtl|environment\.yml)#](../../../fpcosim/\1#g
s#\]\(\.\./c-model/dpi/#](../../../fpcosim/dpi/#g
s#\]\(\.\./c-model/include/#](../../../../include/#g
