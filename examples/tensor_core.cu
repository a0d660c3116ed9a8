// A Hopper GPU's tensor core as a device: it answers vector lines, as `fpcosim eval -` does.
//
//   nvcc -gencode=arch=compute_90a,code=sm_90a -o tensor_core tensor_core.cu
//   fpcosim check --op 'hopper f16_dot16_f32' --dut 'exec:./tensor_core wgmma'
//
// Each instruction here takes 32 bytes of `a` and of `b`. Every row and column is given the same
// vector, and every element of the product must then be the same.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

struct dot {
    uint32_t a[8], b[8], c, result, is_uneven;
};

// The registers of one thread. Two f16 accumulators share one.
struct fragment {
    uint32_t a[2], b[2], d[4];
    uint64_t b_descriptor;
};

#define D_f32 "{%0,%1,%2,%3}"
#define D_f16 "{%0,%1}"
#define REGISTERS(f)                                                                               \
    "+r"(f.d[0]), "+r"(f.d[1]), "+r"(f.d[2]),                                                      \
        "+r"(f.d[3])                                                                               \
        : "r"(f.a[0]), "r"(f.a[1]), "r"(f.b[0]), "r"(f.b[1]), "l"(f.b_descriptor) : "memory"

// X(name, a, b, result, terms, what wgmma takes after its scales)
#define INSTRUCTIONS(X)                                                                            \
    X(f16_dot16_f32, f16, f16, f32, 16, ",0")                                                      \
    X(f16_dot16_f16, f16, f16, f16, 16, ",0")                                                      \
    X(bf16_dot16_f32, bf16, bf16, f32, 16, ",0")                                                   \
    X(tf32_dot8_f32, tf32, tf32, f32, 8, "")                                                       \
    X(e4m3_dot32_f32, e4m3, e4m3, f32, 32, "")                                                     \
    X(e4m3_dot32_f16, e4m3, e4m3, f16, 32, "")                                                     \
    X(e5m2_dot32_f32, e5m2, e5m2, f32, 32, "")                                                     \
    X(e5m2_dot32_f16, e5m2, e5m2, f16, 32, "")                                                     \
    X(e4m3_e5m2_dot32_f32, e4m3, e5m2, f32, 32, "")                                                \
    X(e4m3_e5m2_dot32_f16, e4m3, e5m2, f16, 32, "")

#define DEFINE(name, A, B, G, terms, transpose)                                                    \
    struct name {                                                                                  \
        static constexpr bool gives_f16 = #G[1] == '1';                                            \
        static __device__ void mma(fragment &f) {                                                  \
            asm volatile("mma.sync.aligned.m16n8k" #terms ".row.col." #G "." #A "." #B "." #G      \
                         " " D_##G ",{%4,%4,%5,%5},{%6,%7}," D_##G ";"                             \
                         : REGISTERS(f));                                                          \
        }                                                                                          \
        static __device__ void wgmma(fragment &f) {                                                \
            asm volatile("wgmma.fence.sync.aligned;"                                               \
                         "wgmma.mma_async.sync.aligned.m64n8k" #terms "." #G "." #A "." #B         \
                         " " D_##G                                                                 \
                         ",{%4,%4,%5,%5},%8,1,1,1" transpose ";"                                   \
                         "wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;"       \
                         : REGISTERS(f));                                                          \
        }                                                                                          \
    };
INSTRUCTIONS(DEFINE)

