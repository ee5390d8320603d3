/* The functions that `_core` lends to `coinsolve.capi` through a capsule, so that both use one
   engine and one set of tables. `capi.pxd` documents them. */
#ifndef COINSOLVE_CAPI_TABLE_H
#define COINSOLVE_CAPI_TABLE_H

#include <stddef.h>
#include <stdint.h>

#define COINSOLVE_CAPSULE "coinsolve._core.capi_1"

typedef struct {
  const char* (*last_error)(void);
  void* (*options_copy)(void* python_limits);
  void (*options_free)(void* options);
  int (*change_solve)(const void* options, int rows, int cols, const int32_t* cells,
                      const int32_t* target, int* length, char* moves, size_t moves_size);
  int (*change_table_open)(const void* options, int rows, int cols, const int32_t* cells,
                           void** table);
  int (*change_distance)(const void* table, const int32_t* cells, int* length);
  void (*change_table_close)(void* table);
  int (*fight_solve)(const void* options, int seats, size_t coins, const int32_t* values,
                     const int32_t* owners, int turn, int rule, unsigned team, int winner_only,
                     unsigned* winners, int* plies, int32_t* owners_after);
  int (*fail)(int status, const char* message);
} CoinsolveFunctions;

#endif
