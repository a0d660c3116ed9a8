// x * y as a sum and a carry, from radix-4 Booth rows and a tree of compressors.
//
//   Tree  3 for full adders, 4 for 4:2 compressors
//   fault 8  loses a row's negation bit for one pattern of 32 bits of the factors
//   fault 9  inverts a carry for one pattern of 32 bits inside a binary32 tree of 4:2 compressors
module booth_array #(
    parameter int Width = 24,
    parameter int Tree = 3
) (
    input  logic [Width-1:0]   x, y,
    input  logic [3:0]         fault,
    output logic [2*Width-1:0] sum, carry
);
  localparam int Digits = Width / 2 + 1;
  localparam int Rare = Width < 16 ? Width - 1 : 16;
  typedef logic [2*Width-1:0] row_t;

  wire [2*Digits:0] digits = (2 * Digits + 1)'({y, 1'b0});
  wire slips = fault == 8 && x[Rare-1:0] == Rare'(16'h9D3B) && y[Rare-1:0] == Rare'(16'h41E7);

  // Each compressor reads the oldest rows, and adds two at the end.
  row_t rows[3*Digits+3];
  always_comb begin
    int first, last;
    row_t negations, odd, passed;
    rows = '{default: '0};
    {negations, odd, passed} = '0;
    for (int n = 0; n < Digits; n++) begin
      logic [2:0] digit;
      logic [Width:0] multiple;
      digit = digits[2*n+:3];
      multiple = digit[0] != digit[1] ? {1'b0, x} : digit[1] != digit[2] ? {x, 1'b0} : '0;
      rows[n] = (row_t'(multiple) ^ {2 * Width{digit[2]}}) << 2 * n;
      negations[2*n] = digit[2] && !(slips && n == Digits - 3);
    end
    rows[Digits] = negations;
    first = 0;
    last = Digits;
    for (int n = 0; n < Digits; n++)
      if (last - first >= 2) begin
        odd = rows[first] ^ rows[first+1] ^ rows[first+2];
        passed = (rows[first] & rows[first+1] | rows[first+2] & (rows[first] | rows[first+1])) << 1;
        if (fault == 9 && n == 2 && odd[2*Width-1-:2*Rare] == (2 * Rare)'(32'hF731_AD05))
          passed[Width+3] ^= 1'b1;
        if (Tree == 4 && last - first >= 3) begin
          odd = rows[first] ^ rows[first+1] ^ (rows[first+2] ^ rows[first+3]);
          rows[last+1] = odd ^ passed;
          rows[last+2] = (odd & passed | ~odd & rows[first+3]) << 1;
          first += 4;
        end else begin
          rows[last+1] = odd;
          rows[last+2] = passed;
          first += 3;
        end
        last += 2;
      end
    {sum, carry} = {rows[first], rows[last]};
  end
endmodule
