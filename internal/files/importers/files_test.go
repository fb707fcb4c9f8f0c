package importers_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/testing/arttest"
)

// claiming returns an archive whose one file says that it unpacks to a size.
func claiming(size uint32) []byte {
	data := arttest.Zip("a.json", strings.Repeat("0", 5000))
	binary.LittleEndian.PutUint32(data[bytes.Index(data, []byte("PK\x01\x02"))+24:], size)
	return data
}

var refusedArchives = []struct {
	name string
	data []byte
	says string
}{
	{"a path that climbs", arttest.Zip("art/../../a.png", ""), "leads out"},
	{"one that climbs by backslashes", arttest.Zip(`..\a.png`, ""), "leads out"},
	{"one from the root", arttest.Zip("/a.png", ""), "leads out"},
	{"one from a drive", arttest.Zip(`C:\a.png`, ""), "leads out"},
	{"more than a package", claiming(2 << 30), "limit of 1.0 GiB"},
	{"far more than its own size", claiming(900 << 20), "limit of 200 times"},
	{"a swarm of files", bytes.Repeat([]byte("PK\x01\x02"), 50_000), "limit of 20000 files"},
	{"half an archive", arttest.Zip("a", "b")[:40], "cut short"},
}

func TestAnArchiveIsRefusedBeforeItIsUnpacked(t *testing.T) {
	for _, c := range refusedArchives {
		t.Run(c.name, func(t *testing.T) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, err := importers.OpenZip(c.data, importers.DefaultLimits())
			runtime.ReadMemStats(&after)
			if err == nil || !strings.Contains(err.Error(), c.says) || errors.Is(err, importers.ErrLimit) != strings.Contains(c.says, "limit") {
				t.Errorf("got %v, want %q", err, c.says)
			}
			if spent := after.TotalAlloc - before.TotalAlloc; spent > 1<<20 {
				t.Errorf("it allocated %d bytes", spent)
			}
		})
	}
}

func TestAFileYieldsNoMoreThanItClaims(t *testing.T) {
	files, err := importers.OpenZip(claiming(10), importers.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	if data, err := files.Read("a.json", 1<<20); err == nil {
		t.Errorf("got %d bytes", len(data))
	}
}

func TestFilesAreFoundAsPeopleNameThem(t *testing.T) {
	files, err := importers.OpenZip(arttest.Zip("a/Cat.PNG", "", `b\cat.png`, "", "b/dog.png", "", "__MACOSX/a/._Cat.PNG", "", "c/", ""), importers.DefaultLimits())
	if want := []string{"a/Cat.PNG", "b/cat.png", "b/dog.png"}; err != nil || !slices.Equal(files.Names(), want) {
		t.Fatalf("got %q, %v", files.Names(), err)
	}
	for reference, want := range map[string]string{"B/CAT.png": "b/cat.png", "./a/Cat.PNG": "a/Cat.PNG", `D:\art\Dog.png `: "b/dog.png", "fox.png": ""} {
		if got, _ := files.Find(reference); got != want {
			t.Errorf("%q found %q, want %q", reference, got, want)
		}
	}
}

func TestAFolderGivesNothingFromOutside(t *testing.T) {
	outer := t.TempDir()
	inner := filepath.Join(outer, "game")
	if err := errors.Join(os.MkdirAll(filepath.Join(inner, "art"), 0o700), os.WriteFile(filepath.Join(outer, "private"), []byte("x"), 0o600),
		os.WriteFile(filepath.Join(inner, "art", "a.bin"), []byte("x"), 0o600), os.Symlink("../private", filepath.Join(inner, "link"))); err != nil {
		t.Fatal(err)
	}
	files, err := importers.OpenFolder(inner)
	if err != nil {
		t.Fatal(err)
	}
	for reference, want := range map[string]bool{"A.BIN": true, "../private": false, "link": false} {
		name, _ := files.Find(reference)
		if _, err := files.Read(name, 10); (err == nil) != want {
			t.Errorf("reading %q: %v", reference, err)
		}
	}
}

func FuzzZip(f *testing.F) {
	f.Add(arttest.Zip("a/b.txt", "hello"))
	for _, c := range refusedArchives[:6] {
		f.Add(c.data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		files, _ := importers.OpenZip(data, importers.Limits{PackageBytes: 1 << 16})
		total := 0
		for _, name := range files.Names() {
			content, _ := files.Read(name, 1<<20)
			total += len(content)
			if total > 1<<16 || strings.HasPrefix(name, "../") || strings.HasPrefix(name, "/") {
				t.Fatalf("%q, with %d bytes so far", name, total)
			}
		}
	})
}
