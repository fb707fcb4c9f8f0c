package main

import (
	"cmp"
	"net/http"
	"reflect"
	"regexp"
	"strconv"
	"strings"
)

// route is one operation of the OpenAPI file.
type route struct {
	// pattern is such as "GET /api/rooms/{id}", and name is what a generated client calls it.
	pattern, name, summary string
	// keys are the tokens of which it takes one. With noKey among them it also works with none.
	keys  []string
	query []parameter
	takes content
	// status is that of the answer, and 200 if it is left out.
	status  int
	answers content
}

type parameter struct {
	name, description string
	schema            keywords
}

// content has the forms of a body by media type: Go values for their types, or none for plain bytes.
type content map[string][]any

func asJSON(forms ...any) content { return content{"application/json": forms} }

// optional is a JSON body that may be left out.
func optional(form any) content { return content{"application/json": {form}, "": nil} }

var pathParameter = regexp.MustCompile(`\{(\w+)\}`)

// openAPI returns the description of the server's routes.
func openAPI(g *generator) keywords {
	s, paths := newSchemas(g, "#/components/schemas/"), keywords{}
	for _, r := range routes {
		method, path, _ := strings.Cut(r.pattern, " ")
		paths = paths.with(keywords{path: keywords{strings.ToLower(method): s.operation(r)}})
	}
	for _, definition := range s.definitions {
		for _, property := range definition["properties"].(keywords) {
			delete(property.(keywords), "default") // generators of clients make such a field required
		}
	}
	schemes := keywords{}
	for name, description := range keyKinds {
		schemes[name] = keywords{"type": "http", "scheme": "bearer", "description": description}
	}
	refusal := keywords{"description": "A refusal, or a failure of the server.", "content": s.content(asJSON(failure{}))}
	return keywords{
		"openapi": "3.1.0",
		"info": keywords{
			"title": "Baize", "version": "1",
			"description": "Make, save and delete rooms. Play goes over each room's WebSocket, which the manual's Protocol describes.",
		},
		"servers":    []keywords{{"url": "..", "description": "The server that this file came from."}},
		"paths":      paths,
		"components": keywords{"schemas": s.definitions, "securitySchemes": schemes, "responses": keywords{"Failure": refusal}},
	}
}

func (s *schemas) operation(r route) keywords {
	status := cmp.Or(r.status, http.StatusOK)
	answer := keywords{"description": http.StatusText(status)}
	if r.answers != nil {
		answer["content"] = s.content(r.answers)
	}
	security, parameters := []keywords{}, []keywords{}
	for _, key := range r.keys {
		if key == noKey {
			security = append(security, keywords{})
		} else {
			security = append(security, keywords{key: []string{}})
		}
	}
	for _, match := range pathParameter.FindAllStringSubmatch(r.pattern, -1) {
		parameters = append(parameters, keywords{"in": "path", "name": match[1], "description": pathParts[match[1]], "required": true, "schema": aText})
	}
	for _, p := range r.query {
		parameters = append(parameters, keywords{"in": "query", "name": p.name, "description": p.description, "schema": p.schema})
	}
	operation := keywords{
		"operationId": r.name, "summary": r.summary, "security": security, "parameters": parameters,
		"responses": keywords{strconv.Itoa(status): answer, "default": keywords{"$ref": "#/components/responses/Failure"}},
	}
	if _, mayLack := r.takes[""]; r.takes != nil {
		operation["requestBody"] = keywords{"required": !mayLack, "content": s.content(r.takes)}
	}
	return operation
}

func (s *schemas) content(c content) keywords {
	all := keywords{}
	for mediaType, forms := range c {
		var choices []keywords
		for _, form := range forms {
			if schema, given := form.(keywords); given {
				choices = append(choices, schema)
			} else {
				choices = append(choices, s.of(reflect.TypeOf(form)))
			}
		}
		switch {
		case mediaType == "":
		case len(choices) == 0:
			all[mediaType] = keywords{}
		case len(choices) == 1:
			all[mediaType] = keywords{"schema": choices[0]}
		default:
			all[mediaType] = keywords{"schema": keywords{"anyOf": choices}}
		}
	}
	return all
}
