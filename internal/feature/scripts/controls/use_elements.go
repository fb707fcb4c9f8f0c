package controls

import (
	"slices"
	"strconv"
	"strings"

	"github.com/baize/baize/intents"
)

// calls returns the call that an element's attribute names, if any. The attribute is a function's name,
// which may have a target and a slash before it, and a value in brackets after it.
func (f *Surface) calls(e *element, event Event, value string) []Call {
	name, given, hasValue := strings.Cut(e.all["on"+string(event)], "(")
	call := Call{Type: XMLElement, Place: f.place, Function: strings.TrimSpace(name), ElementID: e.all["id"], Value: value}
	if target, function, found := strings.Cut(call.Function, "/"); found {
		call.Target, call.Function = target, function
	}
	switch given = strings.TrimSuffix(strings.TrimSpace(given), ")"); {
	case call.Function == "":
		return nil
	case given == "selectedIndex" && e.tag == "dropdown":
		call.Value = e.all["value"]
	case hasValue && given != "" && (e.tag == "button" || event == Click || !standsForValue(given)):
		call.Value = given
	}
	return []Call{call}
}

func standsForValue(word string) bool {
	return slices.Contains([]string{"value", "selectedvalue", "selectedtext"}, strings.ToLower(word))
}

func (f *Surface) pressElement(e *element, p Press) ([]Call, *intents.Refusal) {
	button := "-1"
	if p.Alt {
		button = "-2"
	}
	if p.Event != "" {
		return f.calls(e, p.Event, button), nil
	}
	if !e.toggles() {
		return f.calls(e, Click, button), nil
	}
	on, group := !e.is("isOn", false), e.group()
	if !on && group != nil && !group.is("allowSwitchOff", false) {
		return f.calls(e, Click, button), nil
	}
	var calls []Call
	state := "False"
	if on {
		state = "True"
		for _, rival := range e.rivals() {
			calls = append(calls, f.calls(rival, ValueChanged, "False")...)
		}
	}
	calls = append(calls, f.calls(e, ValueChanged, state)...)
	if on && group != nil {
		calls = append(calls, f.calls(group, ValueChanged, strconv.Itoa(slices.Index(group.members(), e)))...)
	}
	return kept(append(calls, f.calls(e, Click, button)...), f.setAttributes(e, Attribute{"isOn", state}))
}

func (f *Surface) enter(e *element, in Entry) ([]Call, *intents.Refusal) {
	value := string(in.Value)
	switch e.tag {
	case "slider":
		numbers := parseNumbers(value)
		if len(numbers) != 1 {
			return nil, intents.Refuse(intents.Invalid, badValue(value, aNumber))
		}
		value = strconv.FormatFloat(e.slide(numbers[0]), 'f', -1, 32)
		return kept(f.calls(e, ValueChanged, value), f.setAttributes(e, Attribute{"value", value}))
	case "dropdown":
		options, _ := e.choices()
		at, no := choose(options, value)
		if no != nil {
			return nil, no
		}
		err := f.setAttributes(e, Attribute{"value", strconv.Itoa(at)})
		return kept(f.calls(e, ValueChanged, options[at]), err)
	}
	value = validated(value, Word(strings.ToLower(e.all["charactervalidation"])))
	if runes, limit := []rune(value), int(e.number("characterlimit", 0)); limit > 0 && len(runes) > limit {
		value = string(runes[:limit])
	}
	var calls []Call
	if value != e.text() {
		calls = f.calls(e, ValueChanged, value)
	}
	if !in.Editing {
		calls = append(calls, f.calls(e, "endedit", value)...)
	}
	if in.Submitted {
		calls = append(calls, f.calls(e, Submit, value)...)
	}
	return kept(calls, f.setAttributes(e, Attribute{"text", value}))
}