// One block of 128 threads for each vector.
template <class instruction> __global__ void multiply(dot *dots, bool by_wgmma) {
    // wgmma reads b from here, as two matrices of 8 columns of 16 bytes.
    __shared__ __align__(128) uint32_t b[64];
    __shared__ uint32_t first;
    dot &v = dots[blockIdx.x];
    const unsigned t = threadIdx.x, word = t % 4;
    if (t < 64)
        b[t] = v.b[t / 32 * 4 + word];
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
    __syncthreads();

    const uint32_t copies = instruction::gives_f16 ? 0x10001 : 1, c = v.c * copies;
    const uint64_t stride = 128 / 16;
    fragment f = {{v.a[word], v.a[word + 4]},
                  {v.b[word], v.b[word + 4]},
                  {c, c, c, c},
                  __cvta_generic_to_shared(b) / 16 | stride << 16 | stride << 32};
    if (by_wgmma)
        instruction::wgmma(f);
    else
        instruction::mma(f);

    if (t == 0)
        v.result = first = instruction::gives_f16 ? f.d[0] & 0xFFFF : f.d[0];
    __syncthreads();
    for (unsigned i = 0; i < (instruction::gives_f16 ? 2 : 4); i++)
        if (f.d[i] != first * copies)
            v.is_uneven = 1;
}

static const struct row {
    const char *name;
    void (*kernel)(dot *, bool);
    unsigned terms;
    int digits;
} rows[] = {
#define ROW(name, A, B, G, terms, transpose)                                                       \
    {#name, multiply<name>, terms, name::gives_f16 ? 4 : 8},
    INSTRUCTIONS(ROW)};

[[noreturn]] static void fail(const std::string &why) {
    fprintf(stderr, "tensor_core: %s\n", why.c_str());
    exit(2);
}

static void check(cudaError_t status) {
    if (status != cudaSuccess)
        fail(cudaGetErrorString(status));
}

static void read_array(std::istream &line, unsigned terms, uint32_t *words) {
    for (unsigned i = 0; i < terms; i++) {
        uint32_t element = 0;
        line >> std::hex >> element;
        line.ignore();
        // A line has tf32's 19 bits, and a register has them at its top.
        words[i * 8 / terms] |= element << (terms == 8 ? 13 : i * 256 / terms % 32);
    }
}

static const row *read_line(const std::string &text, dot *v) {
    std::istringstream line(text);
    std::string profile, name;
    line >> profile >> name;
    for (const row &r : rows)
        if (name == r.name) {
            read_array(line, r.terms, v->a);
            read_array(line, r.terms, v->b);
            if (line >> v->c)
                return &r;
        }
    fail("no instruction takes this line: " + text);
}

static void answer(const row *r, bool by_wgmma, std::vector<std::string> &lines,
                   std::vector<dot> &dots) {
    const size_t size = dots.size() * sizeof(dot);
    dot *on_gpu;
    check(cudaMalloc(&on_gpu, size));
    check(cudaMemcpy(on_gpu, dots.data(), size, cudaMemcpyHostToDevice));
    r->kernel<<<dots.size(), 128>>>(on_gpu, by_wgmma);
    check(cudaGetLastError());
    check(cudaMemcpy(dots.data(), on_gpu, size, cudaMemcpyDeviceToHost));
    check(cudaFree(on_gpu));
    for (size_t i = 0; i < dots.size(); i++) {
        if (dots[i].is_uneven)
            fail("the elements of the product differ for " + lines[i]);
        printf("%s -> %0*X 00\n", lines[i].c_str(), r->digits, dots[i].result);
    }
    lines.clear();
    dots.clear();
}

int main(int argc, char **argv) {
    if (argc != 2 || (strcmp(argv[1], "mma") && strcmp(argv[1], "wgmma")))
        fail("name the instruction: mma or wgmma");
    const bool by_wgmma = !strcmp(argv[1], "wgmma");
    std::ios::sync_with_stdio(false);
    std::vector<std::string> lines;
    std::vector<dot> dots;
    const row *waiting = nullptr;
    for (std::string text; std::getline(std::cin, text);) {
        dot v = {};
        const row *r = read_line(text, &v);
        if (waiting && (r != waiting || dots.size() == 1 << 16))
            answer(waiting, by_wgmma, lines, dots);
        waiting = r;
        lines.push_back(text);
        dots.push_back(v);
    }
    if (waiting)
        answer(waiting, by_wgmma, lines, dots);
}
