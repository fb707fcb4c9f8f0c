package signaling_test

import (
	"encoding/json"
	"maps"
	"mime"
	"net/http"
	"net/url"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-chi/chi/v5"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/signaling"
)

// operationsOf returns an OpenAPI file's operations by "METHOD /path".
func operationsOf(document object) map[string]object {
	operations := map[string]object{}
	for path, methods := range document["paths"].(object) {
		for method, operation := range methods.(object) {
			operations[strings.ToUpper(method)+" "+path] = operation.(object)
		}
	}
	return operations
}

func queryOf(operation object) (names []string) {
	for _, p := range operation["parameters"].([]any) {
		if p.(object)["in"] == "query" {
			names = append(names, p.(object)["name"].(string))
		}
	}
	return names
}

func sameSets(t *testing.T, what string, inCode, inFile []string) {
	t.Helper()
	for _, name := range inCode {
		if !slices.Contains(inFile, name) {
			t.Errorf("the OpenAPI file lacks the %s %s: add it in internal/app/tsgen/openapi_routes.go", what, name)
		}
	}
	for _, name := range inFile {
		if !slices.Contains(inCode, name) {
			t.Errorf("the server has no %s %s", what, name)
		}
	}
}

func TestTheOpenAPIFileHasEveryRouteAndParameter(t *testing.T) {
	f := start(t, signaling.Options{})
	operations := operationsOf(decoded(t, contentOf(t, "api/openapi.json")).(object))
	var routes, read, described []string
	f.check(chi.Walk(f.server.Routes(), func(method, path string, _ http.Handler, _ ...func(http.Handler) http.Handler) error {
		if strings.HasPrefix(path, "/api/") || path == "/healthz" {
			routes = append(routes, method+" "+regexp.MustCompile(`:[^/]*`).ReplaceAllString(path, "}"))
		}
		return nil
	}))
	sameSets(t, "route", routes, slices.Collect(maps.Keys(operations)))

	sources, err := filepath.Glob("*.go")
	f.check(err)
	reads := regexp.MustCompile(`(?:[qQ]uery(?:\(\))?(?:\.Get\(|\.Has\(|\[)|number\(r, )"(\w+)"`)
	for _, name := range slices.DeleteFunc(sources, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		for _, match := range reads.FindAllSubmatch(contentOf(t, name), -1) {
			read = append(read, string(match[1]))
		}
	}
	for _, operation := range operations {
		described = append(described, queryOf(operation)...)
	}
	sameSets(t, "parameter", read, described)
}

// tour calls a server, and holds each request and answer to the OpenAPI file.
type tour struct {
	*fixture
	operations map[string]object
	compile    func(pointer string) *jsonschema.Schema
	// parts fill in a path, and keys are the tokens by the names of their schemes.
	parts, keys map[string]string
	called      map[string]bool
}

func newTour(f *fixture) *tour {
	document := decoded(f.T, []byte(f.ask("GET /api/openapi.json", nil).body)).(object)
	if !reflect.DeepEqual(document, decoded(f.T, contentOf(f.T, "api/openapi.json"))) {
		f.Error("the server gives another file")
	}
	// Clients should pass over a new field, but here each one must be described.
	for _, schema := range document["components"].(object)["schemas"].(object) {
		schema.(object)["additionalProperties"] = false
	}
	return &tour{f, operationsOf(document), compilerOf(f.T, document), map[string]string{}, map[string]string{}, map[string]bool{}}
}

// call takes "METHOD /path?query" as the file spells the path, and returns the answer's JSON. A body that
// starts with a brace is JSON. It uses the last of the route's keys, and first tries without if one is needed.
func (t *tour) call(route, body string) (answer object) {
	t.Helper()
	pattern, query, _ := strings.Cut(route, "?")
	operation := t.operations[pattern]
	if operation == nil {
		t.Fatalf("there is no %s", pattern)
	}
	t.called[pattern] = true
	method, path, _ := strings.Cut(pattern, " ")
	pointer := "/paths/" + url.PathEscape(strings.ReplaceAll(path, "/", "~1")) + "/" + strings.ToLower(method)
	values, err := url.ParseQuery(query)
	t.check(err)
	for name := range values {
		if !slices.Contains(queryOf(operation), name) {
			t.Errorf("%s takes no %s", pattern, name)
		}
	}
	if strings.HasPrefix(body, "{") {
		t.holds(route, pointer+"/requestBody", "application/json", body)
	} else if takes, _ := operation["requestBody"].(object); (body != "") != (takes["required"] == true) {
		t.Errorf("%s and the file differ on whether it needs a body", pattern)
	}
	for name, value := range t.parts {
		route = strings.ReplaceAll(route, "{"+name+"}", value)
	}
	var headers []string
	if security := operation["security"].([]any); len(security) > 0 {
		if len(security[0].(object)) > 0 {
			refused := t.ask(route, strings.NewReader(body))
			t.expect(refused, http.StatusUnauthorized, "")
			t.holds(route, "/components/responses/Failure", "application/json", refused.body)
		}
		for scheme := range security[len(security)-1].(object) {
			headers = []string{"Authorization: Bearer " + t.keys[scheme]}
		}
	}
	got := t.ask(route, strings.NewReader(body), headers...)
	status := strconv.Itoa(got.status)
	response, described := operation["responses"].(object)[status].(object)
	mediaType, _, _ := mime.ParseMediaType(got.header.Get("Content-Type"))
	content, _ := response["content"].(object)
	switch {
	case !described || (content[mediaType] == nil) != (got.body == ""):
		t.Fatalf("%s answers %s, as %s: %.300s", route, status, mediaType, got.body)
	case mediaType == "application/json":
		t.holds(route, pointer+"/responses/"+status, mediaType, got.body)
		answer, _ = decoded(t.T, []byte(got.body)).(object)
	}
	return answer
}

