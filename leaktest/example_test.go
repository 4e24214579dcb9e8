package leaktest_test

import (
	"fmt"
	"log"

	"github.com/plateau/plateau/leaktest"
	"github.com/plateau/plateau/render3d"
)

func ExampleRun() {
	r, err := render3d.New(render3d.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer r.Close()
	valley := r.NewScope("valley")
	defer valley.Release()

	result, err := leaktest.Run(r, 50, func() error {
		return valley.NewScope("cave").Err() // never released
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Findings[0])
	// Output: scope "cave" in "valley": +1 a round, made at leaktest/example_test.go:21
}
