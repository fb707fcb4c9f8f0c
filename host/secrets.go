package host

import (
	cryptorand "crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"math/rand/v2"
)

// unguessable returns a cryptographically strong generator with a seed of its own.
func unguessable() *rand.Rand {
	var seed [32]byte
	_, _ = cryptorand.Read(seed[:]) // it never fails
	return rand.New(rand.NewChaCha8(seed))
}

const tokenLength = 26

// newToken returns 130 random bits, as a room's id or a token.
func newToken(random *rand.Rand) string {
	const letters = "abcdefghijkmnpqrstuvwxyz23456789"
	token := make([]byte, tokenLength)
	for i := range token {
		token[i] = letters[random.IntN(len(letters))]
	}
	return string(token)
}

// hashed is how the store and the logs know a room's id or a token, each of which lets its
// holder in. They are random, so a fast hash is enough.
func hashed(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// matches reports whether a hash is that of a secret.
func matches(hash []byte, secret string) bool {
	return subtle.ConstantTimeCompare(hash, []byte(hashed(secret))) == 1
}

func logName(stored string) string { return stored[:min(len(stored), 10)] }
