package room

import (
	"strings"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room/catalog"
)

// plainNames has "the pawn" and "a card" by their prefab's label. Prefabs with one label share a key,
// so that it tells no more than the English.
var plainNames, secretNames = func() (plain, secret map[string]words.Sentence) {
	book := words.NewBook("piece.")
	plain, secret = map[string]words.Sentence{}, map[string]words.Sentence{}
	declare := func(names map[string]words.Sentence, article, label string) {
		if _, done := names[label]; !done {
			english := article + " " + strings.ToLower(label)
			names[label] = words.Plain(book, strings.ReplaceAll(english, " ", "-"), english)
		}
	}
	for _, prefab := range catalog.Prefabs() {
		declare(plain, "the", prefab.Label)
		if prefab.Kind == catalog.Card {
			declare(secret, "a", prefab.Label)
		}
	}
	return plain, secret
}()

// Name words the entity for anyone who can see it. A two-sided piece has a name only once its face
// has been public at a commit, or a batch could turn it over, read a refusal and be rolled back.
func (e *Entity) Name() words.Sentence {
	switch secret := e.TwoSided() && (e.faceSeenBy() != Everyone || e.known.face != e.seenBy); {
	case secret && e.Kind() == catalog.Card:
		return secretNames[e.prefab.Label]
	case !secret && e.Label != "":
		return words.Quoted(words.Label(e.Label))
	}
	return plainNames[e.prefab.Label]
}
