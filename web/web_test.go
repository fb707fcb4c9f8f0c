package web

import (
	"io/fs"
	"regexp"
	"strings"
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

func TestNoAddressPassesByTheBasePath(t *testing.T) {
	const quote = "[\"'`]"
	fromRoot := regexp.MustCompile(`(sitePath\()?` + quote + `/(api|static|r)\b.*|(href=|assign\(|fetch\()` + quote + `/.*`)
	err := fs.WalkDir(sources, "src", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.Contains(name, "test") || name == "src/index.html" {
			return err
		}
		text, err := fs.ReadFile(sources, name)
		for _, found := range fromRoot.FindAllStringSubmatch(string(text), -1) {
			if found[1] == "" {
				t.Errorf("%s needs sitePath for %s", name, found[0])
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
