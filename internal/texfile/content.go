package texfile

import "github.com/plateau/plateau/internal/filerange"

// headBytes holds the headers of DDS, and the header and level index of KTX2.
const headBytes = 1024

// A content is a container's bytes: all of them in memory, or its start and a way to read the rest by range.
type content struct {
	head   []byte
	size   int64
	reader *filerange.Reader // nil when head is the whole
}

func inMemory(data []byte) content { return content{head: data, size: int64(len(data))} }

// check refuses a range that does not lie in the file.
func (c content) check(place string, at, length uint64) error {
	switch {
	case length == 0:
	case at+length < at:
		return invalidf("%s: offset %d and length %d are out of range", place, at, length)
	case at+length > uint64(c.size):
		return cutShortAt(place, at+length, c.size)
	}
	return nil
}

// section returns a range of the file.
func (c content) section(place string, at, length uint64) ([]byte, error) {
	if err := c.check(place, at, length); err != nil || length == 0 {
		return nil, err
	}
	if at+length <= uint64(len(c.head)) {
		return c.head[at : at+length], nil
	}
	data, err := c.reader.Read(int64(at), int64(length))
	return data, withoutPath(err)
}
