//! Problems in finding or fetching a source.

codes! {
    /// The text of a source has none of the forms that crdsmith reads. The help shows the form that comes closest.
    INVALID_SOURCE = "invalid-source";
    /// A path leads to no file or folder. Check the path. A path in `crdsmith.toml` starts from that file's folder.
    NO_SUCH_FILE = "no-such-file";
    /// A folder, a glob or a path in a git repository has no `.yaml`, `.yml` or `.json` file. Check the path.
    NO_FILES_FOUND = "no-files-found";
    /// A source cannot be read. Check its path and its permissions.
    UNREADABLE_SOURCE = "unreadable-source";
    /// A file, a download or the output of a program is larger than the limit in the message. Split the source.
    SOURCE_TOO_LARGE = "source-too-large";
    /// Fetching a source took longer than `--timeout` allows. Check the network and the server, or allow longer.
    TIMED_OUT = "timed-out";
    /// A source needs `git`, `helm` or `kubectl`, and the program is missing or does not start. Install the program.
    PROGRAM_UNAVAILABLE = "program-unavailable";
    /// A URL cannot be downloaded. Check the URL, the network and the proxy variables.
    DOWNLOAD_FAILED = "download-failed";
    /// A URL gave a web page or an error message instead of YAML or JSON. Give the URL of the raw file. A login page
    /// means that the server did not accept your credentials.
    UNEXPECTED_DOWNLOAD = "unexpected-download";
    /// A server answered 401 or 403. Put a valid token in an environment variable, and name the variable with
    /// `--token-env` or the `token-env` key.
    ACCESS_DENIED = "access-denied";
    /// The environment variable that `token-env` names is empty or holds no token. Set the variable, and give its name
    /// without a `$`.
    MISSING_TOKEN = "missing-token";
    /// git could not fetch or read a repository. Check the URL, the reference and your access with `git ls-remote`.
    GIT_FAILED = "git-failed";
    /// A repository does not have the commit that the source or its pin names. Correct the reference, or run
    /// `crdsmith update` if the pinned commit is gone.
    NO_SUCH_COMMIT = "no-such-commit";
    /// `helm pull` could not download a chart. Check the address, the version and your login.
    CHART_DOWNLOAD_FAILED = "chart-download-failed";
    /// `helm template` failed on a chart or its values. The message holds Helm's reason.
    CHART_DOES_NOT_RENDER = "chart-does-not-render";
    /// A chart did not render as it is, so the CRDs of its templates or dependencies may be missing. Give the chart the
    /// value, dependency or Kubernetes version that it needs. Until then, a run that would remove a file fails.
    CHART_READ_IN_PART = "chart-read-in-part";
    /// A chart renders no CRD. Many charts need a value such as `crds.enabled=true`: pass `--helm-set`, or give the
    /// source a `helm-set` key.
    CHART_WITHOUT_CRDS = "chart-without-crds";
    /// `kubectl kustomize` failed on a folder. The message holds its reason.
    KUSTOMIZE_FAILED = "kustomize-failed";
    /// kubectl could not read a cluster's CRDs or its OpenAPI document. Check the context and your access with
    /// `kubectl get crd`.
    CLUSTER_UNREADABLE = "cluster-unreadable";
    /// Under `--offline`, a remote source is not in the cache. Run once without the flag.
    NOT_IN_CACHE = "not-in-cache";
    /// A URL, chart or cluster now gives other content than `crdsmith.lock` pins. If you trust the change, run
    /// `crdsmith update`.
    PIN_MISMATCH = "pin-mismatch";
    /// The versions of a chart cannot be listed. Check the chart's address and your login. `update --to VERSION` works
    /// without the list.
    VERSIONS_UNAVAILABLE = "versions-unavailable";
    /// `update --to` or `PACKAGE@VERSION` names a version that the package's source cannot have, or does not say which
    /// source is meant. `crdsmith outdated` lists each source and its newer versions.
    NO_SUCH_VERSION = "no-such-version";
    /// `crdsmith.lock` is damaged or has a merge conflict. Restore the file, or delete it to pin every source again.
    INVALID_LOCK = "invalid-lock";
    /// A newer release of crdsmith wrote `crdsmith.lock`. Upgrade crdsmith.
    LOCK_TOO_NEW = "lock-too-new";
}
