-- RISC-V's feq.h, in one clock. With FAULT, the two zeros differ.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity equal is
  generic (FAULT : natural := 0);
  port (clk : in std_logic; a, b : in unsigned(15 downto 0); result, invalid : out std_logic);
end entity;

architecture rtl of equal is
  function is_nan(x : unsigned(15 downto 0)) return boolean is
  begin
    return x(14 downto 0) > 16#7C00#;
  end function;
begin
  process (clk)
  begin
    if rising_edge(clk) then
      result  <= '0';
      invalid <= '0';
      if (is_nan(a) and a(9) = '0') or (is_nan(b) and b(9) = '0') then
        invalid <= '1';
      end if;
      if (a = b and not is_nan(a)) or (FAULT = 0 and (a(14 downto 0) or b(14 downto 0)) = 0) then
        result <= '1';
      end if;
    end if;
  end process;
end architecture;
