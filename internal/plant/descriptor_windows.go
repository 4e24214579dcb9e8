package plant

import "syscall"

type descriptor = syscall.Handle
