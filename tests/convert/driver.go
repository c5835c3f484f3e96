// Runs programs under Pulumi's mocks, and writes what each sent to sent.json in the folder of its name.
package main

import (
	"encoding/json"
	"log"
	"os"
	"path/filepath"
	"sync"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

// programs is filled by a file that `cargo xtask` writes.
var programs = map[string]func(run func(pulumi.RunFunc)){}

type recorder struct {
	lock sync.Mutex
	sent []map[string]any
}

func (r *recorder) NewResource(args pulumi.MockResourceArgs) (string, resource.PropertyMap, error) {
	r.lock.Lock()
	defer r.lock.Unlock()
	inputs := args.RegisterRPC.GetObject().AsMap()
	r.sent = append(r.sent, map[string]any{"type": args.TypeToken, "id": args.ID, "inputs": inputs})
	return "id", resource.PropertyMap{}, nil
}

func (r *recorder) Call(pulumi.MockCallArgs) (resource.PropertyMap, error) { return nil, nil }

func main() {
	for name, program := range programs {
		mocks := &recorder{}
		program(func(body pulumi.RunFunc) {
			if err := pulumi.RunErr(body, pulumi.WithMocks("project", "stack", mocks)); err != nil {
				log.Fatal(err)
			}
		})
		text, err := json.Marshal(mocks.sent)
		if err == nil {
			err = os.WriteFile(filepath.Join(name, "sent.json"), text, 0o644)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}
