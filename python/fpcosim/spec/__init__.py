"""What each operation must give, as bit-vector terms. It reads rules, and knows no profile.

The arithmetic is written apart from the C model's. testbench/formal holds it to the vectors of real
instructions, to the model, and by prove_spec.py to SMT-LIB's floating-point theory.
"""
