from coinsolve.capi cimport *
