package main

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func generate(t *testing.T, wanted string) (*binding, map[string][]byte, error) {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("vk.xml has a known place only on Linux")
	}
	b, err := loadBinding(defaultRegistry, wanted)
	if err != nil {
		return nil, nil, err
	}
	files, err := b.files()
	return b, files, err
}

func TestCommittedOutputMatchesTheGenerator(t *testing.T) {
	b, files, err := generate(t, wantedText)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		got, err := os.ReadFile(filepath.Join("..", name))
		if err != nil {
			t.Fatal(err)
		}
		if banner, _, _ := strings.Cut(string(got), "\n"); strings.Contains(banner, "header version") && banner != b.banner() {
			t.Skipf("the installed vk.xml has header version %s, and %s came from another", b.headerVersion, name)
		}
		if !bytes.Equal(got, want) {
			t.Errorf("%s is out of date: run go generate ./internal/vk", name)
		}
	}
}

func TestWhatCannotBeBoundSafelyIsRefused(t *testing.T) {
	for wanted, cause := range map[string]string{
		"vkCmdNoSuchThing":     "wanted.txt:1: vkCmdNoSuchThing is not in",
		"vkCmdSetLineWidth":    "lineWidth is a float",
		"vkCmdPipelineBarrier": "more than 8 arguments",
		"vkCreateFence":        "no wanted command destroys a VkFence",
	} {
		if _, _, err := generate(t, wanted); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", wanted, err, cause)
		}
	}
}
