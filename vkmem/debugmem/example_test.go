package debugmem_test

import (
	"expvar"
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/plateau/plateau/vkmem/debugmem"
)

var _ expvar.Var = debugmem.Var{}

func ExampleHandler() {
	mux := http.NewServeMux()
	mux.Handle("/debug/plateau", debugmem.Handler())

	reply := httptest.NewRecorder()
	mux.ServeHTTP(reply, httptest.NewRequest(http.MethodGet, "/debug/plateau?format=json", nil))
	fmt.Println(reply.Body.String()[:12])
	// Output: {"version":1
}
