"""Everything that Numba compiles. Plain Python functions elsewhere call these kernels."""
