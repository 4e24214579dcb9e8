package main

import (
	"testing"

	"github.com/plateau/plateau/internal/gltfbuild"
)

func TestAVariantIsChosenByName(t *testing.T) {
	t.Chdir(t.TempDir())
	f := card(gltfbuild.Unlit(0, 0, 0, 1))
	f.AddVariant("Scarlet", &f.Meshes[0].Primitives[0], f.AddMaterial(unlitRed))
	if got := shoot(t, f, headOn+"-tonemap none -variant Scarlet").RGBAAt(16, 16); got != redPixel {
		t.Errorf("the card is %v", got)
	}
}
