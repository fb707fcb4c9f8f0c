package scene

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"unicode/utf8"
)

// MaxFaults is the most faults that one check lists.
const MaxFaults = 100

// Fault is one thing that is wrong with a scene, or with a part of one.
type Fault struct {
	// Path leads from what was checked to the field, by names in JSON and by indexes from 0.
	Path []string
	Err  error
	// within words that way for someone who has no file to look at.
	within string
}

// Faults are all that a check has found. As an error they are the first.
type Faults []Fault

func (f *Faults) Error() string { return (*f)[0].within + (*f)[0].Err.Error() }

func (f *Faults) Unwrap() error { return (*f)[0].Err }

// Err returns nil if there is no fault.
func (f *Faults) Err() error {
	if len(*f) == 0 {
		return nil
	}
	return new(*f)
}

// Add adds the faults of a field, or with "" of the whole. A nil error adds none.
func (f *Faults) Add(field string, err error) {
	switch {
	case err == nil:
	case field == "":
		f.add(nil, "", err)
	default:
		f.add([]string{field}, "", err)
	}
}

// AddItem adds the faults of one item of a list. Its name, such as "layer 2", may be empty.
func (f *Faults) AddItem(list string, index int, name string, err error) {
	if err == nil {
		return
	}
	if name != "" {
		name += ": "
	}
	f.add([]string{list, strconv.Itoa(index)}, name, err)
}

func (f *Faults) add(path []string, within string, err error) {
	inner := Faults{{Err: err}}
	if several, ok := errors.AsType[*Faults](err); ok {
		inner = *several
	}
	for _, fault := range inner[:min(len(inner), MaxFaults-len(*f))] {
		*f = append(*f, Fault{slices.Concat(path, fault.Path), fault.Err, within + fault.within})
	}
}

// Want adds a fault of a field unless ok.
func (f *Faults) Want(ok bool, field, format string, args ...any) {
	if !ok {
		f.Add(field, fmt.Errorf(format, args...))
	}
}

// wantLength bounds a text that goes by its field's name.
func (f *Faults) wantLength(field, text string, limit int) {
	f.Add(field, checkLength(field, text, limit))
}

func checkLength(what, text string, limit int) error {
	if utf8.RuneCountInString(text) > limit {
		return fmt.Errorf("%s is longer than %d characters", what, limit)
	}
	return nil
}
