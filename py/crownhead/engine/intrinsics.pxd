# What `bits.py` means in a compiled module, which cimports this file under the name `bits`.

cdef extern from *:
    int count "__builtin_popcountll"(unsigned long long bits) noexcept
    int first "__builtin_ctzll"(unsigned long long bits) noexcept
