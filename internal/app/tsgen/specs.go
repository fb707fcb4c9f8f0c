package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
)

// generateSpecs returns the text of the files that a server describes itself with, by their paths in the module.
func generateSpecs() (map[string]string, error) {
	g, files := newGenerator(moduleRoot), map[string]string{}
	for name, document := range map[string]keywords{"scene.schema.json": sceneSchema(g), "openapi.json": openAPI(g)} {
		var text bytes.Buffer
		encoder := json.NewEncoder(&text)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		g.faults = append(g.faults, encoder.Encode(document))
		files["signaling/api/"+name] = text.String()
	}
	return files, errors.Join(g.faults...)
}

func writeSpecs() error {
	files, err := generateSpecs()
	if err != nil {
		return err
	}
	for path, text := range files {
		if err := os.WriteFile(filepath.Join(moduleRoot, path), []byte(text), 0o644); err != nil {
			return err
		}
	}
	return nil
}
