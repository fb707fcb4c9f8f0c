package main

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/alecthomas/kong"
)

const variablePrefix = "BAIZE_"

// checkVariables refuses a misspelt variable, since a server that passed over BAIZE_CREAT_KEY would be open
// to all. Other names pass: Kubernetes sets BAIZE_PORT and more for a service of that name.
func checkVariables(app *kong.Application) error {
	known := map[string]bool{}
	_ = kong.Visit(app, func(node kong.Visitable, next kong.Next) error { // which passes on no error
		if value, ok := node.(*kong.Value); ok {
			for _, name := range value.Tag.Envs {
				known[name] = true
			}
		}
		return next(nil)
	})
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		spelt := strings.ToUpper(name)
		if known[name] || !strings.HasPrefix(spelt, variablePrefix) {
			continue
		}
		for _, meant := range slices.Sorted(maps.Keys(known)) {
			slips := min(2, len(strings.TrimPrefix(meant, variablePrefix))/3)
			if os.Getenv(meant) == "" && levenshtein.ComputeDistance(spelt, meant) <= slips {
				return fmt.Errorf("the environment has %s, which is no setting. You may mean %s", name, meant)
			}
		}
	}
	return nil
}
