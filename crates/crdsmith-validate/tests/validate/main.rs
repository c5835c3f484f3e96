//! Holds objects, CRDs and previews against the verdicts of a Kubernetes 1.34 API server.

mod built_in;
mod limits;
mod previews;
mod support;
mod tables;
