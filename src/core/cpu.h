/* Choosing vector code at run time.
 *
 * The Makefile compiles each *_kernel.c once for each level. Such a file names its entry points
 * with KERNEL, its header lists them with DECLARE_KERNEL, and callers go through PICK_KERNEL.
 * Every level must give the same results. */
#ifndef TICTACTOE_CPU_H
#define TICTACTOE_CPU_H

typedef enum {
    CPU_BASELINE, /* any x86-64 or ARM64 */
    CPU_AVX2,     /* x86-64-v3: also POPCNT, LZCNT, BMI1 and BMI2 */
    CPU_AVX512,   /* x86-64-v4, with VPOPCNTDQ, VBMI and VBMI2 */
} CpuLevel;

/* The best level this processor runs, or the one TICTACTOE_CPU names if that is lower. */
CpuLevel cpu_level(void);
const char *cpu_name(CpuLevel level);

/* For a body that its callers specialise by passing constants. A sanitizer would take minutes to
 * instrument every copy. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define ALWAYS_INLINE static inline
#else
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#endif
#define NEVER_INLINE static __attribute__((noinline))
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

#if defined(__AVX512VBMI2__) && defined(KERNEL_BUILD)
#define KERNEL(name) name##_avx512
#elif defined(__AVX2__) && defined(KERNEL_BUILD)
#define KERNEL(name) name##_avx2
#else
#define KERNEL(name) name##_baseline
#endif

#define DECLARE_KERNEL(type, name, ...)                                                            \
    type name##_baseline(__VA_ARGS__);                                                             \
    type name##_avx2(__VA_ARGS__);                                                                 \
    type name##_avx512(__VA_ARGS__)

#ifdef VECTOR_KERNELS
#define PICK_KERNEL(level, name)                                                                   \
    ((level) == CPU_AVX512 ? name##_avx512 : (level) == CPU_AVX2 ? name##_avx2 : name##_baseline)
#else
#define PICK_KERNEL(level, name) ((void)(level), name##_baseline)
#endif

#endif
