package procmem

// MappedNoiseBytes is how far MappedBytes may move while the program maps nothing.
const MappedNoiseBytes = 256 << 10

func sampleMapped() (sample, bool)  { return sample{}, false }
func mappedFiles() map[string]int64 { return nil }
func openFiles() (int64, bool)      { return 0, false }
func filePaths() map[string]int64   { return nil }
func threadCount() (int64, bool)    { return 0, false }
