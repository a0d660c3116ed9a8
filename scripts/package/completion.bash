# Bash completion for fpcosim and fpcosim-z80. The words come from --help and `fpcosim list`.
_fpcosim() {
    local current=$2 previous=$3 command=() words=
    [[ $1 == *z80 || $COMP_CWORD -eq 1 ]] || command=("${COMP_WORDS[1]}")
    case $previous in
    --dut) words="rtl model gates serial: virtual-board" ;;
    --board) words="colorlight-i5 hx8k icebreaker tangnano20k tangnano9k ulx3s" ;;
    --to) words="sram flash" ;;
    --timing) words="fast original" ;;
    --nan) words="legacy 2008" ;;
    --interrupt) words="none end svreq" ;;
    --ignore) words="nan-payload invalid-result flags inexact underflow overflow invalid" ;;
    --skip) words="nan inf subnormal zero invalid overflow underflow" ;;
    run) words=$("$1" list units) ;;
    show) words=$("$1" list formats) ;;
    branch) words="$("$1" list profiles) mips" ;;
    stimulus) words="$("$1" list profiles) mips format" ;;
    eval | sweep) words="$("$1" list profiles) mips format apu" ;;
    [a-z]*_[a-z]*) [[ $current != r* ]] || words=$("$1" list modes 2>/dev/null) ;;
    *) [[ $COMP_CWORD -ne 3 || ! ${COMP_WORDS[1]} =~ ^(eval|sweep|stimulus)$ ]] || words=$("$1" list operations) ;;
    esac
    if [[ $current == -* ]]; then
        words=$("$1" "${command[@]}" --help 2>/dev/null | sed -n 's/^  \(-., \)\?\(--[a-z-]*\).*/\2/p')
    elif [[ $1 != *z80 && $COMP_CWORD -eq 1 ]]; then
        words=$("$1" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\).*/\1/p')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _fpcosim fpcosim fpcosim-z80
