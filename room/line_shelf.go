package room

import (
	"cmp"
	"iter"
	"slices"
)

// looseLines of each class are never packed. They are enough for most joiners.
const looseLines = firstLines + pageLines

// lineKind packs the older lines of the log, which take a twentieth of the memory that way.
type lineKind struct{ *Kind[Line] }

// lineShelf has the loose lines by key, and all lines by class.
type lineShelf struct {
	shelfOf[Line]
	classes [3]lineClass
}

// lineClass is in the order of its keys, the pages first.
type lineClass struct {
	pages []*linePage
	loose []Key
	count int
	// opened is the page that was last read, and lines are its own.
	opened *linePage
	lines  []*Line
}

func (k lineKind) newShelf() shelf {
	return &lineShelf{shelfOf: shelfOf[Line]{k.Kind, map[Key]*Line{}}}
}

// find returns a nil page for a line that was never packed.
func (s *lineShelf) find(key Key) (class *lineClass, page *linePage, at int) {
	for i := range s.classes {
		class = &s.classes[i]
		n, _ := slices.BinarySearchFunc(class.pages, key, func(p *linePage, key Key) int { return cmp.Compare(p.keys[pageLines-1], key) })
		if n == len(class.pages) {
			continue
		}
		if at, found := slices.BinarySearch(class.pages[n].keys[:], key); found {
			return class, class.pages[n], at
		}
	}
	return nil, nil, 0
}

func (c *lineClass) read(page *linePage, at int) *Line {
	if c.opened != page {
		c.opened, c.lines = page, page.unpack()
	}
	return c.lines[at]
}

func (s *lineShelf) get(_ *Room, key Key) any {
	if class, page, at := s.find(key); page != nil && !page.gone[at] {
		return class.read(page, at)
	}
	return record(s.byKey[key])
}

// put relies on a line never changing: under a packed key, it is only deleted or brought back by a rollback.
func (s *lineShelf) put(_ *Room, key Key, item any) {
	after, _ := item.(*Line)
	if class, page, at := s.find(key); page != nil {
		class.count -= page.count()
		page.gone[at] = after == nil
		class.count += page.count()
		return
	}
	if before := s.byKey[key]; before != nil {
		class := &s.classes[before.class()]
		at, _ := slices.BinarySearch(class.loose, key)
		class.loose, class.count = slices.Delete(class.loose, at, at+1), class.count-1
		delete(s.byKey, key)
	}
	if after != nil {
		class := &s.classes[after.class()]
		at, _ := slices.BinarySearch(class.loose, key)
		class.loose, class.count = slices.Insert(class.loose, at, key), class.count+1
		s.byKey[key] = after
	}
}

func (s *lineShelf) keys(*Room) (keys []Key) {
	for i := range s.classes {
		keys = slices.AppendSeq(keys, s.classes[i].all())
	}
	slices.Sort(keys)
	return keys
}

func (s *lineShelf) count() int { return s.classes[0].count + s.classes[1].count + s.classes[2].count }

// all yields the keys, the oldest first.
func (c *lineClass) all() iter.Seq[Key] {
	return func(yield func(Key) bool) {
		for _, page := range c.pages {
			for at, key := range page.keys {
				if !page.gone[at] && !yield(key) {
					return
				}
			}
		}
		slices.Values(c.loose)(yield)
	}
}

// newest yields a class's lines whose readers pass a test, the newest first. It opens no page that has none.
func (s *lineShelf) newest(class int, wanted func(Readers) bool) iter.Seq2[Key, *Line] {
	return func(yield func(Key, *Line) bool) {
		c := &s.classes[class]
		for _, key := range slices.Backward(c.loose) {
			if line := s.byKey[key]; wanted(line.Readers) && !yield(key, line) {
				return
			}
		}
		for _, page := range slices.Backward(c.pages) {
			if !slices.ContainsFunc(page.readers, wanted) {
				continue
			}
			for at, key := range slices.Backward(page.keys[:]) {
				if line := c.read(page, at); !page.gone[at] && wanted(line.Readers) && !yield(key, line) {
					return
				}
			}
		}
	}
}

// tidy packs and drops pages. Nothing may be uncommitted.
func (s *lineShelf) tidy() {
	for i := range s.classes {
		c := &s.classes[i]
		for len(c.pages) > 0 && c.pages[0].count() == 0 {
			c.pages = slices.Delete(c.pages, 0, 1)
		}
		for len(c.loose) >= looseLines+pageLines {
			c.pages = append(c.pages, packLines([pageLines]Key(c.loose), s.byKey))
			for _, key := range c.loose[:pageLines] {
				delete(s.byKey, key)
			}
			c.loose = c.loose[pageLines:]
		}
	}
}
