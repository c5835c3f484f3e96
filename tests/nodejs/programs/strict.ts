// Compiled beside an SDK of fixtures/orders.crd.yaml, made with --strict.
import * as pulumi from "@pulumi/pulumi";
import { Order, OrderPatch } from "./sdk/shop/v1";

export const spec = { item: "kite", speed: "express" } as const;

export function accepted(earlier: Order) {
    const speed: pulumi.Output<"standard" | "express"> = earlier.spec.speed;
    const retries: pulumi.Output<number> = earlier.spec.carrier.apply((carrier) => carrier.retryCount);
    new Order("a", { spec: { ...spec, speed, priority: 2, discount: 0.5, gift: true, dock: "rear", wrapping: ["", "Paper"] } });
    new Order("b", { spec: { ...spec, invoice: { address: { city: "Oslo" }, reference: null } } });
    new Order("c", { spec: { ...spec, carrier: { name: "post", retryCount: retries, undeclared: [1] } } });
    new Order("d", { spec: earlier.spec });
    new OrderPatch("e", { spec: { depots: { north: { street: "Main" } }, carrier: {} } });
    new OrderPatch("f");
    const share: pulumi.Output<number> = earlier.spec.share;
    new Order("g", { spec: { ...spec, share, quotas: [1, "2Gi"] } });
    new Order("h", { spec: { ...spec, share: "50%", card: null, ribbon: "red", box: { width: "1m", material: "wood" } } });
}

export function refused() {
    // @ts-expect-error: no arguments
    new Order("a");
    // @ts-expect-error: no spec
    new Order("b", {});
    // @ts-expect-error: no item
    new Order("c", { spec: { speed: "express" } });
    // @ts-expect-error: no city in a map's value
    new Order("d", { spec: { ...spec, depots: { north: { street: "Main" } } } });
    // @ts-expect-error: what is required and nullable must still be there
    new Order("e", { spec: { ...spec, invoice: { address: { city: "Oslo" } } } });
    // @ts-expect-error: a string that the enum lacks
    new Order("f", { spec: { ...spec, speed: "Express" } });
    // @ts-expect-error: a number that the enum lacks
    new Order("g", { spec: { ...spec, priority: 4 } });
    // @ts-expect-error: an enum holds in a Patch too
    new OrderPatch("h", { spec: { wrapping: ["foil"] } });
    // @ts-expect-error: a declared property beside unknown ones has its type
    new Order("i", { spec: { ...spec, carrier: { name: "post", retryCount: "twice" } } });
    // @ts-expect-error: a branch of allOf requires the width
    new Order("j", { spec: { ...spec, box: {} } });
    // @ts-expect-error: a branch of allOf lists the materials
    new Order("k", { spec: { ...spec, box: { width: "1m", material: "steel" } } });
    // @ts-expect-error: the property is nullable, but its enum does not list null
    new Order("l", { spec: { ...spec, ribbon: null } });
}
