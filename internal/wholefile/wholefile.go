// Package wholefile writes a file so that a failure, such as a full disk, leaves the earlier one whole.
package wholefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"
)

// Write is like [os.WriteFile]: it follows links, keeps a file's permissions and refuses one that is
// read-only. What cannot be replaced is written in place: a device, a pipe, or a file in a folder that
// takes no new ones. So is every file on Windows.
func Write(path string, data []byte) error {
	const mode = 0o666
	target := path
	if _, err := os.Lstat(path); err == nil {
		if target, err = filepath.EvalSymlinks(path); err != nil || !replaceable(target) {
			return os.WriteFile(path, data, mode)
		}
	}
	err := maybe.WriteFile(target, data, mode)
	if errors.Is(err, fs.ErrPermission) {
		return os.WriteFile(path, data, mode)
	}
	if cause := errors.Unwrap(err); cause != nil { // the error itself names the temporary file
		return &fs.PathError{Op: "write", Path: path, Err: cause}
	}
	return err
}

// replaceable reports whether path is a regular file that may be written.
func replaceable(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	return err == nil && file.Close() == nil
}
