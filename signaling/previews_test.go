package signaling_test

import (
	"bytes"
	"encoding/json"
	"io"
	"mime/multipart"
	"net/http"
	"testing"

	"github.com/baize/baize/signaling"
)

// uploadSheet posts cards.csv with the designer's choices for it.
func (f *fixture) uploadSheet(path, token, sheet, choices string) answer {
	f.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	f.check(form.WriteField("sheets", `{"cards": {`+choices+`}}`))
	part, err := form.CreateFormFile("file", "cards.csv")
	f.check(err)
	_, err = io.WriteString(part, sheet)
	f.check(err)
	f.check(form.Close())
	return f.ask("POST "+path, &body, "Content-Type: "+form.FormDataContentType(), "Authorization: Bearer "+token)
}

func TestAPreviewReadsColumnsAsTheyAreChosen(t *testing.T) {
	f := start(t, signaling.Options{})
	const prices = "Name,Amount,Qty\nSword,3,many"
	for name, c := range map[string]struct {
		sheet, choices string
		status         int
		says           string
	}{
		"a sheet that fails still has its columns": {prices, "", http.StatusOK, `{"heading":"Qty","role":"count","sample":"many"}],"rows":[],"kinds":0,"cards":0,"problem":"row 2`},
		"a role moves to the chosen column":        {prices, `"roles": {"amount": "count"}`, http.StatusOK, `"values":{"Qty":"many"}}],"kinds":1,"cards":3`},
		"a column is left out":                     {prices, `"roles": {"Qty": "notes"}`, http.StatusOK, `"text":"Amount: 3",`},
		"unknown headings are offered":             {"Wer,Was\nHexe,Fliegt", "", http.StatusOK, `{"heading":"Wer","role":"value","sample":"Hexe"}`},
		"a choice makes a header of them":          {"Wer,Was\nHexe,Fliegt", `"roles": {"Wer": "name", "Was": "text"}`, http.StatusOK, `"label":"Hexe","text":"Fliegt"`},
		"an empty sheet has a problem":             {"\n", "", http.StatusOK, `"columns":[],"rows":[],"kinds":0,"cards":0,"problem":"the sheet is empty"`},
		"an unknown role is refused":               {prices, `"roles": {"Qty": "boss"}`, http.StatusBadRequest, "must be one of value, name"},
		"a bad template is refused":                {prices, `"template": {"size": [1, 1]}`, http.StatusBadRequest, "size must be"},
	} {
		t.Run(name, func(t *testing.T) {
			f := f.in(t)
			f.expect(f.uploadSheet("/api/previews", "", c.sheet, c.choices), c.status, c.says)
		})
	}
}

func TestASheetThatComesAgainIsReadAsItWas(t *testing.T) {
	f := start(t, signaling.Options{})
	var r room
	made := f.uploadSheet("/api/imports", "", "Wer,Wieviel\nHexe,2",
		`"roles": {"Wer": "name", "Wieviel": "count"}, "template": {"size": [70, 70], "layers": [{"box": [0, 0, 9, 9], "text": "[name]"}]}`)
	f.check(json.Unmarshal([]byte(made.body), &r))
	token, route := f.join(r.OwnerURL, "").Token(), "/api/rooms/"+r.ID
	f.expect(f.upload(route+"/previews", "stranger", "cards.csv", "Wer,Wieviel\nHexe,5"), http.StatusForbidden, "")
	f.expect(f.upload(route+"/previews", token, "cards.csv", "Wer,Wieviel\nHexe,5"), http.StatusOK, `"cards":5,"known":true`)
	f.expect(f.upload(route+"/imports?ask", token, "cards.csv", "Wer,Wieviel\nHexe,5"), http.StatusOK, `"added":3,"changed":0`)
	f.expect(f.upload(route+"/imports", token, "cards.csv", "Wer,Wieviel\nHexe,5"), http.StatusOK, `"cards":5`)
	f.expect(f.ask("GET "+route+"/save", nil, r.owner()), http.StatusOK, `"[name]"`)
}

func TestAPreviewNeedsTheKeyAndUsesUpNoRoom(t *testing.T) {
	limits := signaling.DefaultLimits()
	limits.RoomsPerHour = 2
	f := start(t, signaling.Options{CreateKey: "open", Limits: limits})
	for _, c := range []struct {
		key    string
		status int
	}{
		{"open", http.StatusOK}, {"open", http.StatusOK}, {"open", http.StatusOK},
		{"guess", http.StatusForbidden}, {"guess", http.StatusForbidden}, {"open", http.StatusTooManyRequests},
	} {
		f.expect(f.upload("/api/previews", c.key, "cards.csv", "name\nSword"), c.status, "")
	}
}
