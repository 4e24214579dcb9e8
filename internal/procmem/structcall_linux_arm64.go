package procmem

// structCallAddress is the address of the C-ABI routine structCall.
var structCallAddress uintptr

// callReturningStruct calls a C function that takes nothing and returns a large struct,
// whose address arm64 passes in x8.
func callReturningStruct(function, result uintptr) { call(structCallAddress, function, result) }
