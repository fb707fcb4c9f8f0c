package main

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// source is what reflection cannot tell of a package: its comments and its constants.
type source struct {
	// docs are by name, and a field's by "Type.Field".
	docs map[string]string
	// constants are in the order of their declarations. One that depends on an import has no value.
	constants []*types.Const
}

// readSource reads a package without its imports, which would take a build of all of them.
func readSource(folder string) (*source, error) {
	s := &source{docs: map[string]string{}}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return s, err
	}
	positions := token.NewFileSet()
	var files []*ast.File
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".go" || strings.HasSuffix(entry.Name(), "_test.go") {
			continue
		}
		file, err := parser.ParseFile(positions, filepath.Join(folder, entry.Name()), nil, parser.ParseComments)
		if err != nil {
			return s, err
		}
		files = append(files, file)
		s.readDocs(file)
	}
	if len(files) == 0 {
		return s, fmt.Errorf("%s has no Go files", folder)
	}
	// The missing imports are errors, past which the checker goes on.
	checker := types.Config{IgnoreFuncBodies: true, Error: func(error) {}}
	checked, _ := checker.Check(folder, positions, files, nil)
	for _, name := range checked.Scope().Names() {
		if c, ok := checked.Scope().Lookup(name).(*types.Const); ok {
			s.constants = append(s.constants, c)
		}
	}
	slices.SortFunc(s.constants, func(a, b *types.Const) int { return cmp.Compare(a.Pos(), b.Pos()) })
	return s, nil
}

func (s *source) readDocs(file *ast.File) {
	for _, declaration := range file.Decls {
		group, ok := declaration.(*ast.GenDecl)
		if !ok {
			continue
		}
		var groupDoc string
		if !group.Lparen.IsValid() {
			groupDoc = group.Doc.Text()
		}
		for _, spec := range group.Specs {
			switch spec := spec.(type) {
			case *ast.ValueSpec:
				s.docs[spec.Names[0].Name] = cmp.Or(spec.Doc.Text(), groupDoc, spec.Comment.Text())
			case *ast.TypeSpec:
				s.docs[spec.Name.Name] = cmp.Or(spec.Doc.Text(), groupDoc)
				s.readFieldDocs(spec)
			}
		}
	}
}

func (s *source) readFieldDocs(spec *ast.TypeSpec) {
	structure, ok := spec.Type.(*ast.StructType)
	if !ok {
		return
	}
	for _, field := range structure.Fields.List {
		for _, name := range field.Names {
			s.docs[spec.Name.Name+"."+name.Name] = cmp.Or(field.Doc.Text(), field.Comment.Text())
		}
	}
}

// value returns a constant's value, which is of the kind Unknown if there is none.
func (s *source) value(name string) constant.Value {
	for _, c := range s.constants {
		if c.Name() == name {
			return c.Val()
		}
	}
	return constant.MakeUnknown()
}

// valuesOfType returns the string constants that have a named type.
func (s *source) valuesOfType(name string) []string {
	return s.stringsWhere(func(c *types.Const) bool {
		named, ok := c.Type().(*types.Named)
		return ok && named.Obj().Name() == name
	})
}

// valuesNamed returns the string constants whose names have a prefix.
func (s *source) valuesNamed(prefix string) []string {
	return s.stringsWhere(func(c *types.Const) bool { return strings.HasPrefix(c.Name(), prefix) })
}

func (s *source) stringsWhere(wanted func(*types.Const) bool) []string {
	var values []string
	for _, c := range s.constants {
		if c.Val().Kind() == constant.String && wanted(c) {
			values = append(values, constant.StringVal(c.Val()))
		}
	}
	return values
}
