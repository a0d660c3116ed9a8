unit.sv
