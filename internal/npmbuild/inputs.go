package npmbuild

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

type input struct {
	name string
	data []byte
}

// inputs are the files that decide a result, in a fixed order.
type inputs []input

func readInputs(pkg fs.FS) (inputs, error) {
	var in inputs
	collect := func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		// go:embed leaves out dot and underscore files, and a folder must hash as its embedded copy does.
		base := entry.Name()
		unused := base[0] == '.' || base[0] == '_' || strings.HasSuffix(base, ".test.ts")
		if unused && entry.IsDir() {
			return fs.SkipDir
		}
		if unused || entry.IsDir() {
			return nil
		}
		data, err := fs.ReadFile(pkg, name)
		in = append(in, input{name, data})
		return err
	}
	for _, required := range []string{"package.json", "package-lock.json", "build.mjs"} {
		if err := fs.WalkDir(pkg, required, collect); err != nil {
			return nil, err
		}
	}
	for _, optional := range []string{"tsconfig.json", "src"} {
		if err := fs.WalkDir(pkg, optional, collect); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return in, nil
}

func (in inputs) hash() string {
	sum := sha256.New()
	for _, file := range in {
		_, _ = fmt.Fprintf(sum, "%q %d\n%s", file.name, len(file.data), file.data)
	}
	return fmt.Sprintf("%.10x", sum.Sum(nil))
}

func (in inputs) write(dir string) error {
	for _, file := range in {
		name := filepath.Join(dir, filepath.FromSlash(file.name))
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(name, file.data, 0o644); err != nil {
			return err
		}
	}
	return nil
}
