"""Master, the search player. Every module here needs numba, so import them only when Master is to play."""
