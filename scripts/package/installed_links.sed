# Points the manual's links at the installed files. A link to one that is not installed becomes text.
s#\[([^]]*)\]\((\.\./)+(fpga|scripts|sim|testbench|z80)/[^)]*\)#\1#g
s#\]\(((\.\./)+)(examples|python|rtl|environment\.yml)#](\1../../fpcosim/\3#g
s#\]\(((\.\./)+)c-model/dpi/#](\1../../fpcosim/dpi/#g
s#\]\(((\.\./)+)c-model/include/#](\1../../../include/#g
