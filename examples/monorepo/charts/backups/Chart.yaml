apiVersion: v2
name: backups
description: An operator that takes backups
version: 0.3.0