func (t *tour) holds(route, pointer, mediaType, body string) {
	t.Helper()
	schema := t.compile(pointer + "/content/" + strings.ReplaceAll(mediaType, "/", "~1") + "/schema")
	if err := schema.Validate(decoded(t.T, []byte(body))); err != nil {
		t.Errorf("%s: %.2000v", route, err)
	}
}

func TestEveryRouteDoesAsTheOpenAPIFileSays(test *testing.T) {
	t := newTour(start(test, signaling.Options{AdminKey: adminKey, CreateKey: "a-key"}))
	t.keys["adminKey"], t.keys["createKey"] = adminKey, "a-key"
	const room, sheet = " /api/rooms/{id}", "name,count,cost\nAce,2,1\n"
	for _, path := range []string{"/healthz", "/api/server", "/api/games", "/api/catalog", "/api/openapi.json", "/api/scene.schema.json"} {
		t.call("GET "+path, "")
	}
	t.parts["name"] = "d6"
	t.call("GET /api/catalog/{name}.glb", "")
	t.call("POST /api/previews?name=cards.csv", sheet)
	t.call("POST /api/imports?name=a.png&as=map&columns=4&grid=hex&fog=true", front)
	t.call("POST /api/rooms", scriptedTable)
	faulty := t.ask("POST /api/rooms", strings.NewReader(`{"entities": [{"id": "a"}]}`), "Authorization: Bearer a-key")
	t.holds("a faulty scene", "/components/responses/Failure", "application/json", faulty.body)

	made := t.call("POST /api/rooms", `{"game": "poker", "name": "Ours"}`)
	t.parts["id"], t.keys["ownerToken"] = made["id"].(string), made["ownerToken"].(string)
	owner := t.join(made["ownerUrl"].(string), "websocket")
	t.keys["playerToken"], t.called["GET"+room+"/socket"] = owner.Token(), true
	t.call("GET"+room, "")
	pass := t.call("POST"+room+"/passes", `{"ownerToken": "`+t.keys["ownerToken"]+`"}`)
	t.call("POST"+room+"/passes/use", `{"code": "`+pass["code"].(string)+`"}`)

	t.call("POST"+room+"/imports?name=cards.csv&x=1&z=2", sheet)
	t.call("POST"+room+"/imports?name=cards.csv&ask", sheet+"King,1,2\n")
	t.call("POST"+room+"/imports?name=cards.csv&update=new", sheet)
	t.call("POST"+room+"/previews?name=cards.csv", sheet)
	t.call("POST"+room+"/table/previews?name=cards.csv", sheet)
	t.call("GET"+room+"/art", "")
	t.call("POST"+room+"/art?name=a.png", front)
	t.parts["name"] = t.call("POST"+room+"/pictures", front)["asset"].(string)
	t.call("GET /api/assets/{name}", "")

	t.parts["name"] = "first"
	t.call("PUT"+room+"/saves/{name}", "")
	t.passes(owner, client.Intent{"type": "openHistory"})
	for _, path := range strings.Fields("save archive replay library setup setup/snapshot saves saves/{name} saves/{name}/archive saves/{name}/snapshot") {
		t.call("GET"+room+"/"+path, "")
	}
	t.call("POST"+room+"/copies", `{"save": "first", "name": "Again", "key": "a-key"}`)
	for _, table := range []string{`{"save": "first"}`, `{"game": "chess"}`, scriptedTable} {
		t.call("PUT"+room+"/table", table)
	}
	t.call("GET"+room+"/scripts", "")
	revision, _ := json.Marshal(t.call("GET"+room+"/script?piece=box", "")["revision"])
	t.call("PUT"+room+"/script?guid=bbbbbb", `{"script": "", "ui": "", "revision": `+string(revision)+`}`)
	t.call("PUT"+room+"/table?name=cards.csv", sheet)
	t.call("DELETE"+room+"/saves/{name}", "")
	t.does(owner, client.Intent{"type": "configure", "closed": true})
	t.keys["playerToken"] = "a stranger's"
	t.call("GET"+room, "")
	t.keys["ownerToken"] = t.call("POST"+room+"/owner-link", "")["ownerToken"].(string)
	t.call("DELETE"+room, "")

	t.call("POST /api/admin/members", `{"name": "Ada"}`)
	t.call("GET /api/admin/members", "")
	t.call("DELETE /api/admin/members?name=Ada", "")
	t.parts["id"] = t.call("POST /api/rooms", `{"game": "go"}`)["id"].(string)
	t.parts["room"] = t.call("GET /api/admin/rooms?link={id}", "")["rooms"].([]any)[0].(object)["id"].(string)
	t.call("PUT /api/admin/rooms/{room}/kept", "")
	t.call("GET /api/admin/rooms", "")
	t.call("DELETE /api/admin/rooms/{room}/kept", "")
	t.call("POST /api/admin/rooms/{room}/owner-link?link={id}", "")
	t.call("DELETE /api/admin/rooms/{room}", "")

	for pattern := range t.operations {
		if !t.called[pattern] {
			t.Errorf("this test does not call %s", pattern)
		}
	}
}
