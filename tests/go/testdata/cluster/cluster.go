// Package cluster stands in for the engine and the provider, under Pulumi's real runtime.
package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"reflect"
	"sync"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/plugin"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi/internals"
)

// Cluster answers each resource with its own inputs, and with State over them.
type Cluster struct {
	State   map[string]any
	Preview bool
	// Seen holds the registrations and reads by name.
	Seen map[string]pulumi.MockResourceArgs
	lock sync.Mutex
}

// NewResource implements pulumi.MockResourceMonitor.
func (c *Cluster) NewResource(args pulumi.MockResourceArgs) (string, resource.PropertyMap, error) {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.Seen[args.Name] = args
	state := args.Inputs.Copy()
	for key, value := range resource.NewPropertyMapFromMap(c.State) {
		state[key] = value
	}
	return "default/" + args.Name, state, nil
}

// Call implements pulumi.MockResourceMonitor.
func (c *Cluster) Call(pulumi.MockCallArgs) (resource.PropertyMap, error) { return nil, nil }

// Run runs a program, and waits for its resources.
func (c *Cluster) Run(t *testing.T, program pulumi.RunFunc) {
	t.Helper()
	c.Seen = map[string]pulumi.MockResourceArgs{}
	preview := func(info *pulumi.RunInfo) { info.DryRun = c.Preview }
	if err := pulumi.RunErr(program, pulumi.WithMocks("project", "stack", c), preview); err != nil {
		t.Fatal(err)
	}
}

// Sent checks a resource's type and all its inputs. A secret is written {"secret": value}, an unknown "unknown".
func (c *Cluster) Sent(t *testing.T, name, token, inputs string) {
	t.Helper()
	Equal(t, c.Seen[name].TypeToken, `"`+token+`"`)
	// The mock monitor drops unknown values, so they are read from the request.
	request := cmp.Or(c.Seen[name].RegisterRPC.GetObject(), c.Seen[name].ReadRPC.GetProperties())
	sent := Must(plugin.UnmarshalProperties(request, plugin.MarshalOptions{KeepSecrets: true, KeepUnknowns: true}))
	Equal(t, sent.MapRepl(nil, spell), inputs)
}

func spell(value resource.PropertyValue) (any, bool) {
	switch {
	case value.IsSecret():
		return map[string]any{"secret": value.SecretValue().Element.MapRepl(nil, spell)}, true
	case value.IsComputed():
		return "unknown", true
	}
	return nil, false
}

// Equal compares a value with JSON. An output is awaited, and written as Sent writes it.
func Equal(t *testing.T, value any, expected string) {
	t.Helper()
	if output, ok := value.(pulumi.Output); ok {
		result := Must(internals.UnsafeAwaitOutput(context.Background(), output))
		switch value = result.Value; {
		case !result.Known:
			value = "unknown"
		case result.Secret:
			value = map[string]any{"secret": value}
		}
	}
	found := Must(json.Marshal(value))
	if !reflect.DeepEqual(decode(found), decode([]byte(expected))) {
		t.Errorf("expected %s\nfound    %s", expected, found)
	}
}

func decode(text []byte) (value any) {
	Must(0, json.Unmarshal(text, &value))
	return value
}

// Must panics on an error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
