// Command prebuild builds the npm packages in the given folders ahead, for go build to embed.
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/baize/baize/internal/npmbuild"
)

func main() {
	for _, dir := range os.Args[1:] {
		if err := npmbuild.Prebuild(context.Background(), dir); err != nil {
			fmt.Fprintf(os.Stderr, "prebuild %s: %v\n", dir, err)
			os.Exit(1)
		}
	}
}
