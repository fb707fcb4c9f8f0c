// Package web is the browser client: its TypeScript sources, embedded, and the page built from them.
package web

import (
	"context"
	"embed"
	"io/fs"

	"github.com/baize/baize/internal/npmbuild"
)

//go:embed package.json package-lock.json tsconfig.json build.mjs src all:prebuilt
var sources embed.FS

// Files returns the built page: index.html, and the files under static/, whose names carry a hash
// of their content. Unless the binary comes from make build, its first call on a machine needs npm.
func Files(ctx context.Context) (fs.FS, error) {
	return npmbuild.Files(ctx, "the page", sources)
}
