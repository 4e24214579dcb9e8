package debugmem

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/google/pprof/profile"

	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/ledger/ledgertest"
	"github.com/plateau/plateau/vkmem"
)

func get(query string) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	Handler().ServeHTTP(w, httptest.NewRequest(http.MethodGet, "/anywhere"+query, nil))
	return w
}

func TestHandlerServesEachFormatAndKeepsNamesAsText(t *testing.T) {
	h := ledgertest.New(t, ledger.Options{Track: true})
	h.Make(ledger.Texture, h.Ledger.Root(), "<b>bark\n", 4096)

	text := get("")
	if body := text.Body.String(); !strings.Contains(body, `"<b>bark\n"`) || !strings.Contains(body, "vkmem/debugmem/debugmem_test.go:") ||
		!strings.HasPrefix(text.Header().Get("Content-Type"), "text/plain") {
		t.Errorf("%v\n%s", text.Header(), body)
	}
	var s vkmem.Snapshot
	if err := json.Unmarshal(get("?format=json").Body.Bytes(), &s); err != nil || s.Records.Textures.Live != 1 {
		t.Errorf("JSON gave %v and %+v", err, s.Records.Textures)
	}
	for format, records := range map[string]int{"json": 1, "snapshot": 0} {
		var v vkmem.Inventory
		body := get("?format=" + format).Body
		if err := json.Unmarshal(body.Bytes(), &v); err != nil || len(v.Records) != records || v.Snapshot.Records.Textures.Live != 1 || strings.Contains(body.String(), "<b>") {
			t.Errorf("%s gave %v and %s", format, err, body)
		} else if records > 0 && (v.Records[0].Name != "<b>bark\n" || !strings.Contains(v.Records[0].Site, "debugmem_test.go:")) {
			t.Errorf("the record is %+v", v.Records[0])
		}
	}
	if p, err := profile.Parse(get("?format=pprof").Body); err != nil || len(p.Sample) != 2 {
		t.Errorf("pprof gave %v and %v", err, p)
	}
	if code := get("?format=xml").Code; code != http.StatusBadRequest {
		t.Errorf("an unknown format gave %d", code)
	}
}

func TestNothingThatRegistersARouteIsImported(t *testing.T) {
	for pkg, banned := range map[string][]string{".": {"expvar", "net/http/pprof"}, "..": {"expvar", "net/http"}} {
		out, err := exec.Command("go", "list", "-deps", pkg).Output()
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range banned {
			if slices.Contains(strings.Fields(string(out)), name) {
				t.Errorf("%s imports %s", pkg, name)
			}
		}
	}
}
