package gpu

import (
	"bytes"
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/plateau/plateau/internal/vk"
)

// The files are never to change. Their data is a made-up driver's, so every real one starts empty from it.
func TestASavedPipelineCacheOfEachVersionReachesTheDriverWhole(t *testing.T) {
	const header = "\x20\x00\x00\x00\x01\x00\x00\x00\xf0\xff\x0f\x00\x07\x00\x00\x00made-up driver\x00\x00"
	var given []string
	defer vk.InterceptAll(func(api *vk.API) {
		api.Intercept(func(next vk.Call) vk.Call {
			return func(cmd vk.Command, args []uintptr) uintptr {
				if cmd == vk.CommandCreatePipelineCache {
					if info := vk.Arg[vk.PipelineCacheCreateInfo](args[1]); info.InitialDataSize > 0 {
						given = append(given, string((*[1 << 10]byte)(info.PInitialData)[:info.InitialDataSize:info.InitialDataSize]))
					}
				}
				return next(cmd, args)
			}
		})
	})()
	for file, want := range map[string][]string{
		"testdata/pipelines-v1.cache": {header + "the standard shaders"},
		"testdata/pipelines-v2.cache": {header + "the standard shaders", header + "a game's shader"},
	} {
		given = nil
		d, own := must(Open(Config{PipelineCache: must(os.ReadFile(file))})), NewShaderCache([]uint32{1}, []uint32{2, 3})
		must(d.OpenCache(own))
		d.RetireCache(own)
		if check(t, d.Close()); !slices.Equal(given, want) {
			t.Errorf("%s gave the driver %q, want %q", file, given, want)
		}
	}
	if saved := must(os.ReadFile("testdata/pipelines-v2.cache")); !bytes.Equal(encodeCaches(decodeCaches(saved)), saved) {
		t.Error("version 2 is no longer written as it was")
	}
}

func TestADamagedPipelineCacheNeverReachesTheDriver(t *testing.T) {
	for saved, want := range map[string]map[cacheKey][]byte{
		"PLTC\x00\x00\x00\x01\x26\x39\xf4\xcb123456789":                 {{}: []byte("123456789")},
		string(encodeCaches(map[cacheKey][]byte{{}: {1, 2}, {7}: {3}})): {{}: {1, 2}, {7}: {3}},
	} {
		if got := decodeCaches([]byte(saved)); !maps.EqualFunc(got, want, bytes.Equal) {
			t.Errorf("%q gave %v", saved, got)
		}
		for i := range len(saved) {
			flipped := []byte(saved)
			flipped[i] ^= 1
			if len(decodeCaches(flipped)) != 0 || len(decodeCaches([]byte(saved[:i]))) != 0 {
				t.Errorf("damage at byte %d of %q was not noticed", i, saved)
			}
		}
		check(t, must(Open(Config{PipelineCache: []byte(saved)})).Close())
	}
}
