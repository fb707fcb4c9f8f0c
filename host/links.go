package host

import "context"

// The store has only the hash of a room's id, so an admin who was not given the link cannot be told it.
// The room gets an alias instead: a further id, which its length tells from a room's own.
const aliasLength = tokenLength + 2

// Find returns the stored id for the id in a link. The room need not exist.
func (h *Host) Find(ctx context.Context, id string) (string, error) {
	if len(id) != aliasLength {
		return hashed(id), nil
	}
	stored, err := h.store.Aliased(ctx, hashed(id))
	return stored, h.stored(err)
}

// visitByLink is visit for the id in a link.
func (h *Host) visitByLink(ctx context.Context, id string, f func(*table)) (*runner, error) {
	stored, err := h.Find(ctx, id)
	if err != nil {
		return nil, err
	}
	return h.visit(ctx, stored, f)
}

func (h *Host) addAlias(ctx context.Context, stored string) (string, error) {
	random := unguessable()
	alias := (newToken(random) + newToken(random))[:aliasLength]
	return alias, h.stored(h.store.AddAlias(ctx, stored, hashed(alias)))
}
