package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// colyseus runs bench/colyseus/SCRIPT.mjs, which reads JSON and writes JSON.
func colyseus(ctx context.Context, script string, input, output any) error {
	if _, err := os.Stat(filepath.Join("bench", "node_modules")); err != nil {
		return fmt.Errorf("run this from the repository's root, after npm ci in bench/: %w", err)
	}
	data, err := json.Marshal(input)
	if err != nil {
		return err
	}
	node := exec.CommandContext(ctx, "node", filepath.Join("bench", "colyseus", script+".mjs"))
	node.Stdin, node.Stderr = bytes.NewReader(data), os.Stderr
	data, err = node.Output()
	if err != nil {
		return fmt.Errorf("the Colyseus side: %w", err)
	}
	return json.Unmarshal(data, output)
}

// layout is what Colyseus sent with its state laid out in one way.
type layout struct {
	Name  string  `json:"name"`
	Bytes float64 `json:"bytes"`
}

// colyseusBytes runs a script that tries several layouts, and returns the best first.
func colyseusBytes(ctx context.Context, script, key string, value any) ([]layout, error) {
	var layouts []layout
	err := colyseus(ctx, script, map[string]any{key: value, "maxOffset": maxOffset, "maxAngle": maxAngle}, &layouts)
	slices.SortFunc(layouts, func(a, b layout) int { return cmp.Compare(a.Bytes, b.Bytes) })
	return layouts, err
}

// beside returns a figure for each layout, with all bytes divided by per.
func beside(what string, baize float64, layouts []layout, per float64) (figures []figure) {
	for _, l := range layouts {
		figures = append(figures, figure{what: what, baize: baize / per, against: "Colyseus, " + l.Name, other: l.Bytes / per})
	}
	return figures
}
