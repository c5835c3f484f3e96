// Package tests generates SDKs of the fixtures into one module, and puts them through Go's tools and Pulumi's runtime.
//
// CRDSMITH names the binary under test. CRDSMITH_WORK names the module's folder, which is emptied first; a folder that
// stays the same lets Go reuse its builds.
package tests

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const (
	fixtures = "../../fixtures/"
	widgets  = fixtures + "widgets.crd.yaml"
)

var work = os.Getenv("CRDSMITH_WORK")

func TestMain(m *testing.M) {
	if work == "" || os.Getenv("CRDSMITH") == "" {
		log.Fatal("run these tests with `cargo xtask test go`")
	}
	check(os.RemoveAll(work))
	check(os.CopyFS(work, os.DirFS("testdata")))
	write("go.mod", read("go.mod"))
	write("go.sum", read("go.sum"))

	cases, err := filepath.Glob(fixtures + "cases/*.crd.yaml")
	check(err)
	for _, file := range append(cases, fixtures+"hostile.crd.yaml", "awkward.crd.yaml") {
		generate("sdk/"+strings.TrimSuffix(filepath.Base(file), ".crd.yaml"), file)
	}
	generate("crds/go", widgets)
	generate("sdk/unshared", widgets, "awkward.crd.yaml", "--no-share", "--provider-version", "4.30.1", "--alias-package", "old")
	generate("sdk/installed", fixtures+"installed.json", "--with-crds", "--no-patch", "--no-list", "--provider-version", "4.30.0")
	write("installed.json", read(fixtures+"installed.json"))
	generate("sdk/bare", widgets, "--no-patch", "--no-list")

	// The compiler instantiates hundreds of Pulumi's generic types for each package, which takes seconds however small
	// that is. So go vet checks the types of every package, and the compiler gets the cases in one module.
	var merged []string
	for _, file := range cases {
		// These two repeat a Kind, which one module cannot.
		if !strings.Contains(file, "awkward-groups") && !strings.Contains(file, "same-first-label") {
			merged = append(merged, file)
			for _, group := range regexp.MustCompile(`group: ([a-z.-]+\.com)`).FindAllStringSubmatch(read(file), -1) {
				merged = append(merged, "--module", group[1]+"=cases")
			}
		}
	}
	generate("sdk/merged", merged...)
	generate("sdk/cluster", fixtures+"cluster.openapi.yaml")
	generate("sdk/strict", "--strict", fixtures+"orders.crd.yaml")
	generate("sdk/strict-cases", append(merged, "--strict")...)
	generate("sdk/strict-hostile", "--strict", fixtures+"hostile.crd.yaml",
		fixtures+"cases/awkward-groups.crd.yaml", fixtures+"cases/same-first-label.crd.yaml")

	// Loading packages in one program shows that none registers what another does.
	packages, err := run("go", "list", "-f", `	_ "{{.ImportPath}}"`, "./sdk/merged/kubernetes/cases/...",
		"./sdk/hostile/kubernetes/types/v1", "./sdk/unshared/kubernetes/vendor_/main_")
	if err != nil {
		log.Fatal(packages)
	}
	write("program/all_test.go", "package program\n\nimport (\n"+packages+")\n")
	write("manual/main.go", regexp.MustCompile("(?s)```go\n(package main\n.*?)```").FindStringSubmatch(read("../../docs/go.md"))[1])
	os.Exit(m.Run())
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func read(path string) string {
	text, err := os.ReadFile(path)
	check(err)
	return string(text)
}

func write(path, text string) {
	path = filepath.Join(work, path)
	check(os.MkdirAll(filepath.Dir(path), 0o755))
	check(os.WriteFile(path, []byte(text), 0o644))
}

func generate(folder string, arguments ...string) {
	arguments = append(arguments, "--no-cache", "--goPath", filepath.Join(work, folder))
	if output, err := exec.Command(os.Getenv("CRDSMITH"), arguments...).CombinedOutput(); err != nil {
		log.Fatalf("%s: %v\n%s", folder, err, output)
	}
}

// run gives all that a command prints, but for its notes on downloads.
func run(program string, arguments ...string) (string, error) {
	command := exec.Command(program, arguments...)
	command.Dir = work
	output, err := command.CombinedOutput()
	return regexp.MustCompile(`(?m)^go: downloading .*\n`).ReplaceAllString(string(output), ""), err
}

func silent(t *testing.T, program string, arguments ...string) {
	t.Helper()
	if output, err := run(program, arguments...); err != nil || output != "" {
		t.Fatalf("%s %v: %v\n%s", program, arguments, err, output)
	}
}

func TestProgramsRunUnderPulumi(t *testing.T) {
	output, err := run("go", "test", "-count=1", "-vet=off", "-ldflags=-s -w", "-v", "./program", "./manual")
	fmt.Print(output)
	if err != nil {
		t.Fatal(err)
	}
}

func TestGofmtChangesNothing(t *testing.T) {
	silent(t, "gofmt", "-d", "crds", "sdk", "manual")
}

func TestVetFindsNothing(t *testing.T) {
	silent(t, "go", "vet", "./...")
}

func TestEveryGeneratedFileIsBuilt(t *testing.T) {
	silent(t, "go", "list", "-f", "{{range .IgnoredGoFiles}}{{.}}{{end}}{{range .TestGoFiles}}{{.}}{{end}}", "./sdk/...")
}

func TestCompilerRejectsMistakes(t *testing.T) {
	for _, mistake := range []struct{ name, right, wrong, complaint string }{
		{"misspelt nested key", "PartNumber:", "PartNumbre:", "unknown field PartNumbre"},
		{"value of the wrong type", "pulumi.Int(3)", `pulumi.String("3")`, "does not implement pulumi.IntPtrInput"},
		{"misspelt output", "SerialNumber()", "Serial()", "has no field or method Serial"},
	} {
		t.Run(mistake.name, func(t *testing.T) {
			program := read(filepath.Join(work, "manual/main.go"))
			write("_mistake/main.go", strings.Replace(program, mistake.right, mistake.wrong, 1))
			output, err := run("go", "build", "-o", os.DevNull, "./_mistake")
			if err == nil || !strings.Contains(output, mistake.complaint) {
				t.Fatalf("go build: %v\n%s", err, output)
			}
		})
	}
}

func TestCompilerRejectsWhatIsNoValueOfAnEnum(t *testing.T) {
	write("_enum/enum.go", `package enum

import (
	v1 "example.com/infra/sdk/strict/kubernetes/shop/v1"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

var _ = v1.OrderSpecArgs{Speed: pulumi.String("slow")}
var _ = v1.OrderSpecArgs{Speed: v1.OrderStatusPhaseOpen}
var _ = v1.OrderSpecPatchArgs{Priority: pulumi.Int(4)}
`)
	output, _ := run("go", "build", "./_enum")
	if found := regexp.MustCompile(`missing method ToOrderSpec(Speed|PriorityPtr)Output`).FindAllString(output, -1); len(found) != 3 {
		t.Fatal(output)
	}
}

func TestModuleOfItsOwnCanBeRequired(t *testing.T) {
	const path = "example.com/infra/library"
	generate("library", widgets, "--go-module", "--no-list", "--no-patch")
	write("user/go.sum", read("go.sum"))
	write("user/go.mod", strings.Replace(read("go.mod"), "example.com/infra", "example.com/user", 1))
	write("user/user.go", "package user\n\nimport v1 \""+path+"/kubernetes/factory/v1\"\n\nvar New = v1.NewWidget\n")
	silent(t, "go", "-C", "user", "mod", "edit", "-require", path+"@v0.0.0", "-replace", path+"=../library")
	silent(t, "go", "-C", "user", "build", ".")
}
