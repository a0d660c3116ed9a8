// Division and square root with a fixed latency, in the ways that designers write them. It is right
// while Fault is 0. A fault needs so many bits to be just so that no sample meets it.
//
//   1  a step inverts a bit of the remainder, for one remainder and divisor
//   2  a step inverts its digit, for one remainder and some of the digits before it
//   3  the rounder loses the sticky bit, for one quotient
//   4  the result is inverted, for one infinity or NaN over one operand
//   5  a subnormal's exponent is out by one, for one fraction and dividend
module dividers #(
    parameter int ExponentBits = 5,
    parameter int FractionBits = 16,
    parameter bit IsRoot = 0,
    parameter bit Restores = 1,
    parameter bit UsesOperators = 0,  // `/` and `%`
    parameter bit ShiftsSmaller = 0,  // doubles a dividend that is below the divisor
    parameter int MoreSteps = 0,
    parameter bit DropsRemainder = 0,  // which is right only after enough more steps
    parameter int StepsPerClock = 0,  // 0 for no registers
    parameter int Fault = 0,
    parameter int FaultyStep = 9
) (
    input  logic                               clk,
    input  logic [ExponentBits+FractionBits:0] a, b,
    input  logic [2:0]                         round,
    output logic [ExponentBits+FractionBits:0] result,
    output logic [4:0]                         flags
);
  localparam int Bits = ExponentBits + FractionBits + 1;
  localparam int Precision = FractionBits + 1;
  localparam int Steps = Precision + 2 + MoreSteps;
  localparam int Width = IsRoot ? Steps + 3 : Precision + 2;  // of a remainder, with its sign
  localparam int Wide = ExponentBits + 4;
  localparam logic [Wide-1:0] Bias = (1 << (ExponentBits - 1)) - 1;
  localparam logic [Bits-2:0] Infinity = {{ExponentBits{1'b1}}, FractionBits'(0)};
  localparam logic [Bits-1:0] Nan = {1'b0, Infinity} | 1 << (FractionBits - 1);
  localparam logic [63:0] Rare = 64'h9E37_79B9_7F4A_7C15;

  typedef struct packed {
    logic [Wide-1:0] exponent;
    logic [Precision-1:0] significand;
  } number_t;

  function automatic number_t normalised(logic [Bits-2:0] magnitude);
    logic [Wide-1:0] exponent;
    logic [Precision-1:0] significand;
    exponent = Wide'(magnitude[Bits-2:FractionBits]);
    significand = {1'b1, magnitude[FractionBits-1:0]};
    if (exponent == 0)
      for (int place = 0; place < FractionBits; place++)
        if (magnitude[place]) begin
          exponent = Wide'(place + 1 - FractionBits);
          significand = magnitude[FractionBits:0] << (FractionBits - place);
        end
    normalised = {exponent, significand};
  endfunction

  wire [Bits-2:0] x = a[Bits-2:0], y = IsRoot ? {Bias[ExponentBits-1:0], FractionBits'(0)} : b[Bits-2:0];
  wire sign = a[Bits-1] ^ (b[Bits-1] && !IsRoot);
  wire is_invalid = (x > Infinity && !x[FractionBits-1]) || (y > Infinity && !y[FractionBits-1]) ||
      (x == y && (x == 0 || x == Infinity)) || (IsRoot && sign && x != 0 && x <= Infinity);
  wire gives_nan = is_invalid || x > Infinity || y > Infinity;
  wire gives_infinity = x == Infinity || y == 0;
  wire is_rare_special = Fault == 4 && x >= Infinity && {x[7:0], y[15:0]} == Rare[23:0];

  typedef struct packed {
    logic is_special, sign;
    logic [Bits+4:0] special;
    logic [2:0] round;
    logic [Wide-1:0] exponent;
    logic [Precision:0] source;  // the divisor, or what is left of the radicand
    logic [Width-1:0] remainder;
    logic [Steps-1:0] digits;
  } work_t;

  number_t top, bottom;
  assign top = normalised(x);
  assign bottom = normalised(y);
  wire [Wide-1:0] sum = top.exponent + Bias;
  wire doubles = IsRoot ? sum[0] : ShiftsSmaller && top.significand < bottom.significand;
  wire [Precision:0] first = {1'b0, top.significand} << doubles;
  wire is_rare_subnormal = Fault == 5 && y == (Bits - 1)'(Rare[11:0]) && x[15:0] == Rare[27:12];

  work_t start;
  always_comb begin
    start = '0;
    start.is_special = gives_nan || gives_infinity || x == 0 || y == Infinity;
    start.special = {gives_nan ? Nan : {sign, gives_infinity ? Infinity : (Bits - 1)'(0)},
                     is_invalid, y == 0 && !gives_nan && x != Infinity, 3'b000} ^ {(Bits + 5){is_rare_special}};
    {start.sign, start.round} = {sign, round};
    start.exponent = IsRoot ? {sum[Wide-1], sum[Wide-1:1]}
                            : sum - bottom.exponent - Wide'(doubles) + Wide'(is_rare_subnormal);
    start.source = IsRoot ? first : {1'b0, bottom.significand};
    start.remainder = IsRoot ? '0 : Width'(first);
  end

  function automatic work_t stepped(work_t work, int step);
    logic [Width-1:0] partial, trial;
    logic adds, fits, is_rare;
    adds = !Restores && work.remainder[Width-1];
    partial = IsRoot ? {work.remainder[Width-3:0], work.source[Precision-:2]} : work.remainder << (step > 0);
    trial = IsRoot ? Width'({work.digits, adds, 1'b1}) : Width'(work.source);
    trial = adds ? partial + trial : partial - trial;
    is_rare = step == FaultyStep && (IsRoot ? work.remainder[7:0] == 8'h57 && work.source[Precision-:4] == work.digits[3:0] && work.digits[8:4] == 5'h15
        : work.remainder[11:0] == Rare[11:0] && (Fault == 1 ? work.source[11:0] == Rare[39:28] : work.digits[7:0] == Rare[39:32]));
    fits = !trial[Width-1];
    stepped = work;
    stepped.remainder = (fits || !Restores ? trial : partial) ^ Width'({Fault == 1 && is_rare, 3'b000});
    stepped.digits = {work.digits[Steps-2:0], fits ^ (Fault == 2 && is_rare)};
    if (IsRoot) stepped.source = work.source << 2;
  endfunction

  for (genvar step = 0; step < Steps; step++) begin : g_step
    work_t earlier, work;
    if (step == 0) assign earlier = start;
    else assign earlier = g_step[step-1].work;
    if (StepsPerClock > 0 && (step + 1) % StepsPerClock == 0) always_ff @(posedge clk) work <= stepped(earlier, step);
    else assign work = stepped(earlier, step);
  end

  work_t last;
  logic [Steps-1:0] digits;
  logic has_remainder;
  if (UsesOperators) begin : g_operators
    wire [Precision+Steps-1:0] dividend = {first, (Steps - 1)'(0)}, divisor = (Precision + Steps)'(bottom.significand);
    assign {last, digits, has_remainder} = {start, Steps'(dividend / divisor), dividend % divisor != 0};
  end else begin : g_steps
    assign last = g_step[Steps-1].work;
    wire [Width-1:0] owed = IsRoot ? Width'({last.digits, 1'b1}) : Width'(last.source);
    wire [Width-1:0] remainder = !Restores && last.remainder[Width-1] ? last.remainder + owed : last.remainder;
    assign {digits, has_remainder} = {last.digits, remainder != 0};
  end

  wire is_rare_quotient = Fault == 3 && digits[Steps-1-:Precision+2] == {1'b1, Rare[Precision-2:0], 2'b00};
  wire sticky = ((has_remainder && !DropsRemainder) || (|(digits << (Precision + 2)))) && !is_rare_quotient;
  logic [Bits-1:0] number;
  logic [2:0] number_flags;
  divider_round #(ExponentBits, FractionBits, Wide) rounder (
      .sign(last.sign), .exponent(last.exponent), .quotient(digits[Steps-1-:Precision+2]),
      .has_remainder(sticky), .round(last.round), .result(number), .flags(number_flags));
  assign {result, flags} = last.is_special ? last.special : {number, 2'b00, number_flags};

  wire unused = &{clk, last, b};
endmodule
