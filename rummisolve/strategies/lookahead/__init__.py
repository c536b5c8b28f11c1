"""Estimating the chance of winning by playing rounds out. It needs Numba, so it is imported on first use."""
