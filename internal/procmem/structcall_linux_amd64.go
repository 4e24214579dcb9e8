package procmem

// callReturningStruct calls a C function that takes nothing and returns a large struct,
// whose address System V passes as a hidden first argument.
func callReturningStruct(function, result uintptr) { call(function, result) }
