package procmem

import (
	"bytes"
	"encoding/binary"
	"io"
	"os"
	"strconv"
	"strings"
	"syscall"
	"unsafe"
)

// eachDescriptor visits the open descriptors but this package's, and reports whether it saw all.
func eachDescriptor(visit func(file int)) bool {
	const lengthAt, nameAt = unsafe.Offsetof(syscall.Dirent{}.Reclen), unsafe.Offsetof(syscall.Dirent{}.Name)
	own := proc()
	if _, err := syscall.Seek(own.fd, 0, io.SeekStart); err != nil {
		return false
	}
	for {
		n, err := syscall.ReadDirent(own.fd, procText[:])
		if err != nil || n == 0 {
			return err == nil
		}
		for entries := procText[:n]; len(entries) > 0; entries = entries[binary.NativeEndian.Uint16(entries[lengthAt:]):] {
			name, _, _ := bytes.Cut(entries[nameAt:], []byte{0})
			if name[0] == '.' {
				continue
			}
			if file, _ := strconv.Atoi(string(name)); !own.owns(file) {
				visit(file)
			}
		}
	}
}

func openFiles() (count int64, ok bool) {
	if !eachDescriptor(func(int) { count++ }) {
		return 0, false
	}
	return count, true
}

func filePaths() map[string]int64 {
	paths := map[string]int64{}
	ok := eachDescriptor(func(file int) {
		// An error means that the descriptor has been closed since it was listed.
		if target, err := os.Readlink("/proc/self/fd/" + strconv.Itoa(file)); err == nil {
			paths[pathOrType(target)]++
		}
	})
	if !ok {
		return nil
	}
	return paths
}

// pathOrType turns "socket:[1234]" into "socket", and "anon_inode:[eventfd]" into "eventfd".
func pathOrType(target string) string {
	if strings.HasPrefix(target, "/") {
		return target
	}
	kind, detail, _ := strings.Cut(target, ":")
	if kind == "anon_inode" {
		return strings.Trim(detail, "[]")
	}
	return kind
}
