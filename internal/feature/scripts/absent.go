package scripts

import (
	"slices"

	"github.com/baize/baize/internal/lua"
	"github.com/baize/baize/room/scene"
)

// What Baize cannot give is accepted, and answers as it would for an object without that feature.

// ordinaryComponents are those that every piece has in Unity, so that scripts count on them.
var ordinaryComponents = []string{"Transform", "Rigidbody", "BoxCollider", "MeshCollider", "MeshRenderer", "MeshFilter", "AudioSource"}

func bindAbsentOfObject(b members[*object]) {
	b = b.inert()
	b.answers("addToPlayerSelection removeFromPlayerSelection moveToHandStash", true)
	b.answers("getSelectingPlayers getChildren getComponents getComponentsInChildren getMaterials getMaterialsInChildren", []any{})
	b.answers("getChild", nil)
	for _, name := range [...]string{"getComponent", "getComponentInChildren"} {
		b.fn(name, func(_ *object, c *call) any {
			if name := c.arg(0).text(); slices.Contains(ordinaryComponents, name) {
				return c.instanceOf(c.api.component, name)
			}
			return nil
		})
	}
}

func bindComponent(b members[string]) {
	b = b.inert()
	b.variable("name", func(name string, _ *call) any { return name }, nil)
	b.answers("get", nil)
	b.answers("getVars", record{})
	b.answers("set", true)
}

func bindLighting(b members[*runtime]) {
	b.inert().answers("apply", true)
	remember(b, record{
		"ambient_intensity", 1.3, "ambient_type", 1, "light_intensity", 0.54, "lut_contribution", 1, "lut_index", 0, "lut_url", "", "reflection_intensity", 1,
	})
	rememberPairs(b, record{"AmbientEquatorColor", white, "AmbientGroundColor", white, "AmbientSkyColor", white, "LightColor", white})
}

func bindMusicPlayer(b members[*runtime]) {
	b.inert().answers("pause play skipBack skipForward", false)
	remember(b, record{"loaded", true, "player_status", "Stop", "playlist_index", -1, "playlistIndex", -1, "repeat_track", false, "shuffle", false})
	rememberPairs(b, record{"CurrentAudioclip", record{"url", "", "title", ""}, "Playlist", []any{}})
}

func bindBackgrounds(b members[*runtime]) {
	rememberPairs(b, record{"Background", "Museum", "CustomURL", nil})
}

func bindInfo(b members[*runtime]) {
	b.inert().variable("name", func(rt *runtime, _ *call) any { return rt.keptOr("Info.name", rt.room.Settings().Name) },
		func(rt *runtime, to arg) { rt.keep("Info.name", to.value) })
	remember(b, record{"complexity", "", "number_of_players", []any{0, 0}, "playing_time", []any{0, 0}, "tags", []any{}, "type", ""})
}

func (rt *runtime) tableName() string {
	if name, ok := rt.keptOr("Tables.Table", nil).(string); ok {
		return name
	}
	return "Table_Custom"
}

func bindTables(b members[*runtime]) {
	b.fn("getTableObject", func(rt *runtime, _ *call) any { return rt.surface })
	rememberPairs(b, record{"Table", "Table_Custom", "CustomURL", nil})
}

// request is the URL of a web request. Each fails, because a server fetches nothing (rule L6).
type request string

const notFetched = "Baize does not let scripts reach the network"

func bindWebRequest(b members[*runtime]) {
	for _, each := range [...]struct {
		name     string
		callback int
	}{{"custom", 5}, {"delete", 1}, {"get", 1}, {"head", 1}, {"post", 2}, {"put", 2}} {
		b.inert().fn(each.name, func(rt *runtime, c *call) any {
			failed, then, caller := rt.instanceOf(rt.api.request, request(shortened(c.arg(0).textOr(""), scene.MaxURL))), c.arg(each.callback), c.caller()
			if owner, old := then.value.(*object); old { // the owner and the name of a function
				name := c.arg(each.callback + 1).text()
				c.waitFor(&wait{repeats: 1, holds: []lua.Value{name}, then: func() { owner.callByName(name, failed) }})
			} else if function := then.functionOrNil(); function != nil {
				c.waitFor(&wait{repeats: 1, holds: []lua.Value{function}, then: func() { caller.call(function, failed) }})
			}
			return failed
		})
	}
}

func bindRequest(b members[request]) {
	b = b.inert()
	b.variable("url", func(url request, _ *call) any { return string(url) }, nil)
	fixed := record{"download_progress", 0, "error", notFetched, "is_done", true, "is_error", true, "response_code", 0, "text", "", "upload_progress", 0}
	for i := 0; i < len(fixed); i += 2 {
		b.variable(fixed[i].(string), func(request, *call) any { return fixed[i+1] }, nil)
	}
	b.answers("dispose getResponseHeader", nil)
	b.answers("getResponseHeaders", record{})
}
