# cython: language_level=3, freethreading_compatible=True
"""The C API, for Cython code that says `cimport coinsolve`. It has nothing for Python code."""

from cpython.pycapsule cimport PyCapsule_GetPointer

from coinsolve import _call, _core, _errors


cdef extern from "bindings/capi_table.h" nogil:
    const char* COINSOLVE_CAPSULE

    ctypedef struct CoinsolveFunctions:
        const char* last_error() noexcept nogil
        void* options_copy(void*) noexcept nogil
        void options_free(void*) noexcept nogil
        int change_solve(
            const void*, int, int, const int32_t*, const int32_t*, int*, char*, size_t
        ) noexcept nogil
        int change_table_open(const void*, int, int, const int32_t*, void**) noexcept nogil
        int change_distance(const void*, const int32_t*, int*) noexcept nogil
        void change_table_close(void*) noexcept nogil
        int fight_solve(
            const void*, int, size_t, const int32_t*, const int32_t*, int, int, unsigned, int,
            unsigned*, int*, int32_t*,
        ) noexcept nogil
        int fail(int, const char*) noexcept nogil


cdef CoinsolveFunctions* engine = <CoinsolveFunctions*>PyCapsule_GetPointer(
    _core.capi_1, COINSOLVE_CAPSULE
)


cdef int api_version() noexcept nogil:
    return API_VERSION


cdef const char* last_error() noexcept nogil:
    return engine.last_error()


cdef int options_new(double timeout, uint64_t memory, int threads, Options* options) noexcept nogil:
    if options == NULL:
        return engine.fail(BAD_INPUT, "a required pointer is null")
    with gil:
        try:
            limits = _call.Call(timeout or None, memory or None, threads or None).limits()
            limits.find_cache_now()
        except BaseException as error:
            status = BAD_INPUT if isinstance(error, _errors.InputError) else INTERNAL_ERROR
            reason = str(error).encode(errors="replace")
            return engine.fail(status, reason)
        options[0] = engine.options_copy(<void*>limits)
    return OK if options[0] else LIMIT


cdef void options_free(Options options) noexcept nogil:
    engine.options_free(options)


cdef int change_solve(
    Options options, int rows, int cols, const int32_t* cells, const int32_t* target,
    int* length, char* moves, size_t moves_size,
) noexcept nogil:
    return engine.change_solve(options, rows, cols, cells, target, length, moves, moves_size)


cdef int change_table_open(
    Options options, int rows, int cols, const int32_t* cells, ChangeTable* table,
) noexcept nogil:
    return engine.change_table_open(options, rows, cols, cells, table)


cdef int change_distance(ChangeTable table, const int32_t* cells, int* length) noexcept nogil:
    return engine.change_distance(table, cells, length)


cdef void change_table_close(ChangeTable table) noexcept nogil:
    engine.change_table_close(table)


cdef int fight_solve(
    Options options, int seats, size_t coins, const int32_t* values, const int32_t* owners,
    int turn, int rule, unsigned team, bint winner_only,
    unsigned* winners, int* plies, int32_t* owners_after,
) noexcept nogil:
    return engine.fight_solve(
        options, seats, coins, values, owners, turn, rule, team, winner_only,
        winners, plies, owners_after,
    )
