package hardening

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// checkBlock checks that a block's figures agree with its ranges.
func checkBlock(b vkmem.Block) error {
	var end, used, free int64
	pinned := b.PinnedBy == vkmem.BlockRange{}
	for _, r := range b.Ranges {
		if r.Offset < end || r.Bytes <= 0 {
			return fmt.Errorf("ranges overlap in %+v", b)
		}
		end, used, free = r.Offset+r.Bytes, used+r.Bytes, max(free, r.Offset-end)
		pinned = pinned || r.Offset <= b.PinnedBy.Offset && b.PinnedBy.Offset < end && r.Name == b.PinnedBy.Name
	}
	if end > b.Bytes || used != b.UsedBytes || !pinned || !b.Dedicated && b.LargestFreeBytes != max(free, b.Bytes-end) {
		return fmt.Errorf("the ranges do not add up in %+v", b)
	}
	return nil
}

// wantBlocksAgree checks the map of blocks against the snapshot, which is counted separately.
func wantBlocksAgree(t testing.TB, r *render3d.Renderer) []vkmem.Block {
	t.Helper()
	var s vkmem.Snapshot
	r.Root().ReadSnapshot(&s)
	blocks, mapped := r.Root().Blocks(), map[string]int64{}
	for _, b := range blocks {
		check(t, checkBlock(b))
		mapped["spare"] += b.Bytes - b.UsedBytes
		for _, each := range b.Ranges {
			mapped[each.Holder] += each.Bytes
		}
	}
	for holder, bytes := range s.Device.Holders.All() {
		if mapped[holder] != bytes || int64(len(blocks)) != s.Device.Blocks {
			t.Errorf("%d blocks of %d have %d B of %s, want %d", len(blocks), s.Device.Blocks, mapped[holder], holder, bytes)
		}
	}
	return blocks
}

func TestTheMapOfBlocksNamesWhatLiesWhere(t *testing.T) {
	r, f := rt.Open(t, small()), rt.Flat()
	scope := r.NewScope("level")
	const name = "<b>bark\n"
	bark := must(tex.New(scope, tex.Pixels{Width: 256, Height: 256}, tex.Config{Name: name, NoMips: true}))
	must(model.NewMesh(scope, "boulder", model.Sphere(1, 8)))
	must(model.NewMaterial(scope, model.MaterialConfig{Name: "moss"}))
	check(t, r.Render(&f))
	holders := func() map[string]string {
		byName := map[string]string{}
		for _, b := range wantBlocksAgree(t, r) {
			for _, each := range b.Ranges {
				byName[each.Name] = each.Holder + " in " + b.Kind
			}
			movable := func(r vkmem.BlockRange) bool {
				return r.Holder == "textures" || r.Holder == "meshes" || r.Holder == "awaiting retirement"
			}
			if movable(b.PinnedBy) && slices.ContainsFunc(b.Ranges, func(r vkmem.BlockRange) bool { return !movable(r) }) {
				t.Errorf("what can be moved pins %+v", b)
			}
		}
		return byName
	}
	if h := holders(); h[name] != "textures in images" || h["boulder"] != "meshes in buffers" || h["moss"] != "meshes in buffers" {
		t.Errorf("the map has %q", h)
	}
	var loaded vkmem.Inventory
	check(t, r.Settle())
	if check(t, json.Unmarshal(must(json.Marshal(vkmem.ReadInventory())), &loaded)); !reflect.DeepEqual(loaded.Blocks, r.Root().Blocks()) {
		t.Errorf("a saved inventory has %+v", loaded.Blocks)
	}
	check(t, r.Render(&f))
	bark.Release()
	holders()
	if check(t, r.Trim()); holders()[name] != "" || holders()["boulder"] == "" {
		t.Errorf("after a release and a trim, the map has %q", holders())
	}
	scope.Release()
	if check(t, r.Close()); len(r.Root().Blocks())+len(vkmem.Scope{}.Blocks()) > 0 {
		t.Error("a closed renderer has blocks")
	}
}

// The race detector checks this too.
func TestTheMapOfBlocksIsWholeFromAnyGoroutine(t *testing.T) {
	r, f := rt.OpenPlain(t, small()), rt.Flat()
	var (
		reader sync.WaitGroup
		done   atomic.Bool
	)
	defer reader.Wait()
	defer done.Store(true)
	reader.Go(func() {
		for !done.Load() {
			for _, b := range vkmem.Blocks() {
				if err := checkBlock(b); err != nil {
					t.Error(err)
					return
				}
			}
		}
	})
	for range 4 {
		level := r.NewScope("level")
		must(tex.New(level, tex.Pixels{Width: 2048, Height: 2100}, tex.Config{NoMips: true}))
		for i := range 400 {
			if mesh := must(model.NewMesh(level, fmt.Sprint(i), model.Quad(1, 1))); i%3 == 0 {
				mesh.Release()
			}
		}
		check(t, r.Render(&f))
		level.Release()
		check(t, r.Trim())
	}
	check(t, r.Close())
}
