package scripts

import (
	"cmp"
	"math"
	"strings"

	"github.com/baize/baize/internal/feature/scripts/controls"
	"github.com/baize/baize/internal/files/tts"
)

func plainText(rich string) string {
	return controls.Plain(controls.Rich(shortened(strings.TrimSpace(rich), longestText)))
}

// bindBehaviors adds the variables that are nil but for one kind of object.
func bindBehaviors(a *api, b members[*object]) {
	behavior := func(name string, has func(*object) bool, bind func(members[*object])) {
		k := define(a, name, bind)
		b.variable(name, func(o *object, _ *call) any {
			if !has(o) {
				return nil
			}
			return o.part(k)
		}, nil)
	}
	ofType := func(name string) func(*object) bool { return func(o *object) bool { return o.typeName() == name } }
	called := func(prefix string) func(*object) bool {
		return func(o *object) bool { return strings.HasPrefix(strings.ToLower(o.internalName()), prefix) }
	}
	behavior("AssetBundle", called("custom_assetbundle"), bindAssetBundle)
	behavior("Book", called("custom_pdf"), bindBook)
	behavior("Browser", ofType("Tablet"), func(b members[*object]) { remember(b, record{"url", "", "pixel_width", 1280}) })
	behavior("Clock", ofType("Clock"), bindClock)
	behavior("Container", (*object).isContainer, func(b members[*object]) { b.inert().answers("search", true) })
	behavior("Counter", ofType("Counter"), bindCounter)
	behavior("LayoutZone", ofType("Layout"), func(b members[*object]) {
		b.inert().answers("layout", true)
		rememberPairs(b, record{"Options", record{}})
	})
	behavior("RPGFigurine", ofType("rpgFigurine"), func(b members[*object]) {
		b.inert().answers("attack changeMode die", true)
		remember(b, record{"onAttack", nil, "onHit", nil})
	})
	behavior("TextTool", ofType("3D Text"), bindTextTool)
}

func bindAssetBundle(b members[*object]) {
	b = b.inert()
	b.answers("getLoopingEffects getTriggerEffects", []any{})
	b.answers("playTriggerEffect", nil)
	b.fn("getLoopingEffectIndex", func(o *object, _ *call) any { return o.keptOr("looping effect", 0) })
	b.do("playLoopingEffect", func(o *object, c *call) { o.keep("looping effect", c.arg(0).numberOr(0)) })
}

// bindBook has no effect, because each reader turns their own pages.
func bindBook(b members[*object]) {
	remember(b, record{"page_offset", 0})
	rememberPairs(b, record{"Page", 0})
	b.inert().answers("setHighlight clearHighlight", true)
}

func bindCounter(b members[*object]) {
	step := func(by float64) func(*object, *call) {
		return func(o *object, c *call) { c.setCounter(o, *cmp.Or(o.spec().Value, new(0.0))+by) }
	}
	b.fn("getValue", getValue)
	b.do("setValue", setValue)
	b.do("increment", step(1))
	b.do("decrement", step(-1))
	b.do("clear", func(o *object, c *call) { c.setCounter(o, 0) })
}

func bindTextTool(b members[*object]) {
	b.fn("getValue", getValue)
	b.do("setValue", setValue)
	b.fn("getFontColor", func(o *object, _ *call) any { return controls.Color(tts.Tint(o.spec())) })
	b.do("setFontColor", func(o *object, c *call) { c.tint(o, c.arg(0).color()) })
	rememberPairs(b, record{"FontSize", 64})
}

// bindClock keeps a clock's time for scripts. The piece does not show it.
func bindClock(b members[*object]) {
	const counts, countsDown = "clock counts", -1.0
	toggle := func(o *object, run bool) {
		rate := 0.0
		if run {
			rate = o.keptOr(counts, countsDown).(float64)
		}
		o.setClock(o.clockValue(), rate)
	}
	paused := func(o *object) bool { return o.keptOr("clock rate", 0.0) == 0.0 }
	b = b.inert()
	b.fn("getValue", getValue)
	b.do("setValue", func(o *object, c *call) {
		o.keep(counts, countsDown)
		o.setClock(c.arg(0).number(), 0)
	})
	b.do("startStopwatch", func(o *object, _ *call) {
		o.keep(counts, 1.0)
		o.setClock(0, 1)
	})
	b.do("showCurrentTime", func(o *object, _ *call) { o.setClock(0, 0) })
	b.do("pauseStart", func(o *object, _ *call) { toggle(o, paused(o)) })
	b.variable("paused", func(o *object, _ *call) any { return paused(o) }, func(o *object, to arg) { toggle(o, !to.truthOr(false)) })
}

func (o *object) setClock(seconds, rate float64) {
	o.keep("clock seconds", seconds)
	o.keep("clock rate", rate)
	o.keep("clock since", float64(o.rt.room.Now))
}

func (o *object) clockValue() float64 {
	number := func(name string) float64 { return o.keptOr("clock "+name, 0.0).(float64) }
	return max(math.Round(number("seconds")+number("rate")*(float64(o.rt.room.Now)-number("since"))/1000), 0)
}
