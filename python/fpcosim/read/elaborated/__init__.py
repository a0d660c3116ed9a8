"""What Verilator has elaborated: ports, races and undefined values, which every check needs."""
