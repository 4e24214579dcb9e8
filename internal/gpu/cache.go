package gpu

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"hash/crc32"
	"maps"
	"slices"

	"github.com/plateau/plateau/internal/vk"
)

// A saved pipeline cache is this tag, a byte of version, a CRC-32 of the rest, and the rest. Drivers
// can crash on data that was cut short. In version 1 the rest is the driver's data for one cache. In
// version 2 it is a key, a 32-bit length and the driver's data, for each cache. Numbers are little-endian.
const cacheTag = "PLTC\x00\x00\x00"

// A cacheKey is the digest of a game's shader, or zero for the renderer's own.
type cacheKey [sha256.Size]byte

// A ShaderCache is the pipeline cache of one of a game's shaders. Nothing can be taken out of a
// VkPipelineCache, so a shader that is to leave nothing behind needs its own.
type ShaderCache struct {
	key    cacheKey
	handle vk.PipelineCache // made with the first pipeline
}

// NewShaderCache returns the cache for a pair of shaders, either of which may be empty.
func NewShaderCache(vertex, fragment []uint32) *ShaderCache {
	return &ShaderCache{key: sha256.Sum256(vk.Bytes(slices.Concat(vertex, fragment)))}
}

// RetireCache frees a shader's cache, after the pipelines that were retired before it. Nil is ignored.
func (d *Device) RetireCache(c *ShaderCache) {
	if c != nil && c.handle != 0 {
		d.Queue.retire(retiredResource{cache: c.handle})
		c.handle = 0
	}
}

func (d *Device) openPipelineCache() (err error) {
	d.saved, d.config.PipelineCache = decodeCaches(d.config.PipelineCache), nil
	d.cache, err = d.newCache(cacheKey{})
	delete(d.saved, cacheKey{})
	return err
}

func (d *Device) newCache(key cacheKey) (vk.PipelineCache, error) {
	// The driver checks the header, and starts empty where the data is another driver's.
	cache, err := d.VK.CreatePipelineCache(&vk.PipelineCacheCreateInfo{
		SType: vk.StructureTypePipelineCacheCreateInfo, InitialDataSize: uintptr(len(d.saved[key])), PInitialData: vk.Ptr(first(d.saved[key])),
	})
	return cache, d.Check(err)
}

// OpenCache returns the driver's cache for a game's shader, or with nil for the renderer's own.
func (d *Device) OpenCache(c *ShaderCache) (_ vk.PipelineCache, err error) {
	if c == nil {
		return d.cache, nil
	}
	if c.handle == 0 {
		c.handle, err = d.newCache(c.key)
	}
	return c.handle, err
}

// PipelineCache returns the driver's compiled pipelines, for Config.PipelineCache: the renderer's
// own, those of the given shaders, and those of other shaders that the device was opened with.
func (d *Device) PipelineCache(shaders ...*ShaderCache) ([]byte, error) {
	live := map[cacheKey][]byte{}
	for _, c := range append([]*ShaderCache{{handle: d.cache}}, shaders...) {
		if c.handle == 0 {
			continue
		}
		data, err := d.VK.GetPipelineCacheData(c.handle)
		if err != nil {
			return nil, d.Check(err)
		}
		// Of two shaders with the same code, the one with more pipelines is kept.
		if len(data) > len(live[c.key]) {
			live[c.key] = data
		}
	}
	all := maps.Clone(d.saved)
	maps.Copy(all, live)
	return encodeCaches(all), nil
}

func encodeCaches(caches map[cacheKey][]byte) []byte {
	var rest []byte
	for _, key := range slices.SortedFunc(maps.Keys(caches), func(a, b cacheKey) int { return bytes.Compare(a[:], b[:]) }) {
		rest = binary.LittleEndian.AppendUint32(append(rest, key[:]...), uint32(len(caches[key])))
		rest = append(rest, caches[key]...)
	}
	return append(binary.LittleEndian.AppendUint32([]byte(cacheTag+"\x02"), crc32.ChecksumIEEE(rest)), rest...)
}

// decodeCaches returns copies of the driver's data, or an empty map if they are damaged.
func decodeCaches(saved []byte) map[cacheKey][]byte {
	caches := map[cacheKey][]byte{}
	rest, ok := bytes.CutPrefix(saved, []byte(cacheTag))
	if !ok || len(rest) < 5 || binary.LittleEndian.Uint32(rest[1:]) != crc32.ChecksumIEEE(rest[5:]) {
		return caches
	}
	version, rest := rest[0], rest[5:]
	if version == 1 {
		caches[cacheKey{}] = bytes.Clone(rest)
	}
	const headerBytes = sha256.Size + 4
	for version == 2 && len(rest) >= headerBytes {
		end := headerBytes + int(binary.LittleEndian.Uint32(rest[sha256.Size:]))
		if end > len(rest) {
			break
		}
		caches[cacheKey(rest)], rest = bytes.Clone(rest[headerBytes:end]), rest[end:]
	}
	return caches
}
