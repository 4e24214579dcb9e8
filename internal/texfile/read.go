package texfile

import (
	"context"
	"errors"
	"io"
	"io/fs"
)

const longFileBytes = 64 << 20

// Read is [DecodeContext] for a file, which it first checks to be of a size that the limits could allow.
// An error of the file system is passed on without the file's name.
func Read(ctx context.Context, fsys fs.FS, name string, l Limits) (*Image, error) {
	info, err := statRegular(fsys, name)
	if err != nil {
		return nil, err
	}
	if err := l.withDefaults().checkFile(info.Size()); err != nil {
		return nil, err
	}
	if err := checkStart(fsys, name, info.Size()); err != nil {
		return nil, withoutPath(err)
	}
	data, err := fs.ReadFile(fsys, name)
	if err != nil {
		return nil, withoutPath(err)
	}
	return DecodeContext(ctx, data, l)
}

// checkFile refuses a file that is too long. No format is stored at more than twice its decoded size, besides its headers.
func (l Limits) checkFile(size int64) error {
	const headerBytes = 1 << 20
	if (size-headerBytes)/2 > l.Bytes {
		return limitf("its %d bytes are more than twice the %d allowed once decoded", size, l.Bytes)
	}
	return nil
}

// checkStart avoids reading all of a long file that is not an image. A short
// file is read anyway, as its end may say what it is.
func checkStart(fsys fs.FS, name string, size int64) error {
	if size <= longFileBytes {
		return nil
	}
	file, err := fsys.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	start := make([]byte, 4096)
	if _, err := io.ReadFull(file, start); err != nil || Sniff(start) != "" {
		return err
	}
	return explainUnknown(start)
}

func withoutPath(err error) error {
	if named, ok := errors.AsType[*fs.PathError](err); ok {
		return named.Err
	}
	return err
}

// statRegular refuses all but a regular file, since opening a pipe could block for ever.
func statRegular(fsys fs.FS, name string) (fs.FileInfo, error) {
	info, err := fs.Stat(fsys, name)
	if err != nil {
		return nil, withoutPath(err)
	}
	if !info.Mode().IsRegular() {
		return nil, invalidf("it is not a regular file")
	}
	return info, nil
}
