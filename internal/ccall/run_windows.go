package ccall

import "syscall"

func (c *Caller) run(args int) { c.result, _, _ = syscall.SyscallN(c.function, c.args[:args]...) }
