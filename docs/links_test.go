// Package docs_test checks that the documentation's links lead somewhere.
package docs_test

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

var (
	codeBlock   = regexp.MustCompile("(?ms)^```.*?^```")
	codeSpan    = regexp.MustCompile("`[^`\n]*`")
	link        = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
	mention     = regexp.MustCompile(`\bdocs/[\w/-]+\.md\b`)
)

// anchors returns the fragments that GitHub gives a page's headings.
func anchors(page string) []string {
	var all []string
	seen := map[string]int{}
	for _, match := range heading.FindAllStringSubmatch(codeBlock.ReplaceAllString(page, ""), -1) {
		name := strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-")
		if seen[name] == 0 {
			all = append(all, name)
		} else {
			all = append(all, fmt.Sprintf("%s-%d", name, seen[name]))
		}
		seen[name]++
	}
	return all
}

// resolves reports whether a link in the file from leads to a file, and to a heading if it names one.
func resolves(files fs.FS, from, target string) bool {
	name, fragment, _ := strings.Cut(target, "#")
	if name == "" {
		name = path.Base(from)
	}
	name = path.Join(path.Dir(from), name)
	if fragment == "" {
		_, err := fs.Stat(files, name)
		return err == nil
	}
	page, err := fs.ReadFile(files, name)
	return err == nil && slices.Contains(anchors(string(page)), fragment)
}

// brokenLinks lists the relative links in Markdown, and the pages named in source files, that lead nowhere.
func brokenLinks(files fs.FS) ([]string, error) {
	var broken []string
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && slices.Contains([]string{".git", "node_modules", "prebuilt", "test-results", "playwright-report"}, entry.Name()) {
			return fs.SkipDir
		}
		if entry.IsDir() || !slices.Contains([]string{".md", ".go", ".ts", ".yml"}, path.Ext(name)) {
			return nil
		}
		text, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		for _, page := range mention.FindAll(text, -1) {
			if !resolves(files, ".", string(page)) {
				broken = append(broken, fmt.Sprintf("%s names %s", name, page))
			}
		}
		if path.Ext(name) != ".md" {
			return nil
		}
		prose := codeSpan.ReplaceAll(codeBlock.ReplaceAll(text, nil), nil)
		for _, match := range link.FindAllSubmatch(prose, -1) {
			if target := string(match[1]); !strings.Contains(target, "://") && !resolves(files, name, target) {
				broken = append(broken, fmt.Sprintf("%s links to %s", name, target))
			}
		}
		return nil
	})
	return broken, err
}

func TestEveryLinkResolves(t *testing.T) {
	broken, err := brokenLinks(os.DirFS(".."))
	if err != nil {
		t.Fatal(err)
	}
	for _, fault := range broken {
		t.Error(fault)
	}
}

func TestBrokenLinksAreFound(t *testing.T) {
	for _, c := range []struct {
		name, file, text string
		broken           int
	}{
		{"a heading of another page", "a/x.md", "[x](../b.md#dice-cards-and-chips)", 0},
		{"the second of two like headings", "x.md", "[x](b.md#limits-1)", 0},
		{"a link in code is no link", "x.md", "`f[0](x)`", 0},
		{"a missing page", "a/x.md", "[x](b.md)", 1},
		{"a missing heading", "x.md", "[x](#limits)", 1},
		{"a comment in a code block is no heading", "x.md", "[x](b.md#comment)", 1},
		{"a source file names a missing page", "x.go", "// See " + path.Join("docs", "gone.md"), 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			broken, err := brokenLinks(fstest.MapFS{
				"b.md": {Data: []byte("# Dice, cards and chips\n## Limits\n## Limits\n```sh\n# comment\n```\n")},
				c.file: {Data: []byte(c.text)},
			})
			if err != nil || len(broken) != c.broken {
				t.Errorf("got %q, %v; want %d broken", broken, err, c.broken)
			}
		})
	}
}
