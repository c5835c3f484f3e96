// Command binder gives each file that it is named to Pulumi's own schema.BindSpec, and fails if that finds an error.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"

	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
)

// noLoader stands in for the plugins that a schema with references to other packages would need.
type noLoader struct{ schema.Loader }

func main() {
	var resources, types, warnings int
	for _, file := range os.Args[1:] {
		var spec schema.PackageSpec
		text, err := os.ReadFile(file)
		if err == nil {
			err = json.Unmarshal(text, &spec)
		}
		if err != nil {
			log.Fatal(err)
		}
		bound, diagnostics, err := schema.BindSpec(spec, noLoader{}, schema.ValidationOptions{})
		if err != nil || diagnostics.HasErrors() {
			log.Fatal(file, ": ", err, diagnostics.Errs())
		}
		resources, types, warnings = resources+len(bound.Resources), types+len(spec.Types), warnings+len(diagnostics)
	}
	fmt.Printf("%d schemas bind, with %d resources, %d types and %d warnings\n", len(os.Args)-1, resources, types, warnings)
}
