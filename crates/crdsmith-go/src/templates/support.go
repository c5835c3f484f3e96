package support

import (
	"context"
	"fmt"
	"reflect"
	"strings"

	"github.com/pulumi/pulumi-kubernetes/sdk/v4/go/kubernetes/utilities"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

// providerVersion is the version of the Kubernetes provider to ask for. If empty, it is that of the official SDK.
const providerVersion = "{{provider_version}}"

// withVersion puts the provider's version before the program's options, which can override it.
func withVersion(opts []pulumi.ResourceOption) []pulumi.ResourceOption {
	if providerVersion != "" {
		opts = append([]pulumi.ResourceOption{pulumi.Version(providerVersion)}, opts...)
	}
	return utilities.PkgResourceDefaultOpts(opts)
}

// requirePatchSupport refuses a provider before 4.16, which deletes the whole object when the Patch of a custom Kind
// is deleted.
func requirePatchSupport(opts []pulumi.ResourceOption) error {
	requested, err := pulumi.NewResourceOptions(withVersion(opts)...)
	if err != nil || requested.URN != "" {
		return err
	}
	versions := []string{requested.Version}
	if requested.Provider != nil {
		// A Provider has the version of the official SDK, whatever this package asks for.
		installed, err := pulumi.NewResourceOptions(utilities.PkgResourceDefaultOpts(nil)...)
		if err != nil {
			return err
		}
		versions = append(versions, installed.Version)
	}
	for _, version := range versions {
		var major, minor int
		_, err := fmt.Sscanf(strings.TrimPrefix(version, "v"), "%d.%d", &major, &minor)
		if err == nil && (major < 4 || major == 4 && minor < 16) {
			return fmt.Errorf("the Kubernetes provider %s deletes the whole object when this Patch is deleted: "+
				"use provider 4.16.0 or later, and deploy with it before removing a Patch", version)
		}
	}
	return nil
}

// withAliases adds the types that a resource may have had before.
func withAliases(opts []pulumi.ResourceOption, types ...string) []pulumi.ResourceOption {
	aliases := make([]pulumi.Alias, len(types))
	for i, token := range types {
		aliases[i].Type = pulumi.String(token)
	}
	return append(opts[:len(opts):len(opts)], pulumi.Aliases(aliases))
}

// withSecrets adds outputs that are always secret.
func withSecrets(opts []pulumi.ResourceOption, keys ...string) []pulumi.ResourceOption {
	return append(opts[:len(opts):len(opts)], pulumi.AdditionalSecretOutputs(keys))
}

func missing(argument string) error {
	return fmt.Errorf("missing required argument %s", argument)
}

// flatten gives the fields of args that are set, and beside them the other properties.
func flatten(args pulumi.Input, others pulumi.Map) pulumi.Map {
	inputs := pulumi.Map{}
	for key, input := range others {
		inputs[key] = input
	}
	fields := reflect.ValueOf(args)
	for i := 0; i < fields.NumField(); i++ {
		key := fields.Type().Field(i).Tag.Get("pulumi")
		if input, ok := fields.Field(i).Interface().(pulumi.Input); ok && key != "" {
			inputs[key] = input
		}
	}
	return inputs
}

// register tells Pulumi of an input interface, given as a nil pointer to it, and of its literal and output.
func register(iface any, literal pulumi.Input, output pulumi.Output) {
	pulumi.RegisterInputType(reflect.TypeOf(iface).Elem(), literal)
	pulumi.RegisterOutputType(output)
}

// apply is ApplyT for a function whose types are known only at run time. Accessors go through it because a closure in
// each of them would slow every build. An invalid value stands for the result's zero value.
func apply(ctx context.Context, o pulumi.Output, result reflect.Type, f func(reflect.Value) reflect.Value) pulumi.Output {
	signature := reflect.FuncOf([]reflect.Type{o.ElementType()}, []reflect.Type{result}, false)
	return o.ApplyTWithContext(ctx, reflect.MakeFunc(signature, func(args []reflect.Value) []reflect.Value {
		if value := f(args[0]); value.IsValid() {
			return []reflect.Value{value}
		}
		return []reflect.Value{reflect.Zero(result)}
	}).Interface())
}

// field gives a field of a struct or of a pointer to one. Behind a pointer, every field is optional.
func field(o pulumi.Output, name string) pulumi.Output {
	holder, indirect := o.ElementType(), false
	if holder.Kind() == reflect.Pointer {
		holder, indirect = holder.Elem(), true
	}
	found, _ := holder.FieldByName(name)
	result := found.Type
	switch result.Kind() {
	case reflect.Interface, reflect.Map, reflect.Pointer, reflect.Slice:
	default:
		if indirect && !result.Implements(reflect.TypeOf((*pulumi.Output)(nil)).Elem()) {
			result = reflect.PointerTo(result)
		}
	}
	return apply(context.Background(), o, result, func(value reflect.Value) reflect.Value {
		if value = reflect.Indirect(value); value.IsValid() {
			value = value.FieldByIndex(found.Index)
			if value.Type() != result {
				value = value.Addr()
			}
		}
		return value
	})
}

// element gives an element of a list or map, or the zero value if there is none at that place.
func element(o pulumi.Output, at pulumi.Input) pulumi.Output {
	return apply(context.Background(), pulumi.All(o, at), o.ElementType().Elem(), func(both reflect.Value) reflect.Value {
		elements, place := both.Index(0).Elem(), both.Index(1).Elem()
		switch {
		case elements.Kind() == reflect.Map:
			return elements.MapIndex(place)
		case elements.Kind() == reflect.Slice && place.Int() >= 0 && place.Int() < int64(elements.Len()):
			return elements.Index(int(place.Int()))
		}
		return reflect.Value{}
	})
}

// address gives a pointer to a copy of the value.
func address(ctx context.Context, o pulumi.Output) pulumi.Output {
	return apply(ctx, o, reflect.PointerTo(o.ElementType()), func(value reflect.Value) reflect.Value {
		pointer := reflect.New(value.Type())
		pointer.Elem().Set(value)
		return pointer
	})
}

// pointee gives what a pointer points to, or the zero value for nil.
func pointee(o pulumi.Output) pulumi.Output {
	return apply(context.Background(), o, o.ElementType().Elem(), reflect.Indirect)
}
