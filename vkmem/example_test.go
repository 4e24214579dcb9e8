package vkmem_test

import (
	"context"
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

// A game can keep the evidence when the watch warns, for "plateau diff" to compare with a baseline.
func ExampleWatchFunc() {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	config := vkmem.WatchConfig{Thresholds: vkmem.Thresholds{GoBytes: 8 << 20}}
	go vkmem.WatchFunc(ctx, config, func(g vkmem.Warning) {
		if err := vkmem.ReadInventory().Save("grew-" + g.Meter + ".json"); err != nil {
			log.Print(err)
		}
	})
}
