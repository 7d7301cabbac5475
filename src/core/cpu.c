#include "core/cpu.h"

#include <stdlib.h>
#include <string.h>

static CpuLevel best_level(void) {
#ifdef VECTOR_KERNELS
#define HAS __builtin_cpu_supports
    if (!(HAS("avx2") && HAS("bmi") && HAS("bmi2") && HAS("popcnt"))) return CPU_BASELINE;
    if (HAS("avx512f") && HAS("avx512vl") && HAS("avx512bw") && HAS("avx512dq") &&
        HAS("avx512cd") && HAS("avx512vpopcntdq") && HAS("avx512vbmi") && HAS("avx512vbmi2"))
        return CPU_AVX512;
    return CPU_AVX2;
#else
    return CPU_BASELINE;
#endif
}

const char *cpu_name(CpuLevel level) {
    static const char *const names[] = {"baseline", "avx2", "avx512"};
    return names[level];
}

CpuLevel cpu_level(void) {
    const char *wanted = getenv("TICTACTOE_CPU");
    CpuLevel best = best_level();
    for (CpuLevel level = CPU_BASELINE; wanted && level < best; level++)
        if (strcmp(wanted, cpu_name(level)) == 0) return level;
    return best;
}
