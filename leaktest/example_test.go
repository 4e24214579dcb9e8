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
	leak := result.Findings[0]
	fmt.Println(result.Verdict, leak.What, leak.PerRound, leak.Site)
	// Output: grew scope "cave" 1 leaktest/example_test.go:21
}
