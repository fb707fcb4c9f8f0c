package npmbuild

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// newPackage returns a package that copies src/word, and the file in which it counts its builds.
func newPackage(t *testing.T) (dir, tally string) {
	cache := t.TempDir()
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, cache)
	}
	t.Setenv("npm_config_update_notifier", "false")
	dir, tally = t.TempDir(), filepath.Join(cache, "tally")
	t.Setenv("TALLY", tally)
	edit(t, dir, "package.json", `{"name": "p"}`)
	edit(t, dir, "package-lock.json", `{"name": "p", "lockfileVersion": 3, "packages": {"": {"name": "p"}}}`)
	edit(t, dir, "build.mjs", `import fs from "node:fs";
		fs.appendFileSync(process.env.TALLY, "x");
		fs.copyFileSync("src/word", process.argv[2] + "/word");`)
	edit(t, dir, "src/word", "one")
	edit(t, dir, "prebuilt/.gitignore", "*")
	return dir, tally
}

func edit(t *testing.T, dir, name, text string) {
	t.Helper()
	if err := (inputs{{name, []byte(text)}}).write(dir); err != nil {
		t.Fatal(err)
	}
}

func wantWord(t *testing.T, dir, want string) {
	t.Helper()
	files, err := Files(t.Context(), "p", os.DirFS(dir))
	if err != nil {
		t.Error(err)
		return
	}
	if got, err := fs.ReadFile(files, "word"); string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func wantError(t *testing.T, dir, want string) {
	t.Helper()
	if _, err := Files(t.Context(), "p", os.DirFS(dir)); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v; want an error with %q", err, want)
	}
}

func TestParallelCallersShareOneBuild(t *testing.T) {
	dir, tally := newPackage(t)
	var callers sync.WaitGroup
	for range 6 {
		callers.Go(func() { wantWord(t, dir, "one") })
	}
	callers.Wait()
	if builds, _ := os.ReadFile(tally); len(builds) != 1 {
		t.Errorf("built %d times", len(builds))
	}
}

func TestAPrebuiltResultNeedsNoNodeUntilItIsStale(t *testing.T) {
	dir, _ := newPackage(t)
	if err := Prebuild(t.Context(), dir); err != nil {
		t.Fatal(err)
	}
	searchPath := os.Getenv("PATH")
	newPackage(t) // for its empty cache
	t.Setenv("PATH", "")
	edit(t, dir, "src/word.test.ts", "a test is no input")
	wantWord(t, dir, "one")

	edit(t, dir, "src/word", "two")
	wantError(t, dir, "Install Node.js")
	t.Setenv("PATH", searchPath)
	wantWord(t, dir, "two")

	if err := Prebuild(t.Context(), dir); err != nil {
		t.Fatal(err)
	}
	if results, _ := filepath.Glob(filepath.Join(dir, "prebuilt/*/word")); len(results) != 1 {
		t.Errorf("results: %v", results)
	}
}

func TestAFailedBuildSaysWhyAndIsNotKept(t *testing.T) {
	dir, _ := newPackage(t)
	edit(t, dir, "build.mjs", `throw new Error("no felt")`)
	wantError(t, dir, "no felt")
	wantError(t, dir, "no felt")
}
