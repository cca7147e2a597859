// A post-renderer that puts labels on every object. Each argument is one label, as in team=shop.
package main

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"
)

type message struct {
	Manifests string   `json:"manifests"`
	ExtraArgs []string `json:"extraArgs,omitempty"`
}

//go:wasmexport helm_plugin_main
func pluginMain() int32 {
	reply, err := answer(input())
	if err != nil {
		setError(share([]byte(err.Error())))
		return 1
	}
	setOutput(share(reply), uint64(len(reply)))
	return 0
}

func answer(data []byte) ([]byte, error) {
	var request message
	if err := json.Unmarshal(data, &request); err != nil {
		return nil, err
	}
	if len(request.ExtraArgs) == 0 {
		return nil, errors.New("name a label, as in --post-renderer-args team=shop")
	}
	lines := strings.Split(request.Manifests, "\n")
	for _, label := range request.ExtraArgs {
		key, value, found := strings.Cut(label, "=")
		if !found {
			return nil, errors.New(label + " is not of the form key=value")
		}
		var err error
		if lines, err = labelAll(lines, key, value); err != nil {
			return nil, err
		}
	}
	return json.Marshal(message{Manifests: strings.Join(lines, "\n")})
}

// A post-renderer gets its documents indented by two spaces, so lines are enough for an example.
// For more than this, use a YAML library.
func labelAll(lines []string, key, value string) ([]string, error) {
	var out []string
	for i := 0; i < len(lines); i++ {
		out = append(out, lines[i])
		if rest, found := strings.CutPrefix(lines[i], "metadata:"); found {
			end := endOfBlock(lines, i, " ")
			metadata, err := label(lines[i+1:end], key, value)
			if err != nil || !isEmpty(rest) {
				return nil, errFlowStyle
			}
			out = append(out, metadata...)
			i = end - 1
		}
	}
	return out, nil
}

var errFlowStyle = errors.New("metadata and labels must have one key on each line")

func label(metadata []string, key, value string) ([]string, error) {
	added := []string{"  labels:", "    " + key + ": " + strconv.Quote(value)}
	for i, line := range metadata {
		if rest, found := strings.CutPrefix(line, "  labels:"); found {
			if !isEmpty(rest) {
				return nil, errFlowStyle
			}
			end := endOfBlock(metadata, i, "   ")
			others := slices.DeleteFunc(slices.Clone(metadata[i+1:end]), func(line string) bool {
				name, _, _ := strings.Cut(line, ":")
				return strings.Trim(name, ` "'`) == key
			})
			return slices.Concat(metadata[:i], added, others, metadata[end:]), nil
		}
	}
	return slices.Concat(added, metadata), nil
}

func endOfBlock(lines []string, start int, indent string) int {
	end := start + 1
	for end < len(lines) && (strings.HasPrefix(lines[end], indent) || isEmpty(lines[end])) {
		end++
	}
	return end
}

func isEmpty(value string) bool {
	value, _, _ = strings.Cut(value, "#")
	return slices.Contains([]string{"", "{}", "null"}, strings.TrimSpace(value))
}

func main() {}
