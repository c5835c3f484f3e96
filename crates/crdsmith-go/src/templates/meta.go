// {{mark}}

// Package v1 has aliases for the metadata types of the official Kubernetes SDK, which the resources use.
package v1

import metav1 "github.com/pulumi/pulumi-kubernetes/sdk/v4/go/kubernetes/meta/v1"

type (
	ListMeta          = metav1.ListMeta
	ListMetaArgs      = metav1.ListMetaArgs
	ListMetaInput     = metav1.ListMetaInput
	ListMetaOutput    = metav1.ListMetaOutput
	ListMetaPtrInput  = metav1.ListMetaPtrInput
	ListMetaPtrOutput = metav1.ListMetaPtrOutput
)

type (
	ListMetaPatch          = metav1.ListMetaPatch
	ListMetaPatchArgs      = metav1.ListMetaPatchArgs
	ListMetaPatchInput     = metav1.ListMetaPatchInput
	ListMetaPatchOutput    = metav1.ListMetaPatchOutput
	ListMetaPatchPtrInput  = metav1.ListMetaPatchPtrInput
	ListMetaPatchPtrOutput = metav1.ListMetaPatchPtrOutput
)

type (
	ObjectMeta          = metav1.ObjectMeta
	ObjectMetaArgs      = metav1.ObjectMetaArgs
	ObjectMetaInput     = metav1.ObjectMetaInput
	ObjectMetaOutput    = metav1.ObjectMetaOutput
	ObjectMetaPtrInput  = metav1.ObjectMetaPtrInput
	ObjectMetaPtrOutput = metav1.ObjectMetaPtrOutput
)

type (
	ObjectMetaPatch          = metav1.ObjectMetaPatch
	ObjectMetaPatchArgs      = metav1.ObjectMetaPatchArgs
	ObjectMetaPatchInput     = metav1.ObjectMetaPatchInput
	ObjectMetaPatchOutput    = metav1.ObjectMetaPatchOutput
	ObjectMetaPatchPtrInput  = metav1.ObjectMetaPatchPtrInput
	ObjectMetaPatchPtrOutput = metav1.ObjectMetaPatchPtrOutput
)

type (
	ManagedFieldsEntry            = metav1.ManagedFieldsEntry
	ManagedFieldsEntryArgs        = metav1.ManagedFieldsEntryArgs
	ManagedFieldsEntryInput       = metav1.ManagedFieldsEntryInput
	ManagedFieldsEntryOutput      = metav1.ManagedFieldsEntryOutput
	ManagedFieldsEntryArray       = metav1.ManagedFieldsEntryArray
	ManagedFieldsEntryArrayInput  = metav1.ManagedFieldsEntryArrayInput
	ManagedFieldsEntryArrayOutput = metav1.ManagedFieldsEntryArrayOutput
)

type (
	ManagedFieldsEntryPatch            = metav1.ManagedFieldsEntryPatch
	ManagedFieldsEntryPatchArgs        = metav1.ManagedFieldsEntryPatchArgs
	ManagedFieldsEntryPatchInput       = metav1.ManagedFieldsEntryPatchInput
	ManagedFieldsEntryPatchOutput      = metav1.ManagedFieldsEntryPatchOutput
	ManagedFieldsEntryPatchArray       = metav1.ManagedFieldsEntryPatchArray
	ManagedFieldsEntryPatchArrayInput  = metav1.ManagedFieldsEntryPatchArrayInput
	ManagedFieldsEntryPatchArrayOutput = metav1.ManagedFieldsEntryPatchArrayOutput
)

type (
	OwnerReference            = metav1.OwnerReference
	OwnerReferenceArgs        = metav1.OwnerReferenceArgs
	OwnerReferenceInput       = metav1.OwnerReferenceInput
	OwnerReferenceOutput      = metav1.OwnerReferenceOutput
	OwnerReferenceArray       = metav1.OwnerReferenceArray
	OwnerReferenceArrayInput  = metav1.OwnerReferenceArrayInput
	OwnerReferenceArrayOutput = metav1.OwnerReferenceArrayOutput
)

type (
	OwnerReferencePatch            = metav1.OwnerReferencePatch
	OwnerReferencePatchArgs        = metav1.OwnerReferencePatchArgs
	OwnerReferencePatchInput       = metav1.OwnerReferencePatchInput
	OwnerReferencePatchOutput      = metav1.OwnerReferencePatchOutput
	OwnerReferencePatchArray       = metav1.OwnerReferencePatchArray
	OwnerReferencePatchArrayInput  = metav1.OwnerReferencePatchArrayInput
	OwnerReferencePatchArrayOutput = metav1.OwnerReferencePatchArrayOutput
)

var (
	ListMetaPtr        = metav1.ListMetaPtr
	ListMetaPatchPtr   = metav1.ListMetaPatchPtr
	ObjectMetaPtr      = metav1.ObjectMetaPtr
	ObjectMetaPatchPtr = metav1.ObjectMetaPatchPtr
)
