package simulate

import (
	"hash/crc32"
	"slices"

	"github.com/plateau/plateau/internal/procmem"
	"github.com/plateau/plateau/internal/vk"
)

// cachedShaderBytes is the C heap that a cache keeps for each shader, as RADV's does for a small one.
const cachedShaderBytes = 6632

// A compiler has pipeline caches that keep what was compiled with them, which a software driver's do
// not. A shader is known by the checksum of its code, and a cache's data is a list of those.
type compiler struct {
	*driver
	next    vk.Call
	modules []compiledModule
	entries []cacheEntry
}

type compiledModule struct {
	handle vk.ShaderModule
	sum    uint32
}

type cacheEntry struct {
	cache  vk.PipelineCache
	sum    uint32
	memory procmem.Block
}

// Shaders counts those that a Caching device's caches hold now, and those that it ever had to compile.
func (s *Simulation) Shaders() (cached, compiled int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.cached, s.compiled
}

func (s *Simulation) countShaders(cached, compiled int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.cached, s.compiled = s.cached+cached, s.compiled+compiled
}

func (d *driver) cache(next vk.Call) vk.Call {
	if !d.Caching {
		return next
	}
	return (&compiler{driver: d, next: next}).call
}

func (c *compiler) call(cmd vk.Command, args []uintptr) uintptr {
	var saved []uint32
	switch cmd {
	case vk.CommandGetPipelineCacheData:
		return c.save(vk.PipelineCache(args[1]), vk.Arg[uintptr](args[2]), vk.Arg[byte](args[3]))
	case vk.CommandCreatePipelineCache:
		info := vk.Arg[vk.PipelineCacheCreateInfo](args[1])
		saved, info.InitialDataSize = list((*uint32)(info.PInitialData), info.InitialDataSize/4), 0
	}
	result := c.next(cmd, args)
	if cmd.CanFail() && !succeeded(result) {
		return result
	}
	switch cmd {
	case vk.CommandCreatePipelineCache:
		for _, sum := range saved {
			c.keep(*vk.Arg[vk.PipelineCache](args[3]), sum, 0)
		}
	case vk.CommandDestroyPipelineCache:
		c.drop(vk.PipelineCache(args[1]))
	case vk.CommandCreateShaderModule:
		info := vk.Arg[vk.ShaderModuleCreateInfo](args[1])
		c.modules = append(c.modules, compiledModule{*vk.Arg[vk.ShaderModule](args[3]), crc32.ChecksumIEEE(vk.Bytes(list(info.PCode, info.CodeSize/4)))})
	case vk.CommandDestroyShaderModule:
		c.modules = slices.DeleteFunc(c.modules, func(m compiledModule) bool { return m.handle == vk.ShaderModule(args[1]) })
	case vk.CommandCreateGraphicsPipelines:
		info := vk.Arg[vk.GraphicsPipelineCreateInfo](args[3])
		for _, stage := range list(info.PStages, info.StageCount) {
			module := slices.IndexFunc(c.modules, func(m compiledModule) bool { return m.handle == stage.Module })
			c.keep(vk.PipelineCache(args[1]), c.modules[module].sum, 1)
		}
	}
	return result
}

// keep adds a shader to a cache that lacks it, and counts the given number of
// compilations.
func (c *compiler) keep(cache vk.PipelineCache, sum uint32, compiled int) {
	switch {
	case cache == 0:
		c.simulation.countShaders(0, compiled)
	case !slices.ContainsFunc(c.entries, func(e cacheEntry) bool { return e.cache == cache && e.sum == sum }):
		c.entries = append(c.entries, cacheEntry{cache, sum, procmem.Malloc(cachedShaderBytes)})
		c.simulation.countShaders(1, compiled)
	}
}

func (c *compiler) drop(cache vk.PipelineCache) {
	c.entries = slices.DeleteFunc(c.entries, func(e cacheEntry) bool {
		if e.cache == cache {
			e.memory.Free()
			c.simulation.countShaders(-1, 0)
		}
		return e.cache == cache
	})
}

func (c *compiler) save(cache vk.PipelineCache, size *uintptr, data *byte) uintptr {
	var sums []uint32
	for _, e := range c.entries {
		if e.cache == cache {
			sums = append(sums, e.sum)
		}
	}
	copy(list(data, *size), vk.Bytes(sums))
	*size = uintptr(4 * len(sums))
	return vk.Success.Raw()
}
