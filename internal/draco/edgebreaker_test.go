package draco

import (
	"encoding/binary"
	"math/rand/v2"
	"testing"
)

// randomSurface makes a stream of random symbols, splits and seams whose counts agree, so that
// many are accepted, though no encoder would write their collapsed triangles.
func randomSurface(random *rand.Rand) []byte {
	symbols, seams := 1+random.IntN(12), random.IntN(2)
	data := []byte("DRACO\x02\x02\x01\x01\x00\x00\x00")
	put := func(numbers ...int) {
		for _, n := range numbers {
			data = append(data, byte(n))
		}
	}
	flags := func() { put(random.IntN(256), 3, random.IntN(256), random.IntN(256), random.IntN(64)) }
	put(3*symbols, symbols+random.IntN(2), seams, symbols, symbols)
	if source := random.IntN(symbols); random.IntN(2) == 0 {
		put(1, source, random.IntN(source+1), random.IntN(2))
	} else {
		put(0)
	}
	put(8)
	data = binary.LittleEndian.AppendUint64(data, random.Uint64()|7) // The first symbol is E.
	for range 1 + seams {
		flags()
	}
	put(1, seams-1, seams, random.IntN(2))         // one group, and its walk
	put(1, 0, int(Uint8), 1, 0, 0, storedIntegers) // its attribute
	put(int(parallelogram), 1, 0, 0)               // corrections of no bytes each
	put(0, 0, 0, 0, 9, 0, 0, 0)                    // their range
	return data
}

func TestAnySymbolsGiveASoundMeshOrAnError(t *testing.T) {
	random, accepted := rand.New(rand.NewPCG(6, 7)), 0
	for range 30000 {
		if decodeAnything(t, randomSurface(random)) == nil {
			accepted++
		}
	}
	if accepted < 1000 {
		t.Errorf("only %d streams were accepted", accepted)
	}
}
