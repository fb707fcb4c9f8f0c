package npmbuild

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// build makes target appear whole or not at all. The caller holds its lock.
func build(ctx context.Context, name string, in inputs, target string) error {
	for _, tool := range []string{"node", "npm"} {
		if _, err := exec.LookPath(tool); err != nil {
			return fmt.Errorf("%s is not on the PATH. Install Node.js 20 or later with npm, which this binary "+
				"needs on its first start only, or use a binary from `make build` or the Docker image", tool)
		}
	}
	fmt.Fprintf(os.Stderr, "baize: building %s with npm, once, into %s\n", name, target)

	work := target + ".work"
	if err := os.RemoveAll(work); err != nil { // left by a build that was killed
		return err
	}
	defer os.RemoveAll(work)
	if err := in.write(work); err != nil {
		return err
	}
	if err := run(ctx, work, "npm", "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"); err != nil {
		return err
	}
	out := filepath.Join(work, "out")
	if err := os.Mkdir(out, 0o755); err != nil {
		return err
	}
	if err := run(ctx, work, "node", "build.mjs", out); err != nil {
		return err
	}
	if err := writeNotices(work, filepath.Join(out, "notices.txt")); err != nil {
		return err
	}
	return os.Rename(out, target)
}

func run(ctx context.Context, dir, tool string, args ...string) error {
	cmd := exec.CommandContext(ctx, tool, args...)
	cmd.Dir, cmd.WaitDelay = dir, time.Second
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s %s: %w\n%s", tool, args[0], err, bytes.TrimSpace(output))
	}
	return nil
}

// writeNotices gathers the licences of the installed packages, for releases to carry.
func writeNotices(work, file string) error {
	var notices bytes.Buffer
	modules := filepath.Join(work, "node_modules")
	err := filepath.WalkDir(modules, func(name string, entry os.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		if base := strings.ToUpper(entry.Name()); !strings.HasPrefix(base, "LICEN") && !strings.HasPrefix(base, "NOTICE") {
			return nil
		}
		text, err := os.ReadFile(name)
		fmt.Fprintf(&notices, "==== npm %s\n\n%s\n\n", filepath.ToSlash(name[len(modules)+1:]), text)
		return err
	})
	if err != nil && exists(modules) {
		return err
	}
	return os.WriteFile(file, notices.Bytes(), 0o644)
}
