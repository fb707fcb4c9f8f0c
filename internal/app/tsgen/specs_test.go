package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheSpecsAreCurrent(t *testing.T) {
	want, err := generateSpecs()
	if err != nil {
		t.Fatal(err)
	}
	for path, text := range want {
		got, err := os.ReadFile(filepath.Join(moduleRoot, path))
		if err != nil || strings.ReplaceAll(string(got), "\r\n", "\n") != text {
			t.Errorf(`%s is stale: run "go generate ./internal/app/tsgen", and commit what it writes`, path)
		}
	}
}
