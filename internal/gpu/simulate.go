//go:build simulate

package gpu

import (
	"log"

	"github.com/plateau/plateau/internal/simulate"
)

// With the build tag, every device is the one that PLATEAU_DEVICE and PLATEAU_FAULT describe.
func init() {
	if err := simulate.FromEnvironment(); err != nil {
		log.Fatal(err)
	}
}
