package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/tex"
)

func TestTheReportHasPlotsHoldersAndFindingsAndKeepsNamesAsText(t *testing.T) {
	const name = `<script>alert(1)</script>`
	careless := scenario{name: name, about: name, rounds: 20, warmUp: 20, setUp: func(s *fixture) (round, error) {
		return func() error {
			_, err := tex.New(s.scope, stripes(2), tex.Config{Name: name})
			return err
		}, nil
	}}
	path := filepath.Join(t.TempDir(), "report.html")
	rendertest.Must(runScenarios(&options{scenarios: []scenario{careless}, reportPath: path}, io.Discard, io.Discard))

	page := string(rendertest.Must(os.ReadFile(path)))
	for _, want := range []string{"texture &#34;&lt;script&gt;", "examples/steady/report_test.go:18", "<th>textures", "<th>other", "<figcaption>C heap",
		"largest free range", "textures &#34;&lt;script&gt;alert(1)&lt;/script&gt;&#34;"} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
	for _, unwanted := range []string{"<script", "src=", "<link", "url(", "ZgotmplZ", "NaN"} {
		if strings.Contains(page, unwanted) {
			t.Errorf("the page has %q", unwanted)
		}
	}
	if plots := strings.Count(page, "<svg viewBox") + strings.Count(page, "<p>unavailable"); plots != 11 {
		t.Errorf("%d plots", plots)
	}
}
