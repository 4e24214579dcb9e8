package gpu

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
)

// A saved pipeline cache is this tag, whose last byte is the format's version, a little-endian
// CRC-32 of the rest, and the driver's data. Drivers can crash on data that was cut short.
const cacheTag = "PLTC\x00\x00\x00\x01"

// PipelineCache returns the driver's compiled pipelines, for Config.PipelineCache.
func (d *Device) PipelineCache() ([]byte, error) {
	data, err := d.VK.GetPipelineCacheData(d.cache)
	if err != nil {
		return nil, d.Check(err)
	}
	return append(binary.LittleEndian.AppendUint32([]byte(cacheTag), crc32.ChecksumIEEE(data)), data...), nil
}

// unseal returns the driver's data, or nothing if it is damaged.
func unseal(saved []byte) []byte {
	rest, ok := bytes.CutPrefix(saved, []byte(cacheTag))
	if !ok || len(rest) < 4 || binary.LittleEndian.Uint32(rest) != crc32.ChecksumIEEE(rest[4:]) {
		return nil
	}
	return rest[4:]
}
