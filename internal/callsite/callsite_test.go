package callsite

import (
	"runtime"
	"strconv"
	"strings"
	"testing"
)

func TestSiteSkipsTheStandardLibrary(t *testing.T) {
	var stack [16]uintptr
	var depth, line int
	_ = strings.Map(func(r rune) rune { depth = runtime.Callers(2, stack[:]); _, _, line, _ = runtime.Caller(0); return r }, "x")
	if got, want := Site(Frames(stack[:depth])), "internal/callsite/callsite_test.go:"+strconv.Itoa(line); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFilesAreRelativeToTheirModuleWithOrWithoutTrimpath(t *testing.T) {
	const library = "github.com/plateau/plateau"
	for _, dirs := range [][3]string{
		{"/home/a/pkg/mod/" + library + "@v1.0.0/", "/home/a/src/game/", "/usr/lib/go/src/"},
		{library + "@v1.0.0/", "game/", ""},
	} {
		lib, game, std := dirs[0], dirs[1], dirs[2]
		p := program{libraryDir: lib, mainPackage: "game/cmd/run", modules: []string{"game", library, "gopkg.in/ecs.v2"}}
		for _, c := range []struct {
			function, file, want string
			outside              bool
		}{
			{library + "/actor.New", lib + "actor/actor.go", "actor/actor.go", false},
			{library + "/actor_test.TestNew", lib + "actor/actor_test.go", "actor/actor_test.go", true},
			{"main.plant.func1", lib + "examples/steady/plant.go", "examples/steady/plant.go", true},
			{"main.main", game + "cmd/run/main.go", "cmd/run/main.go", true},
			{"game.(*Herd).Spawn", game + "herd.go", "herd.go", true},
			{"game/world.Pool[...].Get", game + "world/pool.go", "world/pool.go", true},
			{"game/world_test.TestDay", game + "world/day_test.go", "world/day_test.go", true},
			{"gopkg.in/ecs%2ev2.Add", "/x/ecs.v2@v2.0.0/add.go", "add.go", true},
			{"encoding/json.Marshal", std + "encoding/json/encode.go", "encoding/json/encode.go", false},
			{"github.com/go-text/typesetting/font.NewFont", "/x/font.go", "github.com/go-text/typesetting/font/font.go", false},
			{"github.com/ebitengine/purego.SyscallN", "/x/syscall.go", "github.com/ebitengine/purego/syscall.go", false},
		} {
			f := Frame{Function: c.function, File: c.file}
			if p.file(f) != c.want || p.outside(f) != c.outside {
				t.Errorf("%s: got %s, outside %v; want %s, %v", c.file, p.file(f), p.outside(f), c.want, c.outside)
			}
		}
	}
}
