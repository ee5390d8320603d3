# cython: language_level=3, boundscheck=False, freethreading_compatible=True
"""Asks both of coinsolve's solvers without the GIL."""

from libc.stdint cimport int32_t

cimport coinsolve

if coinsolve.api_version() < coinsolve.API_VERSION:
    raise ImportError("coinloop was built for a newer coinsolve")


cdef check(int status):
    if status != coinsolve.OK:
        raise RuntimeError(status, coinsolve.last_error().decode())


cdef class Solver:
    cdef coinsolve.Options options

    def __cinit__(self, double timeout=0):
        check(coinsolve.options_new(timeout, 0, 1, &self.options))

    def __dealloc__(self):
        coinsolve.options_free(self.options)

    def total_moves(self, const int32_t[:, :, ::1] boards):
        """The sum of the shortest solutions of boards that have one set of coins."""
        cdef coinsolve.ChangeTable table
        cdef int length = 0, status = coinsolve.OK
        cdef Py_ssize_t i, total = 0
        if boards.shape[0] == 0:
            return 0
        check(coinsolve.change_table_open(
            self.options, boards.shape[1], boards.shape[2], &boards[0, 0, 0], &table
        ))
        with nogil:
            for i in range(boards.shape[0]):
                status = coinsolve.change_distance(table, &boards[i, 0, 0], &length)
                if status != coinsolve.OK:
                    break
                total += length
            coinsolve.change_table_close(table)
        check(status)
        return total

    def moves(self, const int32_t[:, ::1] board, const int32_t[:, ::1] target=None):
        """The shortest solution of one board."""
        cdef char letters[256]
        cdef int length, status
        cdef const int32_t* goal = NULL
        if target is not None:
            if target.size != board.size:
                raise ValueError("the target must have the board's shape")
            goal = &target[0, 0]
        with nogil:
            status = coinsolve.change_solve(
                self.options, board.shape[0], board.shape[1], &board[0, 0], goal,
                &length, letters, sizeof(letters),
            )
        check(status)
        return letters.decode()

    def fight(self, int seats, const int32_t[::1] values, int32_t[::1] owners, unsigned team=0):
        """The winners as bits, and the plies, with seat 0 to move. Plays a best move on `owners`."""
        cdef unsigned winners
        cdef int plies, status
        if owners.size != values.size:
            raise ValueError("each coin needs one owner")
        with nogil:
            status = coinsolve.fight_solve(
                self.options, seats, values.shape[0], &values[0], &owners[0], 0,
                coinsolve.RULE_STANDARD, team, False, &winners, &plies, &owners[0],
            )
        check(status)
        return winners, plies
