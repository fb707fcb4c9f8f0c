package web

import (
	"io/fs"
	"regexp"
	"testing"
)

func TestThePageHasEveryFileThatItNames(t *testing.T) {
	files, err := Files(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	index, err := fs.ReadFile(files, "index.html")
	if err != nil {
		t.Fatal(err)
	}
	names := regexp.MustCompile(`static/[\w.-]+`).FindAllString(string(index), -1)
	if len(names) == 0 {
		t.Fatalf("the page loads nothing:\n%s", index)
	}
	for _, name := range names {
		if _, err := fs.Stat(files, name); err != nil {
			t.Error(err)
		}
	}
}
