package debugmem_test

import (
	"fmt"
	"strings"

	"github.com/plateau/plateau/vkmem"
	"github.com/plateau/plateau/vkmem/debugmem"
)

// The blocks may also be those of an inventory that was saved.
func ExampleWriteBlockMap() {
	var picture strings.Builder
	err := debugmem.WriteBlockMap(&picture, vkmem.Blocks())
	fmt.Println(strings.HasPrefix(picture.String(), "<svg"), err)
	// Output: true <nil>
}
