"""A weekly backup of a shop for staff."""

import pulumi
from acme_backups.backups.v1 import Schedule
from acme_shop.shop.v1 import Storefront

storefront: Storefront = Storefront("staff", spec={"host": "staff.example.com", "replicas": 1})
schedule: Schedule = Schedule("weekly", spec={"cron": "0 4 * * 0", "keep_last": 4, "target_name": "staff"})

pulumi.export("storefront", storefront.id)
pulumi.export("schedule", schedule.id)
