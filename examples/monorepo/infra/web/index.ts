import { backups } from "../../sdk/backups/nodejs";
import { shop } from "../../sdk/shop/nodejs";

const storefront = new shop.v1.Storefront("main", {
    spec: { host: "shop.example.com", replicas: 3 },
});

new backups.v1.Schedule("nightly", {
    spec: { cron: "0 3 * * *", keepLast: 7, targetName: storefront.metadata.name },
});

export const url = storefront.status.url;
