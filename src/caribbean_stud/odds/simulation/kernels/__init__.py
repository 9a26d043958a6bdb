"""The machine code that deals and plays rounds, 64 at a time.

Unlike other kernels this one spans several files, so `play` ties Numba's disk cache to all of them. It
still takes whatever comes from outside this folder as an argument.
"""
