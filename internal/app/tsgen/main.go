// Tsgen writes the TypeScript side of what Go and TypeScript share into web/src/net/generated: the
// types of scenes, messages and intents, the table of permissions, and constants. shared.go lists them.
// From the same types it writes the Go SDK's intents and results, into host/client.
// The JSON Schema of scenes and the OpenAPI file go into signaling/api, and the sentences of
// package words into web/src/language/generated.
//
// A struct becomes an interface with its JSON fields and doc comments, in which a field that is
// tagged omitempty or omitzero is optional. A string type with constants becomes a union. A ts tag,
// with options parted by commas, says what Go's types cannot:
//
//	optional, required   overrides the json tag
//	nullable             also takes null
//	oneof=keep|delete    a string that has one of these values
//	type=Intent[]        this TypeScript type
//	without=id           on an embedded struct: all of its fields but this one
//	optional=id          on an embedded struct: this field may be left out
package main

//go:generate go run .

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// The paths are relative to this package, where go generate and go test run.
const (
	moduleRoot   = "../../.."
	outputFolder = moduleRoot + "/web/src/net/generated"
)

func main() {
	if err := write(); err != nil {
		fmt.Fprintln(os.Stderr, "tsgen:", err)
		os.Exit(1)
	}
}

func write() error {
	files, err := generate()
	if err != nil {
		return err
	}
	if err := os.RemoveAll(outputFolder); err != nil {
		return err
	}
	if err := os.Mkdir(outputFolder, 0o755); err != nil {
		return err
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(outputFolder, name), []byte(text), 0o644); err != nil {
			return err
		}
	}
	return errors.Join(writeGo(), writeSpecs(), writeInModule(generateWording()))
}

func writeGo() error {
	files, err := generateGo()
	if err != nil {
		return err
	}
	return writeInModule(files)
}

func writeInModule(files map[string]string) error {
	for path, text := range files {
		if err := os.WriteFile(filepath.Join(moduleRoot, path), []byte(text), 0o644); err != nil {
			return err
		}
	}
	return nil
}
