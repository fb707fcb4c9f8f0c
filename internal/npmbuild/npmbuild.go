// Package npmbuild turns an embedded npm package into its built files, so that no built or
// third-party file is committed and plain go run, go install and go test still work.
//
// A package is package.json, package-lock.json and build.mjs, with tsconfig.json and src/ if it has
// them. After npm ci, "node build.mjs DIR" writes its result. A result is kept under the hash of
// those inputs, so a stale one is never found.
package npmbuild

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// prebuiltDir is the folder of a package that Prebuild fills and the package embeds.
const prebuiltDir = "prebuilt"

// Files returns the built files of a package: its prebuilt result if that is current, and otherwise
// one from the user's cache, which it builds on first use. Many processes may call it at once.
func Files(ctx context.Context, name string, pkg fs.FS) (fs.FS, error) {
	in, err := readInputs(pkg)
	if err != nil {
		return nil, fmt.Errorf("reading the sources of %s: %w", name, err)
	}
	prebuilt := path.Join(prebuiltDir, in.hash())
	if _, err := fs.Stat(pkg, prebuilt); err == nil {
		return fs.Sub(pkg, prebuilt)
	}
	dir, err := cached(ctx, name, in)
	if err != nil {
		return nil, fmt.Errorf("building %s: %w", name, err)
	}
	return os.DirFS(dir), nil
}

// Prebuild puts the result of the package in dir where Files will find it once dir is embedded,
// and removes older results.
func Prebuild(ctx context.Context, dir string) error {
	in, err := readInputs(os.DirFS(dir))
	if err != nil {
		return err
	}
	root := filepath.Join(dir, prebuiltDir)
	target := filepath.Join(root, in.hash())
	results, err := os.ReadDir(root)
	if err != nil {
		return err
	}
	for _, result := range results {
		if old := filepath.Join(root, result.Name()); result.IsDir() && old != target {
			if err := os.RemoveAll(old); err != nil {
				return err
			}
		}
	}
	if exists(target) {
		return nil
	}
	built, err := cached(ctx, filepath.Base(dir), in)
	if err != nil {
		return err
	}
	partial := target + ".partial"
	if err := os.CopyFS(partial, os.DirFS(built)); err != nil {
		return err
	}
	return os.Rename(partial, target)
}

// cached returns the folder in the user's cache that holds the result.
func cached(ctx context.Context, name string, in inputs) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("there is no cache folder to build in (%w); set one, or use a binary from `make build`", err)
	}
	target := filepath.Join(cache, "baize", "npm", in.hash())
	if exists(target) {
		return target, nil
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
		return "", err
	}
	lock := flock.New(target + ".lock")
	if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return "", err
	}
	defer lock.Close()
	if exists(target) {
		return target, nil
	}
	return target, build(ctx, name, in, target)
}

func exists(name string) bool {
	_, err := os.Stat(name)
	return !errors.Is(err, fs.ErrNotExist)
}
