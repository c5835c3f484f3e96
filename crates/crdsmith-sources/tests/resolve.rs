//! Which files a source stands for, and what a server's answers lead to.
#![cfg(test)]

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::{fs, thread};

use crdsmith_sources::{Body, Context, resolve};

#[test]
fn folders_and_globs_find_manifests_and_nothing_else() {
    let root = tempfile::tempdir().unwrap();
    let kept = ["[x].yaml", "a.yaml", "b c/d.YML", "b c/é.json", "sdk/own.json"];
    for path in kept.iter().chain(&["notes.md", ".git/a.yaml", "node_modules/a.json", "sdk/.list", "sdk/a.json"]) {
        fs::create_dir_all(root.path().join(path).parent().unwrap()).unwrap();
        fs::write(root.path().join(path), "").unwrap();
    }
    fs::write(root.path().join("sdk/.list"), "a.json\n").unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(root.path(), root.path().join("b c/loop")).unwrap();
    let found = |sources: &[&str]| {
        let sources: Vec<_> = sources.iter().map(|source| root.path().join(source)).collect();
        let (inputs, failures) = resolve(&sources, &Context { list_of_generated: ".list", ..Context::default() });
        let names = inputs.into_iter().map(|input| input.name[root.path().as_os_str().len() + 1..].to_owned());
        names.chain(failures.into_iter().map(|failure| failure.message)).collect::<Vec<_>>()
    };
    assert_eq!(found(&["", "a.yaml"]), kept);
    assert_eq!(found(&["*"]), kept);
    assert_eq!(found(&["*.yaml"]), kept[..2]);
    assert_eq!(found(&["**/*.{json,YML}"]), kept[2..]);
    assert_eq!(found(&["[x].yaml", "notes.md"]), ["[x].yaml", "notes.md"]);
    assert_eq!(found(&["*.txt", "gone"]), ["this glob matches no file", "there is no such file or folder"]);
}

#[test]
#[cfg(unix)]
fn a_dangling_link_is_a_failure_where_it_would_be_read() {
    let root = tempfile::tempdir().unwrap();
    fs::write(root.path().join("a.yaml"), "").unwrap();
    for link in ["b.yaml", "notes.md"] {
        std::os::unix::fs::symlink("gone", root.path().join(link)).unwrap();
    }
    for source in ["", "*.yaml"] {
        let (_, failures) = resolve(&[root.path().join(source)], &Context::default());
        assert!(matches!(&failures[..], [only] if only.name.ends_with("b.yaml")), "{failures:?}");
    }
}

/// Answers one request on loopback.
fn serve(answer: &'static str) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        BufReader::new(&stream).lines().take_while(|line| !line.as_ref().unwrap().is_empty()).count();
        stream.write_all(answer.as_bytes()).unwrap();
    });
    format!("http://user:secret@{address}/crds.yaml?token=secret")
}

#[test]
fn a_url_is_downloaded_and_then_serves_offline() {
    let cache = tempfile::tempdir().unwrap();
    let url = [serve("HTTP/1.1 200 OK\r\nContent-Length: 4\r\n\r\na: 1")];
    let context = |offline| Context { downloads: Some(cache.path().into()), offline, ..Context::default() };
    assert_eq!(resolve(&url, &context(true)).1[0].message, "this URL is not in the cache");
    for offline in [false, true] {
        let (inputs, _) = resolve(&url, &context(offline));
        assert!(matches!(&inputs[0].body, Body::Bytes(bytes) if bytes == b"a: 1"));
        assert!(inputs[0].name.ends_with("/crds.yaml") && !inputs[0].name.contains("secret"));
    }
}

#[test]
fn a_failed_or_cut_download_is_a_failure_without_credentials() {
    let answers = [
        ("HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n", "the server answered 404"),
        ("HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\na: 1", "the download failed"),
    ];
    for (answer, message) in answers {
        let (inputs, failures) = resolve(&[serve(answer)], &Context::default());
        assert!(inputs.is_empty() && failures[0].message.contains(message), "{failures:?}");
        assert!(!format!("{failures:?}").contains("secret"));
    }
}
