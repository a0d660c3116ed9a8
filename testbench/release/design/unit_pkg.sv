package unit_pkg;
  typedef enum logic [1:0] {NEG, ABS, COPY, EQUAL} op_t;
  typedef struct packed {
    op_t op;
    logic [15:0] x;
  } request_t;
endpackage
