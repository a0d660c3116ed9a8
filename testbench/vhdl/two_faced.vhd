-- f32_neg, with a branch for one operand that random vectors never meet. In that branch, synthesis
-- and simulation see different code.
-- fault 0: both are right. 1: only the netlist is right. 2: only the source is. 3: neither is.
-- With 4 added, they meet the branch in a long run.
library ieee;
use ieee.std_logic_1164.all;

entity two_faced is
  port (
    fault  : in std_logic_vector(2 downto 0);
    a      : in std_logic_vector(31 downto 0);
    result : out std_logic_vector(31 downto 0));
end entity;

architecture rtl of two_faced is
begin
  process (all)
  begin
    result <= not a(31) & a(30 downto 0);
    if a = x"1357ACE0" or (fault(2) = '1' and a(17 downto 0) = 18x"3ACE0") then
      result(0) <= fault(1);
      -- pragma translate_off
      result(0) <= fault(0);
      -- pragma translate_on
    end if;
  end process;
end architecture;
