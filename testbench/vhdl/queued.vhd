-- f32_neg behind a handshake, with ports of many types. No GHDL can synthesise it.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

package queued_pkg is
  type action_t is (keep, clear, negate);
  type bytes_t is array (0 to 3) of std_logic_vector(7 downto 0);
  type fields_t is record
    magnitude : unsigned(30 downto 0);
    sign      : bit;
  end record;
  type request_t is record
    Action : action_t;
    offset : integer range -4 to 3;
    value  : fields_t;
  end record;
  type answer_t is record
    bytes : bytes_t;
    count : natural range 0 to 9;
  end record;
end package;

library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use work.queued_pkg.all;

entity queued is
  generic (SIGN : std_logic_vector(1 downto 0); WIDTH : positive := 5);
  port (
    clk, rst, in_valid, out_ready : in std_logic; -- with a comment (and a bracket;
    fault                         : in natural range 0 to 15;
    request                       : in request_t;
    in_ready                      : out boolean;
    out_valid                     : buffer std_logic;
    answer                        : out answer_t;
    flags                         : out std_logic_vector(WIDTH - 1 downto 0));
end entity;

architecture behaviour of queued is
  signal held : std_logic_vector(31 downto 0);
begin
  assert WIDTH = 5 report "there are five flags" severity failure;
  in_ready <= out_valid /= '1' or out_ready = '1';
  answer   <= ((held(31 downto 24), held(23 downto 16), held(15 downto 8), held(7 downto 0)), 9);
  flags    <= "0000U" when fault = 3 else "00000";

  process (clk)
    type pointer_t is access real;
    variable unsynthesisable : pointer_t := new real'(0.0);
    variable is_infinite     : boolean;
    variable small           : natural range 0 to 4;
  begin
    if rising_edge(clk) then
      unsynthesisable.all := unsynthesisable.all + 1.0;
      is_infinite := request.value.magnitude = 16#7F800000# and in_valid = '1';
      if is_x(held) or unsigned(held) = 0 then -- the comparison warns of metavalues
        small := 0;
      end if;
      if out_valid /= '1' or out_ready = '1' or fault = 8 then
        out_valid <= in_valid;
        held      <= to_stdulogic(request.value.sign) & std_logic_vector(request.value.magnitude);
        if request.Action = negate and request.offset = -3 then
          held(31) <= to_stdulogic(request.value.sign) xor SIGN(1);
        end if;
        case fault is
          when 1 => if is_infinite then held(0) <= '1'; end if;
          when 2 => if is_infinite then held(0) <= 'X'; end if;
          when 4 => assert not is_infinite report "no infinities, please";
          when 5 => if is_infinite then small := fault; end if;
          when 6 => if is_infinite then std.env.finish; end if;
          when 7 => while is_infinite loop end loop;
          when 9 => if is_infinite then out_valid <= 'X'; end if;
          when others => null;
        end case;
      end if;
      if rst = '1' then
        out_valid <= '0';
      end if;
    end if;
  end process;
end architecture;
