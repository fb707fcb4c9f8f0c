package scripts

import (
	"slices"

	"github.com/baize/baize/internal/feature/scripts/controls"
	"github.com/baize/baize/internal/lua"
)

func bindDialogs(b members[*player]) {
	// Each dialog's last argument is its handler, and those before it may be left out.
	dialog := func(name string, kind controls.DialogKind, read func(*controls.Dialog, *call)) {
		b.do(name, func(p *player, c *call) {
			d := controls.Dialog{Kind: kind, Seat: p.seat, Color: white}
			var function lua.Value
			if at := slices.IndexFunc(c.args, func(v lua.Value) bool { return lua.TypeName(v) == "function" }); at >= 0 {
				function = c.args[at]
				d.Handler, c.args = callback{c.caller(), function}, c.args[:at]
			}
			if read(&d, c); p.member() == nil {
				return
			}
			c.must(c.controls.ShowDialog(d))
			c.dialogs = append(c.dialogs[max(len(c.dialogs)-len(colors)*controls.MaxDialogs, 0):], function)
		})
	}
	text := func(d *controls.Dialog, c *call) { d.Text, d.Value = c.arg(0).shown(""), c.arg(1).shown("") }
	dialog("showInfoDialog", controls.InfoDialog, text)
	dialog("showConfirmDialog", controls.ConfirmDialog, text)
	dialog("showInputDialog", controls.InputDialog, text)
	dialog("showMemoDialog", controls.MemoDialog, text)
	dialog("showColorDialog", controls.ColorDialog, func(d *controls.Dialog, c *call) { d.Color = c.arg(0).colorOr(white) })
	dialog("showOptionsDialog", controls.OptionsDialog, func(d *controls.Dialog, c *call) {
		d.Text, d.Options, d.Value = c.arg(0).shown(""), c.arg(1).texts(), c.arg(2).textOr("")
		if index, isIndex := c.arg(2).value.(float64); isIndex && index >= 1 && index <= float64(len(d.Options)) {
			d.Value = d.Options[int(index)-1]
		}
	})
}
