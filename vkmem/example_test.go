package vkmem_test

import (
	"encoding/json"
	"fmt"
	"log"

	"github.com/plateau/plateau/vkmem"
)

// A snapshot can be saved in one run of a game and compared in another.
func ExampleCompare() {
	var before, after vkmem.Snapshot
	vkmem.ReadSnapshot(&before)
	saved, err := json.Marshal(before)
	if err != nil {
		log.Fatal(err)
	}
	if err := json.Unmarshal(saved, &after); err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(vkmem.Compare(&before, &after)), "changes")
	// Output: 0 changes
}
