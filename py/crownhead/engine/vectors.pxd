# What `lanes.py` means in a compiled module, which cimports this file under the name `lanes`.

cdef extern from *:
    """
    #define LANES(type, count) type __attribute__((vector_size(count * sizeof(type)), aligned(1), may_alias))
    typedef LANES(signed char, 8) bytes8;
    typedef LANES(short, 8) shorts8;
    typedef LANES(int, 4) ints4;
    typedef LANES(int, 8) ints8;
    typedef int __attribute__((aligned(1), may_alias)) two_shorts;

    static inline void add_bytes(short *totals, const char *values, Py_ssize_t at) {
        for (int i = 0; i < 2; i++)
            ((shorts8 *)totals)[i] += __builtin_convertvector(((const bytes8 *)(values + at))[i], shorts8);
    }

    static inline ints4 dot_pairs(shorts8 a, shorts8 b) {
    #if defined(__wasm_simd128__)
        return __builtin_wasm_dot_s_i32x4_i16x8(a, b);
    #elif defined(__SSE2__)
        return __builtin_ia32_pmaddwd128(a, b);
    #else
        ints8 all = __builtin_convertvector(a, ints8) * __builtin_convertvector(b, ints8);
        return __builtin_shufflevector(all, all, 0, 2, 4, 6) + __builtin_shufflevector(all, all, 1, 3, 5, 7);
    #endif
    }

    static inline void dot_products(int *totals, const short *values, Py_ssize_t count, const short *weights, Py_ssize_t at) {
        const shorts8 *row = (const shorts8 *)(weights + at);
        ints4 sums[4] = {0};
        _Pragma("clang loop unroll_count(4)")
        for (Py_ssize_t i = 0; i < count / 2; i++) {
            int pair = ((const two_shorts *)values)[i];
            for (int j = 0; j < 4; j++) sums[j] += dot_pairs((shorts8)(ints4){pair, pair, pair, pair}, row[4 * i + j]);
        }
        for (int j = 0; j < 4; j++) ((ints4 *)totals)[j] = sums[j];
    }
    """
    void add_bytes(short *totals, const char *values, Py_ssize_t at) noexcept
    void dot_products(int *totals, const short *values, Py_ssize_t count, const short *weights, Py_ssize_t at) noexcept
