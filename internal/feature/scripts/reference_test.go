package scripts

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/internal/lua"
	"github.com/baize/baize/internal/lua/values"
)

var update = flag.Bool("update", false, "write the manual's table of the API anew")

const (
	reference   = "../../../docs/manual/script-api.md"
	tableHeader = "| class | supported | accepted without effect | missing |\n|---|---|---|---|\n"
)

// listed is a class's names, by the table's columns.
type listed struct{ supported, idle, missing, old []string }

// missing are the classes of which no script ever gets an instance.
var missing = map[string]string{
	"GameObject": "name getChild getChildren getComponent getComponentInChildren getComponents getComponentsInChildren getMaterials getMaterialsInChildren",
	"Material":   "game_object shader get getVars set",
}

func listAPI() map[string]*listed {
	all := map[string]*listed{"Events": {missing: unheard}}
	for _, e := range heard {
		all["Events"].supported, all["Events"].old = append(all["Events"].supported, e[0]), append(all["Events"].old, e[1:]...)
	}
	for _, k := range theAPI().all {
		l := &listed{}
		for _, m := range k.members {
			switch all[k.name] = l; {
			case m.idle:
				l.idle = append(l.idle, m.name)
			case m.old:
				l.old = append(l.old, m.name)
			default:
				l.supported = append(l.supported, m.name)
			}
		}
	}
	return all
}

// listRest adds what is not there, and what package lua and package values have, which those test.
func listRest(all map[string]*listed) {
	for name, members := range missing {
		all[name] = &listed{missing: strings.Fields(members)}
	}
	all[baseName].supported = append(all[baseName].supported, "print")
	s := lua.New(lua.Options{})
	env := s.NewEnv("")
	values.Install(s, env)
	for _, name := range [...]string{"Vector", "Color", "JSON"} {
		all[name] = &listed{}
		for key := range env.Globals.Field(name).(*lua.Table).All() {
			if !strings.HasPrefix(key.(string), "_") {
				all[name].supported = append(all[name].supported, key.(string))
			}
		}
	}
}

func spelt(names []string) string {
	names = slices.SortedFunc(slices.Values(names), func(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) })
	for i, name := range names {
		names[i] = "`" + name + "`"
	}
	return strings.Join(names, " ")
}

func TestTheManualListsTheWholeAPI(t *testing.T) {
	all, table := listAPI(), tableHeader
	listRest(all)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		supported := spelt(all[name].supported)
		if len(all[name].old) > 0 {
			supported += "<br>Old names: " + spelt(all[name].old)
		}
		table += fmt.Sprintf("| %s | %s | %s | %s |\n", name, supported, spelt(all[name].idle), spelt(all[name].missing))
	}
	page, err := os.ReadFile(reference)
	if err != nil {
		t.Fatal(err)
	}
	introduction, _, _ := strings.Cut(string(page), tableHeader)
	if *update {
		err = os.WriteFile(reference, []byte(introduction+table), 0o644)
	} else if string(page) != introduction+table {
		t.Error("the table is out of date; run go test ./internal/feature/scripts -run Manual -update")
	}
	if err != nil {
		t.Fatal(err)
	}
}

var effects = slices.Concat(objectEffects, globalEffects, eventEffects)

func TestEffects(t *testing.T) {
	for _, e := range effects {
		t.Run(e.members, e.check)
	}
}

func TestEverySupportedMemberHasATestOfItsEffect(t *testing.T) {
	tested := map[string]bool{}
	for _, e := range effects {
		for group := range strings.SplitSeq(e.members, "; ") {
			class, members, _ := strings.Cut(group, ": ")
			for name := range strings.FieldsSeq(members) {
				tested[class+"."+name] = regexp.MustCompile(`\b` + name + `\b`).MatchString(e.code)
			}
		}
	}
	for class, l := range listAPI() {
		if class == "Events" { // their old names are only other keys to one call
			l.old = nil
		}
		for _, name := range slices.Concat(l.supported, l.old) {
			if !tested[class+"."+name] {
				t.Errorf("no case names and uses %s.%s", class, name)
			}
		}
	}
}

func TestWhatHasNoEffectIsNamedOnceAndIsNoError(t *testing.T) {
	g := open(t, furnish(t, `function onFlick() print(1) end
		function onLoad() for _ = 1, 2 do getObjectFromGUID("a").moveToHandStash() Lighting.light_intensity = 2 end
		WebRequest.get("http://127.0.0.1/", function(r) print(r.is_error, Lighting.light_intensity) end) end`), DefaultOptions())
	g.run(tenth)
	expect(t, "the console", g.read("white"), "Object.moveToHandStash has no effect in Baize.", "Lighting.light_intensity has no effect in Baize.",
		"WebRequest.get has no effect in Baize.", "onFlick is never called in Baize.", "true\t2")
	expect(t, "the errors", g.errors())
	expect(t, "what a player reads", g.read("red"))
}

// Whatever a script hands to any function, the worst that happens is an error of its own.
func TestNoArgumentBreaksTheAPI(t *testing.T) {
	for _, k := range theAPI().all {
		targets := map[string]string{"Object": "a, deck, bag, card, die, chips, zone, Global, gone, Tables.getTableObject()", "UI": "UI, gone.UI",
			"Player instance": "Player.Red, Player.Grey", "Counter": "counter.Counter", baseName: "_G"}[k.name]
		if slices.Contains(theAPI().statics, k) {
			targets = k.name
		}
		for _, m := range k.members {
			if targets == "" {
				break
			}
			use := fmt.Sprintf("target.%s(odd[i], odd[j], odd[i])", m.name)
			if m.method == nil {
				use = fmt.Sprintf("local _ = target.%[1]s target.%[1]s = odd[i]", m.name)
			}
			t.Run(qualified(k, m), func(t *testing.T) {
				t.Parallel()
				g := open(t, furnish(t, `function onLoad() for _, o in ipairs(getObjects()) do _G[o.guid] = o end gone = shifter gone.destruct()
					local odd = {1, -1e308, 0 / 0, "Red", {}, {1, {2}, index = 1}, b, zone, Global, function() end}
					for _, target in ipairs({`+targets+`}) do for i = 0, #odd do for _, j in ipairs({0, i}) do pcall(function() `+use+` end) end end end
					print("done") end`), DefaultOptions())
				g.run(tenth)
				for _, text := range g.errors() {
					if strings.Contains(text, "internal") || strings.Contains(text, "taken back") {
						t.Error(text)
					}
				}
			})
		}
	}
}
