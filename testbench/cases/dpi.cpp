extern "C" int eq_c(int a, int b) {
    int an = (a & 0x7fff) > 0x7c00, bn = (b & 0x7fff) > 0x7c00;
    return ((an && !(a & 512)) || (bn && !(b & 512))) << 1 |
           (!an && !bn && (a == b || !((a | b) & 0x7fff)));
}
